package io.podcause.notifier.receiver;

import static java.util.Objects.requireNonNullElse;

import io.podcause.model.Json;
import io.podcause.model.Texts;
import io.podcause.model.alert.Alert;
import io.podcause.runtime.Secret;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** PagerDuty's Events API, version 2. The incident's id is the key by which it joins triggers and the resolve. */
record PagerDuty(String name, Secret routingKey, @Nullable Secret url) implements ReceiverSettings {
    private static final Secret API = new Secret("https://events.pagerduty.com/v2/enqueue");
    private static final Pace PACE = new Pace(120, Duration.ofSeconds(62), Duration.ZERO);

    PagerDuty {
        Http.url(requireNonNullElse(url, API), "url");
    }

    @Override
    public boolean pages() {
        return true;
    }

    @Override
    public Receiver open(Outgoing outgoing) {
        return Receiver.forMachine(letter -> outgoing.post(
                        Http.url(requireNonNullElse(url, API), "url"), event(letter), Http.Answer::delivery))
                .paced(PACE, null);
    }

    private ObjectNode event(Letter.Single letter) {
        Alert alert = letter.alert();
        boolean firing = alert.status() == Alert.Status.FIRING;
        ObjectNode event = Json.MAPPER
                .createObjectNode()
                .put("routing_key", routingKey.reveal())
                .put("dedup_key", alert.incident())
                .put("event_action", firing ? "trigger" : "resolve");
        if (firing) {
            Story story = Stories.of(letter);
            if (!story.heading().link().isEmpty()) {
                event.putArray("links")
                        .addObject()
                        .put("href", story.heading().link())
                        .put("text", "Open in podcause");
            }
            event.putObject("payload")
                    .put(
                            "summary",
                            Texts.clip(
                                    story.heading().place() + " / "
                                            + story.heading().title() + ". " + story.summary(),
                                    1024))
                    .put("source", story.heading().place())
                    .put("severity", alert.severity().word())
                    .put("timestamp", alert.startedAt().toString())
                    .put("component", alert.workload().name())
                    .put("class", alert.diagnosis().cause())
                    .putObject("custom_details")
                    .put("diagnosis", Texts.clip(ChatText.plain(story), 50_000));
        }
        return event;
    }
}

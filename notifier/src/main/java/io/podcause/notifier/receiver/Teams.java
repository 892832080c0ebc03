package io.podcause.notifier.receiver;

import io.podcause.model.Json;
import io.podcause.model.alert.Diagnosis;
import io.podcause.runtime.Secret;
import java.time.Duration;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A Microsoft Teams workflow, given an Adaptive Card. Its {@code TextRun} is the one element that reads no Markdown. */
record Teams(String name, Secret url) implements ReceiverSettings {
    private static final Pace PACE = new Pace(25, Duration.ofSeconds(305), Duration.ofMillis(300));

    Teams {
        Http.url(url, "url");
    }

    @Override
    public Receiver open(Outgoing outgoing) {
        return Receiver.forPeople(
                PACE,
                story -> outgoing.post(
                        Http.url(url, "url"),
                        story.fit(Teams::message, Outgoing.atMost(24_000)),
                        Http.Answer::delivery));
    }

    private static ObjectNode message(Story story) {
        ObjectNode message = Json.MAPPER.createObjectNode().put("type", "message");
        ObjectNode card = message.putArray("attachments")
                .addObject()
                .put("contentType", "application/vnd.microsoft.card.adaptive")
                .putObject("content")
                .put("type", "AdaptiveCard")
                .put("version", "1.2");
        card.putObject("msteams").put("width", "Full");
        ArrayNode body = card.putArray("body");
        run(body, story.heading().headline()).put("weight", "Bolder").put("size", "Medium");
        run(body, story.heading().byline()).put("isSubtle", true);
        run(body, story.summary());
        story.notes().forEach(note -> run(body, note));
        if (!story.evidence().isEmpty()) {
            run(body, story.evidenceTitle()).put("weight", "Bolder");
            story.evidence().forEach(line -> run(body, line).put("fontType", "Monospace"));
        }
        int number = 0;
        for (Diagnosis.Step step : story.steps()) {
            run(body, ++number + ". " + step.text());
            step.commands().forEach(command -> run(body, command).put("fontType", "Monospace"));
        }
        if (!story.heading().link().isEmpty()) {
            card.putArray("actions")
                    .addObject()
                    .put("type", "Action.OpenUrl")
                    .put("title", "Open in podcause")
                    .put("url", story.heading().link());
        }
        return message;
    }

    private static ObjectNode run(ArrayNode body, String text) {
        return body.addObject()
                .put("type", "RichTextBlock")
                .put("spacing", "Small")
                .putArray("inlines")
                .addObject()
                .put("type", "TextRun")
                .put("text", text);
    }
}

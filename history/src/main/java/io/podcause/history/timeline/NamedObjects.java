package io.podcause.history.timeline;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import com.google.common.collect.Streams;
import io.podcause.model.alert.Alert;
import io.podcause.model.alert.RelatedChange;
import io.podcause.model.observation.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the objects whose changes belong to an incident. */
final class NamedObjects {
    private static final Duration BEFORE_THE_FAILURE = Duration.ofHours(1);

    /** The time of a rollout and that of its change come from two objects. */
    private static final Duration SLACK = Duration.ofMinutes(1);

    private static final Pattern CONFIG_MAP_EDIT = Pattern.compile("ConfigMap (\\S+): ");

    private NamedObjects() {}

    /** Each object with the time from which its changes matter. The rollout that an alert names counts at any age. */
    static Map<Workload, Instant> in(List<Alert> alerts) {
        Map<Workload, Instant> objects = new LinkedHashMap<>();
        for (Alert alert : alerts) {
            Workload own = alert.workload().in(alert.namespace());
            Stream<Workload> related =
                    alert.relatedChanges().stream().map(it -> it.object().in(it.namespace()));
            Streams.concat(Stream.of(own), related, inFacts(alert), editedConfigMaps(alert))
                    .forEach(object ->
                            objects.merge(object, alert.startedAt().minus(BEFORE_THE_FAILURE), Comparators::min));
            if (alert.change() != null && alert.change().rolledOutAt() != null) {
                objects.merge(own, alert.change().rolledOutAt().minus(SLACK), Comparators::min);
            }
        }
        return objects;
    }

    /** The ids of the changes that the alerts name. */
    static Set<String> changesIn(List<Alert> alerts) {
        return alerts.stream()
                .flatMap(alert -> alert.relatedChanges().stream())
                .map(RelatedChange::id)
                .collect(toSet());
    }

    private static Stream<Workload> editedConfigMaps(Alert alert) {
        return Stream.ofNullable(alert.change())
                .flatMap(change -> change.differences().stream())
                .map(CONFIG_MAP_EDIT::matcher)
                .filter(Matcher::lookingAt)
                .map(edit -> new Workload(alert.namespace(), "ConfigMap", edit.group(1)));
    }

    private static Stream<Workload> inFacts(Alert alert) {
        Map<String, String> facts = alert.diagnosis().facts();
        String here = alert.namespace();
        return Stream.of(
                        Stream.ofNullable(facts.get("service"))
                                .map(name ->
                                        new Workload(facts.getOrDefault("serviceNamespace", here), "Service", name)),
                        facts.entrySet().stream()
                                .filter(fact -> fact.getKey().equals("configMap")
                                        || fact.getKey().endsWith("ConfigMap"))
                                .map(fact -> new Workload(here, "ConfigMap", fact.getValue())),
                        Stream.ofNullable(facts.get("backend"))
                                .map(words -> words.split(" ", 2))
                                .filter(words -> words.length == 2)
                                .map(words -> new Workload(here, words[0], words[1])))
                .flatMap(objects -> objects);
    }
}

package io.podcause.e2e.faults;

import io.podcause.e2e.Figures;
import io.podcause.e2e.Workshop;
import io.podcause.e2e.cluster.App;
import io.podcause.e2e.cluster.StandIn;
import io.podcause.model.Json;
import io.podcause.model.Topics;
import io.podcause.model.alert.Alert;
import io.podcause.runtime.kafka.Kafka;
import io.podcause.runtime.kafka.KafkaSettings;
import io.podcause.runtime.kafka.Role;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Holds the alerts of a disturbed run against those that the same incidents gave undisturbed. */
final class Verdicts {
    private static final String READY_VICTIM = "degraded.dependency-unreachable";

    private final CompletableFuture<Map<String, List<String>>> undisturbed;

    /** Begins to run that many of the seed's incidents with nothing in their way. */
    Verdicts(Incidents.Plan plan, int count) {
        undisturbed = CompletableFuture.supplyAsync(() -> stories(plan.withoutReadyVictims(), count));
    }

    void awaitUndisturbed() {
        undisturbed.join();
    }

    private static Map<String, List<String>> stories(Incidents.Plan plan, int count) {
        try (Workshop shop = new Workshop()) {
            StandIn api = shop.keep(new StandIn());
            Rig rig = new Rig(shop, api, api.kubeconfig(shop.folder), "", plan).begin(List.of("run"));
            rig.incidents.flow(false);
            rig.incidents.beginAtOnce(count);
            rig.incidents.settle();
            return rig.incidents.begun().stream()
                    .collect(Collectors.toMap(it -> it.app.name, it -> story(rig.incidents.alertsOf(it))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether an incident opens as critical or becomes so depends on which of two watches is first, even undisturbed. */
    private static List<String> story(List<Alert> alerts) {
        return alerts.stream()
                .filter(alert -> alert.reason() != Alert.Reason.SEVERITY_ROSE)
                .map(alert -> alert.reason().word() + " " + alert.diagnosis().cause() + ": "
                        + alert.diagnosis().summary())
                .toList();
    }

    /** Where the log was {@code unread}, the cause of a crash is not compared. */
    void judge(Rig rig, Figures figures, Predicate<Incidents.Incident> unread) throws IOException {
        Map<String, List<String>> wrong = faultsAtWebhook(rig, unread);
        List<Alert> onTopic = new ArrayList<>();
        try (Kafka kafka = Kafka.connect(rig.broker(), KafkaSettings.NONE, Role.HISTORY)) {
            kafka.ledger(Topics.USUAL.alerts())
                    .readAll((key, value) -> Json.read(value, Alert.class).ifPresent(onTopic::add));
        }
        List<Alert> told = rig.incidents.hook.alerts();
        // An alert that has waited for a retry has newer facts than the topic.
        if (!withoutFacts(onTopic).equals(withoutFacts(told))) {
            wrong.put("the topic and the webhook differ", List.of(onTopic.size() + " and " + told.size()));
        }
        JsonNode summary = rig.history.api("summary");
        if (summary.path("open").asInt(-1) != 0
                || summary.path("incidents").asLong(-1)
                        != told.stream().map(Alert::incident).distinct().count()) {
            wrong.put(
                    "the history differs",
                    List.of(summary.path("incidents") + " incidents, " + summary.path("open") + " open"));
        }
        report(rig, figures, wrong);
    }

    /** As {@link #judge}, but the alert topic and the history's incidents are not compared. */
    void judgeWebhook(Rig rig, Figures figures) {
        report(rig, figures, faultsAtWebhook(rig, incident -> false));
    }

    private Map<String, List<String>> faultsAtWebhook(Rig rig, Predicate<Incidents.Incident> unread) {
        rig.incidents.settle();
        Map<String, List<String>> wrong = new TreeMap<>();
        for (Incidents.Incident incident : rig.incidents.begun()) {
            fault(rig.incidents, incident, incident.trouble == App.Trouble.CRASH_LOOP && unread.test(incident))
                    .ifPresent(fault -> wrong.computeIfAbsent(fault, key -> new ArrayList<>())
                            .add(incident.app.name + " " + story(rig.incidents.alertsOf(incident))));
        }
        return wrong;
    }

    private static void report(Rig rig, Figures figures, Map<String, List<String>> wrong) {
        wrong.putAll(rig.incidents.changes.faults());
        List<Alert> told = rig.incidents.hook.alerts();
        List<String> own = told.stream()
                .filter(alert -> alert.namespace().isEmpty())
                .map(alert -> alert.reason().word() + " " + alert.diagnosis().cause())
                .toList();
        // No run has two collectors, or stops its collector for long.
        if (!own.isEmpty()) {
            wrong.put("a false alert about podcause itself", own);
        }
        figures.check(
                wrong.isEmpty(),
                "%d incidents, of which %d are ready victims, and %d changes: %d kinds of fault; %d deliveries repeated with the same id",
                rig.incidents.begun().size(),
                rig.incidents.begun().stream().filter(it -> it.staysReady).count(),
                rig.incidents.changes.count(),
                wrong.size(),
                rig.incidents.hook.bodies.size() - told.size());
        wrong.forEach((fault, cases) ->
                figures.note("%s: %d, such as %s", fault, cases.size(), cases.subList(0, Math.min(3, cases.size()))));
    }

    private Optional<String> fault(Incidents incidents, Incidents.Incident incident, boolean vague) {
        List<Alert> alerts = incidents.alertsOf(incident);
        if (alerts.isEmpty()) {
            return Optional.of("lost");
        }
        Alert last = alerts.get(alerts.size() - 1);
        if (alerts.stream()
                        .filter(alert -> alert.reason() == Alert.Reason.OPENED)
                        .count()
                > 1) {
            return Optional.of("opened twice");
        }
        if (last.status() == Alert.Status.FIRING) {
            return Optional.of("left open");
        }
        if (incident.endedAt == 0 || incidents.hook.arrival(last) - incident.endedAt < 0) {
            return Optional.of("resolved while it still failed");
        }
        if (incident.staysReady
                && !alerts.stream().allMatch(it -> it.diagnosis().cause().equals(READY_VICTIM))) {
            return Optional.of("a ready victim has another cause");
        }
        if (incident.root != null && (incident.staysReady || !vague)) {
            // One that crashes may fire before its root. One that stays ready fires long after it.
            return (incident.staysReady ? alerts : List.of(last))
                            .stream()
                                    .allMatch(alert -> incidents.alertsOf(incident.root).stream()
                                            .anyMatch(root -> root.asRoot().equals(alert.causedBy())))
                    ? Optional.empty()
                    : Optional.of("not linked to its root");
        }
        return vague || story(alerts).equals(undisturbed.join().get(incident.app.name))
                ? Optional.empty()
                : Optional.of("told differently from " + undisturbed.join().get(incident.app.name));
    }

    private static List<String> withoutFacts(List<Alert> alerts) {
        return alerts.stream()
                .map(it -> Stream.of(
                                it.id(),
                                it.reason(),
                                it.time(),
                                it.severity(),
                                it.workload(),
                                it.diagnosis().cause(),
                                it.causedBy())
                        .toList()
                        .toString())
                .toList();
    }
}

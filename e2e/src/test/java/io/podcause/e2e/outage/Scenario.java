package io.podcause.e2e.outage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.analyzer.Analyzer;
import io.podcause.analyzer.Linking;
import io.podcause.analyzer.policy.Policies;
import io.podcause.analyzer.state.StateRecord;
import io.podcause.collector.Observer;
import io.podcause.collector.api.ClusterSettings;
import io.podcause.collector.external.ActiveAlerts;
import io.podcause.collector.kind.Kind;
import io.podcause.collector.logs.LogAnswer;
import io.podcause.collector.sample.Sample;
import io.podcause.diagnosis.Rules;
import io.podcause.model.Json;
import io.podcause.model.alert.Alert;
import io.podcause.model.change.Change;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.Observation;
import io.podcause.model.yaml.YamlFile;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * A cluster's objects over time, run through the collector and the analyzer. Objects are written as YAML in flow style. The
 * alerts must be the same if the analyzer is restarted from its stored state after every record.
 */
final class Scenario {
    private static final Instant START = Instant.parse("2026-01-05T10:00:00Z");
    private static final YAMLMapper YAML = new YAMLMapper();

    Rules rules = Rules.builtIn();
    Policies policies = Policies.defaults();

    /** The pod spec in the templates of the controllers that follow. */
    String templateSpec = "";

    private final List<Observation> observations = new ArrayList<>();
    private final List<Kind> kinds;
    private ClusterSettings cluster;
    private Observer observer;
    private int term;
    private final Map<String, Integer> crashes = new HashMap<>();
    private final ReadyLogs logs = new ReadyLogs();
    private int now;
    private String node = "node-1";

    Scenario() {
        this("{}");
    }

    /** Takes the {@code kubernetes} section of the settings. */
    Scenario(String settings) {
        cluster = YamlFile.of("settings", settings.getBytes(UTF_8)).as(ClusterSettings.class);
        kinds = cluster.knownKinds();

        startCollector();
    }

    /** A new collector, which knows only the objects that are put from now on. */
    Scenario startCollector() {
        term++;
        observer = new Observer(this::observe, cluster).withChanges();
        kinds.forEach(kind -> observer.complete(kind, ""));
        return this;
    }

    /** The next collector leaves these namespaces out. */
    Scenario excluding(String... namespaces) {
        cluster = cluster.excluding(List.of(namespaces));
        return this;
    }

    /** Nothing is watched until a new collector starts at that second. */
    Scenario stopUntil(int second) {
        now = second;
        return startCollector();
    }

    /** Lists all objects of a kind, by name. */
    Scenario list(String kind, Map<String, String> objects) {
        Observer.ListProgress list = observer.beginList(kind(kind), "", time(now));
        objects.forEach((name, fields) -> observer.listed(list, object(kind, name, fields), time(now)));
        observer.endList(list);
        return this;
    }

    /** Lets time pass while the sampled pods write the line that their name gives, once a second. */
    Scenario serving(int second, UnaryOperator<String> lineOfPod) {
        while (now < second) {
            at(now + 1);
            observer.sampler().next(time(now)).ifPresent(request -> {
                String log = IntStream.rangeClosed(now - 20, now)
                        .mapToObj(at -> time(at) + " " + lineOfPod.apply(request.pod()) + "\n")
                        .collect(joining());
                observer.sampler().answered(Sample.of(request, log, time(now)), time(now));
            });
        }
        return this;
    }

    static Instant time(int second) {
        return START.plusSeconds(second);
    }

    /** Lets time pass, with a heartbeat every five seconds. */
    Scenario at(int second) {
        return pass(second, () -> logs.answer(now, observer.sampler()));
    }

    /** The same, while no log of a ready pod gets its turn. */
    Scenario unread(int second) {
        return pass(second, () -> {});
    }

    private Scenario pass(int second, Runnable sampling) {
        while (now < second) {
            observer.tick(time(++now));
            logs.write(now);
            sampling.run();
            if (now % 5 == 0) {
                observe(observer.heartbeat(List.of()));
            }
        }
        return this;
    }

    /** Adds or replaces an object. {@code name} may begin with a namespace and a slash; the default is {@code shop}. */
    Scenario put(String kind, String name, String fields) {
        observer.changed(kind(kind), object(kind, name, fields), time(now));
        return this;
    }

    Scenario delete(String kind, String name) {
        observer.deleted(kind(kind), object(kind, name, ""), time(now));
        return this;
    }

    Scenario service(String name, String address, int port) {
        return put(
                "Service",
                name,
                "spec: {clusterIP: '%s', selector: {app: %s}, ports: [{port: %d}]}"
                        .formatted(address, shortName(name), port));
    }

    /** A StatefulSet with one pod, which is ready. */
    Scenario healthy(String name) {
        return healthy(name, "");
    }

    Scenario healthy(String name, String podSpec) {
        return controller(name, 1, 1)
                .pod(
                        name,
                        podSpec,
                        "phase: Running, containerStatuses: [{name: app, ready: true, state: {running: {startedAt: '%s'}}}]"
                                .formatted(time(now)));
    }

    Scenario scaledToZero(String name) {
        return controller(name, 0, 0).delete("Pod", name + "-0");
    }

    /** Its container fails three times in a row, which opens an incident. */
    Scenario crashing(String name, String log) {
        return crashOnce(name, "", log)
                .at(now + 1)
                .crashOnce(name, "", log)
                .at(now + 1)
                .crashOnce(name, "", log);
    }

    Scenario crashOnce(String name, String podSpec, String log) {
        int count = crashes.merge(name, 1, Integer::sum);
        String run = name + count;
        controller(name, 1, 0).pod(name, podSpec, """
            phase: Running, conditions: [{type: Ready, status: 'False'}], containerStatuses: [{name: app, restartCount: %d,
              state: {terminated: {containerID: '%s', exitCode: 1, reason: Error, finishedAt: '%s'}}}]""".formatted(count - 1, run, time(now)));
        return logged(name, run, log);
    }

    /** From now on its ready pod writes these lines in each second. */
    Scenario logging(String name, IntFunction<String> lines) {
        logs.put(shortName(name) + "-0", lines);
        return this;
    }

    Scenario logged(String name, String run, String log) {
        observer.logs().answered(namespace(name), run, new LogAnswer(true, log, true), time(now));
        return this;
    }

    Scenario controller(String name, int desired, int ready) {
        return controller(name, desired, ready, "");
    }

    Scenario controller(String name, int desired, int ready, String metadata) {
        return put("StatefulSet", name, """
            metadata: {%s}, spec: {replicas: %d, template: {metadata: {labels: {app: %s}}, spec: {%s}}},
            status: {replicas: %d, updatedReplicas: %d, readyReplicas: %d}""".formatted(
                        metadata, desired, shortName(name), templateSpec, desired, desired, ready));
    }

    /** All that the Alertmanager says from now on. */
    Scenario alertmanager(ActiveAlerts answer) {
        observer.alerts().put(answer);
        return this;
    }

    /** Sets the node of the pods that follow. */
    Scenario node(String name) {
        node = name;
        return this;
    }

    /** The one pod of a StatefulSet. */
    Scenario pod(String name, String spec, String status) {
        return put("Pod", name + "-0", """
            metadata: {labels: {app: %s}, ownerReferences: [{kind: StatefulSet, name: %s, uid: StatefulSet/%s, controller: true}]},
            spec: {nodeName: '%s', containers: [{name: app, ports: [{name: main, containerPort: 5432}]}], %s},
            status: {podIP: '%s', %s}""".formatted(
                        shortName(name), shortName(name), name, node, spec, podAddress(name), status));
    }

    static String podAddress(String name) {
        return "10.1.0." + Math.floorMod(name.hashCode(), 250);
    }

    /** Each alert as "second name reason cause", and after an arrow its root. */
    List<String> story() {
        return alerts().stream()
                .map(alert -> "%d %s %s %s%s"
                        .formatted(
                                Duration.between(START, alert.time()).toSeconds(),
                                alert.workload().name(),
                                alert.reason().word(),
                                alert.diagnosis().cause(),
                                alert.causedBy() == null
                                        ? ""
                                        : " <- " + alert.causedBy().workload().kind() + " "
                                                + alert.causedBy().workload().name()))
                .toList();
    }

    Alert firstOf(String name) {
        return alerts().stream()
                .filter(alert -> alert.workload().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    List<Observation> observations() {
        return observations;
    }

    /** The record of each incident that is open, by the name of its object. */
    Map<String, Alert> open() {
        Map<String, Alert> records = new TreeMap<>();
        Analyzer analyzer = new Analyzer(
                rules,
                policies,
                (key, value) -> {},
                new Linking.Alone(),
                record -> records.compute(
                        record.workload().name(),
                        (name, before) -> record.status() == Alert.Status.FIRING ? record : null));
        observations.forEach(analyzer::accept);
        return records;
    }

    String observed() {
        return Json.text(observations);
    }

    List<Alert> alerts() {
        return play().alerts;
    }

    List<Change> changes() {
        return play().changes;
    }

    /** The keys of the analyzer's state. */
    Set<String> stored() {
        return play().keys;
    }

    private record Played(List<Alert> alerts, List<Change> changes, Set<String> keys) {}

    private Played play() {
        Analyzer steady = new Analyzer(rules, policies);
        Map<String, byte[]> store = new TreeMap<>();
        List<Change> changes = new ArrayList<>();
        List<Change> changesWithRestarts = new ArrayList<>();
        steady.reportChangesTo(changes::add);
        List<Alert> alerts = new ArrayList<>();
        List<Alert> withRestarts = new ArrayList<>();
        for (Observation observation : observations) {
            steady.accept(observation, alerts);
            Analyzer restarted = new Analyzer(
                    rules,
                    policies,
                    (key, value) -> store.compute(key, (same, old) -> value == null ? null : Json.bytes(value)),
                    new Linking.Alone(),
                    record -> {});
            store.values()
                    .forEach(json ->
                            restarted.restore(Json.read(json, StateRecord.class).orElseThrow()));
            restarted.reportChangesTo(changesWithRestarts::add);
            withRestarts.addAll(restarted.announceIncidents());
            restarted.accept(observation, withRestarts);
        }
        assertThat(withRestarts).as("with restarts").isEqualTo(alerts);
        assertThat(alerts).extracting(Alert::id).doesNotHaveDuplicates();
        assertThat(changesWithRestarts).as("with restarts").isEqualTo(changes);
        assertThat(changes).extracting(Change::id).doesNotHaveDuplicates();
        return new Played(alerts, changes, store.keySet());
    }

    private void observe(Fact fact) {
        observations.add(Json.read(Json.bytes(new Observation(1, "prod", "", term, time(now), fact)), Observation.class)
                .orElseThrow());
    }

    private Kind kind(String title) {
        return kinds.stream()
                .filter(kind -> kind.matches(title, ""))
                .findFirst()
                .orElseThrow();
    }

    private JsonNode object(String kind, String name, String fields) {
        ObjectNode object = (ObjectNode) YAML.readTree("{" + fields + "}");
        object.putIfAbsent("apiVersion", object.stringNode(kind(kind).apiVersion()));
        ObjectNode metadata = object.withObjectProperty("metadata");
        metadata.put("name", shortName(name))
                .put("namespace", kind(kind).clusterWide() ? "" : namespace(name))
                .put("uid", metadata.path("uid").asString(kind + "/" + name));
        return object;
    }

    private static String namespace(String name) {
        return name.contains("/") ? name.substring(0, name.indexOf('/')) : "shop";
    }

    private static String shortName(String name) {
        return name.substring(name.indexOf('/') + 1);
    }
}

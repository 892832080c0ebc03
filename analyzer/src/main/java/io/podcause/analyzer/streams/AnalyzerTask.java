package io.podcause.analyzer.streams;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.podcause.analyzer.Analyzer;
import io.podcause.analyzer.Linking;
import io.podcause.analyzer.incident.IncidentUpdate;
import io.podcause.model.Json;
import io.podcause.model.Versioned;
import io.podcause.model.alert.Alert;
import io.podcause.model.alert.PageAddress;
import io.podcause.model.change.Change;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.Observation;
import io.podcause.model.observation.Pulse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs an {@link Analyzer} on one partition. The store is read at the start, and after that only for the specs of
 * objects, so other records pay for no decoding of state.
 */
final class AnalyzerTask {
    private static final Logger LOG = LoggerFactory.getLogger(AnalyzerTask.class);

    private final AnalyzerTopology.Shared shared;
    private final ProcessorContext<String, byte @Nullable []> context;
    private final int partition;
    private final AnalyzerStore store;
    private final Analyzer analyzer;
    private final Watchdog watchdog;
    private final LinkerClock linkerClock = new LinkerClock();
    private final CommitScheduler commits;
    private final Counter read;
    private final Counter skipped;
    private final AtomicLong open = new AtomicLong();
    private final AtomicLong entries = new AtomicLong();
    private final List<Gauge> gauges;

    /** Streams lets a task write nothing before its first record or tick, so the comparison waits for that. */
    private @Nullable PublishedIncidents toReconcile;

    private boolean announced;

    /** The timestamp of the last record, or else the time of the start. */
    private long readUpTo;
    /** For the first partition, which links the incidents of all. */
    private final LinkOutbox toLink = new LinkOutbox();

    private final PulseOutbox pulses = new PulseOutbox();

    /** For the topic of open incidents: the latest record of each incident that has changed since the last commit. */
    private final Map<String, Alert> toRecord = new LinkedHashMap<>();

    private final List<Alert> crashes = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();

    AnalyzerTask(AnalyzerTopology.Shared shared, ProcessorContext<String, byte @Nullable []> context) {
        this.shared = shared;
        this.context = context;
        partition = context.taskId().partition();
        store = context.getStateStore(AnalyzerTopology.STORE);
        Linking linking = !shared.optionalTopics().contains(shared.topics().links())
                ? new Linking.Alone()
                : partition == 0 ? new Linking.ForAll() : new Linking.Elsewhere(toLink::add);
        analyzer = new Analyzer(
                shared.settings().rules(),
                shared.settings().policies(),
                store,
                linking,
                record -> toRecord.put(record.incident(), record));
        if (linking instanceof Linking.ForAll) {
            context.schedule(LinkerClock.INTERVAL, PunctuationType.WALL_CLOCK_TIME, time -> tickLinker());
        }
        if (shared.optionalTopics().contains(shared.topics().crashes())) {
            analyzer.reportCrashesTo(crashes::add);
        }
        if (shared.optionalTopics().contains(shared.topics().changes())) {
            analyzer.reportChangesTo(changes::add);
        }
        store.replay(analyzer::restore, shared.alone());
        store.beforeCommit(this::completeTransaction);
        toReconcile = shared.published().get().orElse(null);
        readUpTo = context.currentSystemTimeMs();
        watchdog = new Watchdog(wallClock());
        commits = new CommitScheduler(context, shared.commits()::tryAcquire);
        read = shared.metrics().counter("podcause.analyzer.observations");
        skipped = shared.metrics().counter("podcause.analyzer.skipped");
        gauges = List.of(
                gauge("podcause.analyzer.incidents.open", open), gauge("podcause.analyzer.state.entries", entries));
        context.schedule(Watchdog.INTERVAL, PunctuationType.WALL_CLOCK_TIME, time -> tick(Instant.ofEpochMilli(time)));
        shared.progress().taskStarted(wallClock());
    }

    void process(byte[] value, long timestamp) {
        readUpTo = Math.min(timestamp, context.currentSystemTimeMs());
        shared.progress().processed(context.currentSystemTimeMs());
        reconcile();
        if (context.recordMetadata()
                .filter(it -> shared.topics().links().equals(it.topic()))
                .isPresent()) {
            shared.decoder()
                    .read(shared.topics().links(), value, IncidentUpdate.class)
                    .ifPresent(update ->
                            publish(guarded(shared.topics().links(), alerts -> analyzer.link(update, alerts))));
            return;
        }
        Observation observation = shared.decoder()
                .read(shared.topics().observations(), value, Observation.class)
                .orElse(null);
        if (observation == null) {
            skipped.increment();
            return;
        }
        read.increment();
        List<Alert> alerts = guarded(shared.topics().observations(), found -> analyzer.accept(observation, found));
        // Facts about a whole cluster reach every partition, so the first one speaks for all.
        if (partition == 0) {
            noteCollector(observation);
        }
        publish(alerts);
    }

    void close() {
        gauges.forEach(shared.metrics()::remove);
        shared.progress().taskClosed();
    }

    private void tick(Instant now) {
        shared.progress().alive(now);
        reconcile();
        if (partition == 0) {
            publish(watchdog.check(analyzer, now));
        }
        open.set(analyzer.latestAlerts()
                .filter(alert -> alert.status() == Alert.Status.FIRING)
                .count());
        entries.set(store.size());
    }

    private void tickLinker() {
        List<Alert> alerts = new ArrayList<>();
        linkerClock.advance().forEach((cluster, time) -> analyzer.tickLinker(cluster, time, alerts));
        publish(alerts);
    }

    private void reconcile() {
        if (!announced) {
            announced = true;
            publish(analyzer.announceIncidents());
        }
        PublishedIncidents published = toReconcile;
        toReconcile = null;
        if (published == null || !published.isValid(wallClock())) {
            return;
        }
        List<Alert> alerts = new ArrayList<>();
        Set<String> repaired = new TreeSet<>();
        for (Alert alert : published.ofPartition(partition)) {
            if (analyzer.reconcile(alert, wallClock(), alerts)) {
                repaired.add(alert.cluster());
            }
        }
        for (String cluster : repaired) {
            LOG.warn(
                    "The stored state lacked open incidents of cluster {}. They were restored from their alerts",
                    cluster);
            // More of the state may be missing. A collector whose acknowledgement is withdrawn lists its cluster again.
            pulses.withdraw(cluster);
        }
        published.lacking(analyzer.latestAlerts()).forEach(record -> toRecord.put(record.incident(), record));
        publish(alerts);
    }

    /** One record that the analyzer cannot take would otherwise stop every cluster's alerts, at each restart again. */
    private List<Alert> guarded(String topic, Consumer<List<Alert>> step) {
        List<Alert> alerts = new ArrayList<>();
        try {
            step.accept(alerts);
        } catch (RuntimeException e) {
            skipped.increment();
            shared.decoder()
                    .setAside(
                            topic,
                            e.getClass().getSimpleName() + " at "
                                    + Stream.of(e.getStackTrace()).limit(1).toList());
        }
        return alerts;
    }

    private void noteCollector(Observation observation) {
        if (observation.fact() instanceof Fact.Heartbeat beat) {
            acknowledge(observation, beat);
        } else if (observation.fact() instanceof Fact.ClusterForgotten) {
            pulses.withdraw(observation.cluster());
        } else if (analyzer.isOfFirstLists(observation)) {
            watchdog.listing(observation.cluster(), wallClock());
        }
    }

    private void acknowledge(Observation observation, Fact.Heartbeat beat) {
        Instant now = wallClock();
        boolean currentTerm = analyzer.isCurrentTerm(observation);
        watchdog.heartbeat(observation, currentTerm, now);
        if (currentTerm) {
            linkerClock.heartbeat(observation.cluster(), observation.time());
            pulses.add(new Pulse(
                    Versioned.CURRENT,
                    observation.cluster(),
                    beat.clusterId(),
                    observation.term(),
                    observation.time(),
                    now,
                    beat.alertmanagerProblem()));
        }
    }

    /** Writes the alerts and the events of one step. The rest joins their transaction just before its commit. */
    private void publish(List<Alert> alerts) {
        store.saveIfFull();
        // Alone, the regular commits are too far apart for anything that a person reads.
        boolean awaited = shared.alone()
                && (!crashes.isEmpty() || !changes.isEmpty() || !toRecord.isEmpty() || toLink.hasWaiting());
        for (Alert alert : alerts) {
            forward(AnalyzerTopology.ALERTS, alert.incident(), json(alert));
            shared.metrics()
                    .counter(
                            "podcause.analyzer.alerts",
                            "status",
                            alert.status().word(),
                            "cause",
                            alert.diagnosis().cause())
                    .increment();
        }
        crashes.forEach(crash -> forward(AnalyzerTopology.CRASHES, crash.id(), Json.bytes(crash)));
        crashes.clear();
        changes.forEach(change -> forward(AnalyzerTopology.CHANGES, change.key(), Json.bytes(change)));
        changes.clear();
        boolean linked = toLink.takeUrgent(this::sendToLinker);
        if (pulses.takeUrgency() || linked || !alerts.isEmpty()) {
            commits.request();
        } else if (awaited) {
            commits.requestSoon();
        }
    }

    /** Of these only the last version counts. If they were written earlier, the open transaction would hold up readers. */
    private void completeTransaction() {
        toRecord.forEach((incident, record) -> forward(
                AnalyzerTopology.INCIDENTS, incident, record.status() == Alert.Status.FIRING ? json(record) : null));
        toRecord.clear();
        toLink.takeWaiting(this::sendToLinker);
        pulses.take((cluster, pulse) ->
                forward(AnalyzerTopology.CLUSTERS, cluster, pulse == null ? null : Json.bytes(pulse)));
        commits.committing();
    }

    /**
     * The first task takes its two topics in the order of their timestamps. With the present time, an update would wait
     * behind that task's whole backlog, and victims there would be published without their root.
     */
    private void sendToLinker(IncidentUpdate update) {
        context.forward(new Record<>(update.alert().incident(), Json.bytes(update), readUpTo), AnalyzerTopology.LINKS);
    }

    private byte[] json(Alert alert) {
        PageAddress page = shared.settings().page();
        return Json.bytes(page == null ? alert : alert.linkedTo(page));
    }

    /** Records carry the wall clock, because retention goes by it and a cluster's clock can be wrong. */
    private void forward(String sink, String key, byte @Nullable [] value) {
        context.forward(new Record<>(key, value, context.currentSystemTimeMs()), sink);
    }

    private Gauge gauge(String name, AtomicLong value) {
        return Gauge.builder(name, value::get)
                .tag("partition", Integer.toString(partition))
                .register(shared.metrics());
    }

    private Instant wallClock() {
        return Instant.ofEpochMilli(context.currentSystemTimeMs());
    }
}

package io.podcause.analyzer;

import io.podcause.analyzer.change.ClusterChanges;
import io.podcause.analyzer.incident.IncidentUpdate;
import io.podcause.analyzer.link.Linker;
import io.podcause.analyzer.policy.Policies;
import io.podcause.analyzer.state.Entries;
import io.podcause.analyzer.state.LinkState;
import io.podcause.analyzer.state.StateRecord;
import io.podcause.diagnosis.Rules;
import io.podcause.model.alert.Alert;
import io.podcause.model.change.Change;
import io.podcause.model.observation.Complaint;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.Observation;
import io.podcause.model.observation.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The state machine: observations in, alerts out. Time is the observations' own, so a backlog or a recording gives the
 * same alerts as live traffic. One instance serves one partition and one thread.
 */
public final class Analyzer {
    private final Rules rules;
    private final Policies policies;
    private final StateRecord.ChangeLog changeLog;
    private final Linking linking;
    private final Consumer<Alert> records;
    private final Map<String, ClusterAnalyzer> clusters = new TreeMap<>();
    private final Map<String, Linker> linkers = new TreeMap<>();
    private final Map<String, ClusterChanges> changesOfClusters = new TreeMap<>();
    private final Entries entries;
    private Consumer<Alert> crashes = crash -> {};
    private Consumer<Change> changes = change -> {};

    /** An analyzer whose state lives only as long as it does. */
    public Analyzer(Rules rules, Policies policies) {
        this(rules, policies, (key, value) -> {}, new Linking.Alone(), record -> {});
    }

    /** {@code records} gets the current record of an incident whenever it changes, with an alert or without. */
    public Analyzer(
            Rules rules, Policies policies, StateRecord.ChangeLog changeLog, Linking linking, Consumer<Alert> records) {
        this.records = records;
        this.rules = rules;
        this.policies = policies;
        this.changeLog = changeLog;
        this.linking = linking;
        this.entries = changeLog.openEntries();
    }

    /** From now on, {@code each} gets the crashes of workloads that have no incident. */
    public void reportCrashesTo(Consumer<Alert> each) {
        crashes = each;
    }

    /** From now on, {@code each} gets the changes of objects. */
    public void reportChangesTo(Consumer<Change> each) {
        changes = each;
    }

    public List<Alert> accept(Observation observation) {
        List<Alert> alerts = new ArrayList<>();
        accept(observation, alerts);
        return alerts;
    }

    /** Each alert is added as its state changes, so the two agree even if this throws. */
    public void accept(Observation observation, List<Alert> alerts) {
        String name = observation.cluster();
        List<IncidentUpdate> updates = new ArrayList<>(0);
        try {
            if (observation.fact() instanceof Fact.ClusterForgotten) {
                Optional.ofNullable(clusters.remove(name))
                        .ifPresent(cluster -> cluster.forget(observation.time(), updates));
                changesOf(name).forget();
            } else {
                cluster(name).accept(observation, updates);
                if (isCurrentTerm(observation)) {
                    changesOf(name).accept(observation, cluster(name).since());
                }
            }
        } finally {
            publish(name, updates, observation.time(), alerts);
        }
        if (observation.fact() instanceof Fact.Heartbeat
                && isCurrentTerm(observation)
                && linking instanceof Linking.Alone) {
            tickLinker(name, observation.time(), alerts);
        }
    }

    /** Tells the linker that it has been given every update of the cluster up to that time. */
    public void tickLinker(String cluster, Instant time, List<Alert> alerts) {
        linker(cluster).tick(time, alerts::add);
    }

    /** Takes an update from another partition's analyzer. */
    public void link(IncidentUpdate update, List<Alert> alerts) {
        publish(update.alert().cluster(), List.of(update), update.time(), alerts);
    }

    /** Call it once after the state is restored. The linker may be new, or be in another partition than before. */
    public List<Alert> announceIncidents() {
        List<Alert> alerts = new ArrayList<>();
        if (linking instanceof Linking.Elsewhere) {
            linkers.values().forEach(linker -> linker.handOver(alerts::add));
        }
        clusters.forEach((name, cluster) -> {
            List<IncidentUpdate> updates = new ArrayList<>();
            cluster.announce(updates);
            updates.forEach(update -> link(update, alerts));
        });
        return alerts;
    }

    /** Opens the incident of a collector that has been silent. Its next heartbeat resolves it. */
    public List<Alert> collectorSilent(String name, Instant since, Instant now) {
        List<Alert> alerts = raise(name, ClusterAnalyzer.collectorOf(name), new Complaint("Silent", "", since), now);
        // No heartbeat will end the wait of the alerts that are held.
        linker(name).releaseHeld(alerts::add);
        return alerts;
    }

    /** Opens the incident of two collectors with one name. It resolves on the heartbeat after {@link #noNameClash}. */
    public List<Alert> nameClash(String name, Instant now) {
        return raise(
                name, nameOf(name), new Complaint("NameClash", "Two collectors send heartbeats in turn.", now), now);
    }

    public void noNameClash(String name) {
        cluster(name).clear(nameOf(name));
    }

    /** Whether it came from the collector that currently reports its cluster. */
    public boolean isCurrentTerm(Observation observation) {
        ClusterAnalyzer cluster = clusters.get(observation.cluster());
        return cluster != null && cluster.term() == observation.term();
    }

    /** Whether it came from a collector that has taken over, and has not sent its first heartbeat yet. */
    public boolean isOfFirstLists(Observation observation) {
        return isCurrentTerm(observation) && !cluster(observation.cluster()).isSynced();
    }

    public Set<String> clusters() {
        return clusters.keySet();
    }

    /** The published record of each incident that is open, or that resolved lately. */
    public Stream<Alert> latestAlerts() {
        return clusters.values().stream()
                .flatMap(ClusterAnalyzer::incidents)
                .flatMap(incident -> linker(incident.last().cluster()).asPublished(incident).stream());
    }

    public void restore(StateRecord stored) {
        if (stored.entry() instanceof LinkState state) {
            linker(stored.cluster()).restore(state);
        } else if (!changesOf(stored.cluster()).restore(stored)) {
            cluster(stored.cluster()).restore(stored);
        }
    }

    /** Compares the state with an incident that is published as open. Returns whether the state had lost it. */
    public boolean reconcile(Alert published, Instant now, List<Alert> alerts) {
        List<IncidentUpdate> updates = new ArrayList<>();
        boolean lost = cluster(published.cluster()).reconcile(published, now, updates);
        publish(published.cluster(), updates, now, alerts);
        return lost;
    }

    private List<Alert> raise(String name, Workload subject, Complaint complaint, Instant now) {
        List<Alert> alerts = new ArrayList<>();
        publish(name, cluster(name).raise(subject, complaint, now), now, alerts);
        return alerts;
    }

    private void publish(String name, List<IncidentUpdate> updates, Instant now, List<Alert> alerts) {
        if (linking instanceof Linking.Elsewhere elsewhere) {
            updates.forEach(elsewhere.linker());
        } else if (!updates.isEmpty()) {
            linker(name).accept(updates.stream().map(changesOf(name)::explain).toList(), now, alerts::add);
            linkers.values().removeIf(Linker::isEmpty);
        }
    }

    private ClusterAnalyzer cluster(String name) {
        return clusters.computeIfAbsent(
                name, key -> new ClusterAnalyzer(key, rules, policies, changeLog, crash -> crashes.accept(crash)));
    }

    private ClusterChanges changesOf(String name) {
        return changesOfClusters.computeIfAbsent(
                name, key -> new ClusterChanges(key, entries, rules, change -> changes.accept(change)));
    }

    private Linker linker(String name) {
        return linkers.computeIfAbsent(name, key -> new Linker(key, !policies.snapshot(), changeLog, records));
    }

    private static Workload nameOf(String cluster) {
        return new Workload("", "Cluster", cluster);
    }
}

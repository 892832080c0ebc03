package io.podcause.analyzer.state;

import io.podcause.model.alert.Alert;
import io.podcause.model.observation.PodStatus;
import io.podcause.model.observation.Workload;
import io.podcause.model.observation.WorkloadStatus;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the state of one workload, decoded. Each change goes to the change log as one small entry. */
public final class WorkloadState {
    /** Past this, more failing pods would show nothing new. */
    private static final int MAX_PODS = 10_000;

    private final String cluster;
    private final Workload workload;

    private final StateRecord.ChangeLog changeLog;
    private final Map<String, PodState> pods = new TreeMap<>();
    private final Map<String, Incident> incidents = new TreeMap<>();
    private WorkloadHistory history = WorkloadHistory.NONE;
    private Logs logs = Logs.NONE;
    private @Nullable DependencyState dependencies;
    private boolean countsStored;

    public WorkloadState(String cluster, Workload workload, StateRecord.ChangeLog changeLog) {
        this.cluster = cluster;
        this.workload = workload;
        this.changeLog = changeLog;
    }

    /** Entries must come in the order of their keys, so that the counts follow the history that they update. */
    public void restore(StateRecord.Entry entry) {
        if (entry instanceof PodState pod) {
            pods.put(pod.uid(), pod);
        } else if (entry instanceof Incident incident) {
            incidents.put(incident.container(), incident);
        } else if (entry instanceof WorkloadHistory restored) {
            history = restored.compressed();
        } else if (entry instanceof ReplicaCounts counts) {
            history = counts.applyTo(history);
            countsStored = true;
        } else if (entry instanceof Logs restored) {
            logs = restored;
        } else if (entry instanceof DependencyState restored) {
            dependencies = restored;
        }
    }

    public String cluster() {
        return cluster;
    }

    public Workload id() {
        return workload;
    }

    /** The kind whose list shows that it exists. */
    public String listedAs() {
        if (history.own() != null) {
            return history.own().listedAs();
        }
        return history.status() != null ? history.status().listedAs() : pods.isEmpty() ? workload.kind() : "Pod";
    }

    public WorkloadHistory history() {
        return history;
    }

    public Logs logs() {
        return logs;
    }

    public @Nullable DependencyState dependencies() {
        return dependencies;
    }

    public Collection<PodState> pods() {
        return pods.values();
    }

    /** The statuses of the stored pods that can still run. */
    public Stream<PodStatus> livePods() {
        return pods.values().stream()
                .map(PodState::status)
                .filter(Objects::nonNull)
                .filter(pod -> !pod.finished() && !pod.leaving());
    }

    public @Nullable PodState pod(String uid) {
        return pods.get(uid);
    }

    public List<Incident> incidents() {
        return List.copyOf(incidents.values());
    }

    public List<Incident> openIncidents() {
        return incidents.isEmpty()
                ? List.of()
                : incidents.values().stream().filter(Incident::open).toList();
    }

    public @Nullable Incident incident(String container) {
        return incidents.get(container);
    }

    /** Null unless it should serve. Its own count lags behind a pod that has just crashed, so those are taken off. */
    public Alert.@Nullable Replicas replicas() {
        WorkloadStatus status = history.status();
        if (status == null || !status.serving() || history.absentSince() != null) {
            return null;
        }
        long crashed = livePods()
                .filter(pod -> pod.unreadySince() != null
                        && pod.containers().stream()
                                .anyMatch(c -> !c.ready() && !c.runs().isEmpty()))
                .count();
        int ready = (int) Math.max(0, Math.min(status.ready(), status.existing() - crashed));
        long unreadyNew = livePods()
                .filter(pod -> pod.unreadySince() != null && history.isCurrent(pod.revision()))
                .count();
        boolean old = status.existing() > status.updated() && ready > status.updated() - unreadyNew;
        return new Alert.Replicas(ready, status.desired(), ready > 0 && old);
    }

    public boolean isEmpty() {
        return pods.isEmpty()
                && incidents.isEmpty()
                && logs.tails().isEmpty()
                && dependencies == null
                && history.equals(WorkloadHistory.NONE);
    }

    public void put(WorkloadHistory next) {
        if (next.equals(history)) {
            return;
        }
        ReplicaCounts counts = ReplicaCounts.between(history, next);
        // The unchanged parts stay the same objects, so that the garbage collector frees the new copies cheaply.
        history = counts == null ? next : counts.applyTo(history);
        if (counts == null) {
            write("", next.equals(WorkloadHistory.NONE) ? null : next);
        }
        if (counts != null || countsStored) {
            write("|counts", counts);
        }
        countsStored = counts != null;
    }

    public void put(Logs next) {
        if (!next.equals(logs)) {
            logs = next;
            write("|logs", next.tails().isEmpty() ? null : next);
        }
    }

    public void putDependencies(@Nullable DependencyState next) {
        if (!Objects.equals(next, dependencies)) {
            dependencies = next;
            write("|dependencies", next);
        }
    }

    public void putPod(String uid, @Nullable PodState pod) {
        if (pod == null || pods.size() < MAX_PODS || pods.containsKey(uid)) {
            put(pods, "|pod|", uid, pod);
        }
    }

    public void putIncident(String container, @Nullable Incident incident) {
        put(incidents, "|incident|", container, incident);
    }

    /** Drops everything but the incidents, whose memory tells a later failure from a flap. */
    public void clear() {
        List.copyOf(pods.keySet()).forEach(uid -> putPod(uid, null));
        put(WorkloadHistory.NONE);
        put(Logs.NONE);
        putDependencies(null);
    }

    private <T extends StateRecord.Entry> void put(Map<String, T> entries, String kind, String key, @Nullable T entry) {
        T before = entry == null ? entries.remove(key) : entries.put(key, entry);
        if (!Objects.equals(before, entry)) {
            write(kind + key, entry);
        }
    }

    private void write(String suffix, StateRecord.@Nullable Entry entry) {
        changeLog.write(
                cluster + "/" + workload.key() + suffix,
                entry == null ? null : StateRecord.of(cluster, workload, entry));
    }
}

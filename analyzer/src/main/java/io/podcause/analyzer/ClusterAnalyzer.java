package io.podcause.analyzer;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.podcause.analyzer.detect.Context;
import io.podcause.analyzer.detect.StateUpdater;
import io.podcause.analyzer.detect.Symptoms;
import io.podcause.analyzer.detect.cluster.CollectorDetector;
import io.podcause.analyzer.detect.container.CountedCrash;
import io.podcause.analyzer.incident.IncidentLifecycle;
import io.podcause.analyzer.incident.IncidentUpdate;
import io.podcause.analyzer.incident.RareCrashes;
import io.podcause.analyzer.incident.Reconciliation;
import io.podcause.analyzer.policy.Policies;
import io.podcause.analyzer.state.ClusterState;
import io.podcause.analyzer.state.Incident;
import io.podcause.analyzer.state.NamespaceState;
import io.podcause.analyzer.state.PodState;
import io.podcause.analyzer.state.StateRecord;
import io.podcause.analyzer.state.UngroupedState;
import io.podcause.analyzer.state.WorkloadState;
import io.podcause.diagnosis.Rules;
import io.podcause.model.Globs;
import io.podcause.model.alert.Alert;
import io.podcause.model.observation.Complaint;
import io.podcause.model.observation.Dependencies;
import io.podcause.model.observation.EventSeen;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.JobStatus;
import io.podcause.model.observation.LogTail;
import io.podcause.model.observation.Observation;
import io.podcause.model.observation.PodStatus;
import io.podcause.model.observation.ResourceStatus;
import io.podcause.model.observation.WarningSeen;
import io.podcause.model.observation.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The workloads of one cluster in one partition: hands each observation to those that it concerns. */
final class ClusterAnalyzer {
    /**
     * How many alerts and newly classified logs one heartbeat takes on. The rest wait for the next, so that the
     * transaction around it ends in time.
     */
    static final int MAX_WORK_PER_HEARTBEAT = 500;

    private final String name;
    private final Rules rules;
    private final Policies policies;
    private final StateRecord.ChangeLog changeLog;
    private final Map<Workload, WorkloadState> workloads = new HashMap<>();
    /** Those of {@link #workloads} that have a group, by their name without it. */
    private final SetMultimap<Workload, Workload> customResources = HashMultimap.create();

    private final Map<String, Map<String, String>> namespaceLabels = new HashMap<>();
    private final ReviewSchedule schedule = new ReviewSchedule();
    private final RareCrashes crashes;
    private ClusterState state = ClusterState.NONE;

    /** What the last heartbeat said about which workloads are watched. */
    private List<List<String>> coverage = List.of();

    ClusterAnalyzer(
            String name, Rules rules, Policies policies, StateRecord.ChangeLog changeLog, Consumer<Alert> crashes) {
        this.crashes = new RareCrashes(crashes);
        this.name = name;
        this.rules = rules;
        this.policies = policies;
        this.changeLog = changeLog;
    }

    static Workload collectorOf(String cluster) {
        return new Workload("", "Collector", cluster);
    }

    long term() {
        return state.term();
    }

    boolean isSynced() {
        return state.synced();
    }

    /** When the first record of the current term came. */
    Instant since() {
        return state.since();
    }

    void accept(Observation observation, List<IncidentUpdate> updates) {
        ClusterState next = state.next(observation);
        if (!next.equals(state)) {
            state = next;
            changeLog.write(name, StateRecord.of(name, null, next));
            workloads.keySet().forEach(schedule::reviewSoon);
        }
        if (observation.term() != state.term()) {
            return;
        }
        Instant now = observation.time();
        if (observation.fact() instanceof Fact.AboutWorkload fact) {
            add(fact, now, updates);
        } else if (observation.fact() instanceof Fact.Listed list) {
            workloads.values().forEach(workload -> new StateUpdater(context(workload, now, null)).sweep(list));
        } else if (observation.fact() instanceof Fact.Heartbeat beat) {
            heartbeat(beat, now, updates);
        } else if (observation.fact() instanceof Fact.NamespaceLabels namespace) {
            label(namespace.namespace(), namespace.labels());
        }
        if (state.synced()) {
            crashes.report(id -> context(workload(id), now, null));
        }
    }

    /** Tells a linker of every open incident, in case it lacks some. No time passes for the linker. */
    void announce(List<IncidentUpdate> updates) {
        inOrder()
                .forEach(workload -> workload.openIncidents()
                        .forEach(incident -> updates.add(IncidentUpdate.of(
                                incident,
                                IncidentUpdate.News.NONE,
                                incident.last().time()))));
    }

    List<IncidentUpdate> raise(Workload subject, Complaint complaint, Instant now) {
        WorkloadState workload = workload(subject);
        CollectorDetector.raise(workload, complaint);
        List<IncidentUpdate> updates = new ArrayList<>();
        new IncidentLifecycle(context(workload, now, null), updates::add).review();
        return updates;
    }

    void clear(Workload subject) {
        Optional.ofNullable(workloads.get(subject)).ifPresent(WorkloadState::clear);
    }

    /** Ends every incident, and removes all state. */
    void forget(Instant now, List<IncidentUpdate> updates) {
        for (WorkloadState workload : inOrder()) {
            abandon(context(workload, now, null), updates);
            workload.incidents().forEach(incident -> workload.putIncident(incident.container(), null));
        }
        List.copyOf(namespaceLabels.keySet()).forEach(namespace -> label(namespace, Map.of()));
        changeLog.write(name, null);
    }

    Stream<Incident> incidents() {
        return workloads.values().stream().flatMap(workload -> workload.incidents().stream());
    }

    void restore(StateRecord stored) {
        if (stored.entry() instanceof ClusterState restored) {
            state = restored;
        } else if (stored.entry() instanceof NamespaceState namespace) {
            namespaceLabels.put(namespace.namespace(), namespace.labels());
        } else if (stored.workload() != null) {
            workload(stored.workload()).restore(stored.entry());
        }
    }

    boolean reconcile(Alert published, Instant now, List<IncidentUpdate> updates) {
        Workload named = published.workload().in(published.namespace());
        // An alert of an earlier release names no group, while its incident may have moved to one.
        WorkloadState owner = customResources.get(named).stream()
                .map(this::workload)
                .filter(it -> it.incidents().stream()
                        .anyMatch(known -> known.last().incident().equals(published.incident())))
                .findFirst()
                .orElseGet(() -> workload(named));
        return Reconciliation.adopt(published, context(owner, now, null), updates::add);
    }

    private void label(String namespace, Map<String, String> labels) {
        Map<String, String> before =
                labels.isEmpty() ? namespaceLabels.remove(namespace) : namespaceLabels.put(namespace, labels);
        if (!labels.equals(requireNonNullElse(before, Map.of()))) {
            changeLog.write(
                    name + "|namespace|" + namespace,
                    labels.isEmpty() ? null : StateRecord.of(name, null, new NamespaceState(namespace, labels)));
        }
    }

    private void add(Fact.AboutWorkload fact, Instant now, List<IncidentUpdate> updates) {
        if (fact instanceof WarningSeen && !rules.readsEvents()) {
            return;
        }
        adoptUngrouped(fact.workload());
        WorkloadState workload = workload(fact.workload());
        Context context = context(workload, now, null);
        PodState before = fact instanceof PodStatus pod ? workload.pod(pod.uid()) : null;
        new StateUpdater(context).add(fact);
        if (fact instanceof PodStatus pod) {
            CountedCrash.between(before, workload.pod(pod.uid()), pod).forEach(crashes::add);
        }
        if (workload.isEmpty()) {
            remove(workload);
        } else if (state.synced()) {
            review(fact, context, updates);
        } else if (fact instanceof LogTail) {
            // Nothing is decided before the first lists are complete: a later object may supersede an earlier one.
            Symptoms.classifyLogs(Symptoms.of(context), context);
        }
    }

    /** A fact that can fire at once is acted on at once. The others wait for the heartbeat. */
    private static void review(Fact.AboutWorkload fact, Context context, List<IncidentUpdate> updates) {
        String podUid =
                fact instanceof PodStatus pod ? pod.uid() : fact instanceof EventSeen event ? event.podUid() : "";
        PodState pod = context.workload().pod(podUid);
        if (pod != null) {
            new IncidentLifecycle(context, updates::add).reviewPod(pod);
        } else if (fact instanceof LogTail
                || fact instanceof JobStatus
                || fact instanceof ResourceStatus
                || (fact instanceof Dependencies around && around.view() != null)
                || fact instanceof WarningSeen
                || (fact instanceof EventSeen && podUid.isEmpty())) {
            new IncidentLifecycle(context, updates::add).review();
        }
    }

    /** Reviews only the workloads that have changed, or for which a wait has ended. */
    private void heartbeat(Fact.Heartbeat beat, Instant now, List<IncidentUpdate> updates) {
        clear(collectorOf(name));
        List<List<String>> covered = List.of(beat.namespaces(), beat.excludedNamespaces(), beat.unwatchedKinds());
        if (!covered.equals(coverage)) {
            coverage = covered;
            workloads.keySet().forEach(schedule::reviewSoon);
        }
        int work = 0;
        for (Workload id : schedule.due(now)) {
            WorkloadState workload = workload(id);
            if (work >= MAX_WORK_PER_HEARTBEAT && !policies.snapshot()) {
                return;
            }
            if (isWatched(workload, beat) && beat.staleKinds().contains(workload.listedAs())) {
                // What is known of it may be out of date, so it neither fires nor recovers.
                continue;
            }
            Context context = context(workload, now, beat);
            // Any change, even one that the review makes, calls for another.
            schedule.remove(id);
            int before = updates.size();
            if (isWatched(workload, beat)) {
                work += new IncidentLifecycle(context, updates::add).review();
            } else {
                abandon(context, updates);
            }
            work += (int) updates.subList(before, updates.size()).stream()
                    .filter(update -> update.news() == IncidentUpdate.News.ALERT)
                    .count();
            new StateUpdater(context).age();
            schedule.reviewAt(id, context.deadline().time());
            if (workload.isEmpty()) {
                remove(workload);
            }
        }
    }

    private static void abandon(Context context, List<IncidentUpdate> updates) {
        new IncidentLifecycle(context, updates::add).abandon();
        context.workload().clear();
    }

    /** Sorted, so that alerts come in the same order after a restart. */
    private List<WorkloadState> inOrder() {
        return workloads.values().stream()
                .sorted(comparing(workload -> workload.id().key()))
                .toList();
    }

    private static boolean isWatched(WorkloadState workload, Fact.Heartbeat beat) {
        String namespace = workload.id().namespace();
        boolean inScope = namespace.isEmpty()
                || ((beat.namespaces().isEmpty() || beat.namespaces().contains(namespace))
                        && !Globs.anyMatches(beat.excludedNamespaces(), namespace));
        return inScope
                && (beat.unwatchedKinds().isEmpty()
                        || Stream.of("", namespace + "/")
                                .noneMatch(scope -> beat.unwatchedKinds().contains(scope + workload.listedAs())));
    }

    private WorkloadState workload(Workload id) {
        WorkloadState known = workloads.get(id);
        return known != null
                ? known
                : create(new Workload(
                        id.namespace().intern(),
                        id.kind().intern(),
                        id.name(),
                        id.group().intern()));
    }

    private void adoptUngrouped(Workload id) {
        WorkloadState stored =
                id.group().isEmpty() || workloads.containsKey(id) ? null : workloads.get(id.withGroup(""));
        if (stored != null && UngroupedState.isOf(stored, id)) {
            UngroupedState.move(stored, workload(id));
            remove(stored);
        }
    }

    private WorkloadState create(Workload id) {
        WorkloadState workload = new WorkloadState(name, id, (key, value) -> {
            schedule.reviewSoon(id);
            changeLog.write(key, value);
        });
        workloads.put(id, workload);
        if (!id.group().isEmpty()) {
            customResources.put(id.withGroup(""), id);
        }
        schedule.reviewSoon(id);
        return workload;
    }

    private void remove(WorkloadState workload) {
        workloads.remove(workload.id());
        customResources.remove(workload.id().withGroup(""), workload.id());
        schedule.remove(workload.id());
    }

    private Context context(WorkloadState workload, Instant now, Fact.@Nullable Heartbeat heartbeat) {
        return new Context(
                workload,
                state,
                namespaceLabels.getOrDefault(workload.id().namespace(), Map.of()),
                rules,
                policies,
                now,
                heartbeat,
                new Context.Deadline());
    }
}

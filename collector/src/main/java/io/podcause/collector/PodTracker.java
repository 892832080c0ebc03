package io.podcause.collector;

import io.podcause.collector.join.PodIndex;
import io.podcause.collector.kind.Kind;
import io.podcause.collector.logs.LogQueue;
import io.podcause.collector.read.Meta;
import io.podcause.collector.read.PodReader;
import io.podcause.collector.sample.Sampler;
import io.podcause.model.observation.ContainerStatus;
import io.podcause.model.observation.EventSeen;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.PodStatus;
import io.podcause.model.observation.Workload;
import io.podcause.model.observation.WorkloadStatus;
import io.podcause.model.observation.WorkloadStatus.Manager;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds each pod's workload, sends the pod's status when it changes, and queues the logs of its failed runs. */
final class PodTracker {
    private static final Duration RECENT_KILL = Duration.ofMinutes(15);
    private static final int MAX_WAITING = 5_000;

    /** As many changes of readiness as a failure can wait behind without being noticeably late. */
    private static final int SMALL_BATCH = 20;

    private final Inventory inventory;
    private final NodeTracker nodes;
    private final LogQueue logs;
    private final Sampler sampler;
    private final PodIndex index;
    private final Consumer<Fact> out;
    private final PodGroups groups = new PodGroups();
    private final BarePods barePods = new BarePods(groups);

    /** By uid. Being unready fails only after a wait, so just the last such change before a heartbeat is sent. */
    private final Map<String, Runnable> readiness = new LinkedHashMap<>();

    PodTracker(
            Inventory inventory,
            NodeTracker nodes,
            LogQueue logs,
            Sampler sampler,
            PodIndex index,
            Consumer<Fact> out) {
        this.index = index;
        this.inventory = inventory;
        this.nodes = nodes;
        this.logs = logs;
        this.sampler = sampler;
        this.out = out;
    }

    /** The owner that must be seen before this pod. Only a ReplicaSet or a Job can belong to another workload. */
    Optional<Meta.Owner> missingOwner(JsonNode pod) {
        return Meta.of(pod)
                .owner()
                .filter(owner -> Kind.REPLICA_SET.matches(owner) || Kind.JOB.matches(owner))
                .filter(owner -> inventory.liveOrDeleted(owner.uid()) == null)
                .filter(owner -> inventory.live(Meta.of(pod).uid()) == null);
    }

    void changed(JsonNode object, boolean resend, Instant now) {
        Meta meta = Meta.of(object);
        Meta.Owner owner = meta.owner().orElse(null);
        TrackedObject parent = parent(owner);
        TrackedObject before = inventory.live(meta.uid());
        boolean bare = owner == null && meta.generateName().isEmpty();
        Workload workload = parent != null
                ? parent.workload
                : bare ? barePods.workloadOf(object, before, resend) : withoutParent(meta, owner);
        boolean ofJob = owner != null && Kind.JOB.matches(owner);
        Instant jobCreatedAt = !ofJob
                ? null
                : parent != null ? parent.createdAt : meta.createdAt().orElse(now);
        String revision = owner != null && ofJob ? owner.uid() : revision(meta);
        PodStatus pod = PodReader.read(object, new PodReader.Origin(workload, revision, jobCreatedAt), nodes, now);

        if (before != null && !before.workload.equals(workload)) {
            removed(before);
        }
        TrackedObject tracked = inventory.track(meta.uid(), Kind.POD, workload);
        if (parent != null ? parent.needsPodCount : owner == null || Kind.needsPodCount(owner)) {
            Manager kubelet =
                    owner != null && Kind.NODE.matches(owner) ? new Manager("kubelet", owner.name(), "", null) : null;
            count(tracked, pod, meta.marks(kubelet, false), resend);
        }
        tracked.stuck |= pod.containers().stream().anyMatch(ContainerStatus::cannotPull);
        tracked.indexed = index.putPod(tracked.workload, tracked.indexed, pod, object, now);
        noteSampledErrors(tracked);
        tracked.sampled = sampler.podChanged(tracked.sampled, tracked.indexed, pod, object, now);
        report(tracked, pod, resend);
        sendKills(pod, now);
        tracked.runs = logs.podChanged(pod, tracked.runs, resend, now);
    }

    /** Sends the oldest changes of readiness if many wait, so that they do not all come with the heartbeat. */
    void tick() {
        sendReadiness(Math.min(SMALL_BATCH, readiness.size() - SMALL_BATCH));
    }

    /** Call it before a heartbeat. */
    void sendReadiness() {
        sendReadiness(readiness.size());
    }

    private void sendReadiness(int count) {
        Iterator<Runnable> oldestFirst = readiness.values().iterator();
        for (int sent = 0; sent < count; sent++) {
            oldestFirst.next().run();
            oldestFirst.remove();
        }
    }

    void removed(TrackedObject tracked) {
        noteSampledErrors(tracked);
        Optional.ofNullable(tracked.sampled).ifPresent(sampler::podGone);
        tracked.sampled = null;
        if (!tracked.uid.isEmpty()) {
            readiness.remove(tracked.uid);
            logs.podGone(tracked.uid);
            out.accept(new Fact.PodGone(tracked.workload, tracked.uid));
        }
        index.removePod(tracked.indexed);
        tracked.indexed = null;
        if (!tracked.share.equals(PodGroups.Share.NONE)) {
            sendCounts(groups.remove(tracked.workload, tracked.share));
        }
    }

    /**
     * The analyzer keeps nothing of a healthy pod, so it needs one only to replace an earlier status. What it has from an
     * earlier term is removed by the marker of the list.
     */
    private void report(TrackedObject tracked, PodStatus pod, boolean resend) {
        boolean ranCleanly = tracked.runsCleanly;
        tracked.runsCleanly = runsCleanly(pod);
        if (tracked.uid.isEmpty() && tracked.runsCleanly && pod.unreadySince() == null) {
            return;
        }
        tracked.uid = pod.uid();
        readiness.remove(pod.uid());
        if (ranCleanly && tracked.runsCleanly && !resend && readiness.size() < MAX_WAITING) {
            readiness.put(pod.uid(), () -> tracked.send(pod, false, out));
        } else {
            tracked.send(pod, resend, out);
        }
    }

    /** A pod whose log has shown errors is known to the analyzer, although it has always been ready. */
    private static void noteSampledErrors(TrackedObject tracked) {
        if (tracked.uid.isEmpty() && tracked.sampled != null) {
            tracked.uid = tracked.sampled.reportedUid();
        }
    }

    private static boolean runsCleanly(PodStatus pod) {
        return pod.phase().equals("Running")
                && !pod.leaving()
                && pod.showsNoFailure()
                && pod.containers().stream()
                        .allMatch(container -> container.state()
                                == (container.role() == ContainerStatus.Role.INIT
                                        ? ContainerStatus.State.ENDED
                                        : ContainerStatus.State.RUNNING));
    }

    /** A watched controller reports its own counts, and any watched object outlives its pods. */
    private void sendCounts(Fact.AboutWorkload counts) {
        Kind owner = inventory.kindOfOwner(counts.workload());
        if (owner == null) {
            out.accept(counts);
        } else if (!owner.canOwnPods()) {
            out.accept(counts instanceof WorkloadStatus ? counts : PodGroups.withoutPods(counts.workload()));
        }
    }

    /** The node gets an Event for each such kill too, and must know that a workload's incident reports this one. */
    private void sendKills(PodStatus pod, Instant now) {
        pod.containers().stream()
                .flatMap(container -> container.lastRun().stream())
                .filter(run -> run.reason().equals("OOMKilled")
                        && now.isBefore(run.endedAt().plus(RECENT_KILL))
                        && !pod.node().name().isEmpty())
                .forEach(run -> out.accept(new EventSeen(
                        new Workload("", Kind.NODE.title(), pod.node().name()),
                        run.id(),
                        "",
                        "",
                        EventSeen.About.CONTAINER_OOM,
                        run.reason(),
                        "",
                        1,
                        run.endedAt(),
                        run.endedAt())));
    }

    private @Nullable TrackedObject parent(Meta.@Nullable Owner owner) {
        TrackedObject parent = owner == null ? null : inventory.liveOrDeleted(owner.uid());
        return parent != null && parent.kind.canOwnPods() ? parent : null;
    }

    private void count(TrackedObject tracked, PodStatus pod, WorkloadStatus.Marks marks, boolean resend) {
        PodGroups.Share share = PodGroups.Share.of(pod);
        if (resend || !share.equals(tracked.share)) {
            sendCounts(groups.put(pod, tracked.share, marks));
            tracked.share = share;
        }
    }

    /** For a pod whose owner is not a watched controller, was deleted long ago, or is missing from a saved file. */
    private static Workload withoutParent(Meta meta, Meta.@Nullable Owner owner) {
        if (owner == null || Kind.NODE.matches(owner)) {
            String prefix = meta.generateName().replaceFirst("-$", "");
            return new Workload(meta.namespace(), Kind.POD.title(), prefix.isEmpty() ? meta.name() : prefix);
        }
        // Only a Deployment sets this label, and it ends the name of its ReplicaSet with the label's value.
        String suffix = "-" + meta.label("pod-template-hash");
        if (Kind.REPLICA_SET.matches(owner) && owner.name().endsWith(suffix)) {
            String name = owner.name().substring(0, owner.name().length() - suffix.length());
            return new Workload(meta.namespace(), Kind.DEPLOYMENT.title(), name);
        }
        return meta.as(owner);
    }

    private static String revision(Meta meta) {
        return Stream.of(
                        "pod-template-hash",
                        "rollouts-pod-template-hash",
                        "pod-template-generation",
                        "controller-revision-hash")
                .map(meta::label)
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }
}

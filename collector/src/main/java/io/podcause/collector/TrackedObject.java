package io.podcause.collector;

import io.podcause.collector.join.IndexedPod;
import io.podcause.collector.kind.Kind;
import io.podcause.collector.memory.Fingerprint;
import io.podcause.collector.sample.ReadyPod;
import io.podcause.model.Json;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.Workload;
import io.podcause.model.observation.WorkloadStatus;
import io.podcause.model.observation.WorkloadStatus.Revision;
import java.time.Instant;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the collector keeps of one object. It must stay small, because there is one for every pod. */
final class TrackedObject {
    final Kind kind;
    final Workload workload;

    /** Empty for a pod that has always been healthy, since nothing else knows of that one. */
    String uid = "";

    /** The number of the latest list that had begun when the object was last seen. */
    int listNumber;

    /** For a ReplicaSet, the uid of its Deployment. Otherwise empty. */
    String deploymentUid = "";

    /** Whether {@link #workload} names this object itself, so that the workload is gone when the object is. */
    boolean isWorkload;

    /** For a ReplicaSet: whether it belongs to an operator's object, whose status must be counted from its pods. */
    boolean needsPodCount;

    /** For a Job, when it was created. */
    @Nullable
    Instant createdAt;

    /** For a pod, what it adds to the counts of its {@link PodGroups group}. */
    PodGroups.Share share = PodGroups.Share.NONE;

    /** For a pod that can still run, its entry in the index. */
    @Nullable
    IndexedPod indexed;

    /** For a pod whose logs are sampled, its entry there. */
    @Nullable
    ReadyPod sampled;

    /** For a pod, the failed runs for which it has been decided whether to read the log. */
    Set<String> runs = Set.of();

    /** For a pod: whether it has been stuck. Only then are Events about its progress worth sending. */
    boolean stuck;

    /** For a pod: whether it runs, and none of its containers has ever failed. */
    boolean runsCleanly;

    /** For an object of a described kind: whether its controller has written a status. */
    boolean hasStatus;

    private long sentHash;
    private int sentRevisionsHash;
    private boolean scaledToZero;

    TrackedObject(Kind kind, Workload workload) {
        this.kind = kind;
        this.workload = workload;
    }

    /** Sends a fact about this object if it differs from the last one, or if {@code resend} is set. */
    void send(Fact fact, boolean resend, Consumer<Fact> out) {
        long hash = Fingerprint.of(Json.bytes(fact));
        if (resend || hash != sentHash) {
            sentHash = hash;
            out.accept(fact);
        }
    }

    /** As {@link #send}, but leaves out the templates if the analyzer has them from the last status. */
    void sendStatus(WorkloadStatus status, boolean resend, Consumer<Fact> out) {
        int revisions = Long.hashCode(Fingerprint.of(Json.bytes(Arrays.asList(status.revision(), status.previous()))));
        boolean changed = revisions != sentRevisionsHash;
        // The analyzer forgets a workload that stays scaled to zero.
        boolean whole = resend || changed || scaledToZero;
        send(
                status.withRevisions(Revision::withoutTemplate),
                resend || changed,
                bare -> out.accept(whole ? status : bare));
        sentRevisionsHash = revisions;
        scaledToZero = status.serving() && status.desired() == 0;
    }

    boolean neverSent() {
        return sentHash == 0;
    }
}

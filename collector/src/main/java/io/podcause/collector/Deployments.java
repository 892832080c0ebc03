package io.podcause.collector;

import static java.util.Comparator.comparing;

import io.podcause.model.observation.Complaint;
import io.podcause.model.observation.WorkloadStatus;
import io.podcause.model.observation.WorkloadStatus.Revision;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Joins each Deployment or Argo Rollout with its ReplicaSets, because only they say how many pods each revision has. */
final class Deployments {
    private final Map<String, Group> groups = new HashMap<>();

    private static final class Group {
        @Nullable
        WorkloadStatus own;

        final Map<String, ReplicaSet> sets = new HashMap<>(2);

        /** The numbers of all revisions in its history, also of those without pods, by the ReplicaSet's uid. */
        final Map<String, Long> numbers = new HashMap<>(2);
    }

    private record ReplicaSet(
            Revision revision,
            int existing,
            int ready,
            @Nullable Complaint cannotCreate) {}

    /** Each of these returns the Deployment's whole status, once the Deployment itself has been seen. */
    Optional<WorkloadStatus> put(String uid, WorkloadStatus deployment) {
        Group group = groups.computeIfAbsent(uid, key -> new Group());
        group.own = deployment;
        return joined(group);
    }

    Optional<WorkloadStatus> putSet(String deploymentUid, String uid, WorkloadStatus set) {
        Group group = groups.computeIfAbsent(deploymentUid, key -> new Group());
        group.sets.put(uid, new ReplicaSet(set.revision(), set.existing(), set.ready(), set.cannotCreate()));
        group.numbers.put(uid, set.revision().number());
        long newest = Collections.max(group.numbers.values());
        group.sets.values().removeIf(it -> it.existing() == 0 && it.revision().number() < newest);
        return joined(group);
    }

    Optional<WorkloadStatus> removeSet(String deploymentUid, String uid) {
        Group group = groups.get(deploymentUid);
        if (group == null) {
            return Optional.empty();
        }
        group.sets.remove(uid);
        group.numbers.remove(uid);
        if (group.own == null && group.sets.isEmpty()) {
            groups.remove(deploymentUid);
        }
        return joined(group);
    }

    void remove(String uid) {
        groups.remove(uid);
    }

    private static Optional<WorkloadStatus> joined(Group group) {
        WorkloadStatus own = group.own;
        if (own == null) {
            return Optional.empty();
        }
        List<ReplicaSet> sets = group.sets.values().stream()
                .sorted(comparing((ReplicaSet set) -> set.revision().number()).reversed())
                .toList();
        if (sets.isEmpty()) {
            return Optional.of(own);
        }
        ReplicaSet current = sets.get(0);
        if (current.revision().number() < own.revision().number()) {
            // The newest ReplicaSet has not arrived from its own watch yet.
            return Optional.empty();
        }
        Revision previous = sets.stream()
                .skip(1)
                .filter(set -> set.ready() > 0)
                .findFirst()
                .map(ReplicaSet::revision)
                .orElse(null);
        return Optional.of(new WorkloadStatus(
                own.workload(),
                own.listedAs(),
                true,
                own.desired(),
                sets.stream().mapToInt(ReplicaSet::existing).sum(),
                current.existing(),
                sets.stream().mapToInt(ReplicaSet::ready).sum(),
                current.revision().keptFrom(Collections.min(group.numbers.values())),
                previous,
                current.cannotCreate(),
                null,
                own.marks(),
                own.stalled(),
                own.unavailableSince(),
                null));
    }
}

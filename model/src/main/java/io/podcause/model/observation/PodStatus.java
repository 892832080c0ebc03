package io.podcause.model.observation;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What matters of a pod.
 *
 * @param revision the same for pods made from the same template; for a Job's pods, the Job's uid
 * @param jobCreatedAt when the pod's Job was made, if it has one
 * @param unreadySince when the pod last stopped being ready, if it is not
 * @param leaving being deleted or disrupted, so that its containers end through no fault of theirs
 * @param helmChart the k3s or RKE2 HelmChart that the pod installs
 * @param requests given, like {@code nodeSelector}, only while the pod cannot be scheduled
 * @param extra read it through {@link #details}
 */
public record PodStatus(
        Workload workload,
        String uid,
        String name,
        String revision,
        @Nullable Instant jobCreatedAt,
        Host node,
        Instant startedAt,
        String restartPolicy,
        String phase,
        @Nullable Instant unreadySince,
        boolean leaving,
        @Nullable Complaint unschedulable,
        @Nullable Complaint eviction,
        String serviceAccount,
        List<String> pullSecrets,
        String helmChart,
        String requests,
        String nodeSelector,
        List<ContainerStatus> containers,
        @Nullable PodDetails extra)
        implements Fact.AboutWorkload {

    public PodDetails details() {
        return requireNonNullElse(extra, PodDetails.NONE);
    }

    /** A container's own restart policy, or else the pod's. */
    public String restartPolicyOf(ContainerStatus container) {
        return container.restartPolicy().isEmpty() ? restartPolicy : container.restartPolicy();
    }

    /**
     * The node that runs a pod. All but its name are empty when nodes may not be read.
     *
     * @param runtime such as {@code containerd://1.7.2-k3s1}
     * @param kubelet its version, which gives away k3s and RKE2
     * @param platform such as {@code linux/arm64}
     */
    public record Host(
            String name,
            String runtime,
            String kubelet,
            String platform,
            @Nullable Instant createdAt) {

        public static Host named(String name) {
            return new Host(name, "", "", "", null);
        }
    }

    public boolean finished() {
        return phase.equals("Succeeded") || phase.equals("Failed");
    }

    /** Whether it starts or runs, and nothing has gone wrong with it so far. It need not be ready. */
    public boolean showsNoFailure() {
        return !finished()
                && unschedulable == null
                && eviction == null
                && details().rejection() == null
                && containers.stream().allMatch(ContainerStatus::showsNoFailure);
    }

    public Optional<ContainerStatus> container(String name) {
        return containers.stream().filter(c -> c.name().equals(name)).findFirst();
    }

    /** Whether a run that ended so counts as a failure. What is meant to keep running fails by exit 0 too. */
    public boolean failedIn(ContainerStatus container, ContainerStatus.Run run) {
        if (leaving || eviction != null || run.lost()) {
            return false;
        }
        if (restartPolicyOf(container).equals("Always")) {
            return container.role() != ContainerStatus.Role.INIT || run.exitCode() != 0;
        }
        if (container.role() == ContainerStatus.Role.SIDECAR) {
            // The kubelet stops sidecars once the work is done.
            return !finished()
                    && containers.stream()
                            .anyMatch(c ->
                                    c.role() == ContainerStatus.Role.APP && c.state() != ContainerStatus.State.ENDED);
        }
        return run.exitCode() != 0;
    }
}

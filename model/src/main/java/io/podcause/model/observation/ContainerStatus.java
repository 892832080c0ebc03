package io.podcause.model.observation;

import io.podcause.model.Texts;
import io.podcause.model.Worded;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One container of a pod.
 *
 * @param reason why it waits
 * @param starting its start-up probe has yet to pass
 * @param runs the runs that the status shows as ended, oldest first: at most two
 * @param probes what each of {@code liveness}, {@code readiness} and {@code startup} checks
 * @param restartPolicy its own, if it has one and is no sidecar
 * @param imageVolume set while the image that cannot be pulled is that of this volume; {@code image} is then that image
 */
public record ContainerStatus(
        String name,
        Role role,
        String image,
        String pullPolicy,
        State state,
        String reason,
        String message,
        @Nullable Instant runningSince,
        boolean ready,
        boolean starting,
        int restarts,
        List<Run> runs,
        String memoryLimit,
        Map<String, String> probes,
        String restartPolicy,
        String imageVolume) {

    private static final Set<String> PULL_FAILURES = Texts.words("""
            ErrImagePull ImagePullBackOff InvalidImageName ErrImageNeverPull ImageInspectError RegistryUnavailable
            SignatureValidationFailed""");

    public enum Role implements Worded {
        INIT,
        SIDECAR,
        APP
    }

    public enum State implements Worded {
        WAITING,
        RUNNING,
        ENDED
    }

    /** A run that has ended. One that never started began when it ended. */
    public record Run(String id, int exitCode, String reason, String message, Instant startedAt, Instant endedAt) {
        /** The exit code of a run that is known only from Events. */
        public static final int EXIT_UNKNOWN = Integer.MIN_VALUE;

        public Optional<Integer> exit() {
            return exitCode == EXIT_UNKNOWN ? Optional.empty() : Optional.of(exitCode);
        }

        public Duration length() {
            return Duration.between(startedAt, endedAt);
        }

        /** The kubelet lost track of it, as after a reboot, and made the exit code up. */
        public boolean lost() {
            return reason.equals("ContainerStatusUnknown") || reason.equals("Unknown");
        }
    }

    public Optional<Run> lastRun() {
        return runs.isEmpty() ? Optional.empty() : Optional.of(runs.get(runs.size() - 1));
    }

    /** How many runs have ended. The restart count rises only when the next one starts. */
    public int runsEnded() {
        return restarts + (state == State.RUNNING || runs.isEmpty() ? 0 : 1);
    }

    public boolean cannotPull() {
        return PULL_FAILURES.contains(reason);
    }

    /** It waits, and the kubelet reports nothing wrong. */
    public boolean isBeingCreated() {
        return state == State.WAITING
                && (reason.isEmpty() || reason.equals("ContainerCreating") || reason.equals("PodInitializing"));
    }

    boolean showsNoFailure() {
        return restarts == 0
                && (state == State.ENDED
                        ? role == Role.INIT && runs.stream().allMatch(run -> run.exitCode == 0)
                        : runs.isEmpty() && (state == State.RUNNING || isBeingCreated()));
    }

    public boolean cannotBeCreated() {
        return reason.equals("CreateContainerConfigError") || reason.equals("CreateContainerError");
    }
}

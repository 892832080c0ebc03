package io.podcause.analyzer.state;

import static java.util.Objects.requireNonNullElse;

import io.podcause.model.Texts;
import io.podcause.model.alert.Alert;
import io.podcause.model.alert.Diagnosis;
import io.podcause.model.observation.ContainerStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An incident of one workload and container. A resolved one is kept for a while, to see whether it flaps.
 *
 * @param last its latest alert, with the facts of its latest refresh, and without the words for its view
 * @param told the causes that it has reported
 * @param clearSince since when its recovery rule has held
 * @param view what the linker was last told of it
 */
public record Incident(
        Alert last,
        int alerts,
        List<String> told,
        Origin origin,
        Totals totals,
        @Nullable Instant clearSince,
        View view)
        implements StateRecord.Entry {

    /** An incident that returns sooner than this flaps. A cause that was reported is news again only after it. */
    public static final Duration MEMORY = Duration.ofHours(1);

    private static final String PAUSED = "It is not failing at the moment. Its last failure: ";

    /** The fact that holds the summary without the words for the view, which do not stay true. */
    private static final String FAILURE_FACT = "failureSummary";

    /**
     * Where it last showed. That detector decides when it is over.
     *
     * @param displacedAt since when the failure has shown only other causes
     */
    public record Origin(
            String detector,
            String revision,
            @Nullable Instant jobCreatedAt,
            @Nullable Instant displacedAt) {
        public Origin displaced(Instant now) {
            return new Origin(detector, revision, jobCreatedAt, requireNonNullElse(displacedAt, now));
        }
    }

    public record Totals(
            int pods, int failures, int backOffs, int restarts, Duration longestRun, Instant lastFailureAt) {}

    public String container() {
        return last.container();
    }

    public String cause() {
        return last.diagnosis().cause();
    }

    public boolean open() {
        return last.status() == Alert.Status.FIRING;
    }

    /** What is true of it now. A resolved alert says only what the failure was. */
    public Alert current() {
        if (!open() || (view.failing() && view.note().isEmpty())) {
            return last;
        }
        String summary = Texts.sentences(last.diagnosis().summary(), view.note());
        return last.toBuilder()
                .diagnosis(last.diagnosis()
                        .withSummary(view.failing() ? summary : PAUSED + summary)
                        .withFact(FAILURE_FACT, last.diagnosis().summary()))
                .build();
    }

    /** The reverse of {@link #current()}. */
    public static Alert withoutView(Alert current) {
        Diagnosis told = current.diagnosis();
        return current.toBuilder()
                .diagnosis(told.withSummary(told.facts().getOrDefault(FAILURE_FACT, told.summary()))
                        .withFact(FAILURE_FACT, null))
                .build();
    }

    /** With newer facts, and no new alert. */
    public Incident refreshed(Alert record) {
        return new Incident(record, alerts, told, origin, totals, clearSince, view);
    }

    public Incident withAlert(Alert alert) {
        List<String> causes = Stream.concat(
                        told.stream(), Stream.of(alert.diagnosis().cause()))
                .distinct()
                .toList();
        return new Incident(alert, alerts + 1, causes, origin, totals, clearSince, view);
    }

    public Incident withOrigin(Origin next) {
        return new Incident(last, alerts, told, next, totals, clearSince, view);
    }

    public Incident withClearSince(@Nullable Instant since) {
        return new Incident(last, alerts, told, origin, totals, since, view);
    }

    public Incident with(View next) {
        return new Incident(last, alerts, told, origin, totals, clearSince, next);
    }

    public Incident withPods(int pods) {
        return with(new Totals(
                Math.max(pods, totals.pods),
                totals.failures,
                totals.backOffs,
                totals.restarts,
                totals.longestRun,
                totals.lastFailureAt));
    }

    /** Adds one pod's failures between two of its states. A new failure starts the wait for recovery again. */
    public Incident counting(PodState before, PodState after, Instant now) {
        String name = container();
        int failures = Math.max(0, after.failures(name) - before.failures(name));
        Incident counted = with(new Totals(
                totals.pods,
                totals.failures + failures,
                totals.backOffs + Math.max(0, after.backOffs(name) - before.backOffs(name)),
                Math.max(
                        totals.restarts,
                        after.status(name).map(ContainerStatus::restarts).orElse(0)),
                Times.longer(totals.longestRun, after.longestRun(name)),
                failures > 0 ? now : totals.lastFailureAt));
        return failures > 0 ? counted.withClearSince(null) : counted;
    }

    private Incident with(Totals next) {
        return new Incident(last, alerts, told, origin, next, clearSince, view);
    }
}

package io.podcause.analyzer.incident;

import io.podcause.analyzer.detect.Context;
import io.podcause.analyzer.detect.Detector;
import io.podcause.analyzer.detect.Detectors;
import io.podcause.analyzer.detect.ExternalAlertDetector;
import io.podcause.analyzer.detect.Finding;
import io.podcause.analyzer.detect.Symptom;
import io.podcause.analyzer.state.Edge;
import io.podcause.analyzer.state.Incident;
import io.podcause.analyzer.state.View;
import io.podcause.diagnosis.Stage;
import io.podcause.diagnosis.Verdict;
import io.podcause.model.Address;
import io.podcause.model.alert.Diagnosis;
import io.podcause.model.observation.Dependencies;
import io.podcause.model.observation.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a failure points to outside its own workload.
 *
 * @param note a sentence that follows the summary
 * @param facts for the wording and the steps of the rule
 * @param serving given for a failure of ready pods
 */
record Trace(String note, Map<String, String> facts, List<Edge> edges, View.@Nullable Serving serving) {
    static final Trace NONE = new Trace("", Map.of(), List.of());

    /** Half of the time that a victim gets to recover after its root has. */
    private static final Duration STALE_AFTER = Duration.ofMinutes(1);

    private static final Pattern PERCENT = Pattern.compile("(\\d{1,3})(?:\\.\\d+)?%");

    Trace(String note, Map<String, String> facts, List<Edge> edges) {
        this(note, facts, edges, null);
    }

    /**
     * What is traced.
     *
     * @param symptom null if it does not show at the moment
     * @param failedAt when it last failed; null for a failure that lasts
     * @param known the edges that the same failure has had so far
     */
    record Failure(
            Detector<?> detector,
            @Nullable Symptom symptom,
            Verdict verdict,
            @Nullable Instant failedAt,
            List<Edge> known) {
        static Failure of(Finding finding, List<Edge> known) {
            Symptom symptom = finding.symptom();
            return new Failure(
                    symptom.owner(),
                    symptom,
                    finding.verdict(),
                    symptom.failedRun() == null && symptom.owner().stage() != Stage.SERVE
                            ? null
                            : symptom.tally().last(),
                    known);
        }

        boolean isOfReadyPods() {
            return detector.stage() == Stage.SERVE;
        }

        /** For an incident whose failure does not show at the moment, as when its pod is gone. */
        static Failure lastOf(Incident incident) {
            Diagnosis last = incident.last().diagnosis();
            return new Failure(
                    Detectors.of(incident),
                    null,
                    new Verdict(last.cause(), last.cause(), last.facts(), last.evidence(), null),
                    incident.totals().lastFailureAt(),
                    incident.view().edges());
        }
    }

    static Trace of(Failure failure, Context context) {
        if (failure.detector.has(Detector.Trait.HEARSAY)) {
            // While the incident is held open after its alerts, it stays in its story.
            return ExternalAlertDetector.known(context)
                    .map(AlertTrace::of)
                    .orElseGet(() -> new Trace("", Map.of(), failure.known));
        }
        Trace found = new PlatformTrace(failure, context)
                .trace()
                .or(() -> failure.detector.edge(context).map(edge -> new Trace("", Map.of(), List.of(edge))))
                .or(() -> ofSecret(failure.verdict, context.dependencies()))
                .orElseGet(() -> ofAddress(failure, context));
        return failure.isOfReadyPods()
                ? new Trace(found.note, found.facts, found.edges, serving(failure, context))
                : found;
    }

    private static Trace ofAddress(Failure failure, Context context) {
        Trace named = new AddressTrace(failure, context).trace();
        return named.edges.stream().allMatch(Edge::serves)
                ? new SidecarTrace(failure, context).trace().orElse(named)
                : named;
    }

    private static View.Serving serving(Failure failure, Context context) {
        Verdict verdict = failure.verdict;
        Matcher share = PERCENT.matcher(verdict.facts().getOrDefault("failing", ""));
        return new View.Serving(
                share.find() ? Integer.highestOneBit(Math.max(1, Integer.parseInt(share.group(1)))) : 0,
                Address.inFacts(verdict.facts()).map(Address::host).orElse(""),
                !context.isOneLook(),
                failure.failedAt != null && context.elapsed(STALE_AFTER, failure.failedAt));
    }

    private static Optional<Trace> ofSecret(Verdict verdict, Dependencies around) {
        return around.secrets().stream()
                .filter(source -> source.secret().equals(verdict.facts().get("secret")))
                .findFirst()
                .map(source -> {
                    Workload maker = source.maker();
                    return new Trace(
                            "",
                            Map.of("maker", maker.kind() + " " + maker.name(), "makerTarget", maker.target()),
                            List.of(Edge.referenced(List.of(maker), "waits for Secret " + source.secret())));
                });
    }
}

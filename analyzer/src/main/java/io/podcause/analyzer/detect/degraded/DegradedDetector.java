package io.podcause.analyzer.detect.degraded;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.podcause.analyzer.detect.Context;
import io.podcause.analyzer.detect.Finding;
import io.podcause.analyzer.detect.Recovery;
import io.podcause.analyzer.detect.Symptom;
import io.podcause.analyzer.detect.WorkloadDetector;
import io.podcause.analyzer.policy.Policy;
import io.podcause.analyzer.state.DetectorState;
import io.podcause.analyzer.state.Incident;
import io.podcause.analyzer.state.Rollout;
import io.podcause.analyzer.state.Tally;
import io.podcause.analyzer.state.Times;
import io.podcause.diagnosis.Evidence;
import io.podcause.diagnosis.Stage;
import io.podcause.diagnosis.Verdict;
import io.podcause.model.Texts;
import io.podcause.model.alert.Alert;
import io.podcause.model.alert.RequestCount;
import io.podcause.model.alert.Severity;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.LogProfile;
import io.podcause.model.observation.PodStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A container is ready, and its log shows that it keeps failing. A workload has one such symptom, however many pods do. */
public final class DegradedDetector extends WorkloadDetector<DegradedDetector.State> {
    /** Longer than a start-up, or the restart of a dependency. */
    private static final Policy USUAL = Policy.after(Duration.ofSeconds(90));

    /** One look cannot wait, and doubts only a failure with which a pod has just started. */
    private static final Policy ONE_LOOK = Policy.after(Duration.ofSeconds(50));

    private static final Duration HOLD = Duration.ofSeconds(90);

    /** An incident whose logs are no longer read ends as unwatched after this long. */
    private static final Duration UNREAD = Duration.ofMinutes(30);

    private static final Duration WAIT_FOR_FIRST_SAMPLE = Duration.ofMinutes(2);
    private static final Duration KEEP_BASELINE = Duration.ofDays(1);
    private static final int MAX_CONTAINERS = 8;

    record State(Map<String, ContainerLog> containers) implements DetectorState {
        State each(UnaryOperator<ContainerLog> change) {
            return new State(new TreeMap<>(Maps.transformValues(containers, change::apply)));
        }
    }

    public DegradedDetector() {
        super(
                "degraded",
                Stage.SERVE,
                State.class,
                context -> context.isOneLook() ? ONE_LOOK : USUAL,
                Trait.SUSPECTS_ROLLOUT);
    }

    @Override
    protected @Nullable State onFact(@Nullable State state, Fact.AboutWorkload fact, Context context) {
        if (fact instanceof Fact.PodGone gone) {
            return without(state, gone.uid());
        }
        if (!(fact instanceof LogProfile profile)) {
            return state;
        }
        Map<String, ContainerLog> containers = new TreeMap<>(state == null ? Map.of() : state.containers);
        String name = profile.source().container();
        containers.put(name, containers.getOrDefault(name, ContainerLog.NONE).with(profile, context));
        if (containers.size() > MAX_CONTAINERS) {
            containers
                    .values()
                    .remove(containers.values().stream()
                            .min(comparing(ContainerLog::sampledAt))
                            .orElseThrow());
        }
        return new State(containers);
    }

    /** The errors that a container kept logging while it worked, before a rollout that has not yet proved itself. */
    public static Set<String> errorsOfLastGood(String container, Context context) {
        Rollout rollout = context.history().rollout();
        State state = new DegradedDetector().stateOf(context);
        if (state == null || rollout.proven() || rollout.lastGood() == null || rollout.at() == null) {
            return Set.of();
        }
        return state.containers
                .getOrDefault(container, ContainerLog.NONE)
                .baseline()
                .routineBefore(rollout.at());
    }

    /** Other detectors speak for a pod that is no longer ready. */
    @Override
    protected @Nullable State onPodStatus(@Nullable State state, PodStatus pod, Context context) {
        return pod.leaving() || pod.unreadySince() != null ? without(state, pod.uid()) : state;
    }

    private static @Nullable State without(@Nullable State state, String uid) {
        return state == null ? null : state.each(log -> log.without(uid::equals));
    }

    @Override
    protected @Nullable State aged(State state, Context context) {
        State next = state.each(log -> log.aged(context));
        next.containers.values().removeIf(log -> context.elapsed(KEEP_BASELINE, log.sampledAt()));
        return next.containers.isEmpty() ? null : next;
    }

    /** A proxy beside the program logs the same failed requests, so the container whose error says why is chosen. */
    @Override
    protected Optional<Symptom> symptom(@Nullable State state, List<Symptom> ofPods, Context context) {
        return Stream.ofNullable(state)
                .flatMap(known -> known.containers.values().stream())
                .flatMap(ContainerLog::failing)
                .min(comparing((PodWindow window) -> !isReported(window, context))
                        .thenComparing(window -> !context.history()
                                .isCurrent(window.source().pod().revision()))
                        .thenComparing(window -> failure(window).verdict() == null)
                        .thenComparing(window -> failure(window).since())
                        .thenComparing(PodWindow::uid))
                .map(window -> lasting("", "", failure(window).since())
                        .counted(
                                new Tally(
                                        failure(window).since(),
                                        0,
                                        List.of(failure(window).last())),
                                true)
                        .in(window.source().pod(), window.source().container()));
    }

    private static boolean isReported(PodWindow window, Context context) {
        Incident incident = context.workload().incident(window.source().container());
        return incident != null && incident.open();
    }

    /** Only what the log has shown counts as lasting, and not the time since it was read. */
    @Override
    public boolean fires(Finding finding, Policy policy, Context context) {
        Tally tally = finding.symptom().tally();
        return policy.after() != null
                && Times.elapsed(policy.after(), tally.since(), tally.last())
                && (context.isOneLook()
                        || failure(window(finding.symptom(), context)).sustained());
    }

    @Override
    protected boolean mayBeNormal(Symptom symptom, Context context) {
        return !Times.elapsed(
                Baseline.START_UP,
                window(symptom, context).source().readySince(),
                symptom.tally().last());
    }

    /** A new collector says what the addresses in the errors stand for only with a sample of its own. */
    @Override
    public boolean awaitsEvidence(Finding finding, Context context) {
        Instant started = context.cluster().since();
        return log(finding.symptom().container(), context).sampledAt().isBefore(started)
                && !context.elapsed(WAIT_FOR_FIRST_SAMPLE, started);
    }

    @Override
    public Finding diagnose(Symptom symptom, Context context) {
        PodWindow.Failure failure = failure(window(symptom, context));
        ContainerLog log = log(symptom.container(), context);
        Verdict verdict = failure.verdict() != null
                        && context.rules().has(failure.verdict().rule())
                ? failure.verdict()
                : context.rules().classify(Evidence.of(Stage.SERVE, "", "", symptom.image()));
        Map<String, String> facts = new HashMap<>();
        if (failure.requests() > 0) {
            facts.put("failing", percent((double) failure.failed() / failure.requests()));
            if (log.baseline().knowsRequests()) {
                facts.put(
                        "failedBefore",
                        log.baseline().failed() == 0
                                ? "none"
                                : percent(log.baseline().failedShare()));
            }
        }
        if (failure.errorsAnHour() > 0) {
            facts.put("errorRate", rate(failure.errorsAnHour()));
        }
        Instant rolledOut = context.history().rollout().at();
        Map.of(
                        "onlySomePods",
                        log.wellPods(failure.since()) > 0,
                        "isRecurring",
                        context.isOneLook(),
                        "afterRollout",
                        rolledOut != null
                                && context.history().rollout().lastGood() != null
                                && Judge.began(failure.since(), rolledOut))
                .forEach((name, holds) -> facts.compute(name, (same, none) -> holds ? "true" : null));
        return new Finding(symptom, verdict.with(facts, List.of()), null);
    }

    /** They are those of one pod, which is a failing one while there is any. */
    @Override
    public List<RequestCount> requests(String container, Context context) {
        return log(container, context).windows().stream()
                .limit(1)
                .flatMap(window -> window.steps().stream())
                .map(step -> new RequestCount(
                        step.slice().from(),
                        step.until(),
                        step.slice().requests(),
                        step.slice().failed()))
                .toList();
    }

    private static String percent(double share) {
        return share < 0.01 ? "under 1%" : Math.round(100 * share) + "%";
    }

    private static String rate(long anHour) {
        return anHour < 120 ? Texts.count(anHour, "time") + " an hour" : Texts.count(anHour / 60, "time") + " a minute";
    }

    /** It is critical when most requests fail, beyond chance. Pods are taken to get equal shares of them. */
    @Override
    public Severity severity(Symptom symptom, Context context) {
        ContainerLog log = log(symptom.container(), context);
        double failing = log.failing()
                .map(DegradedDetector::failure)
                .mapToDouble(failure -> (failure.failed() - 2 * Math.sqrt(failure.requests() - failure.failed()))
                        / Math.max(1, failure.requests()))
                .sum();
        return 2 * failing
                        > log.failing().count() + log.wellPods(symptom.tally().since())
                ? Severity.CRITICAL
                : Severity.WARNING;
    }

    /** It has recovered only when a log shows that. */
    @Override
    public Optional<Recovery> recovery(Incident incident, boolean failing, Context context) {
        ContainerLog log = log(incident.container(), context);
        if (failing || log.failsAgain(incident.cause())) {
            return Optional.empty();
        }
        if (log.wellSince() != null) {
            return Optional.of(recovered(incident, log.wellSince(), context));
        }
        return Optional.of(new Recovery(Alert.Reason.UNWATCHED, context.now(), Duration.ZERO))
                .filter(unread -> context.elapsed(
                        UNREAD, Times.later(log.sampledAt(), context.cluster().since())));
    }

    @Override
    protected Duration defaultHold(Incident incident, Context context) {
        return HOLD;
    }

    private ContainerLog log(String container, Context context) {
        State state = stateOf(context);
        return state == null ? ContainerLog.NONE : state.containers.getOrDefault(container, ContainerLog.NONE);
    }

    private PodWindow window(Symptom symptom, Context context) {
        String uid = requireNonNull(symptom.pod()).uid();
        return log(symptom.container(), context)
                .failing()
                .filter(window -> window.uid().equals(uid))
                .findFirst()
                .orElseThrow();
    }

    private static PodWindow.Failure failure(PodWindow window) {
        return requireNonNull(window.failure());
    }
}

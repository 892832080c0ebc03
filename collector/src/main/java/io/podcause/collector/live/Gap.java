package io.podcause.collector.live;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import io.podcause.collector.kind.Kind;
import io.podcause.collector.kind.KindReader;
import io.podcause.collector.live.WatchStatus.State;
import io.podcause.model.observation.Workload;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Something that podcause cannot see, and the log line that tells the user.
 *
 * @param custom it is an operator's kind; most clusters lack most of them, so those with one message share a line, in which
 *     {@code {}} stands for their subjects
 */
record Gap(String subject, Level level, String message, boolean custom) {
    private static final Logger LOG = LoggerFactory.getLogger(Gap.class);

    /** {@code where} is empty or begins with a space. */
    static Gap ofKind(Kind kind, String where, State state, String reason) {
        boolean notFound = state == State.NOT_FOUND;
        Level level = notFound ? Level.INFO : Level.WARN;
        if (kind == Kind.ROLLOUT
                || (kind.reader() instanceof KindReader.Described
                        && !Workload.groupOf(kind.apiVersion()).isEmpty())) {
            return new Gap(kind.resource() + "." + kind.group(), level, sharedMessage(state), true);
        }
        return new Gap(
                kind.resource(),
                level,
                "Cannot watch %s%s, so %s (%s)"
                        .formatted(
                                kind.resource(),
                                where,
                                kind.withoutIt(),
                                notFound ? "the cluster does not serve this kind" : reason),
                false);
    }

    static Gap ofNamespace(String namespace, String reason) {
        return new Gap(
                "namespace " + namespace,
                Level.WARN,
                "Cannot watch namespace %s, so its failures are not reported (%s)".formatted(namespace, reason),
                false);
    }

    static void log(List<Gap> gaps) {
        gaps.stream()
                .filter(gap -> !gap.custom)
                .forEach(gap -> LOG.atLevel(gap.level).log("{}", gap.message));
        Multimaps.index(Iterables.filter(gaps, Gap::custom), Gap::message)
                .asMap()
                .forEach((message, alike) -> LOG.atLevel(alike.iterator().next().level)
                        .log(message, alike.stream().map(Gap::subject).collect(joining(", "))));
    }

    private static String sharedMessage(State state) {
        return switch (state) {
            case NOT_FOUND -> "The cluster does not serve {}; each is watched once it appears";
            case FORBIDDEN ->
                "Cannot watch {}, so their failures are not reported; check the permissions, if the cluster has these kinds";
            default -> "The watches of {} keep failing, so their failures are not reported until they recover";
        };
    }
}

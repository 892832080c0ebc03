package io.podcause.analyzer.link;

import static java.util.Comparator.comparing;

import io.podcause.analyzer.state.Edge;
import io.podcause.analyzer.state.LinkState;
import io.podcause.analyzer.state.Times;
import io.podcause.model.alert.Alert;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Finds the roots of open incidents from their present views. It needs evidence: failing at the same time is none. The
 * only memory is an incident's last link, which keeps the answer from changing between equally good ones.
 */
final class Roots {
    /** The time that a victim gets to recover after its root has, before it counts as a failure of its own. */
    private static final Duration GRACE = Duration.ofMinutes(2);

    /** An incident whose link keeps coming and going stays on its own for a while. */
    private static final int FLAPPING = 4;

    private static final Duration FLAPPING_PAUSE = Duration.ofMinutes(30);

    private Roots() {}

    private record Parent(LinkState incident, Edge edge) {}

    /** The link to the open incident that this one follows from directly. */
    static LinkState.Link linkOf(LinkState victim, OpenIncidents open, Instant now) {
        LinkState.Link before = victim.link();
        return victim.view().edges().stream()
                .filter(edge -> !isFlapping(victim, now))
                .flatMap(edge -> open.at(edge).map(candidate -> new Parent(candidate, edge)))
                .filter(parent -> explains(parent, victim) && !follows(parent.incident, victim, open))
                .min(comparing((Parent parent) -> parent.incident.view().restsOnAlerts())
                        .thenComparing(parent -> !parent.incident.incident().equals(before.parent()))
                        .thenComparing(parent -> parent.incident.view().needsVictim()))
                .map(parent ->
                        new LinkState.Link(parent.incident.incident(), parent.edge.object(), null, before.alerts()))
                .orElseGet(() -> new LinkState.Link(
                        "", before.via(), before.parent().isEmpty() ? before.orphanedAt() : now, before.alerts()));
    }

    /** The end of its chain. While that is given time to recover, the story keeps the root that it had. */
    static Alert.@Nullable Root rootOf(LinkState victim, OpenIncidents open, Instant now) {
        LinkState top = open.top(victim);
        return isRecovering(top, now) ? top.toldRoot() : top.equals(victim) ? null : top.self();
    }

    private static boolean explains(Parent parent, LinkState victim) {
        LinkState candidate = parent.incident;
        // An incident that waits for a victim is not reported for a failure that is over, or that nobody wants to hear
        // of.
        boolean wanted = !(candidate.unreported() && candidate.view().needsVictim())
                || (candidate.view().failing() && victim.view().failing() && !isOptedOut(victim));
        return new Explanation(candidate, parent.edge, victim).holds()
                && wanted
                && !candidate.workload().equals(victim.workload());
    }

    /** Of two that need each other, one must stay the root. */
    private static boolean follows(LinkState candidate, LinkState victim, OpenIncidents open) {
        return open.chain(candidate).anyMatch(above -> victim.is(above.self()) || victim.is(above.toldRoot()));
    }

    private static boolean isRecovering(LinkState state, Instant now) {
        Instant since = state.link().orphanedAt();
        return since != null
                && state.toldRoot() != null
                && (!state.view().isKnownToFail()
                        || state.via()
                                .filter(edge -> !Times.elapsed(grace(edge), since, now))
                                .isPresent());
    }

    /** The rules of Prometheus look at the last minutes, so their alerts end late. */
    private static Duration grace(Edge edge) {
        return edge.state() == Edge.State.RETURNED || edge.kind() == Edge.Kind.PROBABLE ? Edge.LONGEST_RETRY : GRACE;
    }

    private static boolean isFlapping(LinkState state, Instant now) {
        Alert last = state.published();
        return last != null
                && last.causedBy() == null
                && state.link().alerts() >= FLAPPING
                && !Times.elapsed(FLAPPING_PAUSE, last.time(), now);
    }

    private static boolean isOptedOut(LinkState state) {
        Alert latest = state.held() != null ? state.held() : state.published();
        return latest != null && latest.optedOut();
    }
}

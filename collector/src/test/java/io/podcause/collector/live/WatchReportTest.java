package io.podcause.collector.live;

import static io.podcause.collector.KubeObjects.WIDGET;
import static io.podcause.collector.live.WatchStatus.State.FAILING;
import static io.podcause.collector.live.WatchStatus.State.FORBIDDEN;
import static io.podcause.collector.live.WatchStatus.State.LIVE;
import static io.podcause.collector.live.WatchStatus.State.NOT_FOUND;
import static io.podcause.collector.live.WatchStatus.State.SYNCING;
import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.collector.Coverage;
import io.podcause.collector.kind.Kind;
import io.podcause.collector.live.WatchStatus.State;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slf4j.event.Level;

class WatchReportTest {
    private static WatchReport report(State shopPods, State blogPods, State shopWidgets, State blogWidgets) {
        return new WatchReport(
                List.of("shop", "blog"),
                List.of(
                        new WatchStatus(Kind.POD, "shop", shopPods, "why"),
                        new WatchStatus(Kind.POD, "blog", blogPods, "why"),
                        new WatchStatus(WIDGET, "shop", shopWidgets, "why"),
                        new WatchStatus(WIDGET, "blog", blogWidgets, "why")));
    }

    @Test
    void onlyARequiredKindStopsTheHeartbeat() {
        assertThat(report(LIVE, SYNCING, LIVE, LIVE).problem()).contains("pods in blog: why");
        assertThat(report(LIVE, LIVE, FAILING, FORBIDDEN).problem()).isEmpty();
    }

    @Test
    void aMissingCrdIsSaidOnceForAllNamespacesAndIsNoWarning() {
        WatchReport report = report(LIVE, LIVE, NOT_FOUND, NOT_FOUND);

        assertThat(report.coverage().unwatchedKinds()).containsExactly("Widget");
        assertThat(report.gaps())
                .containsExactly(new Gap(
                        "widgets",
                        Level.INFO,
                        "Cannot watch widgets, so widgets are not checked (the cluster does not serve this kind)",
                        false));
    }

    @Test
    void aKindThatIsForbiddenInOneNamespaceIsUnwatchedOnlyThere() {
        WatchReport report = report(LIVE, LIVE, LIVE, FORBIDDEN);

        assertThat(report.coverage())
                .isEqualTo(new Coverage(List.of("shop", "blog"), List.of("blog/Widget"), List.of()));
        assertThat(report.gaps())
                .extracting(Gap::message)
                .containsExactly("Cannot watch widgets in blog, so widgets are not checked (why)");
    }

    @Test
    void onlyAForbiddenKindOfAnOperatorIsBlamedOnThePermissions() {
        assertThat(Gap.ofKind(Kind.ROLLOUT, "", FORBIDDEN, "why").message()).contains("check the permissions");
        assertThat(Gap.ofKind(Kind.ROLLOUT, "", FAILING, "why").message())
                .contains("keep failing")
                .doesNotContain("permissions");
    }

    @Test
    void theOtherWatchesOfALostNamespaceDoNotCount() {
        WatchReport report = report(FORBIDDEN, LIVE, SYNCING, LIVE);

        assertThat(report.problem()).isEmpty();
        assertThat(report.coverage()).isEqualTo(new Coverage(List.of("blog"), List.of(), List.of()));
        assertThat(report.gaps()).extracting(Gap::subject).containsExactly("namespace shop");
    }

    @Test
    void withNoNamespaceLeftThereIsNoHeartbeat() {
        assertThat(report(FORBIDDEN, FORBIDDEN, LIVE, LIVE).problem()).isPresent();
    }
}

package io.podcause.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.analyzer.policy.Policies;
import io.podcause.model.alert.Alert;
import io.podcause.model.observation.Fact;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An incident is published as open, and the changelog has lost the state behind it. */
class ReconciliationTest {
    private final Timeline web = new Timeline("Deployment", "web");
    private final Analyzer analyzer = new Analyzer(Timeline.RULES, Policies.defaults());
    private final List<Alert> alerts = new ArrayList<>();
    private final Alert published = web.at(
                    0, web.status("v1", 1, 1, 1, 0), web.pod("a").pullFails("manifest unknown"))
            .alerts()
            .get(0);

    private List<String> after(Timeline later) {
        later.observations.forEach(observation -> analyzer.accept(observation, alerts));
        return alerts.stream()
                .map(alert -> alert.id().replace(published.incident(), "same") + " "
                        + alert.reason().word())
                .toList();
    }

    private Timeline restarted() {
        assertThat(analyzer.reconcile(published, Timeline.time(100), alerts)).isTrue();
        return new Timeline("Deployment", "web").silentlyAt(100);
    }

    @Test
    void itEndsIfNothingIsLeftOfItsWorkload() {
        assertThat(after(restarted().at(200))).containsExactly("same-2 unwatched");
    }

    @Test
    void itRecoversIfItsWorkloadIsHealthy() {
        assertThat(after(restarted().at(101, web.status("v2", 1, 1, 1, 1)).at(200)))
                .containsExactly("same-2 recovered");
    }

    @Test
    void itGoesOnUnderItsOwnIdIfItStillFails() {
        Timeline later = restarted()
                .at(101, web.status("v1", 1, 1, 1, 0), web.pod("a").pullFails("manifest unknown"))
                .at(600, new Fact.WorkloadGone(web.workload))
                .at(700);

        assertThat(after(later)).containsExactly("same-2 deleted");
    }

    @Test
    void itsResolveDoesNotRepeatWhatWasTrueOnlyWhileItWasOpen() {
        Analyzer lost = new Analyzer(Timeline.RULES, Policies.defaults());
        web.at(10, new Fact.WorkloadGone(web.workload)).at(15).observations.forEach(lost::accept);
        Alert record = lost.latestAlerts().findFirst().orElseThrow();
        assertThat(record.diagnosis().summary()).startsWith("It is not failing at the moment.");

        analyzer.reconcile(record, Timeline.time(100), alerts);
        after(new Timeline("Deployment", "web").silentlyAt(100).at(200));

        assertThat(alerts).singleElement().extracting(Alert::diagnosis).isEqualTo(published.diagnosis());
    }

    @Test
    void aStateThatIsAheadIsLeftAlone() {
        after(web.at(10, new Fact.WorkloadGone(web.workload)).at(60));

        assertThat(analyzer.reconcile(published, Timeline.time(100), alerts)).isFalse();
        assertThat(analyzer.latestAlerts())
                .singleElement()
                .extracting(Alert::reason)
                .isEqualTo(Alert.Reason.DELETED);
    }
}

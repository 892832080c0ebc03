package io.podcause.analyzer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.podcause.analyzer.policy.Policies;
import io.podcause.model.Json;
import io.podcause.model.Topics;
import io.podcause.model.alert.Alert;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.Observation;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AnalyzerTopologyTest {
    private final MeterRegistry metrics = new SimpleMeterRegistry();
    private final TopologyTestDriver driver = Timeline.driver(Policies.defaults(), metrics);
    private final Timeline web = new Timeline("Deployment", "web");

    @AfterEach
    void close() {
        driver.close();
    }

    private void play() {
        web.observations.forEach(observation -> Timeline.pipe(driver, Json.bytes(observation)));
        web.observations.clear();
    }

    private void letPass(int seconds) {
        IntStream.range(0, seconds / 5).forEach(tick -> driver.advanceWallClockTime(Duration.ofSeconds(5)));
    }

    @Test
    void anOpenIncidentIsOnTheCompactedTopicUntilItResolves() {
        web.at(0, web.status("v1", 1, 1, 1, 0), web.pod("a").pullFails("manifest unknown"))
                .at(5, new Fact.WorkloadGone(web.workload))
                .at(60);
        play();

        List<Alert> alerts = Timeline.drain(driver, Topics.USUAL.alerts());
        List<Alert> records = Timeline.drain(driver, Topics.USUAL.incidents());
        assertThat(alerts).hasSize(2);
        assertThat(records).hasSize(3).startsWith(alerts.get(0)).endsWith((Alert) null);
        assertThat(records.get(1).id()).isEqualTo(alerts.get(0).id());
        assertThat(records.get(1).diagnosis().summary()).startsWith("It is not failing at the moment.");
    }

    @Test
    void whatIsNoObservationIsCountedAndPassedOver() {
        web.at(0, web.status("v1", 1, 1, 1, 0), web.pod("a").pullFails("manifest unknown"));
        String later = Json.text(web.observations.get(2)).replace("\"schemaVersion\":1", "\"schemaVersion\":2");
        Stream.of("garbage", "null", "{}", "{\"schemaVersion\":1,\"fact\":{\"type\":\"pod\"}}", later)
                .forEach(text -> Timeline.pipe(driver, text.getBytes(UTF_8)));
        play();

        assertThat(metrics.counter("podcause.analyzer.skipped").count()).isEqualTo(5);
        assertThat(Timeline.drain(driver, Topics.USUAL.alerts())).hasSize(1);
    }

    @Test
    void aSilentCollectorIsAnIncidentUntilItsNextHeartbeat() {
        web.at(0);
        play();
        letPass(85);
        assertThat(Timeline.drain(driver, Topics.USUAL.alerts())).isEmpty();

        letPass(200);
        web.silentlyAt(280).at(285);
        play();
        assertThat(Timeline.drain(driver, Topics.USUAL.alerts()))
                .extracting(Alert::reason, alert -> alert.diagnosis().cause())
                .containsExactly(
                        tuple(Alert.Reason.OPENED, "podcause.collector-silent"),
                        tuple(Alert.Reason.RECOVERED, "podcause.collector-silent"));
    }

    private void list(long term, int seconds) {
        for (int second = 0; second < seconds; second += 5) {
            Fact item = web.status("v1", 1, 1, 1, 1);
            Timeline.pipe(driver, Json.bytes(new Observation(1, "prod", "", term, Timeline.time(second), item)));
            letPass(5);
        }
    }

    @Test
    void firstListsThatTakeMinutesAreNoSilenceUntilTheyStandStill() {
        list(1, 300);
        letPass(80);
        assertThat(Timeline.drain(driver, Topics.USUAL.alerts())).isEmpty();

        letPass(10);
        assertThat(Timeline.drain(driver, Topics.USUAL.alerts())).hasSize(1);
    }

    @Test
    void aCollectorThatKeepsStartingOverIsSilentAfterTenMinutes() {
        IntStream.range(1, 10).forEach(term -> list(term, 60));
        assertThat(Timeline.drain(driver, Topics.USUAL.alerts())).isEmpty();

        list(10, 70);
        assertThat(Timeline.drain(driver, Topics.USUAL.alerts()))
                .extracting(alert -> alert.diagnosis().cause())
                .containsExactly("podcause.collector-silent");
    }

    @Test
    void afterTheFirstHeartbeatOtherRecordsDoNotStandInForTheNext() {
        beat(0, 1);
        list(1, 90);

        assertThat(Timeline.drain(driver, Topics.USUAL.alerts())).hasSize(1);
    }

    @Test
    void forgettingAClusterEndsItsIncidentsAndLeavesNoState() {
        web.at(0, web.status("v1", 1, 1, 1, 0), web.pod("a").pullFails("manifest unknown"));
        play();
        letPass(100);
        web.term = 0;
        web.silentlyAt(100, new Fact.ClusterForgotten());
        play();
        letPass(200);

        assertThat(Timeline.drain(driver, Topics.USUAL.alerts()))
                .extracting(
                        alert -> alert.reason().word() + " " + alert.workload().name())
                .containsExactly("opened web", "opened prod", "unwatched prod", "unwatched web");
        assertThat(metrics.get("podcause.analyzer.state.entries").gauge().value())
                .isZero();
        assertThat(driver.createOutputTopic(Topics.USUAL.clusters(), new StringDeserializer(), new StringDeserializer())
                        .readValuesToList())
                .last()
                .isNull();
    }

    @Test
    void theAnalyzersOwnPauseIsNoSilence() {
        web.at(0);
        play();
        driver.advanceWallClockTime(Duration.ofHours(8));

        assertThat(Timeline.drain(driver, Topics.USUAL.alerts())).isEmpty();
    }

    private void beat(int second, long... terms) {
        for (long term : terms) {
            Timeline.pipe(
                    driver,
                    Json.bytes(new Observation(1, "prod", "", term, Timeline.time(second), Fact.Heartbeat.bare(""))));
        }
        letPass(5);
    }

    @Test
    void twoCollectorsUnderOneNameAreAnIncidentAndAHandOverIsNot() {
        IntStream.range(0, 12).forEach(i -> beat(5 * i, i == 4 ? new long[] {2, 1} : new long[] {i < 4 ? 1 : 2}));
        assertThat(Timeline.drain(driver, Topics.USUAL.alerts())).isEmpty();

        IntStream.range(12, 40).forEach(i -> beat(5 * i, i < 25 ? new long[] {0, 2} : new long[] {2}));

        assertThat(Timeline.drain(driver, Topics.USUAL.alerts()))
                .extracting(Alert::reason, alert -> alert.diagnosis().cause())
                .containsExactly(
                        tuple(Alert.Reason.OPENED, "podcause.cluster-name-clash"),
                        tuple(Alert.Reason.RECOVERED, "podcause.cluster-name-clash"));
    }

    @Test
    void aCollectorThatKeepsRestartingIsNoNameClash() {
        IntStream.range(1, 20).forEach(i -> beat(5 * i, i));

        assertThat(Timeline.drain(driver, Topics.USUAL.alerts())).isEmpty();
    }

    @Test
    void handOversInQuickSuccessionAreNoNameClash() {
        IntStream.range(1, 20).forEach(i -> beat(5 * i, i + 1, i, i + 1));

        assertThat(Timeline.drain(driver, Topics.USUAL.alerts())).isEmpty();
    }

    @Test
    void aSecondCollectorThatKeepsRestartingIsANameClash() {
        IntStream.range(2, 20).forEach(i -> beat(5 * i, 1, i));

        assertThat(Timeline.drain(driver, Topics.USUAL.alerts()))
                .extracting(Alert::reason, alert -> alert.diagnosis().cause())
                .containsExactly(tuple(Alert.Reason.OPENED, "podcause.cluster-name-clash"));
    }

    @Test
    void threeCollectorsUnderOneNameAreOneIncident() {
        IntStream.range(0, 20).forEach(i -> beat(5 * i, 3, 2, 1));

        assertThat(Timeline.drain(driver, Topics.USUAL.alerts()))
                .extracting(Alert::reason, alert -> alert.diagnosis().cause())
                .containsExactly(tuple(Alert.Reason.OPENED, "podcause.cluster-name-clash"));
    }
}

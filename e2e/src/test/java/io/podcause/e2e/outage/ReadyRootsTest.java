package io.podcause.e2e.outage;

import static io.podcause.e2e.outage.ReadyLogs.KEY_ERROR;
import static io.podcause.e2e.outage.ReadyLogs.UPSTREAM_500;
import static io.podcause.e2e.outage.ReadyLogs.failing;
import static io.podcause.e2e.outage.ReadyLogs.oneIn;
import static io.podcause.e2e.outage.ReadyLogs.well;
import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.model.observation.Dependencies;
import io.podcause.model.observation.Observation;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stories in which the victims, the root or both stay ready. */
class ReadyRootsTest {
    private static final int BREAK = 240;
    private static final int END = BREAK + 300;
    private static final String ORDERS = "10.96.0.6";
    private static final String TOO_MANY = "FATAL:  sorry, too many clients already";

    private final Scenario cluster = new Scenario();

    private void program(String name, String address, String calls) {
        cluster.templateSpec = calls.isEmpty()
                ? ""
                : "containers: [{name: app, env: [{name: NEXT_URL, value: 'http://%s'}]}]".formatted(calls);
        cluster.healthy(name).service(name, address, 5432).logging(name, well());
    }

    private Scenario chain() {
        program("payments", "10.96.0.5", "");
        program("orders", ORDERS, "payments.shop.svc");
        program("web/frontend", "10.96.0.7", "orders.shop");
        return cluster.at(BREAK);
    }

    private List<String> story() {
        return cluster.story().stream()
                .map(line -> line.replaceFirst("\\d+ ", "").replace("degraded.", ""))
                .toList();
    }

    private void assertUnlinked(int incidents) {
        assertThat(cluster.alerts()).hasSize(incidents).allMatch(alert -> alert.causedBy() == null);
    }

    /** One of these stops comes after the sample that decides, and before the heartbeat that would fire. */
    @ParameterizedTest
    @ValueSource(ints = {74, 79, 84, 89, 94})
    void aVictimThatIsDueWhenTheCollectorRestartsStillStartsFromItsRoot(int stop) {
        program("orders", ORDERS, "");
        program("frontend", "10.96.0.7", "");
        cluster.at(BREAK - 20)
                .crashing("orders", KEY_ERROR)
                .logging("frontend", failing("ERROR dial tcp " + ORDERS + ":5432: connect: connection refused"))
                .at(BREAK + stop)
                .stopUntil(BREAK + stop + 20)
                .service("orders", ORDERS, 5432)
                .crashOnce("orders", "", KEY_ERROR)
                .at(BREAK + stop + 30)
                .healthy("frontend")
                .at(BREAK + stop + 90);

        assertThat(cluster.alerts())
                .filteredOn(alert -> alert.workload().name().equals("frontend"))
                .isNotEmpty()
                .allMatch(alert -> alert.causedBy() != null);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 14, 95})
    void aChainOfReadyPodsIsOneStoryThatStartsAtItsEnd(int phase) {
        chain().at(BREAK + phase)
                .logging("payments", oneIn(2, KEY_ERROR))
                .logging("orders", oneIn(2, UPSTREAM_500))
                .logging("web/frontend", oneIn(2, ""))
                .at(END);

        assertThat(story())
                .containsExactly(
                        "payments opened app-error",
                        "orders opened dependency-error <- StatefulSet payments",
                        "frontend opened http-errors <- StatefulSet payments");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026/03/04 10:00:00 [error] 29#29: *7 upstream prematurely closed connection while reading response header from upstream, client: 192.0.2.4, server: _, request: \"GET / HTTP/1.1\", upstream: \"http://10.96.0.6:5432/\", host: \"shop\"",
                "2026/03/04 10:00:00 [error] 29#29: *7 upstream timed out (110: Connection timed out) while reading response header from upstream, client: 192.0.2.4, server: _, request: \"GET / HTTP/1.1\", upstream: \"http://POD:5432/\", host: \"shop\"",
                "ERROR feign.FeignException$InternalServerError: [500] during [POST] to [http://orders/charges] [Orders#place()]"
            })
    void anAddressInAnErrorLeadsToAReadyServerThatNoSettingNames(String error) {
        program("orders", ORDERS, "");
        program("proxy", "10.96.0.8", "");
        cluster.at(BREAK)
                .logging("orders", failing(KEY_ERROR))
                .logging("proxy", failing(error.replace("POD", Scenario.podAddress("orders"))))
                .at(END);

        assertThat(story())
                .hasSize(2)
                .last()
                .asString()
                .startsWith("proxy opened")
                .endsWith("<- StatefulSet orders");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aServerThatIsOutOfConnectionsIsTheRootOfItsClients(boolean clientCrashes) {
        String error = "psycopg2.OperationalError: " + TOO_MANY;
        program("db", "10.96.0.5", "");
        program("orders", ORDERS, "db");
        cluster.logging("db", second -> second % 30 == 0 ? "LOG:  checkpoint complete" : "")
                .at(BREAK)
                .logging("db", second -> "2026-01-05 10:00:00.123 UTC [669] " + TOO_MANY);
        if (clientCrashes) {
            cluster.crashing("orders", error).at(END - 100).crashOnce("orders", "", error);
        } else {
            cluster.logging("orders", failing("ERROR " + error));
        }

        assertThat(cluster.at(END).open().get("orders").causedBy())
                .isEqualTo(cluster.firstOf("db").asRoot());
    }

    @Test
    void aServiceAtZeroOrWithAWrongSelectorIsTheRootOfReadyClients() {
        program("cart", "10.96.0.9", "cache");
        program("cache", "10.96.0.10", "");
        chain().scaledToZero("cache")
                .put("Service", "payments", "spec: {clusterIP: 10.96.0.5, selector: {app: pay}, ports: [{port: 5432}]}")
                .logging("cart", failing("ERROR dial tcp 10.96.0.10:5432: connect: connection refused"))
                .logging("orders", failing(""))
                .at(END);

        assertThat(story())
                .containsExactlyInAnyOrder(
                        "cache opened service.no-endpoints",
                        "cart opened dependency-unreachable <- Service cache",
                        "payments opened service.selector-mismatch",
                        "orders opened http-errors <- Service payments");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                KEY_ERROR,
                "ERROR pq: password authentication failed for user \"shop\"",
                "ERROR pq: column \"coupon\" of relation \"orders\" does not exist",
                "ERROR dial tcp 192.0.2.7:443: i/o timeout",
                "ERROR dial tcp: lookup rates.example.org on 192.0.2.10:53: no such host"
            })
    void aServerThatFailsAtTheSameTimeDoesNotExplainEveryError(String error) {
        chain().logging("payments", failing(KEY_ERROR))
                .logging("orders", failing(error))
                .at(END);

        assertUnlinked(2);
    }

    @Test
    void aProxysOwnNameForItsServersIsNoAddress() {
        program("orders", ORDERS, "");
        cluster.put("ConfigMap", "nginx", "data: {nginx.conf: 'upstream backend { server orders:5432; }'}");
        cluster.templateSpec = "volumes: [{name: conf, configMap: {name: nginx}}]";
        cluster.healthy("proxy")
                .logging("proxy", well())
                .at(BREAK)
                .scaledToZero("orders")
                .logging(
                        "proxy",
                        failing(
                                "[proxy_http:error] [pid 9] [client 192.0.2.4:41002] AH01114: HTTP: failed to make connection to backend: backend"))
                .at(END);

        assertThat(story())
                .containsExactly(
                        "orders opened service.no-endpoints", "proxy opened dependency-unreachable <- Service orders");
    }

    @Test
    void aServerThatIsNotCalledIsNoRoot() {
        chain().logging("payments", failing(KEY_ERROR))
                .logging("web/frontend", failing(UPSTREAM_500))
                .at(END);

        assertUnlinked(2);
    }

    @Test
    void aServerThatBeganToFailLaterIsNoRoot() {
        chain().logging("orders", failing(UPSTREAM_500))
                .at(BREAK + 100)
                .logging("payments", failing(KEY_ERROR))
                .at(END + 100);

        assertUnlinked(2);
    }

    @Test
    void aServerThatFailsFewRequestsIsNoRootOfAClientThatFailsAll() {
        chain().logging("payments", oneIn(9, KEY_ERROR))
                .logging("orders", failing(UPSTREAM_500))
                .at(END);

        assertUnlinked(2);
    }

    @Test
    void anErrorThatIsHandedOnLeadsToTheServerThatHasIt() {
        String error = "dial tcp 192.0.2.7:443: i/o timeout";
        chain().logging("payments", failing("ERROR " + error))
                .logging("orders", failing("ERROR cannot charge: " + error))
                .at(END);

        assertThat(story()).endsWith("orders opened dependency-unreachable <- StatefulSet payments");
    }

    @Test
    void twoThatCallEachOtherHaveOneRoot() {
        program("orders", ORDERS, "payments");
        program("payments", "10.96.0.5", "orders");
        cluster.at(BREAK)
                .logging("orders", failing(UPSTREAM_500))
                .logging("payments", failing(UPSTREAM_500))
                .at(END);

        assertThat(cluster.open().values())
                .hasSize(2)
                .filteredOn(it -> it.causedBy() == null)
                .hasSize(1);
    }

    @Test
    void aVictimThatOutlastsItsReadyRootBecomesAFailureOfItsOwn() {
        chain().logging("payments", failing(KEY_ERROR))
                .logging("orders", failing(UPSTREAM_500))
                .at(END)
                .logging("payments", well())
                .at(END + 400);

        assertThat(story()).endsWith("payments recovered app-error", "orders cause-changed dependency-error");
    }

    @Test
    void aVictimWhoseLogIsNotReadAfterItsRootRecoversIsNotSaidToFailOnItsOwn() {
        program("orders", ORDERS, "");
        program("frontend", "10.96.0.7", "");
        cluster.at(BREAK)
                .scaledToZero("orders")
                .logging("frontend", failing("ERROR dial tcp " + ORDERS + ":5432: connect: connection refused"))
                .at(END)
                .healthy("orders")
                .logging("frontend", well())
                .unread(END + 600)
                .at(END + 900);

        assertThat(story())
                .filteredOn(line -> line.startsWith("frontend"))
                .containsExactly(
                        "frontend opened dependency-unreachable <- Service orders",
                        "frontend recovered dependency-unreachable <- Service orders");
    }

    @Test
    void aVictimWhoseOwnBugTakesOverLeavesItsRoot() {
        chain().logging("payments", failing(KEY_ERROR))
                .logging("orders", failing(UPSTREAM_500))
                .at(END)
                .logging("orders", failing(KEY_ERROR))
                .at(END + 120);

        assertThat(story()).endsWith("orders cause-changed app-error");
    }

    @Test
    void chronicErrorsMakeNoIncidentAndLittleTraffic() {
        String export = "ERROR cannot export: dial tcp: lookup collector on 192.0.2.10:53: no such host";
        program("search", "10.96.0.5", "collector:4317");
        program("worker", ORDERS, "collector:4317");
        IntFunction<String> withStranger = second -> export + " for 10.1.%d.%d".formatted(second / 250, second % 250);
        cluster.logging("search", second -> withStranger.apply(second) + "\n" + ReadyLogs.request(200))
                .logging("worker", withStranger)
                .at(1_800);

        assertThat(cluster.open()).isEmpty();
        assertThat(cluster.observations())
                .map(Observation::fact)
                .filteredOn(Dependencies.class::isInstance)
                .map(fact -> ((Dependencies) fact).workload().name())
                .doesNotContain("search")
                .hasSizeBetween(1, 8);
    }
}

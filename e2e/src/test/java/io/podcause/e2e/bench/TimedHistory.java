package io.podcause.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.podcause.e2e.Brokers;
import io.podcause.e2e.Figures;
import io.podcause.e2e.Launched;
import io.podcause.e2e.Web;
import io.podcause.e2e.Workshop;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A history service in a 128 MiB heap, and the times of its answers over HTTP. */
record TimedHistory(Web web, Figures figures) {
    private static final int ROUNDS = 60;
    private static final int MAX_P95_MILLIS = 100;

    /** Returns when the answer of {@code route} says that it has caught up. */
    static TimedHistory start(Workshop shop, Brokers brokers, Figures figures, String route) throws IOException {
        Launched history = launch(shop, "-Xmx128m", brokers.address());
        Web web = history.web();
        await().atMost(Duration.ofHours(1))
                .pollInterval(Duration.ofSeconds(2))
                .until(() -> !web.api(route).path("catchingUp").asBoolean(true)
                        || !history.process().isAlive());
        return new TimedHistory(web, figures);
    }

    static Launched launch(Workshop shop, String javaOptions, String servers) throws IOException {
        return shop.podcause(
                        javaOptions,
                        "history",
                        "--bootstrap-servers",
                        servers,
                        "--data-dir",
                        shop.path("data"),
                        "--listen",
                        "127.0.0.1:0")
                .ready();
    }

    /** Reads two pages of a list in each round. {@code fill} makes each round's search another. */
    void checkSearch(String list, String search, UnaryOperator<String> fill) {
        List<Double> times = new ArrayList<>();
        int found = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String path = list + "?" + fill.apply(search);
            JsonNode page = timed(path, times);
            found += page.path(list).size();
            if (page.has("next")) {
                timed(path + "&cursor=" + page.get("next").asString(), times);
            }
        }
        double p95 = Figures.percentile(times, 95);
        figures.check(p95 < MAX_P95_MILLIS, "p95 %5.1f ms, %2d %s a page: %s", p95, found / ROUNDS, list, search);
    }

    void checkRoute(String route, UnaryOperator<String> fill) {
        List<Double> times = times(route, fill);
        double p95 = Figures.percentile(times, 95);
        figures.check(p95 < MAX_P95_MILLIS, "p95 %5.1f ms, and %5.1f ms the first time: %s", p95, times.get(0), route);
    }

    /** In milliseconds. */
    List<Double> times(String route, UnaryOperator<String> fill) {
        List<Double> times = new ArrayList<>();
        IntStream.range(0, ROUNDS).forEach(round -> timed(fill.apply(route), times));
        return times;
    }

    private JsonNode timed(String path, List<Double> times) {
        long start = System.nanoTime();
        JsonNode answer = web.api(path);
        times.add(Figures.secondsSince(start) * 1000);
        assertThat(answer.isObject()).as(path).isTrue();
        return answer;
    }
}

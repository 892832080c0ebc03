package io.podcause.e2e.bench;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import io.podcause.e2e.Figures;
import io.podcause.e2e.Hook;
import io.podcause.e2e.Launched;
import io.podcause.e2e.Trial;
import io.podcause.e2e.Vitals;
import io.podcause.e2e.Workshop;
import io.podcause.e2e.cluster.App;
import io.podcause.e2e.cluster.StandIn;
import io.podcause.model.Topics;
import io.podcause.model.alert.Alert;
import io.podcause.runtime.kafka.Kafka;
import io.podcause.runtime.kafka.KafkaSettings;
import io.podcause.runtime.kafka.Role;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Checks that the cost of {@code run} grows no faster than its load, on a stand-in API server. */
final class ScaleBench implements Trial {
    static final List<Integer> LOADS = List.of(1, 4, 10);
    static final double CPU_NOISE_SECONDS = 0.3;

    private static final double HEAP_NOISE_MIB = 1;
    private static final String NAMESPACE = "shop";
    private static final String WARM_UP = "warm-up";

    private final boolean brief;
    private final int seconds;

    private record Cost(double cpu, double heapMiB, long incidents, int alerts, int largestRecord) {}

    private interface Scenario {
        /** Creates the healthy workloads, and returns what then happens to them. */
        Runnable prepare(StandIn api, String namespace, int load);
    }

    /** A brief run measures each load once, for half as long and with no warm-up, and gives no verdict on processor time. */
    ScaleBench(boolean brief) {
        this.brief = brief;
        this.seconds = brief ? 10 : 20;
    }

    @Override
    public void run(Workshop shop, Figures figures) throws Exception {
        figures.note("one workload with 500, 2,000 and 5,000 crashing pods");
        judge(figures, measure(shop, this::manyPods), load -> 1);
        figures.note("50, 200 and 500 changes a second, with 10, 40 and 100 incidents");
        judge(figures, measure(shop, this::manyWorkloads), load -> 10 * load);
    }

    /** Each pod crashes once in ten seconds. */
    private Runnable manyPods(StandIn api, String namespace, int load) {
        App app = new App(api, namespace, "web", 500 * load);
        return () -> Metronome.beat(50 * load, seconds, beat -> app.fail(beat % (500 * load), App.Trouble.CRASH_LOOP));
    }

    private Runnable manyWorkloads(StandIn api, String namespace, int load) {
        List<App> apps = IntStream.range(0, 100 * load)
                .mapToObj(i -> new App(api, namespace, "app-" + i, 5))
                .toList();
        return () -> Metronome.beat(50 * load, seconds, beat -> {
            if (beat % 10 == 0) {
                apps.get(beat % apps.size()).fail(0, App.Trouble.CRASH_LOOP);
            } else {
                apps.get(beat % apps.size()).toggleReady(1);
            }
        });
    }

    /** The loads take turns, so that a slow quarter of an hour does not fall on one of them alone. */
    private ListMultimap<Integer, Cost> measure(Workshop shop, Scenario scenario) throws Exception {
        ListMultimap<Integer, Cost> costs = LinkedListMultimap.create();
        for (int round = 0; round < (brief ? 1 : 3); round++) {
            for (int load : LOADS) {
                costs.put(load, cost(shop, scenario, load));
            }
        }
        return costs;
    }

    private void judge(Figures figures, ListMultimap<Integer, Cost> costs, IntUnaryOperator incidents) {
        List<Growth.Point> cpu = medians(costs, Cost::cpu);
        if (brief) {
            figures.note("processor time: %s s; too short a run for a verdict", text(cpu, "%.1f"));
        } else {
            figures.check(isAtMostLinear(cpu, CPU_NOISE_SECONDS), "processor time: %s s", text(cpu, "%.1f"));
        }
        List<Growth.Point> heap = medians(costs, Cost::heapMiB);
        figures.check(isAtMostLinear(heap, HEAP_NOISE_MIB), "live heap: %s MiB", text(heap, "%.1f"));
        List<Growth.Point> largest = medians(costs, Cost::largestRecord);
        figures.check(
                largest.get(2).cost() < 2 * largest.get(0).cost(), "largest record: %s bytes", text(largest, "%.0f"));
        // An incident opens, and becomes critical when its last ready pod fails.
        figures.check(
                costs.entries().stream()
                        .allMatch(run -> run.getValue().incidents == incidents.applyAsInt(run.getKey())
                                && run.getValue().alerts <= 2 * run.getValue().incidents),
                "incidents: %s; alerts: %s",
                text(medians(costs, Cost::incidents), "%.0f"),
                text(medians(costs, Cost::alerts), "%.0f"));
    }

    private static List<Growth.Point> medians(ListMultimap<Integer, Cost> costs, Function<Cost, Number> measure) {
        return LOADS.stream()
                .map(load -> new Growth.Point(
                        load,
                        Figures.percentile(costs.get(load).stream().map(measure).toList(), 50)))
                .toList();
    }

    private static boolean isAtMostLinear(List<Growth.Point> points, double noise) {
        return Growth.isAtMostLinear(points.get(0), points.get(1), points.get(2), noise);
    }

    private static String text(List<Growth.Point> points, String format) {
        return points.stream()
                .map(point -> String.format(Locale.ROOT, format, point.cost()))
                .collect(joining(", "));
    }

    private Cost cost(Workshop shop, Scenario scenario, int load) throws Exception {
        try (StandIn api = new StandIn();
                Hook hook = new Hook()) {
            // Without a warm-up, compiling the code would pass for the cost of the first units of load.
            Runnable warmUp = brief ? () -> {} : scenario.prepare(api, WARM_UP, LOADS.get(1));
            Runnable play = scenario.prepare(api, NAMESPACE, load);
            // Otherwise a full collection leaves some MiB of dead objects, which would count as live.
            String exactHeap = "-XX:MarkSweepDeadRatio=0";
            try (Launched run =
                    shop.startRun(exactHeap, api.kubeconfig(shop.folder), hook).ready()) {
                Vitals vitals = new Vitals(run);
                warmUp.run();
                double before = vitals.cpuSeconds();
                play.run();
                Thread.sleep(6000);
                double cpu = vitals.cpuSeconds() - before;
                List<Alert> alerts = hook.alerts().stream()
                        .filter(alert -> alert.namespace().equals(NAMESPACE))
                        .toList();
                return new Cost(
                        cpu,
                        vitals.liveHeap() / 1048576.0,
                        alerts.stream()
                                .filter(alert -> alert.reason() == Alert.Reason.OPENED)
                                .count(),
                        alerts.size(),
                        largestRecord(run.embeddedBroker()));
            }
        }
    }

    private static int largestRecord(String broker) {
        AtomicInteger largest = new AtomicInteger();
        try (Kafka kafka = Kafka.connect(broker, KafkaSettings.NONE, Role.EMBEDDED)) {
            for (String topic :
                    List.of(Topics.USUAL.observations(), Topics.USUAL.analyzerState(), Topics.USUAL.alerts())) {
                kafka.ledger(topic)
                        .readAll((key, value) -> largest.accumulateAndGet(
                                value == null || key.contains(WARM_UP) ? 0 : value.length, Math::max));
            }
        }
        return largest.get();
    }
}

package io.podcause.e2e.bench;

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
import io.podcause.runtime.Kafka;
import io.podcause.runtime.KafkaSettings;
import io.podcause.runtime.Role;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** {@code run} under one input and under ten times as much, on a stand-in API server. */
final class ScaleBench implements Trial {
    private static final int SECONDS = 20;

    private record Cost(double cpu, double heapMiB, long incidents, int alerts, int largestRecord) {}

    private interface Load {
        Runnable prepare(StandIn api, int times);
    }

    @Override
    public void run(Workshop shop, Figures figures) throws Exception {
        compare(shop, figures, "one workload with 500, then 5,000 crashing pods", 1, (api, times) -> {
            App app = new App(api, "shop", "web", 500 * times);
            // Each pod crashes twice.
            return () ->
                    Metronome.beat(50 * times, SECONDS, beat -> app.fail(beat % (500 * times), App.Trouble.CRASH_LOOP));
        });
        compare(shop, figures, "50, then 500 changes a second, with 10, then 100 incidents", 10, (api, times) -> {
            List<App> apps = IntStream.range(0, 100 * times)
                    .mapToObj(i -> new App(api, "shop", "app-" + i, 5))
                    .toList();
            return () -> Metronome.beat(50 * times, SECONDS, beat -> {
                if (beat % 10 == 0) {
                    apps.get(beat % apps.size()).fail(0, App.Trouble.CRASH_LOOP);
                } else {
                    apps.get(beat % apps.size()).toggleReady(1);
                }
            });
        });
    }

    private static void compare(Workshop shop, Figures figures, String what, int incidents, Load load)
            throws Exception {
        Cost once = cost(shop, load, 1);
        Cost tenfold = cost(shop, load, 10);
        figures.check(
                tenfold.cpu <= 10 * once.cpu
                        && tenfold.heapMiB <= 10 * once.heapMiB
                        && once.incidents == incidents
                        && tenfold.incidents == (incidents == 1 ? 1 : 10 * incidents)
                        // An incident opens, and becomes critical when its last ready pod fails.
                        && tenfold.alerts <= 2 * tenfold.incidents
                        && tenfold.largestRecord < 2 * once.largestRecord,
                "%s: processor %.1f, then %.1f s; live heap +%.1f, then +%.1f MiB; %d, then %d alerts; largest record %,d, then %,d bytes",
                what,
                once.cpu,
                tenfold.cpu,
                once.heapMiB,
                tenfold.heapMiB,
                once.alerts,
                tenfold.alerts,
                once.largestRecord,
                tenfold.largestRecord);
    }

    private static Cost cost(Workshop shop, Load load, int times) throws Exception {
        try (StandIn api = new StandIn();
                Hook hook = new Hook()) {
            Runnable play = load.prepare(api, times);
            try (Launched run = shop.run(api.kubeconfig(shop.folder), hook)) {
                Vitals vitals = new Vitals(run);
                long heap = vitals.liveHeap();
                double cpu = vitals.cpuSeconds();
                play.run();
                Thread.sleep(6000);
                return new Cost(
                        vitals.cpuSeconds() - cpu,
                        (vitals.liveHeap() - heap) / 1048576.0,
                        hook.alerts().stream()
                                .filter(alert -> alert.reason() == Alert.Reason.OPENED)
                                .count(),
                        hook.alerts().size(),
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
                        .readAll((key, value) -> largest.accumulateAndGet(value == null ? 0 : value.length, Math::max));
            }
        }
        return largest.get();
    }
}

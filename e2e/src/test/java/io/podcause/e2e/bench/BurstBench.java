package io.podcause.e2e.bench;

import static java.util.stream.Collectors.toSet;
import static org.awaitility.Awaitility.await;

import io.podcause.e2e.Figures;
import io.podcause.e2e.Hook;
import io.podcause.e2e.Launched;
import io.podcause.e2e.Trial;
import io.podcause.e2e.Vitals;
import io.podcause.e2e.Workshop;
import io.podcause.e2e.cluster.App;
import io.podcause.e2e.cluster.StandIn;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** The whole of {@code run} takes a burst of pod changes, and then a bare fabric8 watch only reads the same number. */
final class BurstBench implements Trial {
    private static final int CHANGES = 100_000;
    private static final int FAILURES = CHANGES / 100;
    private static final int BUSY_APPS = 400;
    private static final int PODS_EACH = 10;

    @Override
    public void run(Workshop shop, Figures figures) throws Exception {
        StandIn api = shop.keep(new StandIn());
        List<App> busy = App.createMany(api, BUSY_APPS, PODS_EACH);
        List<App> failing = IntStream.range(0, FAILURES)
                .mapToObj(i -> new App(api, "shop", "failing-" + i, 1))
                .toList();
        Hook hook = shop.keep(new Hook());
        Launched run = shop.run(api.kubeconfig(shop.folder), hook);
        Vitals vitals = new Vitals(run);

        prepare(api, busy, failing);
        // Preparing takes so long that the watches are given up, and they must be back before the clock starts.
        Thread.sleep(2000);
        double cpuBefore = vitals.cpuSeconds();
        long start = System.nanoTime();
        api.stalled = false;
        // The last change is a failure, so its alert shows that the whole burst has passed through.
        await().atMost(Duration.ofMinutes(10)).until(() -> hook.opened().size() >= FAILURES);
        double rate = CHANGES / Figures.secondsSince(start);
        double cpu = vitals.cpuSeconds() - cpuBefore;
        figures.check(
                hook.opened().stream()
                        .map(alert -> alert.workload().name())
                        .collect(toSet())
                        .equals(failing.stream().map(app -> app.name).collect(toSet())),
                "%,d incidents for %,d failures",
                hook.opened().size(),
                FAILURES);
        run.stop();

        Bare.Result bare = Bare.watch(shop, api, CHANGES, () -> prepare(api, busy, failing));
        figures.check(
                rate / bare.rate() >= 2,
                "%,d changes: %,.0f a second, %.2f of a bare fabric8 watch's %,.0f; processor time %.1f s and %.1f s",
                CHANGES,
                rate,
                rate / bare.rate(),
                bare.rate(),
                cpu,
                bare.cpuSeconds());
    }

    /** Every change that is no failure turns a pod's readiness on or off. */
    private static void prepare(StandIn api, List<App> busy, List<App> failing) {
        api.stalled = true;
        int toggles = 0;
        for (App app : failing) {
            for (int i = 1; i < CHANGES / FAILURES; i++, toggles++) {
                busy.get(toggles % BUSY_APPS).toggleReady(toggles / BUSY_APPS % PODS_EACH);
            }
            app.fail(0, App.Trouble.MISSING_TAG);
        }
    }
}

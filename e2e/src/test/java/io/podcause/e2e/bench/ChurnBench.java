package io.podcause.e2e.bench;

import static java.util.stream.Collectors.joining;

import io.podcause.e2e.Figures;
import io.podcause.e2e.Hook;
import io.podcause.e2e.Launched;
import io.podcause.e2e.Trial;
import io.podcause.e2e.Vitals;
import io.podcause.e2e.Workshop;
import io.podcause.e2e.cluster.App;
import io.podcause.e2e.cluster.Lab;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Half an hour in which pods are replaced, incidents come and go, and workloads are deleted and made under new names. */
final class ChurnBench implements Trial {
    private static final int MINUTES = 30;
    private static final int APPS = 200;
    private static final int FAILING = 40;
    private static final List<String> MEASURES =
            List.of("live heap, MiB", "entries in the state store", "threads", "open files");

    @Override
    public void run(Workshop shop, Figures figures) throws Exception {
        Lab lab = shop.keep(new Lab(shop.folder));
        List<App> apps = new ArrayList<>(IntStream.range(0, APPS)
                .parallel()
                .mapToObj(i -> new App(lab, "default", "app-" + i, 5))
                .toList());
        Hook hook = shop.keep(new Hook());
        Launched run = shop.run(lab.kubeconfig(), hook);
        Vitals vitals = new Vitals(run);
        List<List<Double>> samples = new ArrayList<>();
        for (int minute = 0; minute < MINUTES; minute++) {
            int before = minute * 120;
            Metronome.beat(2, 60, beat -> churn(lab, apps, before + beat));
            samples.add(List.of(
                    vitals.liveHeap() / 1048576.0,
                    run.web().metric("podcause_analyzer_state_entries"),
                    (double) vitals.threads(),
                    (double) vitals.openFiles()));
        }
        figures.note(
                "%,d pods replaced, %,d workloads replaced, %,d alerts; RSS at the end %.0f MiB",
                MINUTES * 120, MINUTES * 12, hook.alerts().size(), vitals.rssMiB());
        for (int i = 0; i < MEASURES.size(); i++) {
            int measure = i;
            double[] sixths = IntStream.range(0, 6)
                    .mapToDouble(sixth -> samples.subList(sixth * MINUTES / 6, (sixth + 1) * MINUTES / 6).stream()
                            .mapToDouble(it -> it.get(measure))
                            .average()
                            .orElseThrow())
                    .toArray();
            figures.check(
                    sixths[5] <= 1.05 * sixths[3],
                    "%s, by five minutes: %s",
                    MEASURES.get(i),
                    Arrays.stream(sixths)
                            .mapToObj(it -> String.format(Locale.ROOT, "%.1f", it))
                            .collect(joining(", ")));
        }
    }

    private static void churn(Lab lab, List<App> apps, int step) {
        int healthy = FAILING + step % (APPS - FAILING);
        apps.get(healthy).replace(step % 5);
        apps.get(healthy).count();
        apps.get(healthy).run(step % 5);
        apps.get(healthy).count();
        if (step % 10 == 0) {
            int old = FAILING + step / 10 % (APPS - FAILING);
            apps.set(old, new App(lab, "default", "new-" + step, 5)).delete();
            // Each fails for a while, and is then well for longer.
            apps.get(step / 10 % FAILING).fail(0, step % 20 == 0 ? App.Trouble.MISSING_TAG : App.Trouble.OUT_OF_MEMORY);
            App mended = apps.get((step / 10 + FAILING - 3) % FAILING);
            mended.replace(0);
            mended.run(0);
        }
    }
}

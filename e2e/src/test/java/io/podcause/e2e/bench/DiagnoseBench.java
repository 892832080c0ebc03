package io.podcause.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.e2e.Figures;
import io.podcause.e2e.Launched;
import io.podcause.e2e.Trial;
import io.podcause.e2e.Workshop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The whole process of {@code podcause diagnose} on a pasted describe. */
final class DiagnoseBench implements Trial {
    @Override
    public void run(Workshop shop, Figures figures) throws Exception {
        List<Double> seconds = new ArrayList<>();
        for (int i = 0; i < 21; i++) {
            long start = System.nanoTime();
            Launched diagnose = shop.podcause(
                    "",
                    "diagnose",
                    Workshop.ROOT
                            .resolve("e2e/src/test/resources/fuzz/pasted/describe.txt")
                            .toString());
            diagnose.process().waitFor();
            seconds.add(Figures.secondsSince(start));
            assertThat(diagnose.output()).contains("image.manifest-unknown");
        }
        double median = Figures.percentile(seconds, 50);
        figures.check(
                median <= 1,
                "median of 21 runs %.2f s; the first %.2f s, the slowest %.2f s",
                median,
                seconds.get(0),
                Collections.max(seconds));
    }
}

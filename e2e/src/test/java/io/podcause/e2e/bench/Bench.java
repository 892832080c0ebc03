package io.podcause.e2e.bench;

import com.google.common.base.Throwables;
import io.podcause.e2e.Workshop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the benchmarks that are named, or all. docs/performance.md describes them. */
public final class Bench {
    interface Benchmark {
        void run(Workshop shop, Figures figures) throws Exception;
    }

    private Bench() {}

    public static void main(String[] names) throws Exception {
        Map<String, Benchmark> all = new LinkedHashMap<>();
        all.put("history", new HistoryBench());
        if (!all.keySet().containsAll(List.of(names))) {
            System.err.println("choose from: " + String.join(" ", all.keySet()));
            System.exit(2);
        }
        Figures figures = new Figures();
        figures.note("%d cores, Java %s", Runtime.getRuntime().availableProcessors(), Runtime.version());
        for (String name : names.length == 0 ? all.keySet() : List.of(names)) {
            System.out.println(name);
            try (Workshop shop = new Workshop()) {
                all.get(name).run(shop, figures);
            } catch (Exception | AssertionError e) {
                figures.check(false, "it broke off: %s", Throwables.getStackTraceAsString(e));
            }
        }
        System.exit(figures.missed() ? 1 : 0);
    }
}

package io.podcause.e2e.faults;

import com.google.common.util.concurrent.Uninterruptibles;
import io.podcause.e2e.Hook;
import io.podcause.e2e.cluster.App;
import io.podcause.e2e.cluster.Cluster;
import io.podcause.model.Texts;
import io.podcause.model.alert.Alert;
import io.podcause.model.observation.Fact;
import io.podcause.runtime.Workers;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** A stream of incidents. The seed decides how each numbered workload fails and how that ends, whatever the timing. */
final class Incidents implements AutoCloseable {
    final Hook hook = new Hook();

    /** While set, nothing watches for certain, so a failure that lasts into this time goes on until it has been told. */
    volatile boolean holdUntilTold = true;

    private final Cluster cluster;
    private final long seed;
    private final List<Incident> begun = new CopyOnWriteArrayList<>();
    private final Workers workers = new Workers();
    private volatile boolean beginning;

    static final class Incident {
        final App app;
        final App.Trouble trouble;
        final boolean deleted;
        final long lastsUntil;
        volatile long endedAt;
        volatile boolean held;

        Incident(Cluster cluster, long seed, int number) {
            Random random = new Random(Texts.digest(seed + "/" + number, 8).hashCode());
            app = new App(cluster, "default", "app-" + number, 1 + random.nextInt(3));
            trouble = List.of(App.Trouble.values()).get(number % 3);
            deleted = random.nextInt(4) == 0;
            app.fail(0, trouble);
            app.count();
            lastsUntil = System.nanoTime()
                    + Duration.ofSeconds(6 + random.nextInt(15)).toNanos();
        }

        synchronized void end() {
            if (endedAt != 0) {
                return;
            }
            endedAt = System.nanoTime();
            if (deleted) {
                app.delete();
            } else {
                app.replace(0);
                app.run(0);
                app.count();
            }
        }
    }

    Incidents(Cluster cluster, long seed) throws IOException {
        this.cluster = cluster;
        this.seed = seed;
        workers.repeat("ending", Duration.ofMillis(300), () -> {
            Set<String> told =
                    hook.alerts().stream().map(alert -> alert.workload().name()).collect(Collectors.toSet());
            begun.forEach(it -> it.held = it.held || holdUntilTold);
            begun.stream()
                    .filter(it -> System.nanoTime() - it.lastsUntil > 0 && (!it.held || told.contains(it.app.name)))
                    .forEach(Incident::end);
        });
        workers.repeat("beginning", Duration.ofSeconds(2), () -> {
            if (beginning) {
                begin();
            }
        });
    }

    void flow(boolean on) {
        beginning = on;
    }

    synchronized Incident begin() {
        begun.add(new Incident(cluster, seed, begun.size()));
        return begun.get(begun.size() - 1);
    }

    /** One that fires at first sight, with no log to wait for. */
    synchronized Incident probe() {
        Incident next = begin();
        return next.trouble == App.Trouble.CRASH_LOOP ? begin() : next;
    }

    List<Incident> begun() {
        return List.copyOf(begun);
    }

    /** Without repeats. */
    List<Alert> alertsOf(Incident incident) {
        return hook.alerts().stream()
                .filter(alert -> alert.workload().name().equals(incident.app.name))
                .toList();
    }

    /** Waits for all to resolve, or for three minutes, and then for what should not come. */
    void settle() {
        beginning = false;
        Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(2));
        for (int second = 0; second < 180 && workers.pause(Duration.ofSeconds(1)); second++) {
            if (hook.alerts().stream()
                            .filter(alert -> alert.status() == Alert.Status.RESOLVED
                                    && !alert.namespace().isEmpty())
                            .count()
                    >= begun.size()) {
                break;
            }
        }
        workers.pause(Fact.Heartbeat.INTERVAL.plusSeconds(1));
        workers.failure().getNow(null);
    }

    @Override
    public void close() {
        workers.close();
        hook.close();
    }
}

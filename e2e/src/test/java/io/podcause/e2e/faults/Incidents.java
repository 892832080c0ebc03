package io.podcause.e2e.faults;

import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import io.podcause.e2e.Hook;
import io.podcause.e2e.Web;
import io.podcause.e2e.cluster.App;
import io.podcause.e2e.cluster.Cluster;
import io.podcause.e2e.cluster.StandIn;
import io.podcause.e2e.cluster.Traffic;
import io.podcause.model.Texts;
import io.podcause.model.alert.Alert;
import io.podcause.model.change.Change;
import io.podcause.model.observation.Fact;
import io.podcause.runtime.service.Workers;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stream of incidents. The seed decides how each numbered workload fails and how that ends, whatever the timing. */
final class Incidents implements AutoCloseable {
    final Hook hook = new Hook();
    final Changes changes;

    /** While set, nothing watches for certain, so a failure that lasts into this time goes on until it has been told. */
    volatile boolean holdUntilTold = true;

    private final Cluster cluster;
    private final Plan plan;
    private final List<Incident> begun = new CopyOnWriteArrayList<>();
    private final Workers workers = new Workers();
    private volatile boolean beginning;
    private volatile boolean ending = true;

    /**
     * Unless the run is {@code brief}, every sixth workload crashes because it cannot reach the one before it. With
     * {@code readyVictims}, a third of those stay ready instead, and fail their requests.
     */
    record Plan(long seed, boolean brief, boolean readyVictims) {
        Plan withoutReadyVictims() {
            return new Plan(seed, brief, false);
        }

        boolean staysReady(int number) {
            return readyVictims && number % 18 == 5;
        }

        boolean isRoot(int number) {
            return !brief && number % 6 == 4;
        }

        boolean isVictim(int number) {
            return isRoot(number - 1);
        }
    }

    final class Incident {
        final App app;
        final App.Trouble trouble;
        final boolean deleted;
        final long lastsUntil;
        final boolean isRoot;
        final boolean staysReady;

        /** For a victim. */
        final Incident root;

        volatile boolean victimEnded;
        volatile long endedAt;
        volatile boolean held;

        private final Instant failsFrom = Instant.now();
        private volatile Instant failsUntil = Instant.MAX;

        Incident(int number, Incident root) {
            Random random = new Random(Texts.digest(plan.seed + "/" + number, 8).hashCode());
            this.root = root;
            isRoot = plan.isRoot(number);
            staysReady = plan.staysReady(number);
            held = staysReady;
            // A workload that still has ready replicas is not taken for a root.
            app = new App(cluster, "default", "app-" + number, isRoot ? 1 : 1 + random.nextInt(3));
            trouble = List.of(App.Trouble.values()).get(number % 3);
            deleted = !isRoot && random.nextInt(4) == 0;
            changes.made("Deployment", app, Change.Type.CREATED);
            if (isRoot) {
                app.expose();
                changes.made("Service", app, Change.Type.CREATED);
            }
            if (!staysReady) {
                app.fail(0, trouble);
            }
            app.count();
            lastsUntil = System.nanoTime()
                    + Duration.ofSeconds(6 + random.nextInt(15)).toNanos();
        }

        /** A root outlasts its victim, so that the link does not depend on timing. */
        synchronized void end() {
            if (endedAt != 0 || (isRoot && !victimEnded)) {
                return;
            }
            endedAt = System.nanoTime();
            failsUntil = Instant.now();
            if (deleted) {
                app.delete();
                changes.made("Deployment", app, Change.Type.DELETED);
            } else if (!staysReady) {
                app.replace(0);
                app.run(0);
                app.count();
            }
            if (root != null) {
                root.victimEnded = true;
            }
        }

        /** What a ready victim logs of one request. */
        private String request(long number, Instant time) {
            if (time.isBefore(failsFrom)) {
                return "";
            }
            return time.isAfter(failsUntil)
                    ? Traffic.request(number, 200)
                    : "ERROR cannot load the item: dial tcp " + root.app.name
                            + ".default.svc:5432: connect: connection refused\n" + Traffic.request(number, 500);
        }
    }

    Incidents(Cluster cluster, Plan plan, Web history) throws IOException {
        this.cluster = cluster;
        this.plan = plan;
        this.changes = new Changes(cluster, history);
        if (cluster instanceof StandIn api) {
            api.logs = this::log;
            api.traffic = this::traffic;
        }
        workers.repeat("ending", Duration.ofMillis(300), () -> {
            Set<String> told =
                    hook.alerts().stream().map(alert -> alert.workload().name()).collect(Collectors.toSet());
            begun.forEach(it -> it.held = it.held || holdUntilTold);
            begun.stream()
                    .filter(it -> ending && System.nanoTime() - it.lastsUntil > 0)
                    .filter(it -> !it.held || told.contains(it.app.name))
                    // Watches come back one by one, and an object that came and went in between is not seen.
                    .filter(it -> it.endedAt == 0 && (!it.held || !it.deleted || changes.hasRecordedCreation(it.app)))
                    .forEach(Incident::end);
        });
        workers.repeat("beginning", Duration.ofSeconds(2), () -> {
            if (beginning) {
                begin();
                changes.rollOutNext();
            }
        });
    }

    void flow(boolean on) {
        beginning = on;
    }

    synchronized Incident begin() {
        Incident incident = new Incident(begun.size(), null);
        begun.add(incident);
        if (incident.isRoot) {
            begun.add(new Incident(begun.size(), incident));
        }
        return incident;
    }

    /**
     * None of them ends before podcause has seen them all. After such a burst, one watch can be further behind another than
     * the short wait before a resolve.
     */
    void beginAtOnce(int count) {
        ending = false;
        List<Incident> burst = Stream.generate(this::begin).limit(count).toList();
        await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> changes.hasRecordedCreation(burst.get(count - 1).app));
        ending = true;
    }

    private String log(String path) {
        int number = numberIn(path);
        return plan.isVictim(number) ? App.LOG.replace("203.0.113.7", "app-" + (number - 1) + ".default.svc") : App.LOG;
    }

    private synchronized Traffic traffic(String path) {
        int number = numberIn(path);
        return plan.staysReady(number)
                ? new Traffic(Duration.ofMillis(500), begun.get(number)::request)
                : Traffic.SILENT;
    }

    private static int numberIn(String path) {
        Matcher pod = Pattern.compile("/pods/app-(\\d+)-").matcher(path);
        return pod.find() ? Integer.parseInt(pod.group(1)) : 0;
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

    /**
     * Waits for all to resolve, and then for what should not come. A ready victim takes four minutes, and five more where
     * logs were forbidden.
     */
    void settle() {
        beginning = false;
        Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(2));
        int patience = plan.readyVictims ? 720 : 180;
        for (int second = 0; second < patience && workers.pause(Duration.ofSeconds(1)); second++) {
            if (hook.alerts().stream()
                            .filter(alert -> alert.status() == Alert.Status.RESOLVED
                                    && !alert.namespace().isEmpty())
                            .map(alert -> alert.workload().name())
                            .distinct()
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

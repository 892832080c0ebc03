package io.podcause.collector.live;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.podcause.collector.Observer;
import io.podcause.collector.api.ApiServer;
import io.podcause.collector.external.ActiveAlerts;
import io.podcause.collector.join.AlertTracker;
import io.podcause.collector.kind.Kind;
import io.podcause.model.observation.Fact;
import io.podcause.runtime.service.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One period in which this collector watches the cluster. It begins with a list of everything, and has a watch for each
 * kind and scope, and the heartbeat that vouches for them.
 */
final class Term implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Term.class);
    private static final Duration TICK = Duration.ofMillis(250);
    private static final Duration HEARTBEAT_OVERDUE = Duration.ofSeconds(15);

    /** Pods and logs are judged better once nodes, namespaces and Services are known, but must not depend on them. */
    private static final Duration MAX_WAIT_FOR_JOINED_KINDS = Duration.ofSeconds(3);

    /** Well below the time after which a queued log is given up. */
    private static final Duration MAX_WAIT_OF_LOGS_FOR_PODS = Duration.ofMinutes(1);

    private static final ThreadFactory WATCH_THREADS = DaemonThreads.forWaiting();

    final long number;

    private final String clusterId;
    private final ApiServer api;
    private final Publisher publisher;
    private final SharedObserver observer;
    private final Supplier<ActiveAlerts> alerts;
    private final List<Watch> watches = new ArrayList<>();
    private final Workers workers = new Workers();
    private volatile long heartbeatAt = System.nanoTime() - Fact.Heartbeat.INTERVAL.toNanos();
    private volatile boolean heartbeatSent;
    private boolean overdueLogged;
    private Set<String> loggedGaps = Set.of();

    Term(
            WatchedCluster cluster,
            long number,
            String clusterId,
            Publisher publisher,
            Supplier<ActiveAlerts> alerts,
            MeterRegistry metrics,
            CompletableFuture<Void> failure) {
        this.api = cluster.api();
        this.number = number;
        this.clusterId = clusterId;
        this.publisher = publisher;
        this.alerts = alerts;
        this.observer = new SharedObserver(cluster, publisher, metrics);
        Map<String, NamespaceGate> gates = new HashMap<>();
        for (Kind kind : cluster.kinds()) {
            Counter lists = metrics.counter("podcause.collector.lists", "kind", kind.id());
            for (String namespace : api.settings().scopes(kind)) {
                NamespaceGate gate = gates.computeIfAbsent(namespace, key -> new NamespaceGate());
                watches.add(new Watch(new ObserverFeed(kind, namespace, gate, observer, lists)));
            }
        }
        var unused = workers.failure().whenComplete((never, error) -> failure.completeExceptionally(error));
        workers.start("first-lists", this::startWatches);
        workers.repeat("heartbeat", TICK, this::tick);
    }

    Optional<String> notReady() {
        boolean overdue = !heartbeatSent || sinceHeartbeat().compareTo(HEARTBEAT_OVERDUE) > 0;
        return report().problem()
                .or(() -> overdue ? Optional.of("no heartbeat has reached Kafka lately") : Optional.empty());
    }

    Duration sinceHeartbeat() {
        return Duration.ofNanos(System.nanoTime() - heartbeatAt);
    }

    long countWatches(WatchStatus.State state) {
        return watches.stream().filter(it -> it.status().state() == state).count();
    }

    int queuedLogs() {
        return observer.queuedLogs();
    }

    AlertTracker.Counts alertCounts() {
        return observer.alertCounts();
    }

    Duration samplingRound() {
        return observer.samplingRound();
    }

    @Override
    public void close() {
        workers.stop();
        observer.close();
        api.cancelCalls();
        publisher.close();
        workers.close();
    }

    /** The required kinds are listed one after another, so that each pod finds its owner and each Event its pod. */
    private void startWatches() {
        List<Watch> optional =
                watches.stream().filter(it -> !it.kind().required()).toList();
        optional.forEach(this::start);
        firstLists(MAX_WAIT_FOR_JOINED_KINDS, Kind.NODE, Kind.NAMESPACE).join();
        // The addresses in a log are looked up only once, when it is read.
        var unused = firstLists(MAX_WAIT_OF_LOGS_FOR_PODS, Kind.POD)
                .thenCompose(listed -> firstLists(MAX_WAIT_FOR_JOINED_KINDS, Kind.SERVICE, Kind.NODE))
                .thenRun(observer::allowLogReads);
        for (Watch watch : watches) {
            if (watch.kind().required() && workers.running()) {
                start(watch);
                watch.firstAttempt().join();
            }
        }
    }

    /** Completes when the first lists of these kinds have ended, or when the wait is over. */
    private CompletableFuture<Void> firstLists(Duration maxWait, Kind... kinds) {
        return CompletableFuture.allOf(watches.stream()
                        .filter(it -> List.of(kinds).contains(it.kind()))
                        .map(Watch::firstAttempt)
                        .toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, maxWait.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void start(Watch watch) {
        workers.start("watch " + watch.status().name(), WATCH_THREADS, () -> watch.run(workers));
    }

    private void tick() {
        observer.run(Observer::tick);
        if (sinceHeartbeat().compareTo(Fact.Heartbeat.INTERVAL) >= 0 && sendHeartbeat()) {
            logGaps(report().gaps());
            heartbeatAt = System.nanoTime();
            heartbeatSent = true;
        }
        boolean overdue = heartbeatSent && sinceHeartbeat().compareTo(HEARTBEAT_OVERDUE) > 0;
        if (overdue && !overdueLogged) {
            LOG.warn("No heartbeats, so nothing resolves: {}", notReady().orElse(""));
        } else if (overdueLogged && !overdue) {
            LOG.info("The cluster is being watched again");
        }
        overdueLogged = overdue;
    }

    /** The watches are judged under the lock, so that the heartbeat agrees with the facts that are queued before it. */
    private boolean sendHeartbeat() {
        long losses = publisher.losses();
        return observer.call((it, now) -> {
                    it.alerts().put(alerts.get());
                    WatchReport report = report();
                    return report.problem().isPresent()
                            ? CompletableFuture.completedFuture(false)
                            : publisher.sendAfterAllEarlier(it.heartbeat(report.coverage(), clusterId), losses);
                })
                .join();
    }

    /** Says once what cannot be seen, and once that it can be seen again. */
    private void logGaps(List<Gap> gaps) {
        Set<String> subjects = gaps.stream().map(Gap::subject).collect(Collectors.toSet());
        Gap.log(gaps.stream().filter(gap -> !loggedGaps.contains(gap.subject())).toList());
        loggedGaps.stream().filter(it -> !subjects.contains(it)).forEach(it -> LOG.info("Now watching {}", it));
        loggedGaps = subjects;
    }

    private WatchReport report() {
        return new WatchReport(
                api.settings().namespaces(), watches.stream().map(Watch::status).toList());
    }
}

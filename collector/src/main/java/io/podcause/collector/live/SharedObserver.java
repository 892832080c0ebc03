package io.podcause.collector.live;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.podcause.collector.Observer;
import io.podcause.collector.api.ApiServer;
import io.podcause.collector.join.AlertTracker;
import io.podcause.collector.kind.Kind;
import io.podcause.collector.sample.Sample;
import io.podcause.collector.sample.SampleAnswer;
import io.podcause.model.observation.Fact;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * The {@link Observer} behind a lock, so that all watches can share it. Nothing blocks under the lock: facts are only
 * queued there, and the logs and owners that the observer asks for are read by other threads.
 */
final class SharedObserver implements Observer.Output, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SharedObserver.class);

    final ApiServer api;
    final Publisher publisher;
    private final Observer observer;
    private final LogFetcher logFetcher;
    private final SampleFetcher sampleFetcher;
    private final MeterRegistry metrics;
    private final Counter undecodable;

    /** A request that does not fit is dropped, and its pods are then named after their own owner reference. */
    private final ExecutorService ownerFetches = DaemonThreads.pool("fetch-owner", 4, 2_000);

    private volatile boolean readsLogs;

    SharedObserver(WatchedCluster cluster, Publisher publisher, MeterRegistry metrics) {
        this.api = cluster.api();
        this.metrics = metrics;
        this.publisher = publisher;
        this.observer = new Observer(this, api.settings()).withChanges();
        this.sampleFetcher = new SampleFetcher(cluster, this::sampled);
        this.logFetcher = new LogFetcher(api, action -> run((it, now) -> action.accept(it.logs(), now)), metrics);
        this.undecodable = metrics.counter("podcause.collector.undecodable");
    }

    /** Runs an action under the lock. It first waits for room in the publisher's queue, which slows the watches down. */
    <T> T call(BiFunction<Observer, Instant, T> action) {
        publisher.awaitRoom();
        synchronized (this) {
            Instant now = api.now();
            T result = action.apply(observer, now);
            if (readsLogs) {
                logFetcher.startReads(observer.logs(), now);
                if (!logFetcher.isBusy() && !observer.logs().isPaused(now)) {
                    sampleFetcher.startReads(observer.sampler(), now);
                }
            }
            return result;
        }
    }

    void run(BiConsumer<Observer, Instant> action) {
        call((it, now) -> {
            action.accept(it, now);
            return true;
        });
    }

    /** As {@link #run}, for an action that reads an object. One that cannot be read is skipped. */
    void runForObject(Kind kind, BiConsumer<Observer, Instant> action) {
        try {
            run(action);
        } catch (RuntimeException e) {
            skipped(kind, e);
        }
    }

    /** The exception's message may quote the object, so only its type is logged. */
    void skipped(Kind kind, RuntimeException error) {
        undecodable.increment();
        if (Long.bitCount((long) undecodable.count()) == 1) {
            LOG.warn(
                    "Skipped a {} that could not be read ({})",
                    kind.title(),
                    error.getClass().getSimpleName());
        }
    }

    /** Until this is called, the logs only queue up. */
    void allowLogReads() {
        readsLogs = true;
    }

    synchronized int queuedLogs() {
        return observer.logs().size();
    }

    synchronized AlertTracker.Counts alertCounts() {
        return observer.alerts().counts();
    }

    synchronized Duration samplingRound() {
        return observer.sampler().round(api.now());
    }

    private void sampled(SampleAnswer answer) {
        metrics.counter("podcause.collector.samples", "outcome", answer instanceof Sample ? "read" : "failed")
                .increment();
        metrics.counter("podcause.collector.sampled.bytes")
                .increment(answer instanceof Sample sample ? sample.bytes() : 0);
        run((it, now) -> it.sampler().answered(answer, now));
    }

    @Override
    public void emit(Fact fact) {
        publisher.send(fact);
    }

    @Override
    public void requestOwner(Kind kind, String namespace, String name) {
        ownerFetches.execute(() -> {
            List<JsonNode> found = new ArrayList<>();
            try {
                api.list(kind, namespace, "metadata.name=" + name, found::add);
            } catch (IOException e) {
                LOG.debug("Could not fetch {} {}/{}: {}", kind.title(), namespace, name, ApiServer.describe(e));
            }
            found.forEach(owner -> runForObject(kind, (it, now) -> it.fetched(kind, owner, now)));
        });
    }

    @Override
    public void close() {
        logFetcher.close();
        sampleFetcher.close();
        ownerFetches.shutdownNow();
    }
}

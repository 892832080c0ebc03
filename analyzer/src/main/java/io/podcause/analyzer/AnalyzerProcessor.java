package io.podcause.analyzer;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.podcause.model.Json;
import io.podcause.model.UserError;
import io.podcause.model.Versioned;
import io.podcause.model.alert.Alert;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.Observation;
import io.podcause.model.observation.Pulse;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs an {@link Analyzer} on one partition. The store is read once, in {@link #init}, and only written after that, so
 * a record pays for no decoding of state. Streams calls {@code init} again whenever it has rolled the store back.
 */
final class AnalyzerProcessor implements Processor<String, byte[], String, byte @Nullable []> {
    private static final Logger LOG = LoggerFactory.getLogger(AnalyzerProcessor.class);

    private final AnalyzerSettings settings;
    private final MeterRegistry metrics;
    private final Counter read;
    private final Counter skipped;
    private final AtomicInteger open = new AtomicInteger();
    private @Nullable Task task;

    AnalyzerProcessor(AnalyzerSettings settings, MeterRegistry metrics) {
        this.settings = settings;
        this.metrics = metrics;
        this.read = metrics.counter("podcause.analyzer.observations");
        this.skipped = metrics.counter("podcause.analyzer.skipped");
    }

    private record Task(
            ProcessorContext<String, byte @Nullable []> context, Analyzer analyzer, Watchdog watchdog, Gauge gauge) {
        Instant wallClock() {
            return Instant.ofEpochMilli(context.currentSystemTimeMs());
        }
    }

    @Override
    public void init(ProcessorContext<String, byte @Nullable []> context) {
        KeyValueStore<String, byte[]> store = context.getStateStore(AnalyzerTopology.STORE);
        Analyzer analyzer = new Analyzer(settings.rules(), settings.policies(), (key, value) -> {
            if (value == null) {
                store.delete(key);
            } else {
                store.put(key, Json.bytes(value));
            }
        });
        try (KeyValueIterator<String, byte[]> entries = store.all()) {
            entries.forEachRemaining(entry -> analyzer.restore(Json.read(entry.value, Stored.class)
                    .orElseThrow(
                            () -> new UserError("the analyzer's state was written by a later podcause; upgrade"))));
        }
        int partition = context.taskId().partition();
        Gauge gauge = Gauge.builder("podcause.analyzer.incidents.open", open::get)
                .tag("partition", Integer.toString(partition))
                .register(metrics);
        Task started =
                new Task(context, analyzer, new Watchdog(Instant.ofEpochMilli(context.currentSystemTimeMs())), gauge);
        task = started;
        context.schedule(Watchdog.INTERVAL, PunctuationType.WALL_CLOCK_TIME, time -> {
            // Heartbeats reach every partition, so one watchdog is enough.
            if (partition == 0) {
                forward(started, started.watchdog.check(analyzer, Instant.ofEpochMilli(time)));
            }
            open.set(analyzer.openIncidents());
        });
    }

    @Override
    public void process(Record<String, byte[]> record) {
        Task running = requireNonNull(task);
        Observation observation = Json.read(record.value(), Observation.class).orElse(null);
        if (observation == null) {
            skipped.increment();
            if (Long.bitCount((long) skipped.count()) == 1) {
                LOG.warn("Skipped a record that is no observation of a known version");
            }
            return;
        }
        read.increment();
        forward(running, running.analyzer.accept(observation));
        if (observation.fact() instanceof Fact.Heartbeat beat
                && running.context.taskId().partition() == 0) {
            pulse(running, observation, beat);
        }
    }

    private static void pulse(Task running, Observation observation, Fact.Heartbeat beat) {
        Instant now = running.wallClock();
        boolean heeded = running.analyzer.heeds(observation);
        running.watchdog.heartbeat(observation, heeded, now);
        if (heeded) {
            Pulse pulse = new Pulse(
                    Versioned.CURRENT,
                    observation.cluster(),
                    beat.clusterId(),
                    observation.term(),
                    observation.time(),
                    now);
            running.context.forward(
                    new Record<>(observation.cluster(), Json.bytes(pulse), now.toEpochMilli()),
                    AnalyzerTopology.CLUSTERS);
        }
    }

    @Override
    public void close() {
        if (task != null) {
            metrics.remove(task.gauge);
        }
    }

    private void forward(Task running, List<Alert> alerts) {
        for (Alert alert : alerts) {
            byte[] json = Json.bytes(settings.page() == null ? alert : alert.linkedTo(settings.page()));
            boolean firing = alert.status() == Alert.Status.FIRING;
            // The wall clock, because retention goes by it and a cluster's clock can be wrong.
            long stamp = running.context.currentSystemTimeMs();
            running.context.forward(new Record<>(alert.incident(), json, stamp), AnalyzerTopology.ALERTS);
            running.context.forward(
                    new Record<>(alert.incident(), firing ? json : null, stamp), AnalyzerTopology.INCIDENTS);
            metrics.counter(
                            "podcause.analyzer.alerts",
                            "status",
                            firing ? "firing" : "resolved",
                            "cause",
                            alert.diagnosis().cause())
                    .increment();
        }
    }
}

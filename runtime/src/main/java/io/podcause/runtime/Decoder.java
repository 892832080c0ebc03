package io.podcause.runtime;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.podcause.model.Json;
import io.podcause.model.Versioned;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the records of topics. One that is garbage, or of a later version, is counted and passed over; it stays on its topic. */
public final class Decoder {
    private static final Logger LOG = LoggerFactory.getLogger(Decoder.class);

    private final Map<String, AtomicLong> skipped = new ConcurrentHashMap<>();
    private final CompositeMeterRegistry metrics = new CompositeMeterRegistry();

    public <T extends Versioned> Optional<T> read(String topic, byte @Nullable [] value, Class<T> type) {
        Optional<T> read = Json.read(value, type);
        if (read.isEmpty()) {
            setAside(topic, "it is of no known format, or of a later podcause");
        }
        return read;
    }

    /** The log has the first, second, fourth and so on. */
    public void setAside(String topic, String why) {
        AtomicLong count = skipped.computeIfAbsent(topic, this::counter);
        if (Long.bitCount(count.incrementAndGet()) == 1) {
            LOG.warn("Passed over a record on {} ({} so far): {}", topic, count, why);
        }
    }

    void bindTo(MeterRegistry registry) {
        metrics.add(registry);
    }

    private AtomicLong counter(String topic) {
        AtomicLong count = new AtomicLong();
        FunctionCounter.builder("podcause.kafka.skipped", count, AtomicLong::get)
                .tag("topic", topic)
                .register(metrics);
        return count;
    }
}

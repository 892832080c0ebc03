package io.podcause.runtime;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A running part of podcause. */
public interface Service extends AutoCloseable {
    String name();

    /** Why it cannot do its job at this moment. It may mend by itself. */
    Optional<String> notReady();

    /** Completes, always exceptionally, when it has stopped for good and only a restart can help. */
    CompletableFuture<Void> failure();

    /** For one that was made before the metrics were. */
    default void bindTo(MeterRegistry metrics) {}

    @Override
    void close();
}

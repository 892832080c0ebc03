package io.podcause.analyzer.streams;

import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.jspecify.annotations.Nullable;

/** Asks for the commit that makes an alert visible: at once, or in a storm soon, since each takes some 20 ms. */
final class CommitScheduler {
    private static final Duration IN_A_STORM = Duration.ofMillis(500);

    private final ProcessingContext context;
    private final BooleanSupplier affordable;
    private @Nullable Cancellable putOff;

    CommitScheduler(ProcessingContext context, BooleanSupplier affordable) {
        this.context = context;
        this.affordable = affordable;
    }

    void request() {
        // The alerts that wait use up permits too, so that a storm goes on at two commits a second.
        boolean permitted = affordable.getAsBoolean();
        if (putOff != null) {
            return;
        }
        if (permitted) {
            now();
        } else {
            putOff = context.schedule(IN_A_STORM, PunctuationType.WALL_CLOCK_TIME, time -> now());
        }
    }

    private void now() {
        Optional.ofNullable(putOff).ifPresent(Cancellable::cancel);
        putOff = null;
        context.commit();
    }
}

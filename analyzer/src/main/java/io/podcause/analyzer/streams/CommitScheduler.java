package io.podcause.analyzer.streams;

import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.jspecify.annotations.Nullable;

/** Asks for the commits that make records visible, and for no more than that, since each takes some 20 ms. */
final class CommitScheduler {
    private static final Duration SOON = Duration.ofMillis(500);

    private final ProcessingContext context;
    private final BooleanSupplier affordable;
    private @Nullable Cancellable putOff;
    private boolean inStorm;

    CommitScheduler(ProcessingContext context, BooleanSupplier affordable) {
        this.context = context;
        this.affordable = affordable;
    }

    /** For an alert: at once, or in a storm soon. */
    void request() {
        // The alerts that wait use up permits too, so that a storm goes on at two commits a second.
        inStorm |= !affordable.getAsBoolean();
        if (inStorm) {
            requestSoon();
        } else {
            now();
        }
    }

    void requestSoon() {
        if (putOff == null) {
            putOff = context.schedule(SOON, PunctuationType.WALL_CLOCK_TIME, time -> now());
        }
    }

    /** Call it with every commit, which meets all requests so far. */
    void committing() {
        Optional.ofNullable(putOff).ifPresent(Cancellable::cancel);
        putOff = null;
        inStorm = false;
    }

    private void now() {
        committing();
        context.commit();
    }
}

package io.podcause.notifier;

import io.podcause.model.StoredFormat;
import io.podcause.model.Versioned;
import org.jspecify.annotations.Nullable;

/**
 * The position in the alert topic up to which a receiver's delivery states are saved. It follows those states in the
 * {@code standings} topic, so a topic that loses its end keeps a checkpoint that matches what is left.
 */
@StoredFormat(version = Checkpoint.VERSION)
record Checkpoint(int schemaVersion, long offset, @Nullable Integer leaderEpoch) implements Versioned {
    static final int VERSION = 1;
}

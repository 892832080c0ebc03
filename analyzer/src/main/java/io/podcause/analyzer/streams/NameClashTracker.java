package io.podcause.analyzer.streams;

import io.podcause.analyzer.state.Times;
import java.time.Duration;
import java.time.Instant;

/**
 * Whether two collectors send heartbeats under one cluster's name. Each restart or new leader has a higher term, so
 * only a return to a lower one shows a second sender. In a hand-over, the old leader may return once.
 *
 * @param term of the last heartbeat
 * @param overtaken the highest term that has returned after a higher one
 * @param returns how often that term or a lower one has returned
 */
record NameClashTracker(long term, long overtaken, int returns, Instant returnedAt) {
    private static final int MIN_RETURNS = 2;
    private static final Duration QUIET = Duration.ofSeconds(30);

    static NameClashTracker first(long sender, Instant now) {
        return new NameClashTracker(sender, 0, 0, now);
    }

    NameClashTracker next(long sender, Instant now) {
        if (sender >= term) {
            return new NameClashTracker(sender, overtaken, returns, returnedAt);
        }
        return sender > overtaken || over(now)
                ? new NameClashTracker(sender, sender, 1, now)
                : new NameClashTracker(sender, overtaken, returns + 1, now);
    }

    boolean proven(Instant now) {
        return returns >= MIN_RETURNS && !over(now);
    }

    boolean over(Instant now) {
        return Times.elapsed(QUIET, returnedAt, now);
    }
}

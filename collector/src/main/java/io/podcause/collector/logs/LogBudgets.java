package io.podcause.collector.logs;

import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A token bucket for each signature of failure, so that a thousand replicas that fail alike cost a few reads. Repeated
 * reads also share one bucket, so that a thousand workloads that keep failing do not delay the log of a new failure.
 */
final class LogBudgets {
    /** Enough for the runs that open an incident. */
    private static final Limit EACH_SIGNATURE = new Limit(4, Duration.ofSeconds(30));

    private static final Limit ALL_REPEATS = new Limit(500, Duration.ofMillis(50));

    /** Twice the kubelet's longest back-off, so that the next run of a crash loop does not count as a new failure. */
    private static final Duration MEMORY = Duration.ofMinutes(10);

    private static final int MAX_BUCKETS = 50_000;

    /** When each bucket is full again. The one that was used longest ago comes first. */
    private final Map<String, Instant> fullAt = new LinkedHashMap<>();

    private Instant repeatsFullAt = Instant.MIN;

    private record Limit(int burst, Duration refill) {
        /** When a bucket is full again once a token is taken from it. Empty if it has none. */
        Optional<Instant> take(Instant fullAt, Instant now) {
            return Optional.of((fullAt.isBefore(now) ? now : fullAt).plus(refill))
                    .filter(next -> !next.isAfter(now.plus(refill.multipliedBy(burst))));
        }
    }

    /** Whether no log has been requested for this signature lately. */
    boolean isNew(String signature) {
        return !fullAt.containsKey(signature);
    }

    /** Takes a token, if one is left. */
    boolean tryAcquire(String signature, Instant now) {
        Optional<Instant> own = EACH_SIGNATURE.take(fullAt.getOrDefault(signature, now), now);
        Optional<Instant> shared = isNew(signature) ? Optional.of(repeatsFullAt) : ALL_REPEATS.take(repeatsFullAt, now);
        if (own.isEmpty()) {
            return false;
        }
        // A signature that the shared bucket rejects is still remembered, or its next run would count as new.
        fullAt.remove(signature);
        fullAt.put(signature, own.get());
        repeatsFullAt = shared.orElse(repeatsFullAt);
        expire(now);
        return shared.isPresent();
    }

    void expire(Instant now) {
        Iterator<Instant> oldest = fullAt.values().iterator();
        while (oldest.hasNext() && (oldest.next().plus(MEMORY).isBefore(now) || fullAt.size() > MAX_BUCKETS)) {
            oldest.remove();
        }
    }

    void clear() {
        fullAt.clear();
    }
}

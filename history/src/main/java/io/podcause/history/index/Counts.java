package io.podcause.history.index;

import io.podcause.history.query.CalendarBuckets;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Incidents counted by bucket, cause and workload. Names are ids and counts are arrays, since there may be a million. */
final class Counts {
    final CalendarBuckets calendar;

    /** The first count of a cause is of those that began before the period, and the others are the buckets'. */
    private final int[][] byCause;

    private final int[] byWorkload;
    private final long[] starts;
    private long firstStart = Long.MAX_VALUE;
    private int total;
    private int open;
    private int slot;

    /** Every id is less than {@code names}. The period can begin inside the first bucket. */
    Counts(int names, Instant from, CalendarBuckets calendar) {
        this.calendar = calendar;
        byCause = new int[names][];
        byWorkload = new int[names];
        starts = calendar.edges().stream()
                .limit(calendar.edges().size() - 1)
                .mapToLong(Instant::getEpochSecond)
                .toArray();
        starts[0] = Math.max(starts[0], from.getEpochSecond());
    }

    void add(boolean isOpen, long started, int cause, int workload) {
        if (byCause[cause] == null) {
            byCause[cause] = new int[starts.length + 1];
        }
        // Most are in the same bucket as the one before.
        if ((slot > 0 && started < starts[slot - 1]) || (slot < starts.length && started >= starts[slot])) {
            int found = Arrays.binarySearch(starts, started);
            slot = found < 0 ? -found - 1 : found + 1;
        }
        byCause[cause][slot]++;
        byWorkload[workload]++;
        firstStart = Math.min(firstStart, started);
        total++;
        open += isOpen ? 1 : 0;
    }

    int total() {
        return total;
    }

    int open() {
        return open;
    }

    /** When the first of them began, or {@code latest} if that is earlier. */
    Instant firstStart(Instant latest) {
        return Instant.ofEpochSecond(Math.min(firstStart, latest.getEpochSecond()));
    }

    IntStream causes() {
        return IntStream.range(0, byCause.length).filter(id -> byCause[id] != null);
    }

    IntStream workloads() {
        return IntStream.range(0, byWorkload.length).filter(id -> byWorkload[id] > 0);
    }

    int ofCause(int cause) {
        return IntStream.of(byCause[cause]).sum();
    }

    int ofWorkload(int workload) {
        return byWorkload[workload];
    }

    int beganBefore() {
        return causes().map(id -> byCause[id][0]).sum();
    }

    int beganIn(int bucket, int cause) {
        return byCause[cause][bucket + 1];
    }
}

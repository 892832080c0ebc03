package io.podcause.analyzer;

import static java.util.Comparator.comparing;

import io.podcause.model.observation.Workload;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * When each workload needs its next review, so that a heartbeat costs nothing for those at rest. It is not stored: after
 * a restart every workload is simply reviewed once.
 */
final class ReviewSchedule {
    private final Set<Workload> due = new HashSet<>();
    private final Map<Workload, Wait> waits = new HashMap<>();
    private final NavigableSet<Wait> byEnd = new TreeSet<>(comparing(Wait::end).thenComparing(Wait::key));

    private record Wait(Instant end, String key, Workload workload) {}

    void reviewSoon(Workload workload) {
        due.add(workload);
    }

    /** {@link Instant#MAX} stands for no wait. */
    void reviewAt(Workload workload, Instant time) {
        if (!time.equals(Instant.MAX)) {
            Wait wait = new Wait(time, workload.key(), workload);
            cancelWait(workload);
            waits.put(workload, wait);
            byEnd.add(wait);
        }
    }

    void remove(Workload workload) {
        due.remove(workload);
        cancelWait(workload);
    }

    /** They stay due until they are removed. The order is fixed, so that alerts come in the same order after a restart. */
    List<Workload> due(Instant now) {
        while (!byEnd.isEmpty() && !byEnd.first().end.isAfter(now)) {
            Workload workload = byEnd.first().workload;
            cancelWait(workload);
            due.add(workload);
        }
        Map<String, Workload> byKey = new TreeMap<>();
        due.forEach(workload -> byKey.put(workload.key(), workload));
        return List.copyOf(byKey.values());
    }

    private void cancelWait(Workload workload) {
        Wait wait = waits.remove(workload);
        if (wait != null) {
            byEnd.remove(wait);
        }
    }
}

package io.podcause.analyzer.streams;

import io.podcause.analyzer.Analyzer;
import io.podcause.analyzer.state.Times;
import io.podcause.model.alert.Alert;
import io.podcause.model.observation.Observation;
import io.podcause.model.observation.Pulse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Uses the wall clock to notice a cluster that sends no heartbeats, or two collectors that share a name. */
final class Watchdog {
    static final Duration INTERVAL = Duration.ofSeconds(5);

    /** After a longer gap between checks it was this process that stood still, and that proves nothing. */
    private static final Duration OWN_PAUSE = Duration.ofSeconds(30);

    /** The first lists of a large cluster take minutes. A collector that keeps starting over must still be noticed. */
    private static final Duration MAX_LISTING = Duration.ofMinutes(10);

    private final Map<String, Instant> heard = new HashMap<>();
    private final Map<String, Instant> listed = new HashMap<>();
    private final Map<String, NameClashTracker> senders = new HashMap<>();
    private Instant checkedAt;

    Watchdog(Instant now) {
        checkedAt = now;
    }

    /** Timed when it is read, so a backlog, which is full of heartbeats, is no silence. */
    void heartbeat(Observation beat, boolean currentTerm, Instant now) {
        if (currentTerm) {
            heard.put(beat.cluster(), now);
        }
        senders.merge(
                beat.cluster(),
                NameClashTracker.first(beat.term(), now),
                (before, first) -> before.next(beat.term(), now));
    }

    /** Takes the time of a record that comes before its collector's first heartbeat. */
    void listing(String cluster, Instant now) {
        listed.put(cluster, now);
    }

    List<Alert> check(Analyzer analyzer, Instant now) {
        if (Times.elapsed(OWN_PAUSE, checkedAt, now)) {
            heard.clear();
        }
        checkedAt = now;
        heard.keySet().retainAll(analyzer.clusters());
        listed.keySet().retainAll(analyzer.clusters());
        senders.keySet().retainAll(analyzer.clusters());
        List<Alert> alerts = new ArrayList<>();
        for (String cluster : analyzer.clusters()) {
            Instant since = heard.computeIfAbsent(cluster, name -> now);
            Instant lastSign = Times.later(since, listed.getOrDefault(cluster, since));
            if (Times.elapsed(Pulse.PATIENCE, lastSign, now) || Times.elapsed(MAX_LISTING, since, now)) {
                alerts.addAll(analyzer.collectorSilent(cluster, since, now));
            }
            NameClashTracker tracker = senders.get(cluster);
            if (tracker != null && tracker.proven(now)) {
                alerts.addAll(analyzer.nameClash(cluster, now));
            } else if (tracker != null && tracker.over(now)) {
                analyzer.noNameClash(cluster);
            }
        }
        return alerts;
    }
}

package io.podcause.analyzer;

import io.podcause.model.alert.Alert;
import io.podcause.model.observation.Pulse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Notices, by the wall clock, a cluster from which no heartbeat comes. It is the only use of that clock. */
final class Watchdog {
    static final Duration INTERVAL = Duration.ofSeconds(5);

    /** After a longer gap between checks it was this process that stood still, and that proves nothing. */
    private static final Duration OWN_PAUSE = Duration.ofSeconds(30);

    private final Map<String, Instant> heard = new HashMap<>();
    private Instant checkedAt;

    Watchdog(Instant now) {
        checkedAt = now;
    }

    /** Timed when it is read, so a backlog, which is full of heartbeats, is no silence. */
    void heartbeat(String cluster, Instant now) {
        heard.put(cluster, now);
    }

    List<Alert> check(Analyzer analyzer, Instant now) {
        if (Times.elapsed(OWN_PAUSE, checkedAt, now)) {
            heard.clear();
        }
        checkedAt = now;
        List<Alert> alerts = new ArrayList<>();
        for (String cluster : analyzer.clusters()) {
            Instant since = heard.computeIfAbsent(cluster, name -> now);
            if (Times.elapsed(Pulse.PATIENCE, since, now)) {
                alerts.addAll(analyzer.collectorSilent(cluster, since, now));
            }
        }
        return alerts;
    }
}

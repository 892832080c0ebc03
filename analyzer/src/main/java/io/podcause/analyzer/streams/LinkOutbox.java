package io.podcause.analyzer.streams;

import io.podcause.analyzer.incident.IncidentUpdate;
import io.podcause.analyzer.state.View;
import io.podcause.model.alert.Alert;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The updates for the linker of another partition. One that can lead to an alert is urgent. Of those that only bring
 * newer counts and wording, the last of each incident waits for the next commit.
 */
final class LinkOutbox {
    private final List<IncidentUpdate> urgent = new ArrayList<>();
    private final Map<String, IncidentUpdate> waiting = new LinkedHashMap<>();

    /** By open incident. */
    private final Map<String, Basis> told = new HashMap<>();

    /** What links depend on, and can change without an alert. */
    private record Basis(View view, boolean optedOut) {}

    void add(IncidentUpdate update) {
        Alert alert = update.alert();
        Basis basis = new Basis(update.view(), alert.optedOut());
        Basis before = alert.status() == Alert.Status.FIRING
                ? told.put(alert.incident(), basis)
                : told.remove(alert.incident());
        if (update.news() == IncidentUpdate.News.FACTS && basis.equals(before)) {
            waiting.put(alert.incident(), update);
        } else {
            waiting.remove(alert.incident());
            urgent.add(update);
        }
    }

    /** Returns whether there were any. */
    boolean takeUrgent(Consumer<IncidentUpdate> each) {
        boolean any = !urgent.isEmpty();
        urgent.forEach(each);
        urgent.clear();
        return any;
    }

    boolean hasWaiting() {
        return !waiting.isEmpty();
    }

    void takeWaiting(Consumer<IncidentUpdate> each) {
        waiting.values().forEach(each);
        waiting.clear();
    }
}

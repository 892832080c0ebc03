package io.podcause.analyzer.streams;

import io.podcause.model.observation.Pulse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The acknowledgements of heartbeats that wait for the next commit. All of them are written, since a collector takes a gap
 * for lost records.
 */
final class PulseOutbox {
    static final int MAX_WAITING = 1000;

    private final List<Entry> waiting = new ArrayList<>();
    private final Map<String, Pulse> last = new HashMap<>();
    private boolean urgent;

    private record Entry(String cluster, @Nullable Pulse pulse) {}

    void add(Pulse pulse) {
        Pulse before = last.put(pulse.cluster(), pulse);
        waiting.add(new Entry(pulse.cluster(), pulse));
        urgent |= before == null
                || before.term() != pulse.term()
                || !before.alertmanagerProblem().equals(pulse.alertmanagerProblem())
                || waiting.size() == MAX_WAITING;
    }

    void withdraw(String cluster) {
        last.remove(cluster);
        waiting.add(new Entry(cluster, null));
        urgent = true;
    }

    /** Says once that the commit should not wait, because one tells more than that a collector still runs. */
    boolean takeUrgency() {
        boolean was = urgent;
        urgent = false;
        return was;
    }

    void take(BiConsumer<String, @Nullable Pulse> each) {
        waiting.forEach(entry -> each.accept(entry.cluster, entry.pulse));
        waiting.clear();
    }
}

package io.podcause.cli.command;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.podcause.runtime.service.Workers;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.time.Duration;

/**
 * Gives back the heap that a start or a storm has left behind. The serial collector shrinks the heap only in a full
 * collection, and a service at rest has none for hours.
 */
final class HeapTrimmer {
    private static final Duration LOOK_AFTER = Duration.ofSeconds(10);

    /** A full collection stops the service for a moment. */
    private static final Duration REST_AFTER_TRIM = Duration.ofMinutes(10);

    private static final int COLLECTIONS_AT_REST = 3;
    private static final long WORTH_IT = 16 << 20;
    private static final String LEAST_FREE = "MinHeapFreeRatio";
    private static final String MOST_FREE = "MaxHeapFreeRatio";

    /** The old generation has {@code taken} so much, and {@code needed} so much after its last collection or at its start. */
    record Heap(long collections, long needed, long taken) {
        boolean isWorthTrimming(Heap before) {
            return collections - before.collections <= COLLECTIONS_AT_REST
                    && taken - needed >= Math.max(WORTH_IT, needed / 4);
        }
    }

    private HeapTrimmer() {}

    static void run(Workers workers) {
        // The start script and the image choose that collector, and tests and other JVMs may not.
        ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Tenured Gen"))
                .findFirst()
                .ifPresent(old -> watch(old, workers));
    }

    private static void watch(MemoryPoolMXBean old, Workers workers) {
        for (Heap before = look(old); workers.pause(LOOK_AFTER); before = look(old)) {
            if (look(old).isWorthTrimming(before)) {
                trim();
                workers.pause(REST_AFTER_TRIM);
            }
        }
    }

    private static Heap look(MemoryPoolMXBean old) {
        return new Heap(
                ManagementFactory.getGarbageCollectorMXBeans().stream()
                        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                        .sum(),
                Math.max(old.getCollectionUsage().getUsed(), old.getUsage().getInit()),
                old.getUsage().getCommitted());
    }

    /** The usual shares return afterwards, so that a busy service does not go from one full collection to the next. */
    static void trim() {
        HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        String least = jvm.getVMOption(LEAST_FREE).getValue();
        String most = jvm.getVMOption(MOST_FREE).getValue();
        jvm.setVMOption(LEAST_FREE, "0");
        jvm.setVMOption(MOST_FREE, "15");
        System.gc();
        jvm.setVMOption(MOST_FREE, most);
        jvm.setVMOption(LEAST_FREE, least);
    }
}

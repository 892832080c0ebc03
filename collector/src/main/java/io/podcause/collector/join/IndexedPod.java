package io.podcause.collector.join;

import io.podcause.collector.read.PodShape;
import io.podcause.model.observation.Workload;
import java.time.Instant;

/** What the joins need of a pod. It must stay small, because there is one for every pod. */
public final class IndexedPod {
    /** The fingerprints of its own addresses. A pod on the host's network has none. */
    final long[] addresses;

    private final Workload workload;
    private final String name;
    private final PodShape shape;
    private final String node;
    private final boolean ready;
    private final long startedAtMillis;

    IndexedPod(
            Workload workload,
            String name,
            PodShape shape,
            long[] addresses,
            String node,
            boolean ready,
            Instant startedAt) {
        this.workload = workload;
        this.name = name;
        this.shape = shape;
        this.addresses = addresses;
        this.node = node;
        this.ready = ready;
        this.startedAtMillis = startedAt.toEpochMilli();
    }

    Workload workload() {
        return workload;
    }

    String name() {
        return name;
    }

    PodShape shape() {
        return shape;
    }

    /** Empty until it is scheduled. */
    String node() {
        return node;
    }

    boolean ready() {
        return ready;
    }

    /** When the last of its containers started. */
    Instant startedAt() {
        return Instant.ofEpochMilli(startedAtMillis);
    }
}

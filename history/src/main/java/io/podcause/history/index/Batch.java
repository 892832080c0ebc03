package io.podcause.history.index;

import io.podcause.model.alert.Alert;
import io.podcause.model.alert.Receipt;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Records of the two topics by their offsets, and where reading goes on after them.
 *
 * @param positions by topic
 */
record Batch(Map<Long, Alert> alerts, Map<Long, Receipt> deliveries, Map<String, Position> positions) {
    /** {@code id} is the topic's, which differs once it has been made anew. */
    record Position(String id, long next) {}

    static Batch empty() {
        return new Batch(new TreeMap<>(), new TreeMap<>(), new HashMap<>());
    }
}

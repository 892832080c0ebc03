package io.podcause.runtime;

import io.podcause.model.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;

/** The topics as podcause creates them. */
final class TopicPlan {
    private TopicPlan() {}

    static List<NewTopic> of(Topics topics, int partitions, short replication) {
        Map<String, String> facts = Map.of(
                "retention.ms",
                days(1),
                "retention.bytes",
                mebibytes(512),
                "segment.ms",
                days(1),
                "segment.bytes",
                mebibytes(64));
        Map<String, String> history = Map.of("retention.ms", days(90), "segment.bytes", mebibytes(64));
        Map<String, String> state =
                Map.of("cleanup.policy", "compact", "segment.ms", days(1), "segment.bytes", mebibytes(16));
        Map<String, String> pulses =
                Map.of("cleanup.policy", "compact,delete", "retention.ms", days(7), "segment.bytes", mebibytes(1));
        // Longer than the longest silence.
        Map<String, String> silences = Map.of("cleanup.policy", "compact,delete", "retention.ms", days(180));
        return List.of(
                new NewTopic(topics.observations(), partitions, replication).configs(facts),
                new NewTopic(topics.alerts(), 1, replication).configs(history),
                new NewTopic(topics.deliveries(), 1, replication).configs(history),
                new NewTopic(topics.incidents(), 1, replication).configs(state),
                new NewTopic(topics.standings(), 1, replication).configs(state),
                new NewTopic(topics.clusters(), 1, replication).configs(pulses),
                new NewTopic(topics.silences(), 1, replication).configs(silences));
    }

    private static String days(int count) {
        return Long.toString(Duration.ofDays(count).toMillis());
    }

    private static String mebibytes(int count) {
        return Integer.toString(count << 20);
    }
}

package io.podcause.runtime;

import io.podcause.model.Topics;
import io.podcause.model.yaml.BadValue;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code kafka} section of the settings.
 *
 * @param partitions of the observations topic, when podcause creates it
 * @param properties given to every Kafka client as they are
 */
public record KafkaSettings(
        List<String> bootstrapServers,
        @Nullable Integer partitions,
        @Nullable Integer embeddedPort,
        @Nullable String topicPrefix,
        Map<String, Secret> properties) {

    public static final KafkaSettings NONE = new KafkaSettings(List.of(), null, null, null, Map.of());

    public KafkaSettings {
        if (partitions != null && (partitions < 1 || partitions > 256)) {
            throw new BadValue("partitions", "expected 1 to 256");
        }
        if (topicPrefix != null && !topicPrefix.matches("[a-zA-Z0-9][\\w.-]{0,99}")) {
            throw new BadValue(
                    "topicPrefix",
                    "expected up to 100 letters, digits, dots, dashes or underscores, such as ops.podcause.");
        }
        if (embeddedPort != null && (embeddedPort < 1 || embeddedPort > 65_535)) {
            throw new BadValue("embeddedPort", "expected a port, 1 to 65535");
        }
    }

    public Topics topics() {
        return topicPrefix == null ? Topics.USUAL : new Topics(topicPrefix);
    }
}

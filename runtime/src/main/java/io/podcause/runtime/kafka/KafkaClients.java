package io.podcause.runtime.kafka;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Creates Kafka clients. The user's properties override podcause's defaults, but not what correctness depends on. */
final class KafkaClients {
    private static final int DEADLINE_MS = 10_000;

    private final Map<String, Object> settings;

    KafkaClients(String servers, KafkaSettings configured) {
        settings = configured.clientSettings();
        settings.putIfAbsent(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        // Nothing reads the clients' metrics over JMX, and registering them costs time and memory.
        settings.putIfAbsent(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, "");
        // For a larger answer the JVM clears a new native buffer at every read: see maxCachedBufferSize in jvm.options.
        settings.putIfAbsent(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 1 << 20);
        settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, servers);
        OAuthAllowList.allow(settings);
    }

    /** A copy of the settings that all clients share. */
    Map<String, Object> settings() {
        return new HashMap<>(settings);
    }

    Admin admin() {
        Map<String, Object> own = settings();
        own.putIfAbsent(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, DEADLINE_MS);
        own.putIfAbsent(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, DEADLINE_MS);
        return Admin.create(own);
    }

    Producer<String, byte[]> producer() {
        Map<String, Object> own = new HashMap<>(Map.of(
                ProducerConfig.BUFFER_MEMORY_CONFIG,
                8 << 20,
                ProducerConfig.MAX_BLOCK_MS_CONFIG,
                DEADLINE_MS,
                ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG,
                DEADLINE_MS,
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
                30_000,
                // Whoever is in a hurry flushes.
                ProducerConfig.LINGER_MS_CONFIG,
                50,
                ProducerConfig.BATCH_SIZE_CONFIG,
                64 << 10));
        own.putAll(settings);
        return new KafkaProducer<>(own, new StringSerializer(), new ByteArraySerializer());
    }

    /**
     * A consumer that stays on one partition. It asks nothing that could queue behind a fetch, so a fetch may wait for most
     * of a request's usual time limit.
     */
    KafkaConsumer<String, byte[]> follower() {
        String wait = ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG;
        boolean tuned = settings.containsKey(wait) || settings.containsKey(ConsumerConfig.REQUEST_TIMEOUT_MS_CONFIG);
        return consumer(tuned ? Map.of() : Map.of(wait, 20_000));
    }

    KafkaConsumer<String, byte[]> consumer(Map<String, Object> extra) {
        Map<String, Object> own = new HashMap<>(Map.of(
                ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG,
                DEADLINE_MS,
                // A record ends the wait at once, so a long one only saves idle round trips.
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                5_000));
        own.putAll(settings);
        own.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        own.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        own.putAll(extra);
        own.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        return new KafkaConsumer<>(own, new StringDeserializer(), new ByteArrayDeserializer());
    }
}

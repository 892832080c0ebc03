package io.podcause.notifier;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.primitives.Longs;
import io.podcause.model.Json;
import io.podcause.model.alert.Alert;
import io.podcause.notifier.dispatch.Resolves;
import io.podcause.runtime.kafka.Kafka;
import io.podcause.runtime.kafka.Ledger;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;

/** Reads the alert topic apart from any consumer group, to bring a receiver up to date after a gap. */
final class AlertTopic implements AutoCloseable {

    /** An alert's time is the cluster's, and its record's time may come from another clock. */
    private static final Duration MAX_CLOCK_SKEW = Duration.ofDays(1);

    /** A power cut can take the last deletions from the topic of open incidents. Their resolves are among these alerts. */
    private static final int RECENT_ALERTS = 10_000;

    private final Kafka kafka;
    private final TopicPartition partition;
    private final KafkaConsumer<String, byte[]> consumer;

    AlertTopic(Kafka kafka) {
        this.kafka = kafka;
        this.partition = new TopicPartition(kafka.topics().alerts(), 0);
        this.consumer = kafka.consumer(Map.of(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 50));
        consumer.assign(List.of(partition));
    }

    long start() {
        return requireNonNull(consumer.beginningOffsets(Set.of(partition)).get(partition));
    }

    /** The end of the committed alerts, with the leader epoch of the last record if there is one. */
    OffsetAndMetadata end() {
        long end = requireNonNull(consumer.endOffsets(Set.of(partition)).get(partition));
        Optional<Integer> epoch = end > start() ? read(end - 1, end, record -> {}) : Optional.empty();
        return new OffsetAndMetadata(end, epoch, "");
    }

    /**
     * What a receiver needs if it continues at {@code position} without having read all that came before: the latest
     * alert of each open incident, and a resolve for each of {@code believedOpen} that has ended. Incidents with an alert
     * from that position on are left out, because the receiver will read those in order.
     */
    List<Alert> missedBefore(long position, List<Alert> believedOpen, Instant now) {
        Map<String, Alert> missed = new LinkedHashMap<>();
        kafka.openIncidents().forEach(alert -> missed.put(alert.incident(), alert));
        List<Alert> ended = believedOpen.stream()
                .filter(alert -> !missed.containsKey(alert.incident()))
                .toList();
        // This resolve stands unless the topic still has the real one.
        ended.forEach(alert -> missed.put(alert.incident(), Resolves.of(alert, Alert.Reason.UNWATCHED, now)));
        long from = ended.stream()
                .map(Alert::startedAt)
                .min(Instant::compareTo)
                .map(oldest -> offsetAt(oldest.minus(MAX_CLOCK_SKEW), position))
                .orElse(position);
        long recent = missed.isEmpty() ? position : Math.max(start(), position - RECENT_ALERTS);
        // The end is taken after the incidents were read, so it includes every alert that changed them.
        read(Longs.min(from, recent, position), kafka.ledger(partition.topic()).end(), record -> {
            if (record.offset() >= position) {
                missed.remove(record.key());
            } else if (missed.containsKey(record.key())) {
                kafka.decoder()
                        .read(record.topic(), record.value(), Alert.class)
                        .filter(alert -> alert.status() == Alert.Status.RESOLVED)
                        .ifPresent(resolve -> missed.put(record.key(), resolve));
            }
        });
        Set<String> awaited = believedOpen.stream().map(Alert::incident).collect(toSet());
        return missed.values().stream()
                .filter(alert -> alert.status() == Alert.Status.FIRING || awaited.contains(alert.incident()))
                .toList();
    }

    /** Hands over the alerts from a time on, and some earlier ones. */
    void readSince(Instant time, Consumer<Alert> each) {
        long end = end().offset();
        read(
                offsetAt(time.minus(MAX_CLOCK_SKEW), end),
                end,
                record -> Json.read(record.value(), Alert.class).ifPresent(each));
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }

    private long offsetAt(Instant time, long otherwise) {
        OffsetAndTimestamp found = consumer.offsetsForTimes(Map.of(partition, Math.max(0, time.toEpochMilli())))
                .get(partition);
        return found == null ? otherwise : found.offset();
    }

    /** Returns the leader epoch of the last batch that it read. */
    private Optional<Integer> read(long from, long to, Consumer<ConsumerRecord<String, byte[]>> each) {
        consumer.seek(partition, from);
        return Ledger.readTo(to, consumer, partition, each);
    }
}

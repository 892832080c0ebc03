package io.podcause.notifier;

import io.podcause.model.alert.Alert;
import io.podcause.notifier.dispatch.Dispatcher;
import io.podcause.runtime.kafka.Kafka;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One receiver's position in the alert topic, as a consumer group. Each commit carries a leader epoch. With it the broker
 * can say where a truncated topic diverges from what was read, even after new alerts have reused the lost offsets.
 */
final class AlertConsumer implements ConsumerRebalanceListener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AlertConsumer.class);

    /** Further alerts wait in Kafka. */
    private static final int MAX_QUEUED = 1000;

    /** Marks an offset that has a checkpoint. An offset from an earlier release, or one set by hand, has none. */
    private static final String CHECKPOINTED = "checkpointed";

    private final String name;
    private final Kafka kafka;
    private final KafkaNotificationLog log;
    private final Supplier<Dispatcher> restore;
    private final TopicPartition partition;
    private final KafkaConsumer<String, byte[]> consumer;

    private @Nullable Dispatcher dispatcher;
    private @Nullable OffsetOutOfRangeException gap;
    private Optional<Integer> epoch = Optional.empty();
    private long committed;
    private boolean standingBy;

    AlertConsumer(
            String name,
            Kafka kafka,
            @Nullable String instance,
            KafkaNotificationLog log,
            Supplier<Dispatcher> restore) {
        this.name = name;
        this.kafka = kafka;
        this.log = log;
        this.restore = restore;
        this.partition = new TopicPartition(kafka.topics().alerts(), 0);
        Map<String, Object> settings = new HashMap<>();
        settings.put(ConsumerConfig.GROUP_ID_CONFIG, kafka.topics().receiverGroup(name));
        settings.putAll(kafka.session(Duration.ofSeconds(2)));
        // Neither end of the topic is a safe default: one repeats every alert, and the other skips some.
        settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        if (instance != null) {
            settings.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, instance);
        }
        this.consumer = kafka.consumer(settings);
        consumer.subscribe(List.of(partition.topic()), this);
    }

    /**
     * Passes new alerts to the dispatcher and returns it, or nothing while this notifier does not serve the receiver. Call
     * it regularly even if nothing can be sent, to stay in the group.
     */
    Optional<Dispatcher> poll(Duration wait) {
        if (dispatcher == null && consumer.assignment().contains(partition)) {
            dispatcher = open();
        }
        if (dispatcher != null && dispatcher.queued() < MAX_QUEUED) {
            consumer.resume(consumer.assignment());
        } else {
            consumer.pause(consumer.assignment());
        }
        try {
            for (ConsumerRecord<String, byte[]> record : consumer.poll(wait)) {
                epoch = record.leaderEpoch();
                if (dispatcher != null) {
                    dispatcher.receive(decode(record), record.offset() + 1);
                }
            }
            if (dispatcher != null) {
                dispatcher.atEndOfTopic(consumer.currentLag(partition).orElse(1) <= 0);
            }
        } catch (OffsetOutOfRangeException e) {
            // Save now, because the next dispatcher starts from the log.
            log.save();
            gap = e;
            dispatcher = null;
        }
        return Optional.ofNullable(dispatcher);
    }

    /** Saves what the dispatcher has done. */
    void commit(Dispatcher current) {
        if (current.handledUpTo() > committed) {
            commit(current.handledUpTo(), epoch);
        } else {
            log.save();
        }
    }

    /** Saves the log and then the offset, so that a crash between the two only repeats alerts. */
    private OffsetAndMetadata commit(long offset, Optional<Integer> leaderEpoch) {
        log.save(offset, leaderEpoch.orElse(null));
        OffsetAndMetadata position = new OffsetAndMetadata(offset, leaderEpoch, CHECKPOINTED);
        consumer.commitSync(Map.of(partition, position));
        committed = offset;
        return position;
    }

    /** Roughly how many alerts have not been handled. */
    long lag() {
        return dispatcher == null
                ? 0
                : dispatcher.queued() + consumer.currentLag(partition).orElse(0);
    }

    /** Whether another notifier serves this receiver. */
    boolean standingBy() {
        return standingBy;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        consumer.pause(partitions);
        // A placeholder until open() seeks. Without a position, the poll would fail for a group that has no offset.
        partitions.forEach(assigned -> consumer.seek(assigned, 0));
        standingBy = consumer.assignment().isEmpty();
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        dispatcher = null;
        gap = null;
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
    }

    private Dispatcher open() {
        Dispatcher restored = restore.get();
        Checkpoint checkpoint = log.checkpoint().orElse(null);
        // A receiver that is put back starts at the end, like a new one.
        OffsetAndMetadata saved = checkpoint != null && checkpoint.removed()
                ? null
                : consumer.committed(Set.of(partition)).get(partition);
        boolean incomplete = saved == null || gap != null;
        if (saved != null && saved.metadata().equals(CHECKPOINTED)) {
            incomplete |= checkpoint == null;
            if (checkpoint != null && checkpoint.offset() < saved.offset()) {
                LOG.warn(
                        "Receiver {}: the standings topic has lost records; going back to offset {}",
                        name,
                        checkpoint.offset());
                saved = new OffsetAndMetadata(checkpoint.offset(), Optional.ofNullable(checkpoint.leaderEpoch()), "");
            }
        }
        OffsetAndMetadata position = catchUp(saved, incomplete, restored);
        consumer.seek(partition, position);
        committed = position.offset();
        epoch = position.leaderEpoch();
        gap = null;
        return restored;
    }

    /** Tells the dispatcher which incidents are open at its position. If its states are {@code incomplete}, also which have ended. */
    private OffsetAndMetadata catchUp(@Nullable OffsetAndMetadata saved, boolean incomplete, Dispatcher restored) {
        try (AlertTopic topic = new AlertTopic(kafka)) {
            OffsetAndMetadata end = topic.end();
            long offset = saved == null ? end.offset() : saved.offset();
            if (gap != null) {
                offset = Math.max(topic.start(), Math.min(offset, Math.min(end.offset(), divergence(gap))));
                LOG.warn(
                        "Receiver {}: the alert topic has lost records; continuing at offset {} and from the open incidents",
                        name,
                        offset);
            }
            topic.missedBefore(offset, incomplete ? restored.openIncidents() : List.of(), Instant.now())
                    .forEach(restored::catchUp);
            return commit(
                    offset,
                    saved == null || incomplete
                            ? end.leaderEpoch()
                            : saved.leaderEpoch().or(end::leaderEpoch));
        }
    }

    /** The first offset that no longer holds what was read there, if the broker can tell. */
    private long divergence(OffsetOutOfRangeException error) {
        OffsetAndMetadata found = error instanceof LogTruncationException truncated
                ? truncated.divergentOffsets().get(partition)
                : null;
        return found == null ? Long.MAX_VALUE : found.offset();
    }

    private @Nullable Alert decode(ConsumerRecord<String, byte[]> record) {
        Optional<Alert> alert = kafka.decoder().read(record.topic(), record.value(), Alert.class);
        if (alert.isEmpty()) {
            log.count("skipped");
        }
        return alert.orElse(null);
    }
}

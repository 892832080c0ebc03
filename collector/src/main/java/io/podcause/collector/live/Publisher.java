package io.podcause.collector.live;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.Observation;
import io.podcause.runtime.Kafka;
import io.podcause.runtime.KafkaTrouble;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes facts to the observations topic, and counts the sends that were lost. */
final class Publisher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

    private final Producer<String, byte[]> producer;
    private final Function<Fact, Observation> stamp;
    private final String topic;
    private final AtomicLong losses = new AtomicLong();
    private final Counter sent;
    private final Counter dropped;
    private volatile int partitions;

    Publisher(
            Producer<String, byte[]> producer, String topic, Function<Fact, Observation> stamp, MeterRegistry metrics) {
        this.producer = producer;
        this.topic = topic;
        this.stamp = stamp;
        this.sent = metrics.counter("podcause.collector.observations");
        this.dropped = metrics.counter("podcause.collector.dropped");
    }

    void send(Fact fact) {
        try {
            Kafka.records(topic, stamp.apply(fact), partitions()).forEach(this::send);
        } catch (KafkaException e) {
            lost(e);
        }
    }

    /** Rises with each lost send. What was listed before a rise must be listed again. */
    long losses() {
        return losses.get();
    }

    /** Waits until every send so far has arrived or is counted as lost. */
    void flush() {
        producer.flush();
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(3));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the outcome.
    private void send(ProducerRecord<String, byte[]> record) {
        producer.send(record, (written, error) -> {
            if (error == null) {
                sent.increment();
            } else {
                lost(error);
            }
        });
    }

    /** Asked once, since their number must never change. */
    private int partitions() {
        if (partitions == 0) {
            partitions = producer.partitionsFor(topic).size();
        }
        return partitions;
    }

    private void lost(Exception error) {
        if (Long.bitCount(losses.incrementAndGet()) == 1 && KafkaTrouble.isRefusal(error)) {
            LOG.error("The collector cannot use Kafka: {}", KafkaTrouble.why(error));
        }
        dropped.increment();
    }
}

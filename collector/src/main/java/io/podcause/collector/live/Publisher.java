package io.podcause.collector.live;

import com.google.common.util.concurrent.Monitor;
import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.LogProfile;
import io.podcause.model.observation.ObjectSpec;
import io.podcause.model.observation.Observation;
import io.podcause.model.observation.PodStatus;
import io.podcause.model.observation.WorkloadStatus;
import io.podcause.runtime.kafka.Kafka;
import io.podcause.runtime.kafka.KafkaTrouble;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes facts to the observations topic in the order in which they were queued, and counts the sends that were lost.
 * The Kafka producer can block, so only this class's own thread calls it.
 */
final class Publisher implements AutoCloseable {
    static final int MAX_QUEUED = 256;
    static final int MAX_HELD = 32;

    private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

    private final Producer<String, byte[]> producer;
    private final Function<Fact, Observation> stamp;
    private final String topic;
    private final ExecutorService sender = Executors.newSingleThreadExecutor(DaemonThreads.named("publisher"));
    private final AtomicLong losses = new AtomicLong();
    private final Counter sent;
    private final Counter dropped;
    private final Monitor monitor = new Monitor();
    private int queued;
    private final Monitor.Guard hasRoom = monitor.newGuard(() -> queued < MAX_QUEUED);
    private final List<Queued> held = new ArrayList<>();
    private boolean unflushedIsUrgent;
    private int partitions;

    /** In a quiet cluster a fact goes out at once. In a list or a storm, the producer waits for more to fill its batch. */
    private final RateLimiter earlySends = RateLimiter.create(20);

    private record Queued(Observation observation, long lossesBefore) {}

    Publisher(
            Producer<String, byte[]> producer, String topic, Function<Fact, Observation> stamp, MeterRegistry metrics) {
        this.producer = producer;
        this.topic = topic;
        this.stamp = stamp;
        this.sent = metrics.counter("podcause.collector.observations");
        this.dropped = metrics.counter("podcause.collector.dropped");
    }

    /** Waits while the queue is full. Callers do this before they take a lock, which is what bounds the queue. */
    void awaitRoom() {
        monitor.enterWhenUninterruptibly(hasRoom);
        monitor.leave();
    }

    /**
     * Queues a fact, and never blocks. One that cannot lead to an alert before the next heartbeat waits for company,
     * because Kafka takes many records at little more than the cost of one.
     */
    synchronized void send(Fact fact) {
        held.add(new Queued(stamp.apply(fact), losses()));
        boolean urgent = !canWait(fact);
        if (urgent || held.size() >= MAX_HELD) {
            release(urgent);
        }
    }

    /**
     * Queues a fact that vouches for all earlier ones. It is sent only after they have all arrived, and only if no send
     * has been lost since {@link #losses} returned {@code lossesBefore}. The result says whether it arrived too.
     */
    CompletableFuture<Boolean> sendAfterAllEarlier(Fact fact, long lossesBefore) {
        Observation observation = stamp.apply(fact);
        return inOrder(() -> {
                    flushProducer();
                    sendUnlessLostSince(lossesBefore, observation);
                    flushProducer();
                })
                .thenApply(ran -> ran && losses() == lossesBefore);
    }

    /** Rises with each lost send. Whatever was listed before a rise must be listed again. */
    long losses() {
        return losses.get();
    }

    /** Waits until every fact queued so far has arrived or is counted as lost. */
    void flush() {
        inOrder(this::flushProducer).join();
    }

    @Override
    public void close() {
        release(false);
        sender.shutdown();
        // Closing the producer also ends a send that is blocked.
        var unused = Uninterruptibles.awaitTerminationUninterruptibly(sender, Duration.ofSeconds(1));
        producer.close(Duration.ofSeconds(2));
    }

    private static boolean canWait(Fact fact) {
        return fact instanceof LogProfile
                || fact instanceof WorkloadStatus
                || fact instanceof Fact.PodGone
                || (fact instanceof PodStatus pod && pod.showsNoFailure())
                || (fact instanceof ObjectSpec spec && spec.listed());
    }

    private synchronized void release(boolean urgent) {
        List<Queued> batch = List.copyOf(held);
        held.clear();
        countQueued(batch.size());
        try {
            sender.execute(() -> {
                batch.forEach(it -> sendUnlessLostSince(it.lossesBefore, it.observation));
                unflushedIsUrgent |= urgent;
                if (countQueued(-batch.size()) == 0 && unflushedIsUrgent && earlySends.tryAcquire()) {
                    flushProducer();
                }
            });
        } catch (RejectedExecutionException closed) {
            countQueued(-batch.size());
        }
    }

    /** The result is false if the publisher is closed. */
    private CompletableFuture<Boolean> inOrder(Runnable task) {
        release(false);
        try {
            return CompletableFuture.runAsync(task, sender).thenApply(done -> true);
        } catch (RejectedExecutionException closed) {
            return CompletableFuture.completedFuture(false);
        }
    }

    /** After a loss everything is listed again. Sending the old queue first could block for seconds on each fact. */
    private void sendUnlessLostSince(long lossesBefore, Observation observation) {
        if (losses() != lossesBefore) {
            dropped.increment();
            return;
        }
        try {
            Kafka.records(topic, observation, partitions()).forEach(this::produce);
        } catch (RuntimeException e) {
            lost(e);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the outcome.
    private void produce(ProducerRecord<String, byte[]> record) {
        producer.send(record, (written, error) -> {
            if (error == null) {
                sent.increment();
            } else {
                lost(error);
            }
        });
    }

    private void flushProducer() {
        unflushedIsUrgent = false;
        try {
            producer.flush();
        } catch (RuntimeException e) {
            lost(e);
        }
    }

    private int countQueued(int change) {
        monitor.enter();
        try {
            queued += change;
            return queued;
        } finally {
            monitor.leave();
        }
    }

    /** Kafka is asked only once, because the number of partitions must never change. */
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

package io.podcause.collector.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.Observation;
import io.podcause.model.observation.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PublisherTest {
    private static final Fact HEARTBEAT = Fact.Heartbeat.bare("");

    private final MeterRegistry metrics = new SimpleMeterRegistry();

    private Publisher publisher(RecordingProducer producer) {
        return new Publisher(
                producer, "observations", fact -> new Observation(1, "prod", "", 1, Instant.EPOCH, fact), metrics);
    }

    private static Fact fact(int number) {
        return new Fact.WorkloadGone(new Workload("shop", "Deployment", "web-" + number));
    }

    private static Fact routine(int number) {
        return new Fact.PodGone(new Workload("shop", "Deployment", "web"), Integer.toString(number));
    }

    @Test
    void aRoutineFactGoesOutBeforeTheNextUrgentOneOrHeartbeatOrAtTheEnd() {
        RecordingProducer producer = new RecordingProducer(true);
        try (Publisher publisher = publisher(producer)) {
            publisher.send(fact(1));
            publisher.send(routine(2));
            await().until(() -> !producer.facts().isEmpty());
            await().during(Duration.ofMillis(300)).until(() -> producer.facts().size() == 1);

            publisher.send(fact(3));
            await().until(() -> producer.facts().size() == 3);
            publisher.send(routine(4));
            assertThat(publisher.sendAfterAllEarlier(HEARTBEAT, 0).join()).isTrue();
            publisher.send(routine(5));
        }
        assertThat(producer.facts()).containsExactly(fact(1), routine(2), fact(3), routine(4), HEARTBEAT, routine(5));
    }

    @Test
    void onlyAFewRoutineFactsWait() {
        RecordingProducer producer = new RecordingProducer(true);
        try (Publisher publisher = publisher(producer)) {
            IntStream.range(0, Publisher.MAX_HELD).forEach(n -> publisher.send(routine(n)));

            await().untilAsserted(() -> assertThat(producer.facts()).hasSize(Publisher.MAX_HELD));
        }
    }

    @Test
    void aSendThatBlocksStopsTheWatchesWithoutHoldingTheLockAndKeepsTheOrder(@TempDir Path folder)
            throws IOException, InterruptedException {
        CountDownLatch room = new CountDownLatch(1);
        RecordingProducer full = new RecordingProducer(true) {
            @Override
            public synchronized Future<RecordMetadata> send(ProducerRecord<String, byte[]> record, Callback callback) {
                Uninterruptibles.awaitUninterruptibly(room);
                return super.send(record, callback);
            }
        };
        try (ScriptedCluster cluster = new ScriptedCluster();
                Publisher publisher = publisher(full);
                SharedObserver observer = new SharedObserver(
                        WatchedCluster.connectToWatch(cluster.settings(folder), Map.of()), publisher, metrics)) {
            AtomicInteger emitted = new AtomicInteger();
            Thread watch = new Thread(() -> IntStream.range(0, 1000)
                    .forEach(n -> observer.run((it, now) -> observer.emit(fact(emitted.getAndIncrement())))));
            watch.start();
            await().atMost(Duration.ofSeconds(50))
                    .until(() -> emitted.get() >= Publisher.MAX_QUEUED && watch.getState() == Thread.State.WAITING);

            assertThat(emitted).hasValue(Publisher.MAX_QUEUED);
            assertThat(observer.queuedLogs()).as("a call that needs the lock").isZero();

            room.countDown();
            watch.join();
            publisher.flush();
            assertThat(full.facts())
                    .isEqualTo(IntStream.range(0, 1000)
                            .mapToObj(PublisherTest::fact)
                            .toList());
        }
    }

    @Test
    void aHeartbeatDoesNotFollowASendThatIsLostAfterItWasQueued() {
        RecordingProducer losing = new RecordingProducer(false) {
            @Override
            public synchronized void flush() {
                errorNext(new TimeoutException("expired"));
            }
        };
        try (Publisher publisher = publisher(losing)) {
            publisher.send(fact(1));

            assertThat(publisher.sendAfterAllEarlier(HEARTBEAT, 0).join()).isFalse();
            assertThat(losing.facts()).containsExactly(fact(1));
            assertThat(publisher.losses()).isOne();
        }
    }

    @Test
    void afterItIsClosedNothingWaitsForIt() {
        Publisher publisher = publisher(new RecordingProducer(true));
        publisher.close();

        IntStream.rangeClosed(0, Publisher.MAX_QUEUED).forEach(n -> publisher.send(fact(n)));
        publisher.awaitRoom();
        publisher.flush();
        assertThat(publisher.sendAfterAllEarlier(HEARTBEAT, 0).join()).isFalse();
    }
}

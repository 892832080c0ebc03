package io.podcause.e2e.bench;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.podcause.e2e.Figures;
import io.podcause.model.Json;
import io.podcause.model.Topics;
import io.podcause.model.observation.Observation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** What podcause is held against, as a process of its own. It prints its rate, from the first record to the last. */
public final class Bare {
    private Bare() {}

    public static void main(String[] arguments) throws Exception {
        int count = Integer.parseInt(arguments[2]);
        System.out.println(
                count / (arguments[0].equals("consumer") ? consume(arguments[1], count) : watch(arguments[1], count)));
        System.exit(0);
    }

    private static double consume(String servers, int count) {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers", servers, "isolation.level", "read_committed", "auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(IntStream.range(0, 4)
                    .mapToObj(i -> new TopicPartition(Topics.USUAL.observations(), i))
                    .toList());
            long start = 0;
            for (int read = 0; read < count; ) {
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    start = read == 0 ? System.nanoTime() : start;
                    read += Json.read(record.value(), Observation.class).isPresent() ? 1 : 0;
                }
            }
            return Figures.secondsSince(start);
        }
    }

    /** Like the collector, it lists first, which also warms it up. */
    private static double watch(String kubeconfig, int count) throws Exception {
        KubernetesClient client = new KubernetesClientBuilder()
                .withConfig(Config.fromKubeconfig(Files.readString(Path.of(kubeconfig))))
                .build();
        String version = client.pods().inAnyNamespace().list().getMetadata().getResourceVersion();
        AtomicLong start = new AtomicLong();
        CountDownLatch left = new CountDownLatch(count);
        client.pods().inAnyNamespace().withResourceVersion(version).watch(new Watcher<>() {
            @Override
            public void eventReceived(Action action, Pod pod) {
                start.compareAndSet(0, System.nanoTime());
                left.countDown();
            }

            @Override
            public void onClose(WatcherException cause) {
                System.exit(1);
            }
        });
        System.out.println("Ready.");
        left.await();
        return Figures.secondsSince(start.get());
    }
}

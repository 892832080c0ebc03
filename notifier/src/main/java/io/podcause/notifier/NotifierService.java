package io.podcause.notifier;

import static java.util.Objects.requireNonNull;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.podcause.notifier.receiver.Outgoing;
import io.podcause.notifier.receiver.Receiver;
import io.podcause.notifier.receiver.ReceiverSettings;
import io.podcause.notifier.route.Routes;
import io.podcause.runtime.Kafka;
import io.podcause.runtime.Service;
import io.podcause.runtime.Silences;
import io.podcause.runtime.Workers;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.Producer;
import org.jspecify.annotations.Nullable;

/** The notifier as a service: a courier for each receiver. */
public final class NotifierService implements Service {
    private final Outgoing outgoing;
    private final Kafka kafka;
    private final @Nullable String instance;
    private final MeterRegistry metrics;
    private final Producer<String, byte[]> producer;
    private final Silences silences;
    private final Workers workers = new Workers();
    private final Map<String, Post> posts = new ConcurrentHashMap<>();

    /** A courier at work. Its orders can change under it. */
    private record Post(Courier courier, Workers thread, Gauge gauge, AtomicReference<Orders> orders) {}

    private record Orders(ReceiverSettings settings, Receiver receiver, Routes routes) {}

    /** {@code instance} is this process's lasting name, if it has one, which spares a wait after a crash. */
    public NotifierService(Outgoing outgoing, Kafka kafka, @Nullable String instance, MeterRegistry metrics) {
        this.outgoing = outgoing;
        this.kafka = kafka;
        this.instance = instance;
        this.metrics = metrics;
        long from = kafka.end(kafka.topics().silences());
        this.silences = Silences.read(kafka);
        this.producer = kafka.producer();
        workers.start("silences", () -> kafka.follow(kafka.topics().silences(), from, workers, silences::take));
    }

    /** Starts, changes and stops couriers to match. A receiver that is as it was is not disturbed. */
    public synchronized void serve(Audience audience) {
        Set<String> wanted = new HashSet<>();
        for (ReceiverSettings settings : audience.receivers()) {
            wanted.add(settings.name());
            Post post = posts.get(settings.name());
            if (post == null) {
                start(settings.name(), new Orders(settings, settings.open(outgoing), audience.routes()));
            } else {
                post.orders.updateAndGet(old -> new Orders(
                        settings,
                        settings.equals(old.settings) ? old.receiver : settings.open(outgoing),
                        audience.routes()));
            }
        }
        posts.keySet().stream().filter(name -> !wanted.contains(name)).toList().forEach(name -> {
            Post post = requireNonNull(posts.remove(name));
            post.thread.close();
            metrics.remove(post.gauge);
        });
    }

    /** How many alerts the receiver that is furthest behind has finished with since the start. */
    public long finishedByAll() {
        return posts.values().stream()
                .mapToLong(post -> post.courier.logbook.finished())
                .min()
                .orElse(Long.MAX_VALUE);
    }

    @Override
    public String name() {
        return "notifier";
    }

    @Override
    public Optional<String> notReady() {
        return posts.values().stream()
                .flatMap(post -> post.courier.notReady().stream())
                .findFirst();
    }

    @Override
    public CompletableFuture<Void> failure() {
        return workers.failure();
    }

    @Override
    public synchronized void close() {
        workers.stop();
        posts.values().forEach(post -> post.thread.stop());
        posts.values().forEach(post -> post.thread.close());
        workers.close();
        producer.close(Duration.ofSeconds(2));
    }

    private void start(String name, Orders first) {
        AtomicReference<Orders> orders = new AtomicReference<>(first);
        Supplier<Situation> situation = () -> {
            Orders current = requireNonNull(orders.get());
            Instant now = Instant.now();
            return new Situation(name, current.receiver, current.routes, silences.active(now), now);
        };
        Courier courier = new Courier(name, situation, new Logbook(name, kafka, producer, metrics), kafka, instance);
        Workers thread = new Workers();
        var unused = thread.failure()
                .whenComplete((never, error) -> workers.failure().completeExceptionally(error));
        Gauge gauge = Gauge.builder("podcause.notifier.failing", () -> courier.failing() ? 1 : 0)
                .tag("receiver", name)
                .register(metrics);
        posts.put(name, new Post(courier, thread, gauge, orders));
        thread.start("receiver " + name, () -> courier.run(thread));
    }
}

package io.podcause.cli;

import io.podcause.model.Json;
import io.podcause.model.alert.Alert;
import io.podcause.runtime.Kafka;
import io.podcause.runtime.Workers;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Prints the incidents that are open, and then every alert as it comes, whatever the routes and silences say. */
final class Terminal implements AutoCloseable {
    private final Workers workers = new Workers();
    private final AtomicLong printed = new AtomicLong();

    /** Start it before the analyzer, so that nothing falls between the two. */
    Terminal(Kafka kafka, Consumer<Alert> print) {
        long from = kafka.end(kafka.topics().alerts());
        kafka.openIncidents().forEach(print);
        workers.start(
                "terminal",
                () -> kafka.follow(
                        kafka.topics().alerts(),
                        from,
                        workers,
                        value -> Json.read(value, Alert.class).ifPresent(alert -> {
                            print.accept(alert);
                            printed.incrementAndGet();
                        })));
    }

    long printed() {
        return printed.get();
    }

    @Override
    public void close() {
        workers.close();
    }
}

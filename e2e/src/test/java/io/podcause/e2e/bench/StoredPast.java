package io.podcause.e2e.bench;

import io.podcause.analyzer.Analyzer;
import io.podcause.analyzer.policy.Policies;
import io.podcause.cli.recording.Player;
import io.podcause.diagnosis.Rules;
import io.podcause.model.Json;
import io.podcause.model.Texts;
import io.podcause.model.alert.Alert;
import io.podcause.model.change.Change;
import io.podcause.model.observation.Observation;
import io.podcause.runtime.kafka.Kafka;
import io.podcause.runtime.kafka.KafkaSettings;
import io.podcause.runtime.kafka.Role;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Fills Kafka with what podcause makes of a recording, and with one day of another cluster. */
final class StoredPast {
    /** An open incident, of which a tenth of the workloads are victims. */
    static final String ROOT = "outage0";

    private static final int INCIDENTS_EACH = 5;

    private final List<ProducerRecord<String, byte[]>> records = new ArrayList<>();
    private final List<Alert> alerts = new ArrayList<>();
    private final Kafka kafka;

    private StoredPast(Kafka kafka) {
        this.kafka = kafka;
    }

    static void write(String servers, Path recording, int workloads) throws IOException {
        try (Kafka kafka = Kafka.connect(servers, KafkaSettings.NONE, Role.ALL);
                var producer = kafka.producer()) {
            StoredPast past = new StoredPast(kafka);
            past.play(
                    recording,
                    producer.partitionsFor(kafka.topics().observations()).size());
            past.addDay(workloads, past.alerts.get(0));
            past.alerts.forEach(alert -> past.add(kafka.topics().alerts(), alert.incident(), alert));
            Kafka.sendAll(producer, past.records);
        }
    }

    private void play(Path recording, int partitions) throws IOException {
        Analyzer analyzer = new Analyzer(Rules.builtIn(), Policies.defaults());
        try (InputStream in = Files.newInputStream(recording)) {
            new Player("recorded", "", observation -> {
                        addObservation(observation, partitions);
                        alerts.addAll(analyzer.accept(observation));
                    })
                    .play(recording.toString(), in);
        }
    }

    /** As a collector would have sent it at its time, since a replay merges the partitions by that time. */
    private void addObservation(Observation observation, int partitions) {
        long time = observation.time().toEpochMilli();
        Kafka.records(kafka.topics().observations(), observation, partitions)
                .forEach(it ->
                        records.add(new ProducerRecord<>(it.topic(), it.partition(), time, it.key(), it.value())));
    }

    /** Each incident follows a rollout. */
    private void addDay(int workloads, Alert model) {
        Instant now = Instant.now();
        int count = INCIDENTS_EACH * workloads;
        for (int i = 0; i < count; i++) {
            Instant time = now.minus(Duration.ofDays(1).multipliedBy(count - i).dividedBy(count));
            Alert opened = failure(Texts.digest("incident" + i, 16), i % workloads, time, model);
            Change change = new Change(
                    Change.VERSION,
                    opened.incident(),
                    opened.cluster(),
                    time.minusSeconds(30),
                    opened.namespace(),
                    opened.workload(),
                    Change.Type.ROLLOUT,
                    List.of(new Change.Field("app image", "app:1." + i, "app:2." + i)),
                    "helm",
                    false,
                    false,
                    0);
            add(kafka.topics().changes(), change.key(), change);
            alerts.add(opened);
            alerts.add(opened.toBuilder()
                    .id(opened.incident() + "-2")
                    .time(time.plusSeconds(10))
                    .reason(Alert.Reason.RECOVERED)
                    .build());
        }
        Alert root = failure(ROOT, 0, now.minusSeconds(60), model);
        alerts.add(root);
        for (int victim = 1; victim <= workloads / 10; victim++) {
            alerts.add(failure("victim" + victim, victim, now, model).withRoot(root.asRoot()));
        }
    }

    private static Alert failure(String id, int workload, Instant time, Alert model) {
        return Alert.builder(
                        id,
                        time,
                        "prod",
                        "shop",
                        new Alert.WorkloadName("Deployment", "app-" + workload),
                        model.diagnosis())
                .build();
    }

    private void add(String topic, String key, Object value) {
        records.add(new ProducerRecord<>(topic, key, Json.bytes(value)));
    }
}

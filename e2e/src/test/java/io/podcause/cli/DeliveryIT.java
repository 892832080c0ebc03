package io.podcause.cli;

import static io.podcause.e2e.Launched.eventually;
import static io.podcause.model.alert.Alert.Reason.OPENED;
import static io.podcause.model.alert.Alert.Reason.RECOVERED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.podcause.cli.broker.EmbeddedBroker;
import io.podcause.cli.command.Settings;
import io.podcause.e2e.Hook;
import io.podcause.model.Json;
import io.podcause.model.alert.Alert;
import io.podcause.model.alert.Diagnosis;
import io.podcause.model.alert.Severity;
import io.podcause.notifier.NotifierService;
import io.podcause.notifier.Routing;
import io.podcause.notifier.transport.Transports;
import io.podcause.runtime.kafka.Kafka;
import io.podcause.runtime.kafka.KafkaSettings;
import io.podcause.runtime.kafka.Role;
import io.podcause.runtime.network.Proxies;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The notifier when a topic, an offset or a webhook is lost. The broker is the embedded one, so its files can be cut. */
class DeliveryIT {
    @TempDir
    Path folder;

    private final Transports transports = new Transports(null, new Proxies(Map.of()), Clock.systemUTC());
    private SimpleMeterRegistry metrics;
    private EmbeddedBroker broker;
    private Kafka kafka;
    private NotifierService notifier;
    private Hook hook;

    @BeforeEach
    void start() throws IOException {
        hook = new Hook();
        startBroker();
    }

    @AfterEach
    void stop() {
        notifier.close();
        stopBroker();
        hook.close();
        transports.close();
    }

    private void startBroker() {
        broker = EmbeddedBroker.start(folder.resolve("kafka"), null);
        kafka = Kafka.connect(broker.address(), KafkaSettings.NONE, Role.EMBEDDED);
    }

    private void stopBroker() {
        kafka.close();
        broker.close();
    }

    private void configure(String more) throws IOException {
        Files.writeString(
                folder.resolve("podcause.yaml"),
                "receivers:\n- {name: hook, type: webhook, url: '" + hook.url() + "'}\n" + more);
    }

    private Routing routing() {
        return Settings.load(folder.resolve("podcause.yaml"), Map.of()).routing(List.of(), Set.of());
    }

    private void startNotifier(String moreReceivers) throws IOException {
        configure(moreReceivers);
        metrics = new SimpleMeterRegistry();
        notifier = new NotifierService(transports, kafka, null, metrics);
        notifier.start(routing(), this::routing);
        eventually(() -> notifier.notReady().isEmpty());
    }

    /** Writes what the analyzer would, in one transaction. */
    private void raise(Alert.Reason reason, String... incidents) {
        Map<String, Object> settings = kafka.clientSettings();
        settings.put("transactional.id", "test");
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            for (String incident : incidents) {
                Diagnosis diagnosis =
                        new Diagnosis("crash.unknown", "It crashes.", List.of(), List.of(), Map.of(), null);
                byte[] alert = Json.bytes(Alert.standalone(
                        incident,
                        reason,
                        Instant.now(),
                        Severity.WARNING,
                        "prod",
                        new Alert.WorkloadName("Deployment", incident),
                        diagnosis));
                var unused = producer.send(new ProducerRecord<>(kafka.topics().alerts(), incident, alert));
                unused = producer.send(
                        new ProducerRecord<>(kafka.topics().incidents(), incident, reason == OPENED ? alert : null));
            }
            producer.commitTransaction();
        }
    }

    private static List<String> received(Hook from) {
        return from.bodies.stream()
                .map(Json.MAPPER::readTree)
                .map(alert -> alert.at("/workload/name").asString() + " "
                        + alert.path("reason").asString())
                .toList();
    }

    private void awaitReceived(String... alerts) {
        eventually(() -> received(hook).containsAll(List.of(alerts)));
    }

    private Path segmentOf(String topic) {
        return folder.resolve("kafka/" + topic + "-0/00000000000000000000.log");
    }

    private void restartBrokerWithout(Path segment, long fromByte) throws IOException {
        stopBroker();
        try (FileChannel file = FileChannel.open(segment, StandardOpenOption.WRITE)) {
            file.truncate(fromByte);
        }
        // A power cut leaves no such marker, so the broker checks its logs and rebuilds their indexes.
        Files.delete(folder.resolve("kafka/.kafka_cleanshutdown"));
        startBroker();
    }

    @ParameterizedTest(name = "all of them lost: {0}")
    @ValueSource(booleans = {false, true})
    void afterDeliveryStatesAreLostTheirIncidentsStillResolve(boolean all) throws IOException {
        startNotifier("");
        raise(OPENED, "old");
        raise(RECOVERED, "old");
        awaitReceived("old recovered");
        notifier.close();
        Path segment = segmentOf(kafka.topics().standings());
        long size = all ? 0 : Files.size(segment);
        startNotifier("");
        raise(OPENED, "web");
        awaitReceived("web opened");
        notifier.close();
        restartBrokerWithout(segment, size);
        hook.bodies.clear();

        startNotifier("");
        awaitReceived("web opened");
        raise(RECOVERED, "web");
        awaitReceived("web recovered");

        assertThat(received(hook)).containsExactly("web opened", "web recovered");
    }

    @Test
    void anIncidentThatHasEndedDoesNotOpenAgainWhenTheDeletionOfItsRecordIsLost() throws IOException {
        startNotifier("");
        raise(OPENED, "ended", "lasts");
        awaitReceived("lasts opened");
        Path segment = segmentOf(kafka.topics().incidents());
        long size = Files.size(segment);
        raise(RECOVERED, "ended");
        awaitReceived("ended recovered");
        notifier.close();
        restartBrokerWithout(segment, size);
        assertThat(kafka.openIncidents()).hasSize(2);
        hook.bodies.clear();

        startNotifier("");
        raise(RECOVERED, "lasts");

        awaitReceived("lasts recovered");
        await().during(Duration.ofSeconds(3))
                .untilAsserted(() -> assertThat(received(hook)).containsExactly("lasts recovered"));
    }

    @ParameterizedTest(name = "lost offsets reused: {0}")
    @ValueSource(booleans = {false, true})
    void afterTheTopicsEndIsLostNothingIsRepeatedAndNothingNewIsSkipped(boolean refilled) throws IOException {
        startNotifier("");
        raise(OPENED, "old");
        raise(RECOVERED, "old");
        awaitReceived("old recovered");
        Path segment = segmentOf(kafka.topics().alerts());
        long size = Files.size(segment);
        raise(OPENED, "a", "b", "c", "d", "e", "f");
        awaitReceived("f opened");
        notifier.close();
        restartBrokerWithout(segment, size);
        hook.bodies.clear();

        raise(OPENED, "brief");
        raise(RECOVERED, "brief", "a");
        String[] more =
                IntStream.range(0, refilled ? 10 : 0).mapToObj(i -> "more" + i).toArray(String[]::new);
        raise(OPENED, more);
        startNotifier("");
        raise(OPENED, "last");
        awaitReceived("last opened");

        assertThat(received(hook))
                .startsWith("brief opened", "brief recovered", "a recovered")
                .hasSize(4 + more.length)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest(name = "offset past the end instead of expired: {0}")
    @ValueSource(booleans = {false, true})
    void aReceiverWithNoUsableOffsetGetsItsResolvesAndTheOpenIncidents(boolean pastTheEnd) throws Exception {
        startNotifier("");
        raise(OPENED, "ends", "lasts", "vanishes");
        awaitReceived("vanishes opened");
        notifier.close();
        hook.bodies.clear();
        raise(OPENED, "brief", "new");
        raise(RECOVERED, "brief", "ends");
        try (var producer = kafka.producer();
                Admin admin = Admin.create(kafka.clientSettings())) {
            Kafka.sendAll(producer, List.of(new ProducerRecord<>(kafka.topics().incidents(), "vanishes", null)));
            String group = kafka.topics().receiverGroup("hook");
            TopicPartition alerts = new TopicPartition(kafka.topics().alerts(), 0);
            if (pastTheEnd) {
                admin.alterConsumerGroupOffsets(group, Map.of(alerts, new OffsetAndMetadata(1000)))
                        .all()
                        .get();
            } else {
                admin.deleteConsumerGroupOffsets(group, Set.of(alerts)).all().get();
            }
        }

        startNotifier("");
        awaitReceived("ends recovered", "vanishes unwatched");
        raise(OPENED, "last");
        awaitReceived("last opened");

        assertThat(received(hook))
                .containsExactlyInAnyOrder("new opened", "ends recovered", "vanishes unwatched", "last opened");
    }

    @Test
    void aRevokedWebhookIsReportedOnceAndGetsTheOpenIncidentsWhenItsUrlIsChanged() throws IOException {
        try (Hook revoked = new Hook(IntStream.generate(() -> 410).limit(1000).toArray());
                Hook repaired = new Hook()) {
            String team = "- {name: team, type: webhook, url: '%s'}\n";
            startNotifier(team.formatted(revoked.url()));
            raise(OPENED, "web");
            awaitReceived("web opened", "team opened");
            notifier.close();
            startNotifier(team.formatted(revoked.url()));
            assertThat(failing("team")).isOne();

            configure(team.formatted(repaired.url()));
            awaitReceived("team recovered");

            assertThat(received(hook)).containsExactlyInAnyOrder("web opened", "team opened", "team recovered");
            assertThat(received(repaired)).containsExactly("web opened");
            assertThat(failing("team")).isZero();
            assertThat(hook.bodies.toString()).doesNotContain("hunter2");
        }
    }

    @ParameterizedTest(name = "by a restart: {0}")
    @ValueSource(booleans = {false, true})
    void aReceiverThatIsPutBackGetsWhatIsOpenAndItsResolvesButNothingThatHasEnded(boolean restart) throws IOException {
        try (Hook pager = new Hook()) {
            String entry = "- {name: pager, type: webhook, url: '%s'}\n".formatted(pager.url());
            startNotifier(entry);
            raise(OPENED, "ends", "lasts");
            eventually(() -> pager.bodies.size() == 2);
            change("", restart);
            eventually(() -> metrics.find("podcause.notifier.failing")
                            .tag("receiver", "pager")
                            .gauge()
                    == null);
            raise(OPENED, "brief", "new");
            raise(RECOVERED, "brief", "ends");
            awaitReceived("ends recovered");

            change(entry, restart);
            eventually(() -> received(pager).contains("new opened"));
            raise(OPENED, "last");
            eventually(() -> received(pager).contains("last opened"));

            assertThat(received(pager))
                    .containsExactlyInAnyOrder(
                            "ends opened", "lasts opened", "ends recovered", "new opened", "last opened");
        }
    }

    @Test
    void aRenamedReceiverGetsNothingTwiceAndStillGetsItsResolves() throws IOException {
        try (Hook pager = new Hook()) {
            String entry = "- {name: %s, type: webhook, url: '%s'}\n";
            startNotifier(entry.formatted("old", pager.url()));
            raise(OPENED, "ends", "lasts");
            eventually(() -> pager.bodies.size() == 2);
            notifier.close();
            raise(RECOVERED, "ends");
            raise(OPENED, "new");

            startNotifier(entry.formatted("renamed", pager.url()));
            eventually(() -> received(pager).contains("new opened"));
            raise(RECOVERED, "lasts");
            eventually(() -> received(pager).contains("lasts recovered"));

            assertThat(received(pager))
                    .containsExactlyInAnyOrder(
                            "ends opened", "lasts opened", "ends recovered", "new opened", "lasts recovered");
        }
    }

    private void change(String moreReceivers, boolean restart) throws IOException {
        if (restart) {
            notifier.close();
            startNotifier(moreReceivers);
        } else {
            configure(moreReceivers);
        }
    }

    private double failing(String receiver) {
        return metrics.get("podcause.notifier.failing")
                .tag("receiver", receiver)
                .gauge()
                .value();
    }
}

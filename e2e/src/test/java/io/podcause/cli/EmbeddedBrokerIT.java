package io.podcause.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.yammer.metrics.core.Histogram;
import io.podcause.cli.broker.EmbeddedBroker;
import io.podcause.e2e.Brokers;
import io.podcause.runtime.kafka.Kafka;
import io.podcause.runtime.kafka.KafkaSettings;
import io.podcause.runtime.kafka.Ledger;
import io.podcause.runtime.kafka.Role;
import io.podcause.runtime.service.DataFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.server.metrics.KafkaYammerMetrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedBrokerIT {
    @TempDir
    Path folder;

    @Test
    void itsAddressIsFoundOnlyWhileItsDataFolderIsOpen() {
        assertThat(EmbeddedBroker.runningIn(folder)).isEmpty();
        try (DataFolder data = DataFolder.open(folder);
                EmbeddedBroker broker = EmbeddedBroker.start(data.folder(EmbeddedBroker.FOLDER), Brokers.freePort())) {
            assertThat(EmbeddedBroker.runningIn(folder)).contains(broker.address());
        }
        assertThat(EmbeddedBroker.runningIn(folder)).isEmpty();
    }

    @Test
    void itKeepsTheTimersThatItNeedsAndNoOthers() {
        try (var unused = EmbeddedBroker.start(folder, Brokers.freePort())) {
            await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                    .extracting(Thread::getName)
                    .filteredOn(name -> name.toLowerCase(Locale.ROOT).contains("reaper"))
                    .contains("ExpirationReaper-1-Fetch", "ExpirationReaper-1-Produce", "group-coordinator-reaper")
                    .noneMatch(name -> name.matches("(?i).*(share|remote|throttled|acls).*")));
        }
    }

    @Test
    void itDoesNotKeepTheTimesOfItsRequests() {
        try (EmbeddedBroker broker = EmbeddedBroker.start(folder, Brokers.freePort());
                var unused = Kafka.connect(broker.address(), KafkaSettings.NONE, Role.EMBEDDED)) {
            List<Histogram> ofCreatingTopics = KafkaYammerMetrics.defaultRegistry().allMetrics().entrySet().stream()
                    .filter(it -> it.getKey().getMBeanName().endsWith("name=TotalTimeMs,request=CreateTopics"))
                    .map(it -> (Histogram) it.getValue())
                    .toList();

            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(ofCreatingTopics)
                            .extracting(histogram -> histogram.getSnapshot().size())
                            .containsOnly(0));
        }
    }

    @Test
    void twoThatStartTogetherGetAPortEach() {
        var starting = CompletableFuture.supplyAsync(() -> EmbeddedBroker.start(folder.resolve("one"), null));
        try (EmbeddedBroker other = EmbeddedBroker.start(folder.resolve("other"), null);
                EmbeddedBroker one = starting.join()) {
            assertThat(one.address()).isNotEqualTo(other.address());
        }
    }

    /** The limit is far below the broker's session, for whose end each start would otherwise wait. */
    @Test
    @Timeout(value = 4, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void eachStartTakesThePlaceOfTheLastAndKeepsItsRecords() {
        for (int start = 0; start < 3; start++) {
            try (EmbeddedBroker broker = EmbeddedBroker.start(folder, Brokers.freePort());
                    Kafka kafka = Kafka.connect(broker.address(), KafkaSettings.NONE, Role.EMBEDDED)) {
                Ledger silences = kafka.ledger(kafka.topics().silences());
                silences.write("start " + start, new byte[1]);

                List<String> keys = new ArrayList<>();
                silences.readAll((key, value) -> keys.add(key));
                assertThat(keys)
                        .isEqualTo(List.of("start 0", "start 1", "start 2").subList(0, start + 1));
            }
        }
    }

    /** A retried batch makes the next one in flight arrive out of order, and the broker logs that as an error. */
    @Test
    void transactionsInQuickSuccessionNeedNoRetryAndEveryTopicIsFlushed() throws Exception {
        try (EmbeddedBroker broker = EmbeddedBroker.start(folder, Brokers.freePort());
                Kafka kafka = Kafka.connect(broker.address(), KafkaSettings.NONE, Role.EMBEDDED);
                Admin admin = Admin.create(kafka.clientSettings());
                var producer = new KafkaProducer<>(
                        Map.<String, Object>of(
                                "bootstrap.servers", broker.address(), "transactional.id", "test", "batch.size", 1000),
                        new StringSerializer(),
                        new StringSerializer())) {
            producer.initTransactions();
            for (int transaction = 0; transaction < 20; transaction++) {
                producer.beginTransaction();
                for (int batch = 0; batch < 3; batch++) {
                    var unused =
                            producer.send(new ProducerRecord<>(kafka.topics().alerts(), "x".repeat(900)));
                }
                producer.commitTransaction();
            }

            assertThat(producer.metrics().values())
                    .filteredOn(metric -> metric.metricName().name().equals("record-retry-total"))
                    .extracting(metric -> metric.metricValue())
                    .containsOnly(0.0);
            // Only a busy machine exceeds Kafka's default wait, so the setting itself is checked too.
            ConfigResource node = new ConfigResource(ConfigResource.Type.BROKER, "1");
            assertThat(admin.describeConfigs(List.of(node))
                            .all()
                            .get()
                            .get(node)
                            .get("add.partitions.to.txn.retry.backoff.max.ms")
                            .value())
                    .asInt()
                    .isGreaterThanOrEqualTo(5000);
            List<ConfigResource> topics =
                    admin.listTopics(new ListTopicsOptions().listInternal(true)).names().get().stream()
                            .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
                            .toList();
            assertThat(topics).extracting(ConfigResource::name).contains("__transaction_state");
            assertThat(admin.describeConfigs(topics).all().get().values())
                    .extracting(config -> config.get("flush.messages").value())
                    .containsOnly("1");
        }
    }
}

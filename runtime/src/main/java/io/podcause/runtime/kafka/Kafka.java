package io.podcause.runtime.kafka;

import io.micrometer.core.instrument.MeterRegistry;
import io.podcause.model.Json;
import io.podcause.model.Topics;
import io.podcause.model.UserError;
import io.podcause.model.alert.Alert;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.Observation;
import io.podcause.runtime.service.Service;
import io.podcause.runtime.service.Workers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;

/**
 * A connection to a Kafka cluster that has podcause's topics. It hands out clients and readers, and as a service it
 * reports whether the brokers still answer.
 */
public final class Kafka implements Service {
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(5);

    /** No network lies between, and a broker that loses its disk ends the process. */
    private static final Duration CHECK_INTERVAL_OF_EMBEDDED = Duration.ofSeconds(30);

    private static final int CHECK_TIMEOUT_MS = 5_000;

    private final String servers;
    private final Topics topics;
    private final KafkaClients clients;
    private final Admin admin;
    private final Workers health = new Workers();
    private final Decoder decoder = new Decoder();
    private Set<String> optionalTopics = Set.of();
    private boolean embedded;
    private volatile boolean reachable = true;

    private Kafka(String servers, KafkaSettings settings) {
        this.servers = servers;
        this.topics = settings.topics();
        this.clients = new KafkaClients(servers, settings);
        this.admin = clients.admin();
    }

    /** Connects, creates the role's missing topics, and checks the others. */
    public static Kafka connect(String servers, KafkaSettings configured, Role role) {
        Kafka kafka = null;
        try {
            kafka = new Kafka(servers, configured);
            TopicSetup setup = new TopicSetup(kafka.admin, configured, role);
            List<String> problems = setup.problems();
            if (!problems.isEmpty()) {
                kafka.close();
                throw new UserError("cannot use Kafka at " + servers + ": " + String.join("; ", problems));
            }
            kafka.optionalTopics = setup.optionalTopics();
            kafka.embedded = role == Role.EMBEDDED;
            kafka.health.repeat(
                    "kafka-check", kafka.embedded ? CHECK_INTERVAL_OF_EMBEDDED : CHECK_INTERVAL, kafka::check);
            return kafka;
        } catch (KafkaException e) {
            if (kafka != null) {
                kafka.close();
            }
            throw KafkaTrouble.atStart(servers, e);
        }
    }

    public Topics topics() {
        return topics;
    }

    /** Those of the links, the crashes and the changes that this role needs and can use. */
    public Set<String> optionalTopics() {
        return optionalTopics;
    }

    /** Whether the broker runs in this process, so that no service has a replica. */
    public boolean isEmbedded() {
        return embedded;
    }

    /**
     * A group member's session and heartbeat. They decide how soon a replica takes over, so they are long where there can be
     * none. A restart does not wait for them, because it takes the place of the member with its name. Elsewhere the session
     * is the shortest that brokers allow by default, since a member that dies while it joins makes its group wait for two.
     */
    public Map<String, Object> session(Duration heartbeat) {
        return Map.of(
                ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, embedded ? 30_000 : 6_000,
                ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, embedded ? 10_000 : (int) heartbeat.toMillis());
    }

    /** The client is shared, and closes with this connection. */
    public Admin admin() {
        return admin;
    }

    public Decoder decoder() {
        return decoder;
    }

    public Map<String, Object> clientSettings() {
        return clients.settings();
    }

    /** A producer that keeps order, holds at most 8 MiB, and gives up on a record after 30 s. */
    public Producer<String, byte[]> producer() {
        return clients.producer();
    }

    /** The records of an observation: one if it is about a workload or a spec, and otherwise one for each partition. */
    public static List<ProducerRecord<String, byte[]>> records(String topic, Observation observation, int partitions) {
        byte[] json = Json.bytes(observation);
        return observation.fact() instanceof Fact.AboutWorkload
                ? List.of(new ProducerRecord<>(topic, observation.key(), json))
                : IntStream.range(0, observation.fact() instanceof Fact.AboutSpecs ? 1 : partitions)
                        .mapToObj(partition -> new ProducerRecord<>(topic, partition, observation.key(), json))
                        .toList();
    }

    /** A consumer that sees only committed records, and commits only when told to. */
    public KafkaConsumer<String, byte[]> consumer(Map<String, Object> extra) {
        return clients.consumer(extra);
    }

    /** Sends records, and returns only when all have arrived. */
    public static void sendAll(Producer<String, byte[]> producer, List<ProducerRecord<String, byte[]>> records) {
        var sends = records.stream().map(producer::send).toList();
        if (!sends.isEmpty()) {
            // The producer would wait for more, and a receiver would lose that time with each alert.
            producer.flush();
        }
        sends.forEach(KafkaFutures::join);
    }

    public Ledger ledger(String topic) {
        return new Ledger(clients, decoder, admin, topic);
    }

    /** The latest alert of each open incident, oldest first. */
    public List<Alert> openIncidents() {
        return List.copyOf(ledger(topics.incidents()).latest("", Alert.class).values());
    }

    @Override
    public void bindTo(MeterRegistry metrics) {
        decoder.bindTo(metrics);
    }

    @Override
    public String name() {
        return "kafka";
    }

    @Override
    public Optional<String> notReady() {
        return reachable ? Optional.empty() : Optional.of("no answer from " + servers);
    }

    @Override
    public CompletableFuture<Void> failure() {
        return health.failure();
    }

    @Override
    public void close() {
        // A running check is not waited for. It ends when the admin client is closed.
        health.stop();
        admin.close(Duration.ZERO);
    }

    private void check() {
        try {
            KafkaFutures.join(admin.describeCluster(new DescribeClusterOptions().timeoutMs(CHECK_TIMEOUT_MS))
                    .nodes());
            reachable = true;
        } catch (KafkaException e) {
            reachable = false;
        }
    }
}

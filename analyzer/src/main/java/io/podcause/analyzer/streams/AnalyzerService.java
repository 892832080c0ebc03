package io.podcause.analyzer.streams;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.podcause.analyzer.AnalyzerSettings;
import io.podcause.model.Texts;
import io.podcause.model.UserError;
import io.podcause.runtime.kafka.Kafka;
import io.podcause.runtime.kafka.KafkaTrouble;
import io.podcause.runtime.service.DataFolder;
import io.podcause.runtime.service.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The analyzer as a service: the topology, run exactly once against a broker. */
public final class AnalyzerService implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(AnalyzerService.class);

    private final KafkaStreams streams;
    private final Progress progress;
    private final CompletableFuture<Void> failure = new CompletableFuture<>();

    private AnalyzerService(KafkaStreams streams, Progress progress) {
        this.progress = progress;
        this.streams = streams;
    }

    public static AnalyzerService start(
            Kafka kafka, DataFolder data, AnalyzerSettings analysis, MeterRegistry metrics) {
        Properties settings = new Properties();
        settings.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG), data.instance());
        // A replica learns from a heartbeat that another's session has ended.
        kafka.session(Duration.ofMillis(500))
                .forEach((key, value) -> settings.put(StreamsConfig.mainConsumerPrefix(key), value));
        boolean alone = kafka.isEmbedded();
        // An alert asks for its commit at once. Alone, only state and heartbeats wait for this, and nobody watches the
        // lag.
        settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, alone ? 15_000 : 3000);
        settings.put(StreamsConfig.POLL_MS_CONFIG, 500);
        // A partition that is taken over from a replica is fetched only once the waiting fetch has ended.
        settings.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG), alone ? 6000 : 1500);
        // Streams commits only between two batches, and a batch of logs is slow to classify.
        settings.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.MAX_POLL_RECORDS_CONFIG), 500);
        settings.put(StreamsConfig.producerPrefix(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG), 30_000);
        settings.put(StreamsConfig.producerPrefix("batch.size"), 256 << 10);
        settings.put(StreamsConfig.producerPrefix("buffer.memory"), 8 << 20);
        // A new replica gets its share within a minute of having caught up.
        settings.put(StreamsConfig.PROBING_REBALANCE_INTERVAL_MS_CONFIG, 60_000);
        settings.putAll(kafka.clientSettings());
        settings.put(StreamsConfig.APPLICATION_ID_CONFIG, kafka.topics().analyzerGroup());
        settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        settings.put(StreamsConfig.STATE_DIR_CONFIG, data.folder("analyzer").toString());

        Progress progress = new Progress();
        Topology topology = AnalyzerTopology.build(new AnalyzerTopology.Shared(
                analysis,
                kafka.topics(),
                kafka.optionalTopics(),
                kafka.decoder(),
                metrics,
                RateLimiter.create(AnalyzerTopology.COMMITS_A_SECOND),
                progress,
                readPublished(kafka)::join,
                alone));
        String name = kafka.topics().analyzerGroup() + "-" + data.instance();
        StableIdClients clients = new StableIdClients(
                alone ? ForgottenTransactions.repair(kafka.admin(), name) : name, progress::committed);
        AnalyzerService service = new AnalyzerService(new KafkaStreams(topology, settings, clients), progress);
        service.streams.setUncaughtExceptionHandler(service::onError);
        service.streams.setStateListener((state, before) -> {
            if (state == KafkaStreams.State.REBALANCING && !alone) {
                var unused = CompletableFuture.runAsync(() -> AbandonedTransactions.abort(
                        kafka.admin(), kafka.topics().analyzerGroup()));
            }
        });
        Gauge.builder("podcause.analyzer.lag", service::lag).register(metrics);
        service.streams.start();
        return service;
    }

    /** Reads while Streams starts, because that ends the transaction which a crashed predecessor may have left open. */
    private static CompletableFuture<Optional<PublishedIncidents>> readPublished(Kafka kafka) {
        return CompletableFuture.supplyAsync(() -> {
            try (Producer<String, byte[]> producer = kafka.producer()) {
                int partitions =
                        producer.partitionsFor(kafka.topics().observations()).size();
                return Optional.of(new PublishedIncidents(kafka.openIncidents(), partitions, Instant.now()));
            } catch (KafkaException e) {
                LOG.warn("Could not compare the open incidents with the analyzer's state: {}", Texts.rootMessage(e));
                return Optional.empty();
            }
        });
    }

    /** Trouble with Kafka passes, and a new thread restores the state. A fault of our own would only repeat. */
    private StreamThreadExceptionResponse onError(Throwable error) {
        Throwable root = Throwables.getRootCause(error);
        if (KafkaTrouble.isRefusal(error)) {
            root = new UserError("the analyzer cannot use Kafka: " + KafkaTrouble.why(error), error);
        } else if (passes(root)) {
            LOG.warn("The analyzer starts over after trouble with Kafka: {}", Texts.rootMessage(error));
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
            return StreamThreadExceptionResponse.REPLACE_THREAD;
        }
        failure.completeExceptionally(root instanceof UserError ? root : error);
        return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
    }

    /** After a long outage the producer refuses to go on with a plain {@link IllegalStateException}. */
    static boolean passes(Throwable root) {
        return root instanceof KafkaException
                || (root instanceof RuntimeException
                        && Stream.of(root.getStackTrace())
                                .limit(1)
                                .anyMatch(frame -> frame.getClassName().startsWith("org.apache.kafka.")));
    }

    @Override
    public String name() {
        return "analyzer";
    }

    @Override
    public Optional<String> notReady() {
        KafkaStreams.State state = streams.state();
        return state == KafkaStreams.State.RUNNING
                ? progress.problem(Instant.now())
                : Optional.of("Kafka Streams is " + state.name().toLowerCase(Locale.ROOT));
    }

    @Override
    public CompletableFuture<Void> failure() {
        return failure;
    }

    @Override
    public void close() {
        // A static member stays in its group unless it says so, and its partitions would wait for it.
        streams.close(CloseOptions.timeout(Duration.ofSeconds(10))
                .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
    }

    /** The observations that its partitions have beyond those that it has fetched. */
    private double lag() {
        return streams.metrics().values().stream()
                .filter(metric -> metric.metricName().name().equals("records-lag"))
                .mapToDouble(metric -> ((Number) metric.metricValue()).doubleValue())
                .filter(Double::isFinite)
                .sum();
    }
}

package io.podcause.analyzer;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.micrometer.core.instrument.MeterRegistry;
import io.podcause.model.Texts;
import io.podcause.model.UserError;
import io.podcause.runtime.DataFolder;
import io.podcause.runtime.Kafka;
import io.podcause.runtime.Service;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The analyzer as a service: the topology, run exactly once against a broker. */
public final class AnalyzerService implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(AnalyzerService.class);

    private final KafkaStreams streams;
    private final CompletableFuture<Void> failure = new CompletableFuture<>();

    private AnalyzerService(KafkaStreams streams) {
        this.streams = streams;
    }

    public static AnalyzerService start(
            Kafka kafka, DataFolder data, AnalyzerSettings analysis, MeterRegistry metrics) {
        Properties settings = new Properties();
        settings.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG), data.instance());
        settings.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG), 15_000);
        settings.put(StreamsConfig.producerPrefix("linger.ms"), 5);
        settings.put(StreamsConfig.producerPrefix("buffer.memory"), 8 << 20);
        // Small segments let compaction keep the changelog, and so the time to restore it, small.
        settings.put(StreamsConfig.topicPrefix(TopicConfig.SEGMENT_BYTES_CONFIG), 16 << 20);
        settings.putAll(kafka.clientSettings());
        settings.put(StreamsConfig.APPLICATION_ID_CONFIG, kafka.topics().analyzerGroup());
        settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        settings.put(StreamsConfig.STATE_DIR_CONFIG, data.folder("analyzer").toString());
        settings.put(StreamsConfig.REPLICATION_FACTOR_CONFIG, kafka.replication());
        AnalyzerService service = new AnalyzerService(
                new KafkaStreams(AnalyzerTopology.build(analysis, kafka.topics(), metrics), settings));
        service.streams.setUncaughtExceptionHandler(service::onError);
        service.streams.start();
        return service;
    }

    /** Trouble with Kafka passes, and a new thread restores the state. A fault of our own would only repeat. */
    private StreamThreadExceptionResponse onError(Throwable error) {
        Throwable root = Throwables.getRootCause(error);
        if (root instanceof KafkaException) {
            LOG.warn("The analyzer starts over after trouble with Kafka: {}", Texts.rootMessage(error));
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
            return StreamThreadExceptionResponse.REPLACE_THREAD;
        }
        failure.completeExceptionally(root instanceof UserError ? root : error);
        return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
    }

    @Override
    public String name() {
        return "analyzer";
    }

    @Override
    public Optional<String> notReady() {
        KafkaStreams.State state = streams.state();
        return state == KafkaStreams.State.RUNNING
                ? Optional.empty()
                : Optional.of("Kafka Streams is " + state.name().toLowerCase(Locale.ROOT));
    }

    @Override
    public CompletableFuture<Void> failure() {
        return failure;
    }

    @Override
    public void close() {
        streams.close(Duration.ofSeconds(10));
    }
}

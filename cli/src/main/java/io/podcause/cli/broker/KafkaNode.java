package io.podcause.cli.broker;

import java.lang.reflect.Field;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import kafka.server.BrokerServer;
import kafka.server.ControllerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.server.Server;
import kafka.server.SharedServer;
import kafka.server.StandardFaultHandlerFactory;
import org.apache.kafka.common.errors.BrokerIdNotRegisteredException;
import org.apache.kafka.common.errors.NotControllerException;
import org.apache.kafka.common.message.RequestHeaderData;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.controller.ControllerRequestContext;
import org.apache.kafka.raft.KafkaRaftClient;
import org.apache.kafka.raft.internals.BatchMemoryPool;
import org.apache.kafka.server.ServerSocketFactory;
import org.apache.kafka.server.util.ShutdownableThread;
import org.slf4j.LoggerFactory;

/**
 * Kafka's controller and broker in one process. Unlike {@link KafkaRaftServer}, it tells the controller that the broker of
 * the last start is gone. So a start never waits for that broker's session, and the session can be long.
 */
final class KafkaNode {
    private static final Duration MAX_WAIT = Duration.ofMinutes(1);
    private static final Duration FREE_MEMORY_EVERY = Duration.ofSeconds(10);

    /** Kafka starts these for ACLs, quotas, share groups, telemetry, remote storage and replicas, of which there are none. */
    private static final Pattern IDLE_TIMER = Pattern.compile(
            "ExpirationReaper-.*-(AlterAcls|DeleteRecords|Remote.*|ShareFetch)|.*ThrottledChannelReaper.*|(share-.*|client-metrics)-reaper");

    static {
        BrokerMetrics.stopMeters();
    }

    private final int id;
    private final ControllerServer controller;
    private final BrokerServer broker;

    KafkaNode(KafkaConfig config, InetSocketAddress controllerAddress) {
        this.id = config.nodeId();
        var stored = KafkaRaftServer.initializeLogDirs(config, LoggerFactory.getLogger(KafkaRaftServer.class), "");
        SharedServer shared = new SharedServer(
                config,
                stored._1(),
                Time.SYSTEM,
                Server.initializeMetrics(
                        config, Time.SYSTEM, stored._1().clusterId().orElseThrow()),
                CompletableFuture.completedFuture(Map.of(id, controllerAddress)),
                List.of(),
                new StandardFaultHandlerFactory(),
                ServerSocketFactory.INSTANCE);
        this.broker = new BrokerServer(shared);
        this.controller = new ControllerServer(shared, KafkaRaftServer.configSchema(), stored._2());
    }

    void start() throws ExecutionException, InterruptedException, TimeoutException, ReflectiveOperationException {
        controller.startup();
        forgetEarlierBroker();
        broker.startup();
        stopIdleTimers();
        long period = FREE_MEMORY_EVERY.toMillis();
        BatchMemoryPool buffers = metadataBuffers();
        Runnable freeMemory = () -> {
            buffers.releaseRetained();
            BrokerMetrics.clearHistograms();
        };
        var unused = broker.kafkaScheduler().schedule("free-memory", freeMemory, period, period);
    }

    void stop() {
        broker.shutdown();
        controller.shutdown();
        broker.awaitShutdown();
        controller.awaitShutdown();
    }

    /** They are kept for the next change of metadata, which is rare. Each has 8 MiB, and no setting changes that. */
    private BatchMemoryPool metadataBuffers() throws ReflectiveOperationException {
        Field pool = KafkaRaftClient.class.getDeclaredField("memoryPool");
        pool.setAccessible(true);
        return (BatchMemoryPool) pool.get(controller.raftManager().client());
    }

    /** Most would wake five times a second. */
    private static void stopIdleTimers() {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread instanceof ShutdownableThread timer
                    && IDLE_TIMER.matcher(timer.getName()).matches()) {
                timer.initiateShutdown();
            }
        }
    }

    /** The lock on the data folder ensures that it has ended. */
    private void forgetEarlierBroker() throws ExecutionException, InterruptedException, TimeoutException {
        var request =
                new ControllerRequestContext(new RequestHeaderData(), KafkaPrincipal.ANONYMOUS, OptionalLong.empty());
        long deadline = System.nanoTime() + MAX_WAIT.toNanos();
        while (true) {
            try {
                controller.controller().unregisterBroker(request, id).get(MAX_WAIT.toSeconds(), TimeUnit.SECONDS);
                return;
            } catch (ExecutionException e) {
                if (e.getCause() instanceof BrokerIdNotRegisteredException) {
                    return;
                }
                if (!(e.getCause() instanceof NotControllerException) || System.nanoTime() - deadline > 0) {
                    throw e;
                }
                Thread.sleep(10);
            }
        }
    }
}

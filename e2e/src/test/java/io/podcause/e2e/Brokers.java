package io.podcause.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** Apache Kafka as a user would have it: nodes in KRaft mode, each a process of its own on loopback. */
public final class Brokers implements AutoCloseable {
    private final Path folder;
    private final List<Integer> ports;
    private final Map<Integer, Launched> running = new ConcurrentHashMap<>();

    /** {@code extra} settings win over the usual ones; {@code listeners} among them are added to those. */
    public Brokers(Path folder, int count, Map<String, String> extra) throws Exception {
        this.folder = folder;
        this.ports = IntStream.range(0, 2 * count).mapToObj(i -> freePort()).toList();
        String cluster = Uuid.randomUuid().toString();
        for (int node = 0; node < count; node++) {
            String data = folder.resolve("broker-" + node).toString();
            Properties settings = settings(node, count);
            settings.put("log.dirs", data);
            extra.forEach((key, value) -> settings.merge(
                    key, value, (usual, given) -> key.equals("listeners") ? usual + "," + given : given));
            try (Writer out = Files.newBufferedWriter(Path.of(data + ".properties"))) {
                settings.store(out, null);
            }
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                    .setNodeId(node)
                    .setClusterId(cluster)
                    .addDirectory(data)
                    .setMetadataLogDirectory(data)
                    .setControllerListenerName("CONTROLLER")
                    .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                    .run();
            start(node);
        }
        try (Admin admin = admin()) {
            await().atMost(Duration.ofMinutes(2))
                    .ignoreExceptions()
                    .failFast(() -> {
                        for (Launched node : running.values()) {
                            assertThat(node.process().isAlive()).as(node::tail).isTrue();
                        }
                    })
                    .until(() -> admin.describeCluster()
                                    .nodes()
                                    .get(1, TimeUnit.SECONDS)
                                    .size()
                            == count);
        }
    }

    /** One that no outgoing connection is given meanwhile, since it is below the ephemeral ones. */
    public static int freePort() {
        while (true) {
            try (ServerSocket socket =
                    new ServerSocket(20_000 + new Random().nextInt(12_000), 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException taken) {
                // Another is tried.
            }
        }
    }

    public String address() {
        return IntStream.range(0, ports.size() / 2)
                .mapToObj(node -> "127.0.0.1:" + ports.get(2 * node))
                .collect(joining(","));
    }

    public Admin admin() {
        return Admin.create(Map.<String, Object>of(
                "bootstrap.servers", address(), "default.api.timeout.ms", 15_000, "request.timeout.ms", 15_000));
    }

    public void start(int node) throws IOException {
        running.put(
                node,
                Launched.java(
                        folder,
                        List.of("-Xmx512m", "-XX:TieredStopAtLevel=1"),
                        "kafka.Kafka",
                        List.of(folder.resolve("broker-" + node + ".properties").toString())));
    }

    public void kill(int node) {
        running.remove(node).close();
    }

    @Override
    public void close() {
        running.values().forEach(Launched::close);
    }

    private Properties settings(int node, int count) {
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "process.roles",
                "broker,controller",
                "node.id",
                Integer.toString(node),
                "listeners",
                "PLAINTEXT://127.0.0.1:" + ports.get(2 * node) + ",CONTROLLER://127.0.0.1:" + ports.get(2 * node + 1),
                "controller.listener.names",
                "CONTROLLER",
                "listener.security.protocol.map",
                "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL",
                "controller.quorum.voters",
                IntStream.range(0, count)
                        .mapToObj(it -> it + "@127.0.0.1:" + ports.get(2 * it + 1))
                        .collect(joining(",")),
                "auto.create.topics.enable",
                "false",
                "log.cleaner.dedupe.buffer.size",
                "8388608",
                "group.initial.rebalance.delay.ms",
                "0"));
        for (String topic : List.of("offsets.topic", "transaction.state.log")) {
            settings.put(topic + ".replication.factor", Integer.toString(count));
            settings.put(topic + ".num.partitions", Integer.toString(count));
        }
        Stream.of("transaction.state.log.min.isr", "min.insync.replicas")
                .forEach(key -> settings.put(key, count > 2 ? "2" : "1"));
        return settings;
    }
}

package io.podcause.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import io.podcause.collector.kind.Kind;
import io.podcause.e2e.Brokers;
import io.podcause.e2e.Launched;
import io.podcause.e2e.Web;
import io.podcause.e2e.Workshop;
import io.podcause.e2e.cluster.App;
import io.podcause.e2e.cluster.Cluster;
import io.podcause.e2e.cluster.StandIn;
import io.podcause.e2e.cluster.Traffic;
import io.podcause.model.Json;
import io.podcause.model.Texts;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The inputs of {@link CommandBench} for one size, each made when it is first asked for. One namespace has workloads of
 * five pods with a Service each. In every tenth workload, a pod crashes.
 */
final class CommandInputs {
    private static final int REPLICAS = 5;
    private static final int FAILING_EVERY = 10;
    private static final int LOG_LINES = 100;
    private static final Duration RECORDED = Duration.ofMinutes(10);

    private final Workshop shop;
    private final int pods;
    private final Instant now = Instant.now();
    private final Map<String, Object> made = new HashMap<>();

    CommandInputs(Workshop shop, int pods) {
        this.shop = shop;
        this.pods = pods;
    }

    /** How a diagnosis of any of them ends. */
    String failures() {
        return Texts.count(pods / REPLICAS / FAILING_EVERY, "failure") + ". Examined";
    }

    /** Its kubeconfig. */
    String healthyCluster() throws Exception {
        return once("healthy", () -> api(false).kubeconfig(folder("healthy")));
    }

    String failingCluster() throws Exception {
        return once("failing", () -> api(true).kubeconfig(folder("failing")));
    }

    /** The folder that {@code kubectl cluster-info dump} writes. */
    String dump() throws Exception {
        return once("dump", () -> {
            for (JsonNode pod : saveLists(folder("dump/shop"))) {
                String name = pod.at("/metadata/name").asString();
                String mark = " logs for container app of pod shop/" + name + " ====\n";
                Files.writeString(
                        folder("dump/shop/" + name).resolve("logs.txt"),
                        "==== START" + mark + log(pod) + "==== END" + mark);
            }
            return shop.path("dump");
        });
    }

    /** What a script saves with {@code kubectl get} and one {@code kubectl logs} for each pod. */
    String logFiles() throws Exception {
        return once("files", () -> {
            Path folder = folder("files");
            for (JsonNode pod : saveLists(folder)) {
                Files.writeString(folder.resolve(pod.at("/metadata/name").asString() + ".log"), log(pod));
            }
            return folder.toString();
        });
    }

    /** What {@code kubectl get pods} prints. */
    String table() {
        String row = "%-32s%-8s%-19s%-14s%s\n";
        return row.formatted("NAME", "READY", "STATUS", "RESTARTS", "AGE")
                + IntStream.range(0, pods)
                        .mapToObj(pod -> {
                            String name = "app-" + pod / REPLICAS + "-7c9d6b5f48-x2b4" + "bcdfg".charAt(pod % REPLICAS);
                            return pod % (REPLICAS * FAILING_EVERY) == 0
                                    ? row.formatted(name, "0/1", "CrashLoopBackOff", "5 (20s ago)", "60m")
                                    : row.formatted(name, "1/1", "Running", "0", "60m");
                        })
                        .collect(joining());
    }

    /** Ten minutes in which each pod changes twice, and each workload gets a new image. */
    String recording() throws Exception {
        return once("recording", () -> {
            Path file = shop.folder.resolve("recording.jsonl.gz");
            try (PrintStream out = new PrintStream(new GZIPOutputStream(Files.newOutputStream(file)), false, UTF_8)) {
                record(out);
            }
            return file.toString();
        });
    }

    /** The address of a Kafka that has the recording's observations and a past of one day. */
    String kafka() throws Exception {
        return once("kafka", () -> {
            String address = shop.keep(new Brokers(shop.folder, 1, Map.of())).address();
            StoredPast.write(address, Path.of(recording()), pods / REPLICAS);
            return address;
        });
    }

    Launched history() throws Exception {
        return once("history", () -> {
            Launched history = TimedHistory.launch(shop, "", kafka());
            Web web = history.web();
            await().atMost(Duration.ofMinutes(5))
                    .until(() -> web.caughtUp()
                            && !web.api("changes?limit=1").path("catchingUp").asBoolean(true));
            return history;
        });
    }

    private List<App> create(Cluster cluster, Supplier<Instant> clock) {
        List<App> apps = IntStream.range(0, pods / REPLICAS)
                .mapToObj(number -> new App(cluster, "shop", "app-" + number, REPLICAS, clock))
                .toList();
        for (App app : apps) {
            app.expose();
            app.count();
            app.reportRollout();
        }
        return apps;
    }

    private StandIn api(boolean failing) throws IOException {
        StandIn api = shop.keep(new StandIn());
        api.traffic = path -> new Traffic(Duration.ofSeconds(1), (number, time) -> Traffic.request(number, 200));
        AtomicReference<Instant> clock = new AtomicReference<>(now.minusSeconds(3600));
        List<App> apps = create(api, clock::get);
        clock.set(now);
        for (int number = 0; failing && number < apps.size(); number += FAILING_EVERY) {
            apps.get(number).fail(0, App.Trouble.CRASH_LOOP);
        }
        return api;
    }

    /** Returns the pods. kubectl leaves out the managed fields. */
    private List<ObjectNode> saveLists(Path folder) throws IOException {
        try (StandIn api = api(true)) {
            for (Kind kind : List.of(Kind.DEPLOYMENT, Kind.REPLICA_SET, Kind.SERVICE, Kind.POD)) {
                ObjectNode list = Json.MAPPER.createObjectNode().put("kind", kind.title() + "List");
                List<ObjectNode> items = api.all(kind);
                items.forEach(item -> item.withObject("/metadata").remove("managedFields"));
                list.putArray("items").addAll(items);
                Json.MAPPER
                        .writerWithDefaultPrettyPrinter()
                        .writeValue(folder.resolve(kind.resource() + ".json"), list);
            }
            return api.all(Kind.POD);
        }
    }

    private String log(JsonNode pod) {
        String requests = IntStream.range(0, LOG_LINES)
                .mapToObj(line -> now.minusSeconds(LOG_LINES - line) + " " + Traffic.request(line, 200) + "\n")
                .collect(joining());
        return pod.at("/status/containerStatuses/0/ready").asBoolean() ? requests : App.LOG;
    }

    private void record(PrintStream out) {
        AtomicReference<Instant> clock = new AtomicReference<>(now.minus(RECORDED));
        Supplier<ObjectNode> line =
                () -> Json.MAPPER.createObjectNode().put("time", clock.get().toString());
        List<App> apps = create(
                new Cluster() {
                    @Override
                    public void put(ObjectNode object) {
                        ObjectNode metadata = object.withObject("/metadata");
                        String type = metadata.has("uid") ? "MODIFIED" : "ADDED";
                        metadata.put(
                                        "uid",
                                        object.path("kind").asString()
                                                + metadata.path("name").asString())
                                .remove("managedFields");
                        out.println(line.get().put("type", type).set("object", object));
                    }

                    @Override
                    public void delete(ObjectNode object) {
                        out.println(line.get().put("type", "DELETED").set("object", object));
                    }
                },
                clock::get);
        for (int number = 0; number < apps.size(); number++) {
            App app = apps.get(number);
            clock.set(clock.get().plus(RECORDED.dividedBy(apps.size() + 1)));
            app.release("2.0");
            IntStream.range(0, 2 * REPLICAS).forEach(step -> app.toggleReady(step / 2));
            if (number % FAILING_EVERY == 0) {
                app.fail(0, App.Trouble.CRASH_LOOP);
                out.println(line.get()
                        .put("type", "LOG")
                        .put("namespace", "shop")
                        .put("containerID", app.runId(0))
                        .put("text", App.LOG));
            }
        }
    }

    private Path folder(String name) throws IOException {
        return Files.createDirectories(shop.folder.resolve(name));
    }

    @SuppressWarnings("unchecked") // Each name has one maker.
    private <T> T once(String name, Callable<T> make) throws Exception {
        if (!made.containsKey(name)) {
            made.put(name, make.call());
        }
        return (T) made.get(name);
    }
}

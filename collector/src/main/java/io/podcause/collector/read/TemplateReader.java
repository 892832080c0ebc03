package io.podcause.collector.read;

import static io.podcause.collector.read.Fields.items;
import static io.podcause.collector.read.Fields.text;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.MapMaker;
import io.podcause.collector.memory.Fingerprint;
import io.podcause.collector.redact.Redactor;
import io.podcause.model.Json;
import io.podcause.model.Texts;
import io.podcause.model.observation.CompressedMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The parts of a pod template that explain a failure when they change. Values of variables and annotations appear only as keyed hashes. */
final class TemplateReader {
    private static final int MAX_CONTAINERS = 20;
    private static final int MAX_COMMAND_LENGTH = 500;
    private static final int MAX_LIST_LENGTH = 3000;

    /**
     * By the fingerprint of all that they were read from, for as long as something else keeps them. A Deployment has the
     * template of its ReplicaSet, and both bring it again with each change of their status.
     */
    private static final Map<Long, Map<String, String>> KNOWN =
            new MapMaker().weakValues().makeMap();

    private TemplateReader() {}

    /** Keyed {@code container/part}, or {@code /part} for the pod's own. Lists of names are joined by spaces. */
    static Map<String, String> read(JsonNode template, ValueDigests digests) {
        long source = Fingerprint.of(
                Json.bytes(List.of(digests.key(), template.path("spec"), template.at("/metadata/annotations"))));
        return KNOWN.computeIfAbsent(source, key -> CompressedMap.copyOf(parts(template, digests)));
    }

    private static Map<String, String> parts(JsonNode template, ValueDigests digests) {
        JsonNode spec = template.path("spec");
        Map<String, String> parts = new TreeMap<>();
        allContainers(spec).forEach(container -> {
            String prefix = text(container, "name") + "/";
            JsonNode resources = container.path("resources");
            parts.put(prefix + "image", Fields.image(container));
            parts.put(
                    prefix + "command", command(Stream.concat(items(container, "command"), items(container, "args"))));
            parts.put(prefix + "requests", pairs(resources.path("requests")));
            parts.put(prefix + "limits", pairs(resources.path("limits")));
            parts.put(prefix + "securityContext", pairs(container.path("securityContext")));
            parts.put(
                    prefix + "env",
                    names(Stream.concat(
                            items(container, "env").map(it -> text(it, "name") + source(it.path("valueFrom"))),
                            items(container, "envFrom").map(it -> "all" + source(it)))));
            parts.put(prefix + "values", digests.ofVariables(container));
            parts.put(prefix + "mounts", names(items(container, "volumeMounts").map(it -> text(it, "mountPath"))));
            probes(container, true).forEach((name, probe) -> parts.put(prefix + name + " probe", probe));
        });
        parts.put("/volumes", names(items(spec, "volumes").map(it -> text(it, "name") + source(it))));
        items(spec, "volumes")
                .filter(it -> it.has("image"))
                .limit(MAX_CONTAINERS)
                .forEach(it -> parts.put("/volume " + text(it, "name"), volumeImage(it)));
        parts.put("/annotations", digests.ofAnnotations(template));
        parts.put("/digestKey", digests.keyId());
        parts.put("/limits", pairs(spec.at("/resources/limits")));
        parts.put("/serviceAccount", text(spec, "serviceAccountName"));
        parts.put("/nodeSelector", pairs(spec.path("nodeSelector")));
        parts.values().removeIf(String::isEmpty);
        return parts;
    }

    /** What each probe checks. With {@code timing}, also its delay, time-out, threshold and period. */
    static Map<String, String> probes(JsonNode container, boolean timing) {
        Map<String, String> probes = new TreeMap<>();
        for (String name : List.of("liveness", "readiness", "startup")) {
            JsonNode probe = container.path(name + "Probe");
            if (probe.isObject()) {
                probes.put(name, target(probe) + (timing ? timing(probe) : ""));
            }
        }
        return probes;
    }

    static String volumeImage(JsonNode volume) {
        return Redactor.image(text(volume.path("image"), "reference"));
    }

    static String requests(JsonNode spec) {
        return Texts.clip(
                allContainers(spec)
                        .map(container -> pairs(container.path("resources").path("requests")))
                        .filter(requests -> !requests.isEmpty())
                        .collect(joining(" and ")),
                MAX_COMMAND_LENGTH);
    }

    /** The plain values of a map, as {@code a=1, b=2}. */
    static String pairs(JsonNode map) {
        Map<String, String> values = Fields.map(map);
        values.keySet().removeIf(key -> !map.path(key).isValueNode());
        return Fields.pairs(values);
    }

    static Stream<JsonNode> allContainers(JsonNode spec) {
        return Stream.concat(items(spec, "initContainers"), items(spec, "containers"))
                .limit(MAX_CONTAINERS);
    }

    private static String target(JsonNode probe) {
        if (probe.has("httpGet")) {
            JsonNode http = probe.path("httpGet");
            return "GET " + Redactor.clip(text(http, "path"), 100) + " on port " + text(http, "port");
        }
        if (probe.has("tcpSocket")) {
            return "TCP port " + text(probe.path("tcpSocket"), "port");
        }
        return probe.has("grpc")
                ? "gRPC port " + text(probe.path("grpc"), "port")
                : Texts.clip(command(items(probe.path("exec"), "command")), 100);
    }

    private static String timing(JsonNode probe) {
        return ", delay %d s, time-out %d s, %d × %d s"
                .formatted(
                        Fields.number(probe, "initialDelaySeconds"),
                        Fields.number(probe, "timeoutSeconds"),
                        Fields.number(probe, "failureThreshold"),
                        Fields.number(probe, "periodSeconds"));
    }

    private static String command(Stream<JsonNode> words) {
        return Redactor.command(words.map(word -> word.asString("")).toList(), MAX_COMMAND_LENGTH);
    }

    /** The object that a variable or volume refers to, as in {@code (db)}: a name, and so no secret. */
    private static String source(JsonNode holder) {
        return holder.valueStream()
                .flatMap(reference ->
                        Stream.of("name", "secretName", "claimName", "key").map(field -> text(reference, field)))
                .filter(name -> !name.isEmpty())
                .reduce((object, key) -> object + ":" + key)
                .map(name -> "(" + name + ")")
                .orElse("");
    }

    private static String names(Stream<String> names) {
        return Texts.clip(names.sorted().collect(joining(" ")), MAX_LIST_LENGTH);
    }
}

package io.podcause.collector.read;

import static io.podcause.collector.read.Fields.items;
import static io.podcause.collector.read.Fields.number;
import static io.podcause.collector.read.Fields.text;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What ties a pod, or a pod template, to other objects. Replicas have equal shapes. */
public record PodShape(Map<String, String> labels, List<Port> ports, List<String> configMaps, List<String> claims) {
    private static final int MAX_REFERENCES = 50;

    public record Port(String name, int number, String protocol) {
        public String inWords() {
            return number + "/" + protocol + (name.isEmpty() ? "" : " (" + name + ")");
        }
    }

    public static PodShape of(JsonNode pod) {
        JsonNode spec = pod.path("spec");
        List<JsonNode> containers = TemplateReader.allContainers(spec).toList();
        return new PodShape(
                Map.copyOf(Meta.of(pod).labels()),
                containers.stream()
                        .flatMap(container -> items(container, "ports"))
                        .limit(MAX_REFERENCES)
                        .map(port -> new Port(text(port, "name"), number(port, "containerPort"), protocol(port)))
                        .toList(),
                names(configMaps(spec, containers).map(reference -> text(reference, "name"))),
                names(items(spec, "volumes")
                        .map(volume -> volume.has("ephemeral")
                                ? Meta.of(pod).name() + "-" + text(volume, "name")
                                : text(volume.path("persistentVolumeClaim"), "claimName"))));
    }

    /** Whether a Service with this selector selects it. */
    public boolean has(Map<String, String> selector) {
        return labels.entrySet().containsAll(selector.entrySet());
    }

    public static String protocol(JsonNode port) {
        return text(port, "protocol").isEmpty() ? "TCP" : text(port, "protocol");
    }

    /** The references to ConfigMaps, each with a name and maybe a key. */
    static Stream<JsonNode> configMaps(JsonNode spec, List<JsonNode> containers) {
        Stream<JsonNode> mounted = items(spec, "volumes")
                .flatMap(volume -> Stream.concat(Stream.of(volume), items(volume.path("projected"), "sources")))
                .map(source -> source.path("configMap"));
        Stream<JsonNode> inVariables = containers.stream()
                .flatMap(container -> Stream.concat(
                        items(container, "envFrom").map(it -> it.path("configMapRef")),
                        items(container, "env").map(it -> it.path("valueFrom").path("configMapKeyRef"))));
        return Stream.concat(mounted, inVariables);
    }

    /** Every pod mounts the cluster's certificate, which nobody edits. */
    private static List<String> names(Stream<String> names) {
        return names.filter(name -> !name.isEmpty() && !name.equals("kube-root-ca.crt"))
                .distinct()
                .limit(MAX_REFERENCES)
                .toList();
    }
}

package io.podcause.collector.read;

import static java.util.stream.Collectors.joining;

import io.podcause.collector.redact.Redactor;
import io.podcause.model.Texts;
import io.podcause.model.Timestamps;
import io.podcause.model.observation.Complaint;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Lenient reads of a Kubernetes object: a field that is absent, or of the wrong shape, is empty. */
public final class Fields {
    static final int MAX_MESSAGE_LENGTH = 4000;

    private Fields() {}

    public static String text(JsonNode node, String field) {
        JsonNode value = node.path(field);
        return value.isValueNode() && !value.isNull() ? value.asString() : "";
    }

    public static int number(JsonNode node, String field) {
        return node.path(field).asInt(0);
    }

    /** Free text, which may quote a secret. */
    public static String message(JsonNode node, String field) {
        return Redactor.clip(text(node, field), MAX_MESSAGE_LENGTH);
    }

    public static String image(JsonNode container) {
        return Redactor.image(text(container, "image"));
    }

    /** Runtimes write the zero time, or the epoch, for something that never happened. */
    public static Optional<Instant> time(JsonNode node, String field) {
        return time(text(node, field));
    }

    public static Optional<Instant> time(String text) {
        try {
            return text.isEmpty()
                    ? Optional.empty()
                    : Optional.of(Timestamps.parse(text))
                            .filter(time -> time.getEpochSecond() > 0 && time.getEpochSecond() < 1L << 36);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    public static Stream<JsonNode> items(JsonNode node, String field) {
        return node.path(field).isArray() ? node.path(field).valueStream() : Stream.empty();
    }

    /** The condition of that type, if it has that status. */
    public static Optional<JsonNode> condition(JsonNode object, String type, String status) {
        return items(object.path("status"), "conditions")
                .filter(it ->
                        text(it, "type").equals(type) && text(it, "status").equals(status))
                .findFirst();
    }

    public static Complaint complaint(JsonNode condition, Instant otherwise) {
        return new Complaint(
                text(condition, "reason"),
                message(condition, "message"),
                time(condition, "lastTransitionTime").orElse(otherwise));
    }

    public static List<String> texts(JsonNode node, String field) {
        return items(node, field).map(item -> item.asString("")).toList();
    }

    /** A map of plain values, such as labels. */
    public static Map<String, String> map(JsonNode node) {
        Map<String, String> map = new TreeMap<>();
        node.propertyNames().forEach(key -> map.put(key, text(node, key)));
        return map;
    }

    /** A map as {@code a=1, b=2}. */
    public static String pairs(Map<String, String> map) {
        return Texts.clip(
                new TreeMap<>(map).entrySet().stream().map(Object::toString).collect(joining(", ")), 500);
    }
}

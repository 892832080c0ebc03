package io.podcause.collector.read;

import static io.podcause.collector.read.Fields.items;
import static io.podcause.collector.read.Fields.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.podcause.model.Texts;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Keyed hashes, which show that a value has changed and give nothing else away. The key is the uid of the workload. It
 * outlives the collector, and reaches no topic, so someone who reads the topics cannot test a guess.
 */
final class ValueDigests {
    /** For an object whose uid is sent, and so cannot be a key. */
    static final ValueDigests NONE = new ValueDigests("");

    private static final int MAX_VALUES = 100;

    private final String key;

    /** Setting up a key costs more than a hash, so the values of one template share it. */
    private final Supplier<HashFunction> mac;

    ValueDigests(String key) {
        this.key = key;
        this.mac = Suppliers.memoize(() -> Hashing.hmacSha256(key.getBytes(UTF_8)));
    }

    String key() {
        return key;
    }

    /** Hashes can be compared only if this is the same. */
    String keyId() {
        return key.isEmpty() ? "" : digest("");
    }

    /** As {@code NAME=hash NAME=hash}. */
    String ofVariables(JsonNode container) {
        return of(items(container, "env")
                .filter(variable -> !variable.has("valueFrom"))
                .map(variable -> Map.entry(text(variable, "name"), text(variable, "value"))));
    }

    String ofAnnotations(JsonNode template) {
        return of(Fields.map(template.at("/metadata/annotations")).entrySet().stream());
    }

    /** The values beyond the limit share one hash, so that no change is missed. */
    String ofAll(SortedMap<String, String> values) {
        List<Map.Entry<String, String>> entries = List.copyOf(values.entrySet());
        return entries.size() <= MAX_VALUES
                ? of(entries.stream())
                : of(Stream.concat(
                        entries.stream().limit(MAX_VALUES - 1),
                        Stream.of(Map.entry(
                                "(others)",
                                entries.subList(MAX_VALUES - 1, entries.size()).toString()))));
    }

    private String of(Stream<Map.Entry<String, String>> values) {
        return key.isEmpty()
                ? ""
                : values.limit(MAX_VALUES)
                        .map(value ->
                                Texts.clip(value.getKey(), 100).replace(' ', '_') + "=" + digest(value.toString()))
                        .sorted()
                        .collect(joining(" "));
    }

    private String digest(String text) {
        return HexFormat.of().formatHex(mac.get().hashString(text, UTF_8).asBytes(), 0, 3);
    }
}

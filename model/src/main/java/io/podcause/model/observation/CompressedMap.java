package io.podcause.model.observation;

import io.podcause.model.Compression;
import io.podcause.model.Json;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.node.ObjectNode;

/** An unmodifiable map that takes about a quarter of the memory, and keeps its order. Each read expands all of it. */
final class CompressedMap extends AbstractMap<String, String> {
    private static final TypeReference<Map<String, String>> TYPE = new TypeReference<>() {};

    private final byte[] json;
    private final int size;

    private CompressedMap(Map<String, String> map) {
        // As a tree, so that empty values are written too.
        ObjectNode tree = Json.MAPPER.createObjectNode();
        map.forEach(tree::put);
        json = Compression.compress(Json.bytes(tree));
        size = map.size();
    }

    static Map<String, String> copyOf(Map<String, String> map) {
        return map.isEmpty() || map instanceof CompressedMap ? map : new CompressedMap(map);
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        return expanded().entrySet();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return (other instanceof CompressedMap compressed && Arrays.equals(json, compressed.json))
                || expanded().equals(other instanceof CompressedMap compressed ? compressed.expanded() : other);
    }

    @Override
    public int hashCode() {
        return expanded().hashCode();
    }

    private Map<String, String> expanded() {
        return Collections.unmodifiableMap(Json.MAPPER.readValue(Compression.expand(json), TYPE));
    }
}

package io.podcause.model.observation;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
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
public final class CompressedMap extends AbstractMap<String, String> {
    private static final TypeReference<Map<String, String>> TYPE = new TypeReference<>() {};

    /** In one process, the collector and the analyzer each keep the template of every workload. */
    private static final Interner<Packed> SHARED = Interners.newWeakInterner();

    private final Packed json;
    private final int size;

    @SuppressWarnings("ArrayRecordComponent") // It compares the contents.
    private record Packed(byte[] bytes) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Packed packed && Arrays.equals(bytes, packed.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }
    }

    private CompressedMap(Map<String, String> map) {
        // As a tree, so that empty values are written too.
        ObjectNode tree = Json.MAPPER.createObjectNode();
        map.forEach(tree::put);
        json = SHARED.intern(new Packed(Compression.compress(Json.bytes(tree))));
        size = map.size();
    }

    public static Map<String, String> copyOf(Map<String, String> map) {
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
        return (other instanceof CompressedMap compressed && json.equals(compressed.json))
                || expanded().equals(other instanceof CompressedMap compressed ? compressed.expanded() : other);
    }

    @Override
    public int hashCode() {
        return expanded().hashCode();
    }

    private Map<String, String> expanded() {
        return Collections.unmodifiableMap(Json.MAPPER.readValue(Compression.expand(json.bytes), TYPE));
    }
}

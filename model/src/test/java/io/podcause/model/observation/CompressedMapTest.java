package io.podcause.model.observation;

import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.model.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CompressedMapTest {
    private final Map<String, String> plain = new LinkedHashMap<>();

    CompressedMapTest() {
        plain.put("web/image", "web:2");
        plain.put("web/args", "");
        plain.put("web/command", "echo \"größer\"\n");
    }

    @Test
    void itKeepsEveryEntryAndTheirOrder() {
        assertThat(CompressedMap.copyOf(plain)).containsExactlyEntriesOf(plain);
        assertThat(Json.text(CompressedMap.copyOf(plain))).isEqualTo(Json.text(plain));
    }

    @Test
    void itEqualsAnyMapWithTheSameEntries() {
        Map<String, String> compressed = CompressedMap.copyOf(plain);

        assertThat(compressed).isEqualTo(plain).hasSameHashCodeAs(plain);
        assertThat(plain).isEqualTo(compressed);
        assertThat(compressed).isEqualTo(CompressedMap.copyOf(new TreeMap<>(plain)));
        assertThat(compressed).isNotEqualTo(CompressedMap.copyOf(Map.of("web/image", "web:3")));
    }
}

package io.podcause.analyzer.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import java.util.List;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.junit.jupiter.api.Test;

class CompressingStoreTest {
    private static final String LARGE = "größer ".repeat(1000);

    private final KeyValueStore<Bytes, byte[]> store = new CompressingStore.Supplier("state").get();

    private static Bytes key(String text) {
        return Bytes.wrap(text.getBytes(UTF_8));
    }

    private static List<String> values(KeyValueIterator<Bytes, byte[]> entries) {
        try (entries) {
            return Streams.stream(entries)
                    .map(entry -> new String(entry.value, UTF_8))
                    .toList();
        }
    }

    @Test
    void valuesOfAnySizeComeBackInTheOrderOfTheirKeys() {
        store.put(key("c"), new byte[0]);
        store.put(key("b"), LARGE.getBytes(UTF_8));
        store.put(key("a"), "small".getBytes(UTF_8));

        assertThat(store.get(key("b"))).asString(UTF_8).isEqualTo(LARGE);
        assertThat(values(store.all())).containsExactly("small", LARGE, "");
        assertThat(values(store.range(key("a"), key("b")))).containsExactly("small", LARGE);
    }

    @Test
    void aTombstoneRemovesItsKey() {
        store.put(key("a"), LARGE.getBytes(UTF_8));
        store.put(key("a"), null);

        assertThat(store.get(key("a"))).isNull();
        assertThat(store.approximateNumEntries()).isZero();
    }
}

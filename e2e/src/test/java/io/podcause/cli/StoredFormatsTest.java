package io.podcause.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.model.Json;
import io.podcause.model.Versioned;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What a release stored must open in every later one. The samples under {@code formats/} are never rewritten. */
class StoredFormatsTest {
    private static List<String> sample(String name) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/formats", name + ".jsonl"));
    }

    @ParameterizedTest
    @CsvSource({
        "v1-observations, io.podcause.model.observation.Observation",
        "v1-alerts, io.podcause.model.alert.Alert",
        "v1-clusters, io.podcause.model.observation.Pulse",
        "v1-state, io.podcause.analyzer.Stored",
        "v1-deliveries, io.podcause.model.alert.Receipt",
        "v1-standings, io.podcause.notifier.Standing",
        "v1-silences, io.podcause.model.silence.Silence"
    })
    void everyFieldOfEveryRecordIsStillRead(String name, Class<? extends Versioned> type) throws IOException {
        assertThat(sample(name)).isNotEmpty().allSatisfy(line -> {
            JsonNode written = Json.MAPPER.readTree(
                    Json.bytes(Json.read(line.getBytes(UTF_8), type).orElseThrow()));
            assertKept(Json.MAPPER.readTree(line), written);
        });
    }

    private static void assertKept(JsonNode old, JsonNode now) {
        if (old.isObject()) {
            old.forEachEntry((key, value) -> assertKept(value, now.path(key)));
        } else if (old.isArray()) {
            IntStream.range(0, old.size()).forEach(i -> assertKept(old.get(i), now.path(i)));
        } else {
            assertThat(now).isEqualTo(old);
        }
    }
}

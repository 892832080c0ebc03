package io.podcause.cli;

import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The fuzzer's starting points, and each input with which it has broken a reader. */
class ReadersTest {
    static List<Path> inputs() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/fuzz"))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void itIsReadOrRefused(Path input) {
        assertThatCode(() -> Readers.read(input.getParent().getFileName().toString(), Files.readAllBytes(input)))
                .doesNotThrowAnyException();
    }
}

package io.podcause.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.e2e.Launched;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input at and past the limits, in a heap of 96 MiB. */
class LimitsIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            truncate -s 300M big.log; `podcause diagnose big.log`; 2; big.log: larger than
            true; `yes | podcause diagnose -`; 2; standard input: larger than
            `yes '' | head -c 4000000 > lines.log`; podcause diagnose lines.log; 2; lines
            `(head -c 4000000 /dev/zero | tr '\\0' x; printf '\\nexec /app: exec format error\\n') > long.log`; podcause diagnose long.log; 1; crash.exec-format
            `yes '{"kind":[' | head -c 3000000 > deep.json`; podcause replay deep.json; 2; deep.json:
            true; `(printf '{"time":"'; yes | tr -d '\\n') | podcause replay -`; 2; 8 MiB
            true; `(printf '{"a":['; yes '{},') | podcause replay -`; 2; 8 MiB
            true; podcause check --config /dev/zero; 1; larger than 1 MiB
            """)
    void itIsReadOrRefusedInOneLine(String prepare, String command, int exit, String message) throws IOException {
        String script =
                "cd \"$FOLDER\"; podcause() { \"$JAVA\" -Xmx96m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 io.podcause.cli.Podcause \"$@\"; }; exec 3>&2 2>/dev/null; "
                        + prepare + "; " + command + " 2>&3";
        Map<String, String> variables = Map.of(
                "FOLDER", folder.toString(), "JAVA", Launched.JAVA, "CLASSPATH", System.getProperty("java.class.path"));

        try (Launched run = Launched.program(folder, List.of("sh", "-c", script), variables)) {
            assertThat(run.finish()).as(run::tail).isEqualTo(exit);
            assertThat(run.output()).contains(message).hasSizeLessThan(5000).doesNotContain("Exception", "OutOfMemory");
        }
    }
}

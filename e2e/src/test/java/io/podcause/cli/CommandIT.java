package io.podcause.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.e2e.Launched;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandIT {
    @TempDir
    Path folder;

    @Test
    void aBrokerThatDoesNotAnswerIsOneLine() throws IOException {
        try (ServerSocket mute = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Launched analyzer = Launched.start(
                        folder,
                        "analyzer",
                        "--bootstrap-servers",
                        "127.0.0.1:" + mute.getLocalPort(),
                        "--data-dir",
                        folder.toString(),
                        "--listen",
                        "127.0.0.1:0")) {
            assertThat(analyzer.finish()).isEqualTo(2);
            assertThat(analyzer.output())
                    .isEqualTo("podcause: cannot use Kafka at 127.0.0.1:" + mute.getLocalPort()
                            + ": no answer in 10 s; if it is up, it may want other TLS or login settings\n");
        }
    }
}

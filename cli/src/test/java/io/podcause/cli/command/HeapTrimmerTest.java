package io.podcause.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.podcause.cli.command.HeapTrimmer.Heap;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapTrimmerTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "after a start, 3, 50, 80, true",
        "under load, 4, 50, 80, false",
        "already trimmed, 0, 50, 59, false",
        "a large heap that is nearly full, 0, 215, 232, false"
    })
    void onlyAHeapAtRestWithRoomToSpareIsTrimmed(String when, int collections, long live, long taken, boolean trimmed) {
        assertThat(new Heap(7 + collections, live << 20, taken << 20).isWorthTrimming(new Heap(7, 0, 0)))
                .as(when)
                .isEqualTo(trimmed);
    }

    @Test
    void aTrimLeavesTheSettingsAsTheyWere() {
        List<String> before = settings();

        HeapTrimmer.trim();

        assertThat(settings()).isEqualTo(before);
    }

    private static List<String> settings() {
        var jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        return Stream.of("MinHeapFreeRatio", "MaxHeapFreeRatio")
                .map(name -> jvm.getVMOption(name).getValue())
                .toList();
    }
}

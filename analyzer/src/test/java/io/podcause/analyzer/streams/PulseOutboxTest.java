package io.podcause.analyzer.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.model.observation.Pulse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PulseOutboxTest {
    private final PulseOutbox pulses = new PulseOutbox();

    private boolean isUrgent(long term, String problem) {
        pulses.add(new Pulse(1, "prod", "", term, Instant.EPOCH, Instant.EPOCH, problem));
        return pulses.takeUrgency();
    }

    @Test
    void onlyANewCollectorOrANewProblemIsWorthACommit() {
        assertThat(List.of(isUrgent(1, ""), isUrgent(1, ""), isUrgent(2, ""), isUrgent(2, "down"), isUrgent(2, "down")))
                .containsExactly(true, false, true, true, false);
    }

    @Test
    void aBacklogOfHeartbeatsIsNotHeldWithoutEnd() {
        assertThat(IntStream.range(0, PulseOutbox.MAX_WAITING).filter(beat -> isUrgent(1, "")))
                .containsExactly(0, PulseOutbox.MAX_WAITING - 1);
    }

    @Test
    void aWithdrawalKeepsItsPlaceAmongThePulses() {
        isUrgent(1, "");
        isUrgent(1, "");
        pulses.withdraw("prod");
        assertThat(pulses.takeUrgency()).isTrue();
        assertThat(isUrgent(1, "")).isTrue();

        List<Boolean> present = new ArrayList<>();
        pulses.take((cluster, pulse) -> present.add(pulse != null));
        assertThat(present).containsExactly(true, true, false, true);
    }
}

package io.podcause.e2e.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.function.IntConsumer;

/** Steady load. A beat that is late does not move the later ones. */
final class Metronome {
    private Metronome() {}

    static void beat(int perSecond, int seconds, IntConsumer each) {
        long start = System.nanoTime();
        for (int beat = 0; beat < perSecond * seconds; beat++) {
            Uninterruptibles.sleepUninterruptibly(
                    Duration.ofNanos(start + beat * 1_000_000_000L / perSecond - System.nanoTime()));
            each.accept(beat);
        }
    }
}

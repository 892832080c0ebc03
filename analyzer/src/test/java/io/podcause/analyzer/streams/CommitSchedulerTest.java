package io.podcause.analyzer.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import java.util.stream.IntStream;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.junit.jupiter.api.Test;

class CommitSchedulerTest {
    private final MockProcessorContext<String, String> context = new MockProcessorContext<>();

    @Test
    void anAlertIsCommittedAtOnce() {
        new CommitScheduler(context, () -> true).request();

        assertThat(context.committed()).isTrue();
    }

    @Test
    void anAlertDoesNotWaitForTheCommitOfWhatIsLessUrgent() {
        CommitScheduler commits = new CommitScheduler(context, () -> true);
        commits.requestSoon();
        assertThat(context.committed()).isFalse();

        commits.request();

        assertThat(context.committed()).isTrue();
        assertThat(context.scheduledPunctuators()).singleElement().matches(timer -> timer.cancelled());
    }

    @Test
    void theAlertsOfAStormShareOneCommitThatNeedsNoFurtherRecord() {
        CommitScheduler commits = new CommitScheduler(context, Iterators.cycle(false, true)::next);
        IntStream.range(0, 100).forEach(alert -> commits.request());
        assertThat(context.committed()).isFalse();

        assertThat(context.scheduledPunctuators()).singleElement().satisfies(timer -> {
            timer.getPunctuator().punctuate(0);
            assertThat(timer.cancelled()).isTrue();
        });
        assertThat(context.committed()).isTrue();
    }
}

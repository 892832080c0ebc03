package io.podcause.analyzer;

import static io.podcause.analyzer.Timeline.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.model.observation.Workload;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ReviewScheduleTest {
    private static final Workload API = new Workload("shop", "Deployment", "api");
    private static final Workload WEB = new Workload("shop", "Deployment", "web");

    private final ReviewSchedule schedule = new ReviewSchedule();

    @Test
    void aWorkloadIsDueFromTheEndOfItsWaitUntilItIsRemoved() {
        schedule.reviewAt(WEB, time(10));
        schedule.reviewAt(API, Instant.MAX);

        assertThat(schedule.due(time(9))).isEmpty();
        assertThat(schedule.due(time(10))).containsExactly(WEB);
        assertThat(schedule.due(time(11))).containsExactly(WEB);
        schedule.remove(WEB);
        assertThat(schedule.due(time(86_400))).isEmpty();
    }

    @Test
    void theOrderIsByNameWhateverMadeThemDue() {
        schedule.reviewAt(WEB, time(10));
        schedule.reviewAt(API, time(10));
        schedule.reviewSoon(WEB);

        assertThat(schedule.due(time(10))).containsExactly(API, WEB);
    }

    @Test
    void aNewWaitReplacesTheLast() {
        schedule.reviewAt(WEB, time(10));
        schedule.reviewAt(WEB, time(20));

        assertThat(schedule.due(time(19))).isEmpty();
        assertThat(schedule.due(time(20))).containsExactly(WEB);
    }
}

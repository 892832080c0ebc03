package io.podcause.history.index;

import static io.podcause.history.index.Sample.filter;
import static io.podcause.history.index.Sample.firing;
import static io.podcause.history.index.Sample.resolved;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;
import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.history.query.CalendarBuckets;
import io.podcause.history.query.Filter;
import io.podcause.history.query.Summary;
import io.podcause.model.alert.Alert;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryTest {
    private static final int DAY = 24 * 60;

    @Test
    void everyCountAgreesWithTheListOfTheSameFilter(@TempDir Path folder) {
        Random random = new Random(3);
        List<Alert> opened = new ArrayList<>();
        List<Alert> ended = new ArrayList<>();
        for (int i = 0; i < 3200; i++) {
            int start = 2 + random.nextInt(40 * DAY);
            String place = "c" + random.nextInt(2) + "/n/Job/w" + random.nextInt(40);
            opened.add(
                    firing("i" + i, place, i % 3 == 0 ? "image.registry-dns" : "crash.unknown", start, "word" + i % 7));
            if (i % 10 != 0) {
                ended.add(resolved(opened.get(i), Math.max(0, start - random.nextInt(3 * DAY))));
            }
        }
        try (Sample sample = new Sample(folder)) {
            sample.add(opened.toArray(Alert[]::new)).add(ended.toArray(Alert[]::new));
            assertThat(sample.index.summary(Filter.ALL, Sample.NOW, ZoneOffset.UTC))
                    .returns(3200, Summary::incidents)
                    .returns(320, Summary::open);

            for (String query : List.of(
                    "since=30d",
                    "since=20d&until=10d&cause=image",
                    "startedSince=2d&status=resolved",
                    "workload=w*&until=38d",
                    "workload=w*&q=word3&status=open",
                    "q=word3",
                    "q=i17",
                    "cluster=none")) {
                assertAgrees(sample.index, query);
            }
            sample.index.write(writer -> writer.prune(3200 + 500, 0));
            assertAgrees(sample.index, "q=word3");
            sample.add(firing("late", "c0/n/Job/w0", "crash.unknown", 1, "word3"));
            assertAgrees(sample.index, "q=word3");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 50, 99, 100, 500})
    void aPeriodWithoutAStartBeginsWithItsFirstIncident(int days, @TempDir Path folder) {
        Alert first = firing("first", "c/n/Job/a", "crash.unknown", days * DAY + 45, "word");
        try (Sample sample = new Sample(folder)) {
            sample.add(first, resolved(first, 3), firing("second", "c/n/Job/b", "crash.unknown", 5, "word"));
            Summary summary = sample.index.summary(filter("q=word"), Sample.NOW, ZoneOffset.UTC);

            assertThat(summary.from()).isEqualTo(first.startedAt());
            assertThat(summary.buckets().get(0).causes()).containsEntry("crash.unknown", 1);
            assertAgrees(sample.index, "q=word");
        }
    }

    private static void assertAgrees(Index index, String query) {
        List<Alert> listed = index.incidents(filter(query), "", 5000).incidents();
        Summary summary = index.summary(filter(query), Sample.NOW, ZoneId.of("Asia/Kathmandu"));

        assertThat(summary.incidents()).as(query).isEqualTo(listed.size());
        assertThat(listed)
                .as(query)
                .filteredOn(it -> it.startedAt().isBefore(summary.from()))
                .hasSize(summary.earlier());
        int inBuckets = 0;
        for (Summary.Bucket bucket : summary.buckets()) {
            Instant start = Collections.max(List.of(bucket.start(), summary.from()));
            assertThat(bucket.causes())
                    .as("%s at %s", query, start)
                    .isEqualTo(listed.stream()
                            .filter(it -> !it.startedAt().isBefore(start)
                                    && it.startedAt().isBefore(bucket.end()))
                            .collect(groupingBy(it -> it.diagnosis().cause(), summingInt(it -> 1))));
            inBuckets += bucket.causes().values().stream().mapToInt(it -> it).sum();
        }
        assertThat(inBuckets + summary.earlier()).as(query).isEqualTo(summary.incidents());
        assertThat(summary.workloads().stream().map(Summary.WorkloadCount::incidents))
                .as(query)
                .containsExactlyElementsOf(
                        listed.stream()
                                .collect(groupingBy(it -> it.cluster() + it.workload(), summingInt(it -> 1)))
                                .values()
                                .stream()
                                .sorted(Collections.reverseOrder())
                                .limit(10)
                                .toList());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a month has days         | America/Los_Angeles | 2026-06-01T07:00:00Z | 2026-07-01T07:00:00Z | 30 | 2026-06-01T07:00:00Z | 2026-06-02T07:00:00Z
            a day of 25 hours        | Europe/Berlin       | 2026-10-25T09:00:00Z | 2026-11-01T09:00:00Z |  8 | 2026-10-24T22:00:00Z | 2026-10-25T23:00:00Z
            the hour that repeats    | Europe/Berlin       | 2026-10-24T22:00:00Z | 2026-10-25T23:00:00Z | 25 | 2026-10-24T22:00:00Z | 2026-10-24T23:00:00Z
            a day without a midnight | America/Santiago    | 2026-09-06T12:00:00Z | 2026-09-11T03:00:00Z |  5 | 2026-09-06T04:00:00Z | 2026-09-07T03:00:00Z
            hours at half past       | Asia/Kolkata        | 2026-06-01T00:00:00Z | 2026-06-02T00:00:00Z | 25 | 2026-05-31T23:30:00Z | 2026-06-01T00:30:00Z
            weeks from Monday        | UTC                 | 2026-01-01T00:00:00Z | 2026-06-01T00:00:00Z | 22 | 2025-12-29T00:00:00Z | 2026-01-05T00:00:00Z
            the last years of many   | UTC                 | 0001-01-01T00:00:00Z | 2026-06-01T00:00:00Z | 99 | 2018-03-01T00:00:00Z | 2018-04-01T00:00:00Z
            """)
    void bucketsFollowTheCalendar(
            String name, ZoneId zone, Instant from, Instant to, int count, Instant first, Instant second) {
        assertThat(CalendarBuckets.of(from, to, zone).edges())
                .hasSize(count + 1)
                .startsWith(first, second);
    }
}

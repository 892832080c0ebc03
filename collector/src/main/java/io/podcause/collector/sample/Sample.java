package io.podcause.collector.sample;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import io.podcause.collector.profile.Profiler;
import io.podcause.model.Timestamps;
import io.podcause.model.log.TimedLine;
import io.podcause.model.observation.LogProfile;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The answer to a {@link SampleRequest}. Making one is slow, so a caller does that outside any lock.
 *
 * @param lastLine the time of the last line that it counts
 * @param bytes how much was read
 * @param lines how many lines were read
 */
public record Sample(SampleRequest request, LogProfile profile, Instant lastLine, int bytes, int lines)
        implements SampleAnswer {
    private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace());

    /** Takes what the kubelet answered, with its timestamps. */
    public static Sample of(SampleRequest request, String answer, Instant now) {
        int bytes = answer.getBytes(StandardCharsets.UTF_8).length;
        boolean lacksNewest = bytes >= SampleRequest.MAX_BYTES;
        String log = newLines(request, answer);
        Instant lastLine = lastTime(log).orElse(request.after());
        int lines = CharMatcher.is('\n').countIn(answer);
        Instant until = Comparators.max(request.from(), lacksNewest ? Comparators.min(lastLine, now) : now);
        boolean cut = lacksNewest || (lines >= request.lines() && log.length() == answer.length());
        LogProfile profile = Profiler.of(request.source(), log, request.from(), until, cut);
        return new Sample(request, hasErrors(profile) ? profile : withoutDetails(profile), lastLine, bytes, lines);
    }

    /** The whole lines of an answer that no earlier read has counted. A line that is cut may hold half of a secret. */
    public static String newLines(SampleRequest request, String answer) {
        int end = answer.lastIndexOf('\n') + 1;
        int start = 0;
        while (start < end
                && timeAt(answer, start).filter(request.after()::isBefore).isEmpty()) {
            start = answer.indexOf('\n', start) + 1;
        }
        return answer.substring(start, end);
    }

    boolean hasErrors() {
        return hasErrors(profile);
    }

    /** Whether it has errors or failed requests near its end. */
    boolean stillFails() {
        return profile.slices().stream()
                .flatMap(slice -> Stream.ofNullable(slice.failing()))
                .anyMatch(span -> span.last().isAfter(profile.until().minusSeconds(30)));
    }

    /** In a quiet log, even a single failure is a large share. */
    boolean failsRepeatedly() {
        return profile.slices().stream()
                        .mapToInt(slice -> Math.max(
                                slice.failed(),
                                slice.errors().values().stream()
                                        .mapToInt(Integer::intValue)
                                        .sum()))
                        .sum()
                > 1;
    }

    boolean isEmpty() {
        return profile.slices().stream().allMatch(slice -> slice.records() == 0);
    }

    private static boolean hasErrors(LogProfile profile) {
        return !profile.templates().isEmpty() || profile.slices().stream().anyMatch(slice -> slice.failed() > 0);
    }

    private static LogProfile withoutDetails(LogProfile profile) {
        LogProfile.Source source = profile.source();
        return new LogProfile(
                profile.workload(),
                new LogProfile.Source(
                        PodPrototype.withoutDetails(source.pod()), source.container(), source.readySince()),
                profile.until(),
                profile.slices(),
                profile.templates());
    }

    private static Optional<Instant> lastTime(String log) {
        for (int end = log.length() - 1; end > 0; end = log.lastIndexOf('\n', end - 1)) {
            Optional<Instant> time = timeAt(log, log.lastIndexOf('\n', end - 1) + 1);
            if (time.isPresent()) {
                return time;
            }
        }
        return Optional.empty();
    }

    /** The exact time of the line that starts there. */
    private static Optional<Instant> timeAt(String log, int start) {
        String head = log.substring(start, Math.min(log.length(), start + TimedLine.TIMESTAMP_LENGTH));
        try {
            return head.indexOf('T') != 10
                    ? Optional.empty()
                    : Optional.of(Timestamps.parse(WORDS.split(head).iterator().next()));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}

package io.podcause.e2e.cluster;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * The log of a program that runs: it writes a record at an even pace, and has always done so.
 *
 * @param record makes one from its number and its time. It may have several lines.
 */
public record Traffic(Duration interval, BiFunction<Long, Instant, String> record) {
    public static final Traffic SILENT = new Traffic(Duration.ofDays(100_000), (number, time) -> "starting");

    /** What the kubelet puts before each line, with the space. */
    public static final DateTimeFormatter KUBELET =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS'Z' ").withZone(ZoneOffset.UTC);

    /** A line of the common log format. */
    public static String request(long number, int status) {
        return "10.1.%d.%d - - [05/Jan/2026:10:00:00 +0000] \"GET /items/%d HTTP/1.1\" %d %d \"-\" \"okhttp/4.12.0\""
                .formatted(number % 7, number % 250, number % 9973, status, 200 + number % 4000);
    }

    /** What the kubelet answers to a query with {@code sinceTime}, {@code tailLines} and {@code limitBytes}. */
    String read(Map<String, String> query, Instant now) {
        long step = interval.toNanos();
        long last = Duration.between(Instant.EPOCH, now).toNanos() / step;
        long since = Duration.between(Instant.EPOCH, Instant.parse(query.get("sinceTime")))
                .toNanos();
        int limit = Integer.parseInt(query.get("limitBytes"));
        StringBuilder log = new StringBuilder();
        for (long number = Math.max(last - Integer.parseInt(query.get("tailLines")), (since - 1) / step) + 1;
                number <= last && log.length() < limit;
                number++) {
            Instant time = Instant.EPOCH.plusNanos(number * step);
            String timestamp = KUBELET.format(time);
            record.apply(number, time)
                    .lines()
                    .forEach(line -> log.append(timestamp).append(line).append('\n'));
        }
        return log.substring(0, Math.min(limit, log.length()));
    }
}

package io.podcause.model;

import com.google.common.math.IntMath;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Reads the times that Kubernetes writes. They come with every object and log line, and a formatter costs several times as much. */
public final class Timestamps {
    /** A zero stands for any digit. */
    private static final String UP_TO_SECONDS = "0000-00-00T00:00:00";

    private static final int MAX_DECIMALS = 9;

    private Timestamps() {}

    /** As {@link Instant#parse}, and quick for a time in UTC. */
    public static Instant parse(String text) {
        if (!isPlainUtc(text)) {
            return Instant.parse(text);
        }
        int start = UP_TO_SECONDS.length() + 1;
        int decimals = text.length() - 1 - start;
        Instant second = parseSecond(text, ZoneOffset.UTC);
        return decimals <= 0
                ? second
                : second.plusNanos((long) Integer.parseInt(text, start, start + decimals, 10)
                        * IntMath.pow(10, MAX_DECIMALS - decimals));
    }

    private static boolean isPlainUtc(String text) {
        int end = text.length() - 1;
        if (end < UP_TO_SECONDS.length() || end > UP_TO_SECONDS.length() + 1 + MAX_DECIMALS) {
            return false;
        }
        for (int i = 0; i < end; i++) {
            char form = i < UP_TO_SECONDS.length() ? UP_TO_SECONDS.charAt(i) : i == UP_TO_SECONDS.length() ? '.' : '0';
            char found = text.charAt(i);
            if (form == '0' ? found < '0' || found > '9' : found != form) {
                return false;
            }
        }
        // The formatter knows of leap seconds, and of midnight as hour 24.
        return text.charAt(end) == 'Z' && !text.startsWith("60", 17) && !text.startsWith("24", 11);
    }

    /** The caller has checked that the text begins like {@code 2027-01-09T21:00:00}. */
    public static Instant parseSecond(String text, ZoneOffset zone) {
        return LocalDateTime.of(
                        Integer.parseInt(text, 0, 4, 10),
                        Integer.parseInt(text, 5, 7, 10),
                        Integer.parseInt(text, 8, 10, 10),
                        Integer.parseInt(text, 11, 13, 10),
                        Integer.parseInt(text, 14, 16, 10),
                        Integer.parseInt(text, 17, 19, 10))
                .toInstant(zone);
    }
}

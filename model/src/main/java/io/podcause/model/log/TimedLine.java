package io.podcause.model.log;

import io.podcause.model.Timestamps;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line as its program wrote it.
 *
 * @param time the second in which the runtime received it, if the log has the kubelet's timestamps
 */
public record TimedLine(@Nullable Instant time, String text) {
    /** The longest that the kubelet writes, with its space. */
    public static final int TIMESTAMP_LENGTH = 36;

    /** The kubelet writes nine decimals, and old ones left out the last zeros. Few programs write more than six. */
    private static final Pattern TIMESTAMP =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d)\\.\\d{7,9}(Z|[+-]\\d\\d:\\d\\d)(?: |$)");

    /** Takes the timestamps off a log. A line without one has the time of the line above. */
    public static List<TimedLine> split(String log) {
        List<TimedLine> lines = new ArrayList<>();
        Matcher timestamp = TIMESTAMP.matcher("");
        String second = "";
        Instant time = null;
        for (String line : log.lines().toList()) {
            boolean timed = timestamp.reset(line).lookingAt();
            if (timed && !second.equals(timestamp.group(1))) {
                second = timestamp.group(1);
                time = parse(second, timestamp.group(2));
            }
            lines.add(new TimedLine(time, timed ? line.substring(timestamp.end()) : line));
        }
        return lines;
    }

    /** The reverse of {@link #split}. To save space, only the first line of each second gets a timestamp. */
    public static String join(List<TimedLine> lines) {
        List<String> texts = new ArrayList<>();
        Instant above = null;
        for (TimedLine line : lines) {
            texts.add(line.time == null || line.time.equals(above) ? line.text : timestamp(line.time) + line.text);
            above = line.time;
        }
        return String.join("\n", texts);
    }

    public TimedLine withText(String other) {
        return new TimedLine(time, other);
    }

    private static String timestamp(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString().replace("Z", ".000000000Z ");
    }

    private static @Nullable Instant parse(String second, String zone) {
        try {
            return Timestamps.parseSecond(second, ZoneOffset.of(zone));
        } catch (DateTimeException e) {
            return null;
        }
    }
}

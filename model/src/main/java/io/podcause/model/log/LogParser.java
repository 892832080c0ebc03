package io.podcause.model.log;

import io.podcause.model.Texts;
import io.podcause.model.log.LogLine.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a log into lines, and tells from the form of each whether it is a message, and how severe. */
public final class LogParser {
    private static final int MAX_LINE_LENGTH = 4000;
    private static final int MAX_LINES = 400;

    /** The start of a line shows its kind. The limit also bounds the work of the patterns below. */
    private static final int START_LENGTH = 300;

    private static final Pattern COLOUR = Pattern.compile("\\x1b\\[[0-9;?]*[A-Za-z]");

    /** Rails begins each line of a request with its id, also those of a stack trace. */
    private static final Pattern REQUEST_TAG = Pattern.compile("^\\[[0-9a-f-]{15,36}](?: |$)");

    private static final Pattern FRAME = anyOf(
            "\\s*(?:at [\\w$<./\\[]\\S*(?:$|\\(| [(\\[~])|at (?:async|new) |File \"|from \\S+:\\d+:in |\\.\\.\\. \\d+ |#\\d+ )",
            "\\s*(?:goroutine \\d+|created by |\\d+: +(?:0x|\\w+::)|-+ Native stack|0x\\p{XDigit}+ |--- End of |Node\\.js v\\d|\\[signal SIG)",
            "\\s*(?:[sS]tack ?(?:back)?trace(?:back)?:|\\[stacktrace]$|\\S+: in (?:function|main chunk)|[\\W_]+$|throw (?:er|new )|panic\\()",
            "\\s*(?:[~/]\\S+:\\d+(?: \\+0x\\w+.*)?|[\\w./@-]+\\.\\w+:\\d+(?: \\+0x\\w+)?|\\S+:\\d+:in [`'][^']*')$",
            "(?:main|runtime)\\.\\w+$|\\S+\\.(?:go|s):\\d+ \\(0x\\w+\\)$",
            "\\s*(?:[\\w./@*()\\[\\]-]+\\.[\\w*()\\[\\].]+\\([^\"]*\\)|[\\w.-]+/[\\w./@*()-]+)$");
    private static final Pattern LEVEL_FORMS = anyOf(
            "^([DIWEF])(?:\\d{4} |, \\[)|\\d ([DINWECF]) \\| |\"s\":\"([DIWEF])\"|\\dZ ([DIWE])! ",
            "(?i:\\b(?:level|severity|lvl|levelname)\"?[=:] ?\"?([a-z]+|[1-6]0\\b))",
            "\\b(TRACE|DEBUG|INFO|NOTICE|NOTE|WARN|WARNING|ERROR|SEVERE|FATAL|CRITICAL|PANIC|ALERT)\\b",
            "\\b(DBG|INF|WRN|ERR|EROR|FTL|DEBU|ERRO|FATA|CRIT|PANI)\\b",
            "(?i:[\\[<] ?(trace|debug|info|notice|note|warn|warning|error|crit|critical|emerg|fatal) ?[\\]>])",
            "(?i:(?:^|\\t|: |\\dZ? +)(debug|dbug|info|warn|warning|error|crit|fatal)(?::|\\t|  ))|^(fail): ");

    /** It tries the forms only where one of them can begin, which takes a third of the time. */
    private static final Pattern LEVEL = Pattern.compile("(?=[\"\\[<\\t:A-Zls]|\\d[ Zz]|^)(?:" + LEVEL_FORMS + ")");

    private static final Pattern EXCEPTION = anyOf(
            "panic: |fatal error: |(?:ERROR: +)?Traceback \\(most recent|Exception in thread \"main\"",
            "Unhandled [eE]xception|thread '.*' .*panicked at|(?:PHP )?(?:Fatal|Parse) error: |Uncaught ",
            "Error(?: \\[\\w+\\])?: Cannot find (?:module|package) ",
            "\\(node:\\d+\\) UnhandledPromiseRejectionWarning: \\w*Error|(?:[A-Z]\\w+::)+[A-Z]\\w+: ",
            "# A fatal error has been detected",
            "(?:(?:[A-Z]\\w+::)+[A-Z]\\w+|[A-Z]\\w+Error) \\(.*\\):$",
            "Segmentation fault|terminate called|\\*\\* \\([\\w.]+Error\\)|\\S+\\.rb:\\d+:in .*\\(\\S+\\)$",
            "(?:[\\w$]+[.\\\\]|\\w+::)*[A-Z][\\w$]*(?:Error|Exception)(?: \\[\\w+\\]| \\(\\w+\\))?(?::|$)");
    private static final Pattern FATAL_HEADING = anyOf(
            "APPLICATION FAILED TO START|BOOT FAILED|FATAL CONFIG FILE ERROR|^# There is insufficient memory",
            "^(?:(?:rake|(?:bin/)?rails) aborted!|In \\w+\\.php line \\d+:)");

    /** Java and .NET print the causes of an exception below it, and PostgreSQL the details of an error. */
    private static final Pattern CONTINUATION = anyOf("Caused by:|--->", "LINE \\d+: |(?:.{0,50} )?(?:DETAIL|HINT):  ");

    private static final Pattern STARTS_WITH_TIME = Pattern.compile("\\s*\\[?\\d{2,4}[-/:]\\d\\d[-/:]\\d\\d");

    /** What a launcher says after any failure of its child. Older npm says it in twenty lines. */
    private static final Pattern LAUNCHER = anyOf(
            "npm (?:ERR!|error|info|notice|verb)|error Command failed with|info Visit https://yarnpkg",
            "note: [rR]un with `RUST_BACKTRACE|\\(See full trace by|exit status \\d+$",
            "\\(node:\\d+\\) (?:\\[DEP\\d+|UnhandledPromiseRejectionWarning: Unhandled)| ?ELIFECYCLE|make: \\*\\*\\* ");

    private static final Pattern LAUNCHER_FAULT = Pattern.compile("(?i:missing script|enoent)|Error: |\\bE[A-Z]+: ");
    private static final Pattern HELP_HEADING =
            Pattern.compile("(?i)usage(?: of \\S+)? ?:|(?:\\w+ ){0,2}(?:flags|options|commands|arguments):$");

    private LogParser() {}

    /** The last lines of a log that are not blank. */
    public static List<LogLine> parse(String log) {
        return parse(lastLines(log));
    }

    /** The lines that {@link #parse} gives, without the work of telling what each is. */
    public static List<TimedLine> lastLines(String log) {
        List<TimedLine> all = TimedLine.split(log).stream()
                .filter(line -> !line.text().isBlank())
                .toList();
        return all.subList(Math.max(0, all.size() - MAX_LINES), all.size()).stream()
                .map(line -> line.withText(cleaned(line.text())))
                .filter(line -> !line.text().isEmpty())
                .toList();
    }

    /** Without colours, the tag of a request and trailing space, and of a bounded length. */
    public static String cleaned(String line) {
        String plain = line.indexOf('\u001b') < 0 ? line : COLOUR.matcher(line).replaceAll("");
        plain = plain.startsWith("[") ? REQUEST_TAG.matcher(plain).replaceFirst("") : plain;
        return Texts.clip(plain.stripTrailing(), MAX_LINE_LENGTH);
    }

    private static List<LogLine> parse(List<TimedLine> log) {
        List<String> texts = log.stream().map(TimedLine::text).toList();
        List<LogLine> lines = new ArrayList<>();
        boolean inHelp = false;
        boolean inTraceback = false;
        for (int i = 0; i < texts.size(); i++) {
            String text = texts.get(i);
            boolean indented = isIndented(text);
            Kind kind;
            if (indented && (inHelp || inTraceback)) {
                // Help text and quoted source code use the very words of errors: "must be set", "connection timeout".
                kind = Kind.BOILERPLATE;
            } else {
                kind = kind(i > 0 ? texts.get(i - 1) : "", text, i + 1 < texts.size() ? texts.get(i + 1) : "");
                // Python ends a traceback with the exception, whatever its class is called.
                kind = inTraceback && kind.compareTo(Kind.PLAIN) >= 0 ? Kind.EXCEPTION : kind;
                inHelp = HELP_HEADING.matcher(text).lookingAt();
                inTraceback = text.startsWith("  File \"") || text.endsWith("(most recent call last):");
            }
            lines.add(new LogLine(log.get(i).time(), text, kind));
        }
        return List.copyOf(lines);
    }

    /** Whether the line is a frame of a stack trace. */
    public static boolean isFrame(String line) {
        return FRAME.matcher(start(line)).lookingAt();
    }

    private static String start(String line) {
        return line.substring(0, Math.min(line.length(), START_LENGTH));
    }

    /** What a line is by itself, without those around it. */
    public static Kind kindOf(String line) {
        return line.isBlank() ? Kind.BOILERPLATE : kind("", line, "");
    }

    private static Kind kind(String above, String line, String below) {
        // Python and Node quote the source line, which may hold an error that was never raised.
        if ((isIndented(line) && above.stripLeading().startsWith("File \""))
                || (below.strip().startsWith("^") && above.matches(".*[:.][\\w/]+:\\d+"))) {
            return Kind.BOILERPLATE;
        }
        // Only its stack tells Node's plain Error from the "Error:" that any command prints.
        if ((line.startsWith("Error: ") || line.startsWith("Error [")) && below.startsWith("    at ")) {
            return Kind.EXCEPTION;
        }
        return kind(start(line));
    }

    private static Kind kind(String start) {
        if (start.startsWith("+") && start.replaceFirst("^\\++", "").startsWith(" ")) {
            return Kind.SHELL_TRACE;
        }
        if (EXCEPTION.matcher(start).lookingAt()) {
            return Kind.EXCEPTION;
        }
        if (FRAME.matcher(start).lookingAt()
                || (LAUNCHER.matcher(start).lookingAt()
                        && !LAUNCHER_FAULT.matcher(start).find())) {
            return Kind.BOILERPLATE;
        }
        if (isIndented(start)
                ? !STARTS_WITH_TIME.matcher(start).lookingAt()
                : CONTINUATION.matcher(start).lookingAt()) {
            return Kind.CONTINUATION;
        }
        return switch (level(start)) {
            case "f", "c", "60", "fatal", "fata", "ftl", "critical", "crit", "emerg", "panic", "pani" -> Kind.FATAL;
            case "d", "10", "20", "trace", "debug", "debu", "dbg", "dbug" -> Kind.INFO;
            case "i", "n", "30", "info", "inf", "information", "notice", "note" -> Kind.INFO;
            case "w", "40", "warn", "warning", "wrn" -> Kind.WARNING;
            case "e", "50", "error", "err", "erro", "eror", "severe", "alert", "fail" -> Kind.ERROR;
            default -> FATAL_HEADING.matcher(start).find() ? Kind.FATAL : Kind.PLAIN;
        };
    }

    private static String level(String line) {
        Matcher level = LEVEL.matcher(line);
        if (level.find()) {
            for (int group = 1; group <= level.groupCount(); group++) {
                if (level.group(group) != null) {
                    return level.group(group).toLowerCase(Locale.ROOT);
                }
            }
        }
        return "";
    }

    private static boolean isIndented(String line) {
        return Character.isWhitespace(line.charAt(0));
    }

    static Pattern anyOf(String... patterns) {
        return Pattern.compile(String.join("|", patterns));
    }
}

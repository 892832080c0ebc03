package io.podcause.collector.redact;

import static java.util.stream.Collectors.joining;

import io.podcause.model.Texts;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Takes passwords, tokens, keys and URL credentials out of text before it leaves the collector. */
public final class Redactor {
    /** The most that is read of one message. Callers keep far less. */
    private static final int MAX_INPUT = 64 * 1024;

    /** Enough for a URL in a JSON string that is itself logged as a JSON string. */
    private static final int MAX_ENCODINGS = 3;

    private static final int MAX_IMAGE = 500;
    private static final Pattern IMAGE = Pattern.compile("[\\w.:/-]*+(?:@sha\\d++:\\p{XDigit}++)?");

    private static final List<Consumer<MarkedText>> FINDERS = List.of(
            PrivateKeys::mark,
            Tokens::mark,
            Urls::mark,
            Assignments::mark,
            NameValueRecords::mark,
            Arguments::mark,
            Sql::mark);

    /** These hide what may be a secret, and so come after those that know. */
    private static final List<Consumer<MarkedText>> PRECAUTIONS =
            List.of(Traces::mark, Echoes::mark, RandomWords::mark, ChosenWords::mark);

    private Redactor() {}

    /** The text without terminal escapes and invisible characters, and with {@code [redacted]} for each secret. */
    public static String redact(String text) {
        return redactPlain(TerminalText.normalise(text));
    }

    /** Redacts first, so that the cut cannot part a secret from what gives it away. */
    public static String clip(String text, int limit) {
        return Texts.clip(redact(start(text)), limit);
    }

    /** A command's arguments, joined by spaces. Given one by one, a password with a space in it is removed whole. */
    public static String command(List<String> arguments, int limit) {
        String separator = String.valueOf(MarkedText.ARGUMENT_END);
        String line = arguments.stream().map(TerminalText::normalise).collect(joining(separator, separator, ""));
        String redacted = redactPlain(start(line));
        return Texts.clip(redacted.substring(1).replace(MarkedText.ARGUMENT_END, ' '), limit);
    }

    /** A well-formed image name holds no secret and must stay exact. A URL or login given by mistake can hold one. */
    public static String image(String image) {
        return IMAGE.matcher(image).matches() && !image.contains("://")
                ? Texts.clip(image, MAX_IMAGE)
                : clip(image, MAX_IMAGE);
    }

    private static String redactPlain(String plain) {
        if (plain.isEmpty()) {
            return plain;
        }
        MarkedText text = new MarkedText(plain);
        find(text, MAX_ENCODINGS, new Repeats());
        return text.redacted();
    }

    private static void find(MarkedText text, int encodings, Repeats repeats) {
        FINDERS.forEach(finder -> finder.accept(text));
        repeats.collect(text, true);
        PRECAUTIONS.forEach(finder -> finder.accept(text));
        repeats.collect(text, false);
        if (encodings > 0) {
            DecodedText.search(text, decoded -> find(decoded, encodings - 1, repeats));
        }
        repeats.mark(text);
    }

    /** Drops the word that the limit falls in, which may be a secret without the end that identifies it. */
    private static String start(String text) {
        if (text.length() <= MAX_INPUT) {
            return text;
        }
        int end = MAX_INPUT;
        while (end > MAX_INPUT - Value.MAX_READ && !MarkedText.isSpace(text.charAt(end))) {
            end--;
        }
        return text.substring(0, end);
    }
}

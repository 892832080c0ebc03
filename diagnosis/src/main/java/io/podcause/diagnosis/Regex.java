package io.podcause.diagnosis;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.podcause.model.yaml.BadValue;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A pattern: RE2 syntax, so linear time; blind to case; compiled on first use. */
final class Regex {
    private final String source;
    private volatile @Nullable Pattern compiled;
    private volatile @Nullable List<String> required;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    Regex(String source) {
        this.source = source;
    }

    /** For podcause's own patterns, which heed case unless they say otherwise. */
    static Regex anyOf(String... patterns) {
        return new Regex("(?-im:" + String.join("|", patterns) + ")");
    }

    boolean isIn(String text) {
        return mayMatch(text) && pattern().matcher(text).find();
    }

    /** The text without what follows the first match. */
    String upToItsEnd(String text) {
        Matcher matcher = pattern().matcher(text);
        return matcher.find() ? text.substring(0, matcher.end()) : text;
    }

    /** The named groups of the first match, if there is one. */
    Optional<Map<String, String>> find(String text) {
        if (!mayMatch(text)) {
            return Optional.empty();
        }
        Matcher matcher = pattern().matcher(text);
        if (!matcher.find()) {
            return Optional.empty();
        }
        Map<String, String> groups = new HashMap<>();
        for (String name : groupNames()) {
            String value = matcher.group(name);
            if (value != null && !value.isEmpty()) {
                groups.put(name, value);
            }
        }
        return Optional.of(groups);
    }

    Set<String> groupNames() {
        return pattern().namedGroups().keySet();
    }

    /** Refuses a pattern that does not compile. */
    void check(String key) {
        try {
            pattern();
        } catch (PatternSyntaxException e) {
            throw new BadValue(key, "not an RE2 pattern: " + e.getDescription() + ": " + e.getPattern());
        }
    }

    private boolean mayMatch(String text) {
        List<String> words = required;
        if (words == null) {
            words = RequiredWords.of(source);
            required = words;
        }
        String lower = text.toLowerCase(Locale.ROOT);
        for (String word : words) {
            if (lower.contains(word)) {
                return true;
            }
        }
        return words.isEmpty();
    }

    private Pattern pattern() {
        Pattern pattern = compiled;
        if (pattern == null) {
            pattern = Pattern.compile(source, Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);
            compiled = pattern;
        }
        return pattern;
    }
}

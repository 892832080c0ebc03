package io.podcause.model.yaml;

import java.util.Collection;

/** Thrown by a record that is read from YAML, to refuse one of its values. The reader adds the file and line. */
public final class BadValue extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final String key;

    /** {@code key} is the path from that record to the value, such as {@code match/2/pattern}, or empty. */
    public BadValue(String key, String problem) {
        super(problem);
        this.key = key;
    }

    /** Refuses a word that is not among the choices, and names the nearest. */
    public static BadValue notAmong(String key, String what, String word, Collection<String> choices) {
        return new BadValue(key, Choices.refuse(what, word, choices));
    }

    public String key() {
        return key;
    }
}

package io.podcause.notifier.receiver;

import io.podcause.model.alert.Diagnosis;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A story as one text for a chat, in which nothing from the cluster can become a mention, a link or markup. */
final class ChatText {
    private static final String ZERO_WIDTH = "\u200b";

    /** In a command, an empty pair of quotes parts two characters and still pastes into a shell. */
    private static final String EMPTY_QUOTES = "''";

    private static final String MENTIONS_AND_FENCES = "(?<![\\w.])@(?=\\S)|<(?=\\S)|`(?=`)";
    private static final String LINKS = ":(?=//)|(?i:\\bwww)(?=\\.)";

    private ChatText() {}

    /** For chats that read Markdown with backslash escapes, and make no links inside a code block. */
    static String markdown(Story story) {
        List<String> lines = new ArrayList<>(List.of(escape(story.heading().byline()), escape(story.summary())));
        story.notes().forEach(note -> lines.add(escape(note)));
        if (!story.evidence().isEmpty()) {
            lines.add(escape(story.evidenceTitle()));
            lines.add(fenced(part(String.join("\n", story.evidence()), MENTIONS_AND_FENCES, ZERO_WIDTH)));
        }
        int number = 0;
        for (Diagnosis.Step step : story.steps()) {
            lines.add("**" + ++number + ".** " + escape(step.text()));
            if (!step.commands().isEmpty()) {
                lines.add(fenced(part(String.join("\n", step.commands()), MENTIONS_AND_FENCES, EMPTY_QUOTES)));
            }
        }
        if (!story.heading().link().isEmpty()) {
            lines.add("[Open in podcause](" + story.heading().link() + ")");
        }
        return String.join("\n", lines);
    }

    /** For chats that show text as it is, apart from mentions and addresses. */
    static String plain(Story story) {
        return withoutLink(story) + story.heading().linkLine();
    }

    private static String withoutLink(Story story) {
        List<String> lines = new ArrayList<>(
                List.of(story.heading().headline(), story.heading().byline(), story.summary()));
        lines.addAll(story.notes());
        if (!story.evidence().isEmpty()) {
            lines.add("\n" + story.evidenceTitle());
            lines.addAll(story.evidence());
        }
        lines.replaceAll(ChatText::defuse);
        int number = 0;
        for (Diagnosis.Step step : story.steps()) {
            lines.add("\n" + ++number + ". " + defuse(step.text()));
            step.commands()
                    .forEach(command -> lines.add(part(command, MENTIONS_AND_FENCES + "|" + LINKS, EMPTY_QUOTES)));
        }
        return String.join("\n", lines);
    }

    /** For chats whose markup has no escapes: all of it is one code block. */
    static String preformatted(Story story) {
        return fenced(withoutLink(story)) + story.heading().linkLine();
    }

    /** With the word that a DingTalk or Feishu robot may insist on. */
    static String plain(Story story, @Nullable String keyword) {
        return (keyword == null ? "" : keyword + " ") + plain(story);
    }

    static String escape(String text) {
        return defuse(text).replaceAll("[\\\\`*_~|\\[\\]<>#$&]|^[-+=]", "\\\\$0");
    }

    static String defuse(String text) {
        return part(text, MENTIONS_AND_FENCES + "|" + LINKS, ZERO_WIDTH);
    }

    private static String part(String text, String after, String wedge) {
        return text.replaceAll(after, "$0" + wedge);
    }

    private static String fenced(String text) {
        return "```\n" + text + "\n```";
    }
}

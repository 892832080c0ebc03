package io.podcause.notifier.receiver;

import static java.util.stream.Collectors.joining;

import io.podcause.model.Texts;
import io.podcause.model.alert.Diagnosis;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A letter in the words that every receiver for people uses, as plain one-line texts in the order of reading.
 *
 * @param notes what changed, impact, flapping; in a digest, who is affected
 */
record Story(
        Heading heading,
        String summary,
        List<String> notes,
        String evidenceTitle,
        List<String> evidence,
        List<Diagnosis.Step> steps) {

    enum Tone {
        CRITICAL("🔴"),
        WARNING("🟠"),
        OVER("✅");

        final String mark;

        Tone(String mark) {
            this.mark = mark;
        }
    }

    /**
     * What a message is and where it belongs.
     *
     * @param incident empty for a digest
     * @param title the workload and the cause
     * @param place cluster and namespace
     * @param link to the page, which is safe as it stands in any markup; empty if there is none
     * @param state how it stands, in a word or three; empty if the status says it all
     */
    record Heading(
            String id,
            String incident,
            String thread,
            Tone tone,
            String status,
            String title,
            String place,
            String state,
            String link) {
        String headline() {
            return tone.mark + " " + status + " " + title;
        }

        /** To end a plain text with. */
        String linkLine() {
            return link.isEmpty() ? "" : "\n" + link;
        }

        String byline() {
            return Stream.of(place, state).filter(part -> !part.isEmpty()).collect(joining(" · "));
        }
    }

    /** Renders it, cut until the result fits. Evidence goes first, then steps and notes from the end; the diagnosis last. */
    <T> T fit(Function<Story, T> render, Predicate<T> fits) {
        Story story = this;
        T rendered = render.apply(story);
        int leftOut = 0;
        while (!fits.test(rendered) && story.summary.length() > 1) {
            if (!story.evidence.isEmpty()) {
                story = new Story(heading, summary, notes, evidenceTitle, allBut(story.evidence, 1), steps);
            } else if (!story.steps.isEmpty()) {
                story = new Story(heading, summary, notes, "", List.of(), allBut(story.steps, 1));
            } else if (leftOut < notes.size()) {
                leftOut += Math.max(1, (notes.size() - leftOut) / 20);
                List<String> kept = new ArrayList<>(allBut(notes, leftOut));
                kept.add("… and " + Texts.count(leftOut, "more line"));
                story = new Story(heading, summary, kept, "", List.of(), List.of());
            } else {
                story = new Story(
                        heading,
                        Texts.clip(story.summary, Math.max(1, story.summary.length() * 3 / 4)),
                        List.of(),
                        "",
                        List.of(),
                        List.of());
            }
            rendered = render.apply(story);
        }
        return rendered;
    }

    private static <T> List<T> allBut(List<T> items, int last) {
        return items.subList(0, items.size() - last);
    }
}

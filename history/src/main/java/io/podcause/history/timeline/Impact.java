package io.podcause.history.timeline;

import static java.util.Comparator.comparing;

import io.podcause.model.Texts;
import io.podcause.model.alert.Alert;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The worst that an incident's alerts tell of it. Its last alert alone would often show it half recovered. */
final class Impact {
    private static final Pattern SHARE = Pattern.compile("\\d{1,3}%");

    private Impact() {}

    /** {@code latest} has the totals. */
    static String of(List<Alert> firing, Alert latest) {
        List<String> parts = new ArrayList<>();
        firing.stream()
                .map(alert -> alert.diagnosis().facts().getOrDefault("failing", ""))
                .filter(SHARE.asMatchPredicate())
                .max(comparing(share -> Integer.parseInt(share.replace("%", ""))))
                .ifPresent(share -> parts.add("up to " + share + " of its requests failed"));
        firing.stream()
                .map(Alert::replicas)
                .filter(replicas ->
                        replicas != null && (replicas.ready() < replicas.desired() || replicas.oldRevisionServing()))
                .min(comparing(replicas -> (double) replicas.ready() / Math.max(1, replicas.desired())))
                .ifPresent(replicas -> parts.add(
                        replicas.ready() + " of " + Texts.count(replicas.desired(), "replica") + " ready at the worst"
                                + (replicas.oldRevisionServing() ? ", with the old revision serving" : "")));
        Alert.Extent totals = latest.extent();
        if (totals.failures() > 0 && totals.podCount() > 0) {
            parts.add(Texts.count(totals.failures(), "failure") + " in " + Texts.count(totals.podCount(), "pod"));
        }
        return String.join("; ", parts);
    }
}

package io.podcause.analyzer.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.podcause.model.Worded;
import io.podcause.model.observation.Signal;
import io.podcause.model.observation.Workload;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The present state of an open incident's object, as far as roots depend on it.
 *
 * @param failing the failure goes on, and the incident is not just being held open
 * @param edges what the failure depends on, the latest evidence first
 * @param note the edges in words, to follow the summary
 * @param deployedBy the HelmRelease or Argo CD Application that deployed the object
 * @param serving given if it fails while its pods are ready
 * @param alerted given if an Alertmanager has alerts for the object
 * @param since when the failure began, if the incident began earlier with such an alert
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record View(
        boolean failing,
        Harm harm,
        List<Edge> edges,
        String note,
        @Nullable Workload deployedBy,
        @Nullable Serving serving,
        @Nullable Alerted alerted,
        @Nullable Instant since) {
    public static final View ALONE = new View(true, Harm.OWN, List.of(), "", null, null, null, null);

    /**
     * What an Alertmanager says of the object.
     *
     * @param signal the kind of the most telling alert
     * @param only podcause sees no failure of its own there
     */
    public record Alerted(Signal signal, Instant since, boolean only) {}

    public View since(@Nullable Instant start) {
        return new View(failing, harm, edges, note, deployedBy, serving, alerted, start);
    }

    public boolean isKnownToFail() {
        return failing && (serving == null || !serving.stale);
    }

    public boolean restsOnAlerts() {
        return alerted != null && alerted.only;
    }

    /**
     * How ready pods fail.
     *
     * @param percent of their requests, rounded down to a power of two so that it seldom changes; 0 if it is not known
     * @param address the host that their error names, or empty
     * @param timed the start of the incident is that of the failure, and not that of the one log which was read
     * @param stale no log has shown the failure lately, so it may be over
     */
    public record Serving(int percent, String address, boolean timed, boolean stale) {}

    public enum Harm implements Worded {
        /** It is reported for itself, and is at least as severe as its worst victim. */
        OWN,
        /** The same, but a rule has set its severity, so that no victim raises it. */
        OWN_RATED,
        /** It is reported only once it has a victim, and is as severe as its worst one. */
        TO_VICTIMS,
        /** The same, but a rule has set its severity. */
        TO_VICTIMS_RATED
    }

    public boolean needsVictim() {
        return harm == Harm.TO_VICTIMS || harm == Harm.TO_VICTIMS_RATED;
    }

    public boolean takesSeverityOfVictims() {
        return harm == Harm.OWN || harm == Harm.TO_VICTIMS;
    }
}

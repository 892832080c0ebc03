package io.podcause.analyzer.incident;

import io.podcause.analyzer.detect.Context;
import io.podcause.analyzer.detect.cluster.LostStateDetector;
import io.podcause.analyzer.state.AlertIds;
import io.podcause.analyzer.state.Incident;
import io.podcause.analyzer.state.View;
import io.podcause.analyzer.state.WorkloadState;
import io.podcause.model.alert.Alert;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Repairs a workload's state from an alert that was published, after the end of the state's changelog was lost. */
public final class Reconciliation {
    private Reconciliation() {}

    /** Takes over the open incident if the state is behind it, and returns whether it was. */
    public static boolean adopt(Alert published, Context context, Consumer<IncidentUpdate> out) {
        WorkloadState workload = context.workload();
        Incident known = workload.incident(published.container());
        int number = AlertIds.number(published);
        boolean same = known != null && known.last().incident().equals(published.incident());
        if (known != null
                && (same ? known.alerts() >= number : !known.last().time().isBefore(published.time()))) {
            if (!same && known.open()) {
                // A later incident holds this container's place, so nothing else would ever end the published one.
                out.accept(IncidentUpdate.of(
                        new AlertFactory(context).abandon(incidentOf(published, number)),
                        IncidentUpdate.News.ALERT,
                        context.now()));
            }
            return false;
        }
        workload.putIncident(published.container(), incidentOf(published, number));
        return true;
    }

    private static Incident incidentOf(Alert alert, int number) {
        Alert.Extent extent = alert.extent();
        return new Incident(
                Incident.withoutView(alert),
                number,
                List.of(alert.diagnosis().cause()),
                new Incident.Origin(LostStateDetector.NAME, "", null, null),
                new Incident.Totals(
                        extent.podCount(),
                        extent.failures(),
                        extent.backOffs(),
                        extent.restarts(),
                        Duration.ZERO,
                        alert.time()),
                null,
                View.ALONE);
    }
}

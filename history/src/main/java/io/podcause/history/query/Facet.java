package io.podcause.history.query;

import io.podcause.model.alert.Alert;
import java.util.Locale;

/** A name by which incidents can be picked. */
public enum Facet {
    CLUSTER,
    NAMESPACE,
    WORKLOAD,
    CAUSE,
    SEVERITY;

    /** Its parameter in the API, and its column in the index. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String of(Alert alert) {
        return switch (this) {
            case CLUSTER -> alert.cluster();
            case NAMESPACE -> alert.namespace();
            case WORKLOAD -> alert.workload().kind() + "/" + alert.workload().name();
            case CAUSE -> alert.diagnosis().cause();
            case SEVERITY -> alert.severity().word();
        };
    }
}

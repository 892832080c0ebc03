package io.podcause.analyzer;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.podcause.model.Versioned;
import io.podcause.model.observation.Workload;
import org.jspecify.annotations.Nullable;

/** One entry of the analyzer's state, as its store and changelog hold it. */
record Stored(int schemaVersion, String cluster, @Nullable Workload workload, Entry entry) implements Versioned {

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = ClusterState.class, name = "cluster"),
        @JsonSubTypes.Type(value = WorkloadHistory.class, name = "workload"),
        @JsonSubTypes.Type(value = Counts.class, name = "counts"),
        @JsonSubTypes.Type(value = PodHistory.class, name = "pod"),
        @JsonSubTypes.Type(value = Logs.class, name = "logs"),
        @JsonSubTypes.Type(value = Incident.class, name = "incident")
    })
    sealed interface Entry permits ClusterState, WorkloadHistory, Counts, PodHistory, Logs, Incident {}

    /** Told of each change to the state. A null value removes the key. */
    interface Journal {
        void write(String key, @Nullable Stored value);
    }
}

package io.podcause.collector.read;

import io.podcause.collector.redact.Redactor;
import io.podcause.model.Texts;
import io.podcause.model.observation.Workload;
import io.podcause.model.observation.WorkloadStatus;
import io.podcause.model.observation.WorkloadStatus.Manager;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An object's metadata. The items of a list of Kubernetes' own kinds have no {@code apiVersion}. */
public record Meta(JsonNode json, String apiVersion) {
    private static final int MAX_LABELS = 64;
    private static final int MAX_ANNOTATIONS = 16;
    private static final int MAX_ANNOTATION_LENGTH = 200;

    /** Annotations that tools write for themselves. They change often, and some hold a whole manifest. */
    private static final Pattern TOOL_ANNOTATION = Pattern.compile(
            "(kubectl|deployment|batch)\\.kubernetes\\.io/.*|deprecated\\..*|rollout\\.argoproj\\.io/.*|checksum/.*|reconcile\\..*");

    /** The object that controls another. */
    public record Owner(String kind, String apiVersion, String name, String uid) {}

    public static Meta of(JsonNode object) {
        return new Meta(object.path("metadata"), Fields.text(object, "apiVersion"));
    }

    public String name() {
        return Fields.text(json, "name");
    }

    public String namespace() {
        return Fields.text(json, "namespace");
    }

    public String generateName() {
        return Fields.text(json, "generateName");
    }

    public String uid() {
        return Fields.text(json, "uid");
    }

    public String label(String key) {
        return Fields.text(json.path("labels"), key);
    }

    public String annotation(String key) {
        return Fields.text(json.path("annotations"), key);
    }

    public Optional<Instant> createdAt() {
        return Fields.time(json, "creationTimestamp");
    }

    public boolean deleting() {
        return json.hasNonNull("deletionTimestamp");
    }

    /** The revision of a Deployment, an Argo Rollout or a ReplicaSet; 0 if it has none. */
    long revisionNumber() {
        String number = annotation("deployment.kubernetes.io/revision") + annotation("rollout.argoproj.io/revision");
        return number.matches("\\d{1,15}") ? Long.parseLong(number) : 0;
    }

    public Workload as(String kind) {
        return new Workload(
                namespace().intern(), kind, name(), Workload.groupOf(apiVersion).intern());
    }

    public Workload as(Owner owner) {
        return new Workload(
                namespace().intern(),
                owner.kind().intern(),
                owner.name(),
                Workload.groupOf(owner.apiVersion()).intern());
    }

    public Optional<Owner> owner() {
        return Fields.items(json, "ownerReferences")
                .filter(reference -> reference.path("controller").asBoolean(false))
                .findFirst()
                .map(reference -> new Owner(
                        Fields.text(reference, "kind"),
                        Fields.text(reference, "apiVersion"),
                        Fields.text(reference, "name"),
                        Fields.text(reference, "uid")));
    }

    public boolean optedOut() {
        return annotation("podcause/ignore").equalsIgnoreCase("true");
    }

    public WorkloadStatus.Marks marks() {
        return marks(ManagerReader.read(this).orElse(null), false);
    }

    public WorkloadStatus.Marks marks(@Nullable Manager manager, boolean optedOutElsewhere) {
        return new WorkloadStatus.Marks(manager, labels(), optedOutElsewhere || optedOut(), annotations());
    }

    public Map<String, String> labels() {
        Map<String, String> labels = new TreeMap<>();
        json.path("labels").propertyNames().stream()
                .limit(MAX_LABELS)
                .forEach(key -> labels.put(key, Texts.clip(label(key), 63)));
        return labels;
    }

    /** The short ones, for routing. One that holds anything like a secret is left out. */
    private Map<String, String> annotations() {
        Map<String, String> annotations = new TreeMap<>();
        json.path("annotations").propertyNames().stream()
                .filter(key -> annotation(key).length() <= MAX_ANNOTATION_LENGTH
                        && !TOOL_ANNOTATION.matcher(key).matches())
                .limit(MAX_ANNOTATIONS)
                .filter(key -> isUnchangedByRedaction(key + "=" + annotation(key)))
                .forEach(key -> annotations.put(key, annotation(key)));
        return annotations;
    }

    private static boolean isUnchangedByRedaction(String text) {
        return Redactor.redact(text).equals(text);
    }
}

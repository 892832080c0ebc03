package io.podcause.collector.join;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.carrotsearch.hppc.LongObjectHashMap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.SetMultimap;
import io.podcause.collector.memory.BoundedMap;
import io.podcause.collector.memory.Fingerprint;
import io.podcause.collector.read.AddOn;
import io.podcause.collector.read.Declarations;
import io.podcause.collector.read.Fields;
import io.podcause.collector.read.Meta;
import io.podcause.collector.read.PodShape;
import io.podcause.collector.read.WorkloadReader;
import io.podcause.model.observation.ContainerStatus;
import io.podcause.model.observation.PodStatus;
import io.podcause.model.observation.Workload;
import io.podcause.model.observation.WorkloadStatus;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The cluster's workloads and their pods, by label and by address. */
public final class PodIndex {
    /** Labels that controllers give to one pod, one Job or one revision. */
    private static final Set<String> GENERATED_LABELS = Set.of(
            "pod-template-hash",
            "rollouts-pod-template-hash",
            "controller-revision-hash",
            "pod-template-generation",
            "statefulset.kubernetes.io/pod-name",
            "apps.kubernetes.io/pod-index",
            "controller-uid",
            "job-name",
            "batch.kubernetes.io/controller-uid",
            "batch.kubernetes.io/job-name",
            "batch.kubernetes.io/job-completion-index");

    private static final int MAX_FORMER_ADDRESSES = 5_000;
    private static final int MAX_ANNOUNCED = 5_000;

    private final Map<Workload, WorkloadPods> workloads = new HashMap<>();
    private final Map<Label, Map<WorkloadPods, Integer>> byLabel = new HashMap<>();
    private final LongObjectHashMap<IndexedPod> byAddress = new LongObjectHashMap<>();
    /** A client can go on calling a pod that has been replaced. */
    private final Map<Long, Workload> formerAddresses = new BoundedMap<>(MAX_FORMER_ADDRESSES);

    /** ReplicaSets are listed before their Deployments. */
    private final Map<Workload, WorkloadPods> announced = new BoundedMap<>(MAX_ANNOUNCED);

    private final Set<Workload> unready = new LinkedHashSet<>();
    private final Map<WorkloadPods, AddOn> addOns = new HashMap<>();
    private final Interner<PodShape> shapes = Interners.newWeakInterner();
    private final Consumer<String> namespaceChanged;

    /** {@link #ofNamespace} stands for a label that every pod has. */
    private record Label(String namespace, String key, String value) {
        static Label ofNamespace(String namespace) {
            return new Label(namespace, "", "");
        }
    }

    /** {@code namespaceChanged} is called when what a Service there selects may have changed. */
    PodIndex(Consumer<String> namespaceChanged) {
        this.namespaceChanged = namespaceChanged;
    }

    static boolean isGenerated(String label) {
        return GENERATED_LABELS.contains(label);
    }

    /** Takes the pod's last entry, and returns its next. A pod that can no longer run has none. */
    public @Nullable IndexedPod putPod(
            Workload workload, @Nullable IndexedPod before, PodStatus status, JsonNode object, Instant now) {
        WorkloadPods entry = entry(workload);
        entry.noteRun(before, now);
        IndexedPod pod = status.finished() || status.leaving() ? null : read(workload, before, status, object, now);
        replace(entry, before, pod);
        return pod;
    }

    public void removePod(@Nullable IndexedPod pod) {
        if (pod != null) {
            replace(requireNonNull(workloads.get(pod.workload())), pod, null);
        }
    }

    /** Takes a controller whose pods are meant to keep running. */
    public void putController(Workload workload, JsonNode object, WorkloadStatus status, Instant now) {
        int desired = status.desired();
        WorkloadPods entry = entry(workload);
        if ((desired == 0) != (entry.desired == 0)) {
            entry.scaledDownAt = desired == 0 ? now : null;
            namespaceChanged.accept(workload.namespace());
        }
        entry.desired = desired;
        entry.manager = status.marks().manager();
        Meta meta = Meta.of(object);
        entry.createdAt = meta.createdAt().orElse(entry.template == null ? now : entry.createdAt);
        JsonNode template = WorkloadReader.template(object);
        // Most changes are of the status, and leave the generation as it is. Saved output can lack it.
        int generation = Fields.number(meta.json(), "generation");
        long spec = Fingerprint.of(meta.uid() + "/" + generation);
        if (generation == 0 || spec != entry.declaredBy) {
            entry.declare(Declarations.of(template));
            addOns.compute(entry, (key, before) -> AddOn.of(template).orElse(null));
            entry.declaredBy = spec;
        }
        setTemplate(entry, shapes.intern(PodShape.of(template)));
    }

    /** Takes an object that keeps the template of one revision, such as a ReplicaSet. */
    public void putRevision(Workload workload, JsonNode object) {
        of(workload)
                .orElseGet(() -> announced.computeIfAbsent(workload, WorkloadPods::new))
                .remember(PodShape.of(WorkloadReader.template(object)));
    }

    public void removeController(Workload workload) {
        Optional.ofNullable(workloads.get(workload)).ifPresent(entry -> setTemplate(entry, null));
    }

    /** Takes an Event that says so, for a scale-down that the collector did not see. */
    public void scaledDown(Workload workload, Instant at) {
        WorkloadPods entry = workloads.get(workload);
        if (entry != null && entry.desired == 0 && (entry.scaledDownAt == null || at.isAfter(entry.scaledDownAt))) {
            entry.scaledDownAt = at;
            namespaceChanged.accept(workload.namespace());
        }
    }

    /** The workloads that have pods on each of these nodes. */
    public SetMultimap<String, Workload> workloadsOn(Set<String> nodes) {
        SetMultimap<String, Workload> found = HashMultimap.create();
        all().filter(pod -> nodes.contains(pod.node())).forEach(pod -> found.put(pod.node(), pod.workload()));
        return found;
    }

    Set<Workload> workloads() {
        return workloads.keySet();
    }

    Stream<IndexedPod> all() {
        return workloads.values().stream().flatMap(entry -> entry.pods.stream());
    }

    Optional<WorkloadPods> of(Workload workload) {
        return Optional.ofNullable(workloads.get(workload));
    }

    Optional<IndexedPod> at(String address) {
        return Optional.ofNullable(byAddress.get(Fingerprint.of(address)));
    }

    /** The workload of a pod that had this address until it ended. */
    Optional<Workload> formerlyAt(String address) {
        return Optional.ofNullable(formerAddresses.get(Fingerprint.of(address)));
    }

    Map<WorkloadPods, AddOn> addOns() {
        return addOns;
    }

    /** The workloads that have a pod which is not ready. */
    Set<Workload> unready() {
        return unready;
    }

    /** The workloads whose pods or template have all of these labels, in order. */
    List<WorkloadPods> selectedBy(String namespace, Map<String, String> selector) {
        return labels(namespace, selector).map(this::having).min(comparing(Set::size)).orElseThrow().stream()
                .filter(entry -> entry.hasPodsWith(selector) || entry.hasTemplateWith(selector))
                .sorted(comparing(entry -> entry.workload.key()))
                .toList();
    }

    Set<WorkloadPods> having(String namespace, String key, String value) {
        return having(new Label(namespace, key, value));
    }

    Set<WorkloadPods> in(String namespace) {
        return having(Label.ofNamespace(namespace));
    }

    private Set<WorkloadPods> having(Label label) {
        return byLabel.getOrDefault(label, Map.of()).keySet();
    }

    private WorkloadPods entry(Workload workload) {
        return workloads.computeIfAbsent(
                workload, key -> requireNonNullElseGet(announced.remove(key), () -> new WorkloadPods(key)));
    }

    private IndexedPod read(
            Workload workload, @Nullable IndexedPod before, PodStatus status, JsonNode object, Instant now) {
        JsonNode state = object.path("status");
        long[] addresses = object.at("/spec/hostNetwork").asBoolean(false)
                ? new long[0]
                : Stream.concat(
                                Stream.of(Fields.text(state, "podIP")),
                                Fields.items(state, "podIPs").map(it -> Fields.text(it, "ip")))
                        .filter(address -> !address.isEmpty())
                        .distinct()
                        .mapToLong(Fingerprint::of)
                        .toArray();
        Instant startedAt = status.containers().stream()
                .map(ContainerStatus::runningSince)
                .filter(Objects::nonNull)
                .max(Instant::compareTo)
                .orElse(status.startedAt());
        Instant readySince = status.unreadySince() != null
                ? null
                : before != null
                        ? before.readySince().orElse(now)
                        : Fields.condition(object, "Ready", "True")
                                .flatMap(ready -> Fields.time(ready, "lastTransitionTime"))
                                .orElse(startedAt);
        return IndexedPod.of(
                workload,
                status.name(),
                Fields.text(object.path("spec"), "hostname"),
                shapes.intern(PodShape.of(object)),
                addresses,
                status.node().name().intern(),
                readySince == null ? IndexedPod.NOT_READY : readySince.toEpochMilli(),
                startedAt.toEpochMilli());
    }

    private void replace(WorkloadPods entry, @Nullable IndexedPod before, @Nullable IndexedPod pod) {
        if (pod != null) {
            if (!entry.shapes.containsKey(pod.shape())) {
                count(entry, pod.shape(), 1);
            }
            entry.add(pod);
            for (long address : pod.addresses()) {
                byAddress.put(address, pod);
            }
        }
        if (before != null) {
            entry.remove(before);
            for (long address : before.addresses()) {
                if (before.equals(byAddress.get(address))) {
                    byAddress.remove(address);
                }
                if (pod == null) {
                    formerAddresses.put(address, entry.workload);
                }
            }
            if (!entry.shapes.containsKey(before.shape())) {
                count(entry, before.shape(), -1);
            }
        }
        tidy(entry);
    }

    private void setTemplate(WorkloadPods entry, @Nullable PodShape template) {
        if (!Objects.equals(entry.template, template)) {
            Optional<PodShape> before = Optional.ofNullable(entry.template);
            before.ifPresent(old -> count(entry, old, -1));
            Optional.ofNullable(template).ifPresent(next -> count(entry, next, 1));
            entry.template = template;
            before.ifPresent(entry::remember);
        }
        tidy(entry);
    }

    private void tidy(WorkloadPods entry) {
        if (entry.hasUnreadyPods()) {
            unready.add(entry.workload);
        } else {
            unready.remove(entry.workload);
        }
        if (entry.isEmpty()) {
            workloads.remove(entry.workload);
            addOns.remove(entry);
        }
    }

    /** Adds a shape's labels to the index, or with a negative {@code change} takes them out. */
    private void count(WorkloadPods entry, PodShape shape, int change) {
        labels(entry.workload.namespace(), shape.labels()).forEach(label -> {
            Map<WorkloadPods, Integer> counts = byLabel.computeIfAbsent(label, key -> new HashMap<>(2));
            counts.merge(entry, change, (count, added) -> count + added == 0 ? null : count + added);
            if (counts.isEmpty()) {
                byLabel.remove(label);
            }
        });
        namespaceChanged.accept(entry.workload.namespace());
    }

    /** Generated labels are left out, because they would add an entry for each pod. */
    private static Stream<Label> labels(String namespace, Map<String, String> labels) {
        return Stream.concat(
                Stream.of(Label.ofNamespace(namespace)),
                labels.entrySet().stream()
                        .filter(label -> !isGenerated(label.getKey()))
                        .map(label -> new Label(namespace, label.getKey(), label.getValue())));
    }
}

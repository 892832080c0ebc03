package io.podcause.collector.join;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.BiMap;
import com.google.common.collect.Comparators;
import com.google.common.collect.HashBiMap;
import io.podcause.collector.BoundedMap;
import io.podcause.model.observation.ContainerStatus;
import io.podcause.model.observation.Dependencies;
import io.podcause.model.observation.EventSeen;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.LogTail;
import io.podcause.model.observation.PodStatus;
import io.podcause.model.observation.ResourceStatus;
import io.podcause.model.observation.Target;
import io.podcause.model.observation.Workload;
import io.podcause.model.observation.WorkloadStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Sends the {@link Dependencies} of the workloads that are not well, whenever they change. */
public final class DependencyTracker {
    private static final int MAX_WORKLOADS = 20_000;
    private static final int MAX_ENTRIES = 8;
    /** Longer than the kubelet's longest back-off. A workload's mentions also stay while one of its pods is not ready. */
    private static final Duration MEMORY = Duration.ofMinutes(6);
    /** With no pod to show that a ConfigMap worked, an edit is suspect for this long. */
    private static final Duration RECENT_EDIT = Duration.ofDays(7);

    private final Joins joins;
    private final AddressResolver resolver;
    private final Consumer<Fact> out;
    private final Map<Workload, Mentions> mentions = new BoundedMap<>(MAX_WORKLOADS);
    private final Map<Workload, Dependencies> sent = new BoundedMap<>(MAX_WORKLOADS);
    /** For each object that creates a Secret, that Secret; and the other way round. */
    private final BiMap<Workload, Workload> secretOf = HashBiMap.create();

    /** The workloads that do not serve, and on whose address others keep failing, as of the last heartbeat. */
    private Set<Workload> awaited = Set.of();

    DependencyTracker(Joins joins, AddressResolver resolver, Consumer<Fact> out) {
        this.joins = joins;
        this.resolver = resolver;
        this.out = out;
    }

    /** Takes a fact before it is sent, so that the analyzer already knows what the addresses in it stand for. */
    public void before(Fact fact, Instant now) {
        if (fact instanceof Fact.AboutWorkload about) {
            String text = errorsIn(about);
            if (!text.isEmpty()) {
                Workload workload = about.workload();
                mentions.computeIfAbsent(workload, key -> new Mentions())
                        .add(
                                text,
                                word -> resolver.knows(word, workload.namespace()),
                                joins.lookup(workload.namespace()),
                                now);
                send(workload, now);
            }
        }
    }

    public void putSecretMaker(Workload maker, String secret) {
        secretOf.forcePut(maker, secret(maker.namespace(), secret));
    }

    public void removeSecretMaker(Workload maker) {
        secretOf.remove(maker);
    }

    /** Call it before pods are listed again, since what was sent may have been lost. */
    public void resendAll() {
        sent.clear();
    }

    void forget(String namespace) {
        Predicate<Workload> inside =
                workload -> namespace.isEmpty() || workload.namespace().equals(namespace);
        mentions.keySet().removeIf(inside);
        sent.keySet().removeIf(inside);
    }

    void sendAll(Instant now) {
        Set<Workload> unready = joins.pods().unready();
        mentions.entrySet()
                .removeIf(entry -> !unready.contains(entry.getKey())
                        && now.isAfter(entry.getValue().lastAt().plus(MEMORY)));
        awaited = unready.stream().flatMap(this::awaitedBy).collect(toSet());
        Stream.of(mentions.keySet(), sent.keySet(), unready)
                .flatMap(Set::stream)
                .distinct()
                .toList()
                .forEach(workload -> send(workload, now));
    }

    private Stream<Workload> awaitedBy(Workload client) {
        return Stream.ofNullable(mentions.get(client))
                .flatMap(Mentions::persistentAddresses)
                .flatMap(address -> resolver.resolve(address, client).stream())
                .filter(target -> target.state() == Target.State.NOT_READY
                        && !target.backends().contains(client))
                .flatMap(target -> target.backends().stream());
    }

    private void send(Workload workload, Instant now) {
        Dependencies none = Dependencies.none(workload);
        Dependencies current = of(workload, now);
        Dependencies before = current.equals(none) ? sent.remove(workload) : sent.put(workload, current);
        if (!current.equals(requireNonNullElse(before, none))) {
            out.accept(current);
        }
    }

    private Dependencies of(Workload workload, Instant now) {
        Optional<Mentions> named = Optional.ofNullable(mentions.get(workload));
        Optional<WorkloadPods> own = joins.pods().of(workload);
        String namespace = workload.namespace();
        return new Dependencies(
                workload,
                named.stream()
                        .flatMap(Mentions::addresses)
                        .flatMap(address -> resolver.resolve(address, workload).stream())
                        .toList(),
                named.map(Mentions::lookup).orElse(Dependencies.Lookup.NONE),
                own.stream()
                        .flatMap(entry -> entry.pods.stream())
                        .filter(pod -> pod.node().isEmpty())
                        .flatMap(pod -> pod.shape().claims().stream())
                        .distinct()
                        .sorted()
                        .limit(MAX_ENTRIES)
                        .flatMap(claim -> joins.claims().explain(namespace, claim).stream())
                        .toList(),
                named.stream()
                        .flatMap(Mentions::secrets)
                        .flatMap(name -> Stream.ofNullable(secretOf.inverse().get(secret(namespace, name)))
                                .map(maker -> new Dependencies.SecretSource(name, maker)))
                        .toList(),
                own.map(entry -> configChanges(entry, now)).orElse(List.of()),
                awaited.contains(workload));
    }

    private List<Dependencies.ConfigChange> configChanges(WorkloadPods entry, Instant now) {
        Instant since = entry.provenStart(now)
                .orElseGet(() -> entry.pods.stream()
                        .map(IndexedPod::startedAt)
                        .reduce(now.minus(RECENT_EDIT), Comparators::min));
        // The variables of a pod are skipped when it is parsed, so only the template shows the ConfigMaps behind them.
        return entry.allShapes()
                .flatMap(shape -> shape.configMaps().stream())
                .distinct()
                .sorted()
                .flatMap(name -> joins.configMaps().changeSince(entry.workload.namespace(), name, since).stream())
                .limit(MAX_ENTRIES)
                .toList();
    }

    private static Workload secret(String namespace, String name) {
        return new Workload(namespace, "Secret", name);
    }

    /** The text that the analyzer's rules will read. */
    private static String errorsIn(Fact.AboutWorkload fact) {
        if (fact instanceof LogTail log) {
            return log.text();
        } else if (fact instanceof PodStatus pod) {
            return pod.containers().stream()
                    .filter(container -> !container.ready())
                    .flatMap(container -> container.cannotBeCreated()
                            ? Stream.of(container.message())
                            : container.lastRun().map(ContainerStatus.Run::message).stream())
                    .collect(joining("\n"))
                    .strip();
        } else if (fact instanceof EventSeen event) {
            return event.about() == EventSeen.About.SETUP_FAILED || event.about() == EventSeen.About.CREATE_FAILED
                    ? event.message()
                    : "";
        } else if (fact instanceof WorkloadStatus status && status.cannotCreate() != null) {
            return status.cannotCreate().message();
        } else if (fact instanceof ResourceStatus status && status.failure() != null) {
            return status.failure().complaint().message();
        }
        return "";
    }
}

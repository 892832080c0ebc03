package io.podcause.collector.join;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.BiMap;
import com.google.common.collect.Comparators;
import com.google.common.collect.HashBiMap;
import io.podcause.collector.kind.Kind;
import io.podcause.collector.memory.BoundedMap;
import io.podcause.model.observation.CutOff;
import io.podcause.model.observation.Dependencies;
import io.podcause.model.observation.FullServer;
import io.podcause.model.observation.Target;
import io.podcause.model.observation.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks up in the indexes what a workload depends on. */
final class DependencyLookup {
    private static final int MAX_ENTRIES = 8;

    /** With no pod to show that a ConfigMap worked, an edit is suspect for this long. */
    private static final Duration RECENT_EDIT = Duration.ofDays(7);

    private final Joins joins;
    private final AddressResolver resolver;

    /** For each object that creates a Secret, that Secret; and the other way round. */
    private final BiMap<Workload, Workload> secretOf = HashBiMap.create();

    /** The Services that each workload's settings named at its last thorough lookup. */
    private final Map<Workload, Map<Workload, String>> places = new BoundedMap<>(DependencyTracker.MAX_WORKLOADS);

    DependencyLookup(Joins joins, AddressResolver resolver) {
        this.joins = joins;
        this.resolver = resolver;
    }

    void putSecretMaker(Workload maker, String secret) {
        secretOf.forcePut(maker, secret(maker.namespace(), secret));
    }

    void removeSecretMaker(Workload maker) {
        secretOf.remove(maker);
    }

    Dependencies ofService(Workload service) {
        Target view = resolver.viewOf(service, service);
        String fullQuota = joins.claims().quotas.in(service.namespace()).entrySet().stream()
                .filter(quota ->
                        view.isMissed() && !quota.getValue().fullOfServices().isEmpty())
                .map(quota ->
                        "%s (%s)".formatted(quota.getKey(), quota.getValue().fullOfServices()))
                .findFirst()
                .orElse(null);
        return Dependencies.ofService(view, fullQuota);
    }

    void forgetAllBut(Set<Workload> workloads) {
        places.keySet().retainAll(workloads);
    }

    /**
     * {@code before} is what was last sent for the workload. Unless {@code thorough}, the hosts in its settings stand for
     * what they did last time. The state of those Services is always current.
     */
    Dependencies of(
            Workload workload,
            @Nullable Mentions mentions,
            @Nullable Dependencies before,
            @Nullable CutOff cutOff,
            @Nullable FullServer fullServer,
            boolean thorough,
            Instant now) {
        if (thorough) {
            places.remove(workload);
        }
        Optional<Dependencies> kept = Optional.ofNullable(before).filter(it -> !thorough);
        Optional<Mentions> named = Optional.ofNullable(mentions);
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
                false,
                own.filter(entry -> entry.hasUnreadyPods() || named.isPresent())
                        .map(entry -> declared(workload, before, named.isPresent()))
                        .orElse(List.of()),
                null,
                named.filter(it -> resolver.complete().has(Kind.SERVICE, namespace))
                        .map(it -> kept.map(Dependencies::settings)
                                .orElseGet(() -> addresses()
                                        .settings(workload, it.addresses().collect(toSet()))))
                        .orElse(List.of()),
                null,
                cutOff,
                fullServer);
    }

    /**
     * Without an error, a Service counts once it is down, so nothing is sent for a pod that merely starts. A variable that
     * points at nothing is common, so a Service without a workload counts only if the time at which it lost that is known.
     */
    private List<Dependencies.Declared> declared(Workload workload, @Nullable Dependencies before, boolean hasError) {
        Set<Workload> known = Stream.ofNullable(before)
                .flatMap(last -> last.declared().stream())
                .map(it -> it.target().object())
                .collect(toSet());
        return addresses()
                .services(
                        workload,
                        places.computeIfAbsent(workload, addresses()::places),
                        target -> target.isIdle()
                                ? target.since() != null
                                : target.isDown()
                                        || known.contains(target.object())
                                        || (hasError && target.state() == Target.State.READY));
    }

    DeclaredAddresses addresses() {
        return new DeclaredAddresses(joins.configMaps(), resolver);
    }

    private List<Dependencies.ConfigChange> configChanges(WorkloadPods entry, Instant now) {
        Instant since = entry.provenStart(now)
                .orElseGet(() -> entry.pods.stream()
                        .map(IndexedPod::startedAt)
                        .reduce(now.minus(RECENT_EDIT), Comparators::min));
        return entry.configMaps()
                .map(Workload::name)
                .sorted()
                .flatMap(name -> joins.configMaps().changeSince(entry.workload.namespace(), name, since).stream())
                .limit(MAX_ENTRIES)
                .toList();
    }

    private static Workload secret(String namespace, String name) {
        return new Workload(namespace, "Secret", name);
    }
}

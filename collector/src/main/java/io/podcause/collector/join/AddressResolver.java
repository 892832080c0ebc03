package io.podcause.collector.join;

import static java.util.Comparator.comparing;

import com.google.common.collect.Comparators;
import io.podcause.collector.kind.Kind;
import io.podcause.model.Address;
import io.podcause.model.Address.ServiceName;
import io.podcause.model.observation.Target;
import io.podcause.model.observation.Target.State;
import io.podcause.model.observation.Workload;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the Service, pod or node behind an address, as a pod of some workload would reach it. */
record AddressResolver(
        Services services,
        PodIndex pods,
        NodeLookup nodes,
        ByNamespace<NetworkPolicy> policies,
        ByNamespace<Boolean> namespaces,
        CompleteLists complete) {
    private static final int MAX_NAMES = 5;

    /** Whether the word stands for something in the cluster. It costs a few lookups. */
    boolean knows(String word, String namespace) {
        return services.at(word).isPresent()
                || serviceName(word, namespace, false).isPresent()
                || pods.at(word).isPresent()
                || nodes.at(word).isPresent()
                || pods.formerlyAt(word).isPresent();
    }

    /** For an address that it once knew. A Service that has gone since then is reported as missing. */
    Optional<Target> resolve(String address, Workload caller) {
        return pods.at(address)
                .map(pod -> ofPod(address, pod, caller))
                .or(() -> nodes.at(address).map(node -> ofNode(address, node)))
                .or(() -> services.at(address).map(service -> ofService(address, service, caller)))
                .or(() -> serviceName(address, caller.namespace(), true).map(name -> ofName(address, name, caller)))
                .or(() -> pods.formerlyAt(address).map(workload -> ofFormerPod(address, workload)));
    }

    /** The Service that exists, or that should, under a host from a workload's configuration. */
    Optional<Workload> serviceAt(String host, String namespace) {
        return services.at(host)
                .filter(service ->
                        services.find(service).isPresent() || missing().shouldExist(service))
                .or(() -> existingOrLacking(new Address(host, 0).serviceNames(namespace))
                        .map(AddressResolver::service));
    }

    MissingServices missing() {
        return new MissingServices(services, pods);
    }

    /** A Service under its own name. */
    Target viewOf(Workload service, Workload caller) {
        return ofService(service.name(), service, caller);
    }

    /** A name that no Service has, or should have, counts if its form or its namespace is the cluster's. */
    private Optional<ServiceName> serviceName(String host, String namespace, boolean wasKnown) {
        Address address = new Address(host, 0);
        List<ServiceName> readings = address.serviceNames(namespace);
        return existingOrLacking(readings)
                .or(() -> readings.stream()
                        .limit(1)
                        .filter(reading -> reading.certain()
                                || (address.isShortName()
                                        ? wasKnown
                                        : host.equals(reading.service() + "." + reading.namespace())
                                                && exists(reading.namespace())))
                        .filter(this::isAbsent)
                        .findFirst());
    }

    /** Only a headless Service gives its pods names. */
    private Optional<ServiceName> existingOrLacking(List<ServiceName> readings) {
        ServiceName lacking = null;
        for (ServiceName reading : readings) {
            Workload service = service(reading);
            ServiceSpec spec = services.find(service).orElse(null);
            if (spec != null && (reading.pod().isEmpty() || spec.addresses().isEmpty())) {
                return Optional.of(reading);
            }
            if (lacking == null && isAbsent(reading) && missing().shouldExist(service)) {
                lacking = reading;
            }
        }
        return Optional.ofNullable(lacking);
    }

    private boolean isAbsent(ServiceName name) {
        return complete.has(Kind.SERVICE, name.namespace())
                && services.find(service(name)).isEmpty();
    }

    /** Namespaces are an optional kind, so what is in one shows it too. */
    private boolean exists(String namespace) {
        return namespaces.in("").containsKey(namespace)
                || services.hasNamespace(namespace)
                || !pods.in(namespace).isEmpty();
    }

    static Workload service(ServiceName name) {
        return new Workload(name.namespace(), Kind.SERVICE.title(), name.service());
    }

    /** While the Service has a ready pod, what counts for the name of one pod is that pod. */
    private Target ofName(String address, ServiceName name, Workload caller) {
        Target whole = ofService(address, service(name), caller);
        if (name.pod().isEmpty() || whole.state() != State.READY) {
            return whole;
        }
        Map<String, String> selector =
                services.find(whole.object()).orElseThrow().selector();
        return pods.selectedBy(name.namespace(), selector).stream()
                .flatMap(entry -> entry.podsWith(selector))
                .filter(pod -> pod.isCalled(name.pod()))
                .max(comparing(IndexedPod::ready).thenComparing(IndexedPod::name))
                .map(pod -> ofPod(address, pod, caller).through(whole.object()))
                .orElseGet(() -> plain(address, whole.object(), State.NO_SUCH_POD, whole.backends()));
    }

    private Target ofService(String address, Workload service, Workload caller) {
        ServiceSpec spec = services.find(service).orElse(null);
        if (spec == null) {
            List<Workload> meant = missing().unserved(service).stream().toList();
            return new Target(
                    address, service, State.MISSING, List.of(), meant, List.of(), services.deletedAt(service), false);
        }
        List<Integer> ports = spec.addresses().isEmpty()
                ? List.of()
                : spec.ports().stream().map(ServiceSpec.Port::number).distinct().toList();
        if (spec.selector().isEmpty()) {
            State state = spec.external() ? State.EXTERNAL : State.UNMANAGED;
            return new Target(address, service, state, ports, List.of(), restricting(caller, List.of()), null, false);
        }
        List<WorkloadPods> selected = pods.selectedBy(service.namespace(), spec.selector());
        Supplier<Stream<IndexedPod>> behind = () -> selected.stream().flatMap(entry -> entry.podsWith(spec.selector()));
        Stream<Workload> workloads =
                selected.stream().map(entry -> entry.workload).limit(MAX_NAMES);
        Instant servesSince = servesSince(behind.get());
        if (servesSince != null) {
            return new Target(
                    address,
                    service,
                    State.READY,
                    ports,
                    workloads.toList(),
                    restricting(caller, selected),
                    Comparators.max(servesSince, spec.createdAt()),
                    selected.stream().anyMatch(WorkloadPods::isTroubled));
        }
        State state = services.isMismatched(service, pods)
                ? State.MISMATCHED
                : selected.isEmpty()
                        ? State.SELECTS_NOTHING
                        : selected.stream().anyMatch(entry -> entry.desired > 0 || !entry.pods.isEmpty())
                                ? State.NOT_READY
                                : State.SCALED_TO_ZERO;
        return new Target(
                address,
                service,
                state,
                ports,
                Stream.concat(workloads, downNodes(behind.get())).toList(),
                List.of(),
                state == State.SCALED_TO_ZERO ? selected.get(0).scaledDownAt : null,
                false);
    }

    private Target ofPod(String address, IndexedPod pod, Workload caller) {
        return new Target(
                address,
                new Workload(pod.workload().namespace(), Kind.POD.title(), pod.name()),
                pod.ready() ? State.READY : State.NOT_READY,
                List.of(),
                Stream.concat(Stream.of(pod.workload()), downNodes(Stream.of(pod)))
                        .toList(),
                pod.ready()
                        ? restricting(caller, pods.of(pod.workload()).stream().toList())
                        : List.of(),
                pod.readySince().orElse(null),
                pod.ready()
                        && pods.of(pod.workload())
                                .filter(WorkloadPods::isTroubled)
                                .isPresent());
    }

    private Target ofFormerPod(String address, Workload workload) {
        Instant since = servesSince(pods.of(workload).stream().flatMap(entry -> entry.pods.stream()));
        return new Target(address, workload, State.REPLACED, List.of(), List.of(workload), List.of(), since, false);
    }

    private Target ofNode(String address, String name) {
        return nodes.isDown(name)
                ? plain(address, node(name), State.NOT_READY, List.of(node(name)))
                : plain(address, node(name), State.READY, List.of());
    }

    /** One without ports, policies or a time. */
    private static Target plain(String address, Workload object, State state, List<Workload> backends) {
        return new Target(address, object, state, List.of(), backends, List.of(), null, false);
    }

    private static @Nullable Instant servesSince(Stream<IndexedPod> pods) {
        return pods.flatMap(pod -> pod.readySince().stream())
                .min(Instant::compareTo)
                .orElse(null);
    }

    private Stream<Workload> downNodes(Stream<IndexedPod> behind) {
        return behind.map(IndexedPod::node)
                .filter(nodes::isDown)
                .distinct()
                .sorted()
                .limit(MAX_NAMES)
                .map(AddressResolver::node);
    }

    private static Workload node(String name) {
        return new Workload("", Kind.NODE.title(), name);
    }

    private List<String> restricting(Workload caller, List<WorkloadPods> callees) {
        return Stream.concat(
                        callees.stream().flatMap(callee -> selecting(callee, NetworkPolicy::restrictsIngress)),
                        pods.of(caller).stream().flatMap(entry -> selecting(entry, NetworkPolicy::restrictsEgress)))
                .distinct()
                .limit(MAX_NAMES)
                .toList();
    }

    private Stream<String> selecting(WorkloadPods entry, Predicate<NetworkPolicy> direction) {
        String namespace = entry.workload.namespace();
        return policies.in(namespace).entrySet().stream()
                .filter(policy ->
                        direction.test(policy.getValue()) && policy.getValue().selects(entry))
                .map(policy -> namespace + "/" + policy.getKey());
    }
}

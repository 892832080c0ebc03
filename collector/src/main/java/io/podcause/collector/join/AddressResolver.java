package io.podcause.collector.join;

import com.google.common.base.CharMatcher;
import com.google.common.net.InetAddresses;
import io.podcause.collector.Kind;
import io.podcause.model.observation.Target;
import io.podcause.model.observation.Workload;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the Service, pod or node behind an address, as a pod of some workload would reach it. */
final class AddressResolver {
    private static final int MAX_NAMES = 5;

    /** A host name or an IPv4 address; or else an IPv6 address. */
    private static final Pattern HOST = Pattern.compile(
            "(?<![\\w.-])(?:(?:[0-9a-f]{0,4}:){3,7}[0-9a-f]{1,4}|[0-9a-f]{1,4}::[0-9a-f]{1,4}|[a-z0-9][a-z0-9.-]{0,252}+)");

    private static final Pattern CLUSTER_DOMAIN = Pattern.compile("\\.svc(\\.[a-z0-9.-]*)?$");

    private final Services services;
    private final PodIndex pods;
    private final NodeLookup nodes;
    private final ByNamespace<NetworkPolicy> policies;
    private final CompleteLists complete;

    /** {@code pod} is empty unless the name picks one pod behind a headless Service. */
    private record ServiceName(Workload service, String pod) {
        static ServiceName of(String namespace, String service, String pod) {
            return new ServiceName(new Workload(namespace, Kind.SERVICE.title(), service), pod);
        }
    }

    AddressResolver(
            Services services,
            PodIndex pods,
            NodeLookup nodes,
            ByNamespace<NetworkPolicy> policies,
            CompleteLists complete) {
        this.services = services;
        this.pods = pods;
        this.nodes = nodes;
        this.policies = policies;
        this.complete = complete;
    }

    /** The words of a text that could be addresses, each once, in the order of their last use. */
    static Set<String> candidatesIn(String text) {
        // Most words of a log are repeated, and the pattern is the slow part.
        String distinct = String.join(" ", byLastUse(Arrays.stream(text.split(" "))));
        return byLastUse(HOST.matcher(distinct.toLowerCase(Locale.ROOT))
                .results()
                .map(found -> CharMatcher.anyOf(".-").trimTrailingFrom(found.group())));
    }

    private static Set<String> byLastUse(Stream<String> words) {
        Set<String> ordered = new LinkedHashSet<>();
        words.forEach(word -> {
            ordered.remove(word);
            ordered.add(word);
        });
        return ordered;
    }

    /** Whether the word stands for something in the cluster. It costs a few lookups. */
    boolean knows(String word, String namespace) {
        return serviceName(word, namespace, false).isPresent()
                || pods.at(word).isPresent()
                || nodes.at(word).isPresent()
                || pods.formerlyAt(word).isPresent();
    }

    /** For an address that it once knew. A Service that has gone since then is reported as missing. */
    Optional<Target> resolve(String address, Workload caller) {
        return pods.at(address)
                .map(pod -> ofPod(address, pod, caller))
                .or(() -> nodes.at(address).map(node -> ofNode(address, node)))
                .or(() -> serviceName(address, caller.namespace(), true).map(name -> ofService(address, name, caller)))
                .or(() -> pods.formerlyAt(address)
                        .map(workload -> new Target(
                                address, workload, Target.State.REPLACED, List.of(), List.of(workload), List.of())));
    }

    private Optional<ServiceName> serviceName(String address, String namespace, boolean wasKnown) {
        Optional<ServiceName> byAddress = services.at(address).map(service -> new ServiceName(service, ""));
        if (byAddress.isPresent() || InetAddresses.isInetAddress(address)) {
            return byAddress;
        }
        String name = CLUSTER_DOMAIN.matcher(address).replaceFirst("");
        boolean qualified = name.length() < address.length();
        String[] parts = name.split("\\.");
        List<ServiceName> readings = switch (parts.length) {
            case 1 -> List.of(ServiceName.of(namespace, parts[0], ""));
            case 2 ->
                qualified
                        ? List.of(ServiceName.of(parts[1], parts[0], ""))
                        : List.of(
                                ServiceName.of(parts[1], parts[0], ""), ServiceName.of(namespace, parts[1], parts[0]));
            case 3 -> List.of(ServiceName.of(parts[2], parts[1], parts[0]));
            default -> List.of();
        };
        // Only a headless Service gives its pods names.
        return readings.stream()
                .filter(reading -> services.find(reading.service)
                        .filter(spec ->
                                reading.pod.isEmpty() || spec.addresses().isEmpty())
                        .isPresent())
                .findFirst()
                .or(() -> readings.stream()
                        .limit(1)
                        .filter(reading -> complete.has(Kind.SERVICE, reading.service.namespace())
                                && services.find(reading.service).isEmpty()
                                && (qualified || (wasKnown && services.hasNamespace(reading.service.namespace()))))
                        .findFirst());
    }

    private Target ofService(String address, ServiceName name, Workload caller) {
        ServiceSpec spec = services.find(name.service).orElse(null);
        if (spec == null) {
            return new Target(address, name.service, Target.State.MISSING, List.of(), List.of(), List.of());
        }
        List<Integer> ports = spec.addresses().isEmpty()
                ? List.of()
                : spec.ports().stream().map(ServiceSpec.Port::number).distinct().toList();
        if (spec.selector().isEmpty()) {
            return new Target(
                    address,
                    name.service,
                    spec.external() ? Target.State.EXTERNAL : Target.State.UNMANAGED,
                    ports,
                    List.of(),
                    restricting(caller, List.of()));
        }
        List<WorkloadPods> selected = pods.selectedBy(name.service.namespace(), spec.selector());
        Supplier<Stream<IndexedPod>> behind = () -> selected.stream()
                .flatMap(entry -> entry.podsWith(spec.selector()))
                .filter(pod -> name.pod.isEmpty() || pod.name().equals(name.pod));
        Target.State state = behind.get().anyMatch(IndexedPod::ready)
                ? Target.State.READY
                : services.isMismatched(name.service, pods)
                        ? Target.State.MISMATCHED
                        : selected.isEmpty()
                                ? Target.State.SELECTS_NOTHING
                                : selected.stream().anyMatch(entry -> entry.desired > 0 || !entry.pods.isEmpty())
                                        ? Target.State.NOT_READY
                                        : Target.State.SCALED_TO_ZERO;
        Stream<Workload> workloads =
                selected.stream().map(entry -> entry.workload).limit(MAX_NAMES);
        boolean ready = state == Target.State.READY;
        return new Target(
                address,
                name.service,
                state,
                ports,
                Stream.concat(workloads, ready ? Stream.empty() : downNodes(behind.get()))
                        .toList(),
                ready ? restricting(caller, selected) : List.of());
    }

    private Target ofPod(String address, IndexedPod pod, Workload caller) {
        return new Target(
                address,
                new Workload(pod.workload().namespace(), Kind.POD.title(), pod.name()),
                pod.ready() ? Target.State.READY : Target.State.NOT_READY,
                List.of(),
                Stream.concat(Stream.of(pod.workload()), downNodes(Stream.of(pod)))
                        .toList(),
                pod.ready()
                        ? restricting(caller, pods.of(pod.workload()).stream().toList())
                        : List.of());
    }

    private Target ofNode(String address, String name) {
        boolean down = nodes.isDown(name);
        return new Target(
                address,
                node(name),
                down ? Target.State.NOT_READY : Target.State.READY,
                List.of(),
                down ? List.of(node(name)) : List.of(),
                List.of());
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

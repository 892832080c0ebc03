package io.podcause.collector.join;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableMap;
import io.podcause.collector.kind.Kind;
import io.podcause.collector.read.Declarations;
import io.podcause.model.Address;
import io.podcause.model.observation.AddressSetting;
import io.podcause.model.observation.AddressSetting.Mistake;
import io.podcause.model.observation.Dependencies;
import io.podcause.model.observation.Target;
import io.podcause.model.observation.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the addresses in a workload's variables, arguments and ConfigMaps with the cluster's Services. */
record DeclaredAddresses(ConfigMaps configMaps, AddressResolver resolver) {
    private static final int MAX_SERVICES = 24;
    private static final int MAX_SETTINGS = 8;

    /** {@code configMap} is empty if the template itself holds the host. */
    private record Placed(Declarations.Host host, String configMap) {}

    Set<String> hosts(Workload workload) {
        return placed(workload).map(it -> it.host.name()).collect(toSet());
    }

    boolean hasPort(Workload workload, int port) {
        return placed(workload).anyMatch(it -> it.host.port() == port);
    }

    /** The Services that it is set to call, each with the setting that names it. */
    Map<Workload, String> places(Workload workload) {
        Map<Workload, String> places = new LinkedHashMap<>();
        placed(workload)
                .forEach(it -> resolver.serviceAt(it.host.name(), workload.namespace())
                        .ifPresent(service ->
                                places.putIfAbsent(service, AddressSetting.place(it.host.by(), it.configMap))));
        return ImmutableMap.copyOf(places);
    }

    /** The Services that it is set to call, first those that are down. */
    List<Dependencies.Declared> services(Workload workload, Predicate<Target> wanted) {
        return services(workload, places(workload), wanted);
    }

    /** The same, for {@link #places} that were found earlier. */
    List<Dependencies.Declared> services(Workload workload, Map<Workload, String> places, Predicate<Target> wanted) {
        return places.entrySet().stream()
                .map(place -> new Dependencies.Declared(place.getValue(), resolver.viewOf(place.getKey(), workload)))
                .filter(it -> !it.target().backends().contains(workload) && wanted.test(it.target()))
                .sorted(comparing(it -> !it.target().isDown()))
                .limit(MAX_SERVICES)
                .toList();
    }

    /** The settings that hold one of the {@code named} hosts or a mistake, first those with a mistake. */
    List<AddressSetting> settings(Workload workload, Set<String> named) {
        return placed(workload)
                .map(it -> setting(it, named, workload))
                .filter(it -> !it.address().isEmpty() || it.mistake() != Mistake.NONE)
                .distinct()
                .sorted(comparing((AddressSetting it) -> it.address().isEmpty())
                        .thenComparing(it -> it.mistake() == Mistake.NONE))
                .limit(MAX_SETTINGS)
                .toList();
    }

    /** Many errors have the cluster IP in place of the name. Empty if no error has named the host. */
    private String shownAs(String host, @Nullable Workload service, Set<String> named) {
        Stream<String> clusterIps = Optional.ofNullable(service).flatMap(resolver.services()::find).stream()
                .flatMap(spec -> spec.addresses().stream());
        return Stream.concat(Stream.of(host), clusterIps)
                .filter(named::contains)
                .findFirst()
                .orElse("");
    }

    private AddressSetting setting(Placed placed, Set<String> named, Workload workload) {
        Declarations.Host host = placed.host;
        String namespace = workload.namespace();
        Workload service = resolver.serviceAt(host.name(), namespace).orElse(null);
        String shown = shownAs(host.name(), service, named);
        AddressSetting right = new AddressSetting(shown, host.by(), placed.configMap, Mistake.NONE, null);
        if (service != null) {
            boolean lacksPort = host.port() != 0
                    && resolver.services()
                            .find(service)
                            .filter(spec -> !spec.addresses().isEmpty() && !spec.hasPort(Integer.toString(host.port())))
                            .isPresent();
            return lacksPort
                    ? new AddressSetting(shown, host.portBy(), placed.configMap, Mistake.NO_PORT, service)
                    : right;
        }
        Address address = new Address(host.name(), 0);
        Workload nearest = address.serviceNames(namespace).stream()
                .limit(1)
                .filter(name -> name.certain() || (name.pod().isEmpty() && !address.hasPopularDomain()))
                .filter(name -> resolver.complete().has(Kind.SERVICE, namespace)
                        && resolver.complete().has(Kind.SERVICE, name.namespace()))
                .flatMap(name -> resolver.missing().nearest(AddressResolver.service(name), namespace).stream())
                .findFirst()
                .orElse(null);
        boolean inCluster = resolver.resolve(host.name(), workload)
                .filter(target -> target.state() == Target.State.MISSING)
                .isPresent();
        return nearest != null || inCluster
                ? new AddressSetting(shown, host.by(), placed.configMap, Mistake.NO_SERVICE, nearest)
                : right;
    }

    private Stream<Placed> placed(Workload workload) {
        return resolver.pods().of(workload).stream()
                .map(WorkloadPods::declarations)
                .flatMap(declarations -> Stream.concat(
                        declarations.hosts().stream().map(host -> new Placed(host, "")),
                        declarations.configMaps().stream()
                                .flatMap(source -> configMaps
                                        .hostsIn(workload.namespace(), source)
                                        .map(host -> new Placed(host, source.configMap())))));
    }
}

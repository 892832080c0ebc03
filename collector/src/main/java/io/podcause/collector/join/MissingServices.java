package io.podcause.collector.join;

import static java.util.Comparator.comparing;

import io.podcause.collector.kind.Kind;
import io.podcause.model.observation.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** For a name that no Service has, tells whether the Service is lacking or the name is wrong. */
record MissingServices(Services services, PodIndex pods) {
    /** One slip turns a shorter name into another word. */
    private static final int SHORTEST_WITH_TYPO = 4;

    private static final LevenshteinDistance TWO_SLIPS = new LevenshteinDistance(2);

    boolean shouldExist(Workload service) {
        return services.deletedAt(service) != null || unserved(service).isPresent();
    }

    /** The workload that goes by the Service's name, and that no other Service selects. */
    Optional<Workload> unserved(Workload service) {
        String namespace = service.namespace();
        List<WorkloadPods> namesakes = new ArrayList<>(pods.having(namespace, "app", service.name()));
        namesakes.addAll(pods.having(namespace, "app.kubernetes.io/name", service.name()));
        pods.of(Kind.DEPLOYMENT.named(namespace, service.name())).ifPresent(namesakes::add);
        pods.of(Kind.STATEFUL_SET.named(namespace, service.name())).ifPresent(namesakes::add);
        return namesakes.isEmpty()
                ? Optional.empty()
                : namesakes.stream()
                        .filter(WorkloadPods::wantsToServe)
                        .filter(entry -> services.all(namespace)
                                .noneMatch(other -> other.selectsWorkload() && entry.hasTemplateWith(other.selector())))
                        .map(entry -> entry.workload)
                        .min(comparing(Workload::key));
    }

    /** The Service that was probably meant: one of that name in another namespace, or one with almost that name. */
    Optional<Workload> nearest(Workload wanted, String callersNamespace) {
        return services.nearest(wanted, callersNamespace, () -> search(wanted, callersNamespace));
    }

    private Optional<Workload> search(Workload wanted, String callersNamespace) {
        String name = wanted.name();
        Stream<ServiceSpec> namesakes = services.named(name)
                .sorted(comparing((ServiceSpec it) -> !it.self().namespace().equals(callersNamespace))
                        .thenComparing(it -> slips(it.self().namespace(), wanted.namespace()))
                        .thenComparing(it -> it.self().key()))
                // Every stage of an application has its own copy of a Service, and a stranger's is no advice.
                .filter(it -> it.self().namespace().equals(callersNamespace)
                        || slips(it.self().namespace(), wanted.namespace()) < Integer.MAX_VALUE
                        || services.named(name).count() == 1);
        Stream<ServiceSpec> alike = services.all(wanted.namespace())
                .filter(it -> slips(it.self().name(), name) <= (name.length() > SHORTEST_WITH_TYPO ? 2 : 1)
                        || it.self().name().startsWith(name + "-")
                        || name.startsWith(it.self().name() + "-"))
                .sorted(comparing((ServiceSpec it) -> slips(it.self().name(), name))
                        .thenComparing(it -> it.addresses().isEmpty())
                        .thenComparing(it -> Math.abs(it.self().name().length() - name.length())));
        return (wanted.namespace().equals(callersNamespace)
                        ? Stream.concat(alike, namesakes)
                        : Stream.concat(namesakes, alike))
                .map(ServiceSpec::self)
                .findFirst();
    }

    private static int slips(String one, String other) {
        int distance = Math.min(one.length(), other.length()) < SHORTEST_WITH_TYPO ? -1 : TWO_SLIPS.apply(one, other);
        return distance < 0 ? Integer.MAX_VALUE : distance;
    }
}

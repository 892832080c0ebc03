package io.podcause.collector.live;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.podcause.collector.Coverage;
import io.podcause.collector.kind.Kind;
import io.podcause.collector.live.WatchStatus.State;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the states of all watches mean for the heartbeat, for readiness and for the log. */
final class WatchReport {
    private final List<String> configured;

    /** For each named namespace that cannot be watched, the required watch that is forbidden there. */
    private final Map<String, WatchStatus> lostNamespaces = new LinkedHashMap<>();

    /** The watches outside those namespaces. */
    private final List<WatchStatus> watches;

    /** {@code configured} are the namespaces in the settings. None stands for all. */
    WatchReport(List<String> configured, List<WatchStatus> statuses) {
        this.configured = configured;
        statuses.stream()
                .filter(it -> it.kind().required() && it.unavailable())
                .forEach(it -> lostNamespaces.putIfAbsent(it.namespace(), it));
        this.watches = statuses.stream()
                .filter(it -> !lostNamespaces.containsKey(it.namespace()))
                .toList();
    }

    /** Why no heartbeat may be sent. An optional kind is never the reason. */
    Optional<String> problem() {
        if (!lostNamespaces.isEmpty() && namespaces().isEmpty()) {
            // A heartbeat that names no namespace would vouch for all of them.
            return Optional.of("no permission to watch any of the namespaces " + String.join(", ", configured));
        }
        return watches.stream()
                .filter(it -> it.kind().required() && it.stale())
                .findFirst()
                .map(it -> it.name() + ": " + it.reason());
    }

    Coverage coverage() {
        List<String> unwatched = new ArrayList<>();
        List<String> stale = new ArrayList<>();
        optionalKinds().forEach((kind, scopes) -> {
            if (scopes.stream().allMatch(WatchStatus::unavailable)) {
                unwatched.add(kind.id());
            } else {
                scopes.stream()
                        .filter(WatchStatus::unavailable)
                        .forEach(it -> unwatched.add(it.namespace() + "/" + kind.id()));
            }
            if (scopes.stream().anyMatch(WatchStatus::stale)) {
                stale.add(kind.id());
            }
        });
        return new Coverage(namespaces(), List.copyOf(unwatched), List.copyOf(stale));
    }

    /** One for each lost namespace, and one for each optional kind that is missing or keeps failing. */
    List<Gap> gaps() {
        List<Gap> gaps = new ArrayList<>();
        lostNamespaces.forEach((namespace, watch) -> gaps.add(Gap.ofNamespace(namespace, watch.reason())));
        optionalKinds().forEach((kind, scopes) -> {
            List<WatchStatus> broken = scopes.stream()
                    .filter(it -> it.unavailable() || it.state() == State.FAILING)
                    .toList();
            if (!broken.isEmpty()) {
                String where = broken.size() == scopes.size()
                        ? ""
                        : broken.stream().map(WatchStatus::namespace).collect(joining(", ", " in ", ""));
                WatchStatus first = broken.get(0);
                gaps.add(Gap.ofKind(kind, where, first.state(), first.reason()));
            }
        });
        return gaps;
    }

    private List<String> namespaces() {
        return configured.stream().filter(it -> !lostNamespaces.containsKey(it)).toList();
    }

    private Map<Kind, List<WatchStatus>> optionalKinds() {
        return watches.stream()
                .filter(it -> !it.kind().required())
                .collect(groupingBy(WatchStatus::kind, LinkedHashMap::new, toList()));
    }
}

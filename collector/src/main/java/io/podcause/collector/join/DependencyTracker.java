package io.podcause.collector.join;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.podcause.collector.kind.Kind;
import io.podcause.collector.memory.BoundedMap;
import io.podcause.model.Address;
import io.podcause.model.observation.CutOff;
import io.podcause.model.observation.Dependencies;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.FullServer;
import io.podcause.model.observation.LogProfile;
import io.podcause.model.observation.Target;
import io.podcause.model.observation.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Sends the {@link Dependencies} of the workloads that are not well, whenever they change. */
public final class DependencyTracker {
    static final int MAX_WORKLOADS = 20_000;
    /** Longer than the kubelet's longest back-off. A workload's mentions also stay while one of its pods is not ready. */
    private static final Duration MEMORY = Duration.ofMinutes(6);

    private static final Duration RESEND = Duration.ofMinutes(5);

    /**
     * A workload's settings can name dozens of hosts, and a new failure waits while they are looked up. If more workloads
     * than this fail, they take turns at heartbeats.
     */
    private static final int THOROUGH_LOOKUPS = 50;

    private final Joins joins;
    private final AddressResolver resolver;
    private final DependencyLookup lookup;
    private final NodeNetwork network;
    private final FullServers servers;
    private final PlatformTracker platform;
    private final Consumer<Fact> out;
    private final Map<Workload, Mentions> mentions = new BoundedMap<>(MAX_WORKLOADS);
    private final Map<Workload, Dependencies> sent = new BoundedMap<>(MAX_WORKLOADS);

    /** The workloads that do not serve, and on whose address others keep failing, as of the last heartbeat. */
    private Set<Workload> awaited = Set.of();

    /** The Services that a client found missing or without a workload, for as long as it names them. Their own state is sent. */
    private Set<Workload> needed = new LinkedHashSet<>();

    /** For each node that is cut off, and each workload that fails on it, as of the last heartbeat. */
    private final Map<Workload, CutOff> cutOffs = new LinkedHashMap<>();

    /** For each server that is out of connections, and each of its clients. */
    private Map<Workload, FullServer> fullServers = Map.of();

    /** The workloads of the last heartbeat. */
    private Set<Workload> lookedUp = Set.of();

    private long heartbeats;

    DependencyTracker(Joins joins, AddressResolver resolver, Consumer<Fact> out) {
        this.joins = joins;
        this.resolver = resolver;
        this.lookup = new DependencyLookup(joins, resolver);
        this.network = new NodeNetwork(resolver, lookup.addresses());
        this.platform = new PlatformTracker(joins, resolver, out);
        this.servers = new FullServers(resolver);
        this.out = out;
    }

    /** Takes a fact before it is sent, so that the analyzer already knows what the addresses in it stand for. */
    public void before(Fact fact, Instant now) {
        if (!(fact instanceof Fact.AboutWorkload about)) {
            return;
        }
        Workload workload = about.workload();
        String text = Failures.textOf(about);
        platform.before(about, now);
        if (fact instanceof LogProfile profile) {
            sampled(profile, text, now);
        } else if (!text.isEmpty()) {
            failed(about, text, word -> true, now);
        } else if (fact instanceof Fact.WorkloadGone && workload.kind().equals(Kind.SERVICE.title())) {
            resolver.services().deleted(workload, now);
        }
        Mentions named = mentions.get(workload);
        if (named != null) {
            Failures.lastsAfter(about, named.lastAt()).ifPresent(named::lasts);
        }
    }

    /** Errors beside requests that succeed are mostly harmless. They cost nothing, unless they name something that is down. */
    private void sampled(LogProfile profile, String text, Instant now) {
        Workload workload = profile.workload();
        boolean fails = Failures.areIn(profile);
        joins.pods().of(workload).ifPresent(entry -> entry.sampled(fails, now));
        network.forgetPassed(profile);
        Optional.ofNullable(mentions.get(workload)).ifPresent(named -> named.forgetBefore(now.minus(MEMORY)));
        Predicate<String> matters = word -> fails
                || (resolver.knows(word, workload.namespace())
                        && resolver.resolve(word, workload)
                                .filter(target -> target.isBroken()
                                        && !target.backends().contains(workload)
                                        && target.object().kind().equals(Kind.SERVICE.title()))
                                .isPresent());
        if (fails || Address.hostsIn(text).stream().anyMatch(matters)) {
            failed(profile, text, matters, now);
        }
    }

    private void failed(Fact.AboutWorkload fact, String text, Predicate<String> matters, Instant now) {
        Workload workload = fact.workload();
        String namespace = workload.namespace();
        Mentions named = mentions.computeIfAbsent(workload, key -> new Mentions());
        if (named.isDueAgain(RESEND, now)) {
            // The analyzer drops what it was told of a workload that has no incident.
            sent.remove(workload);
        }
        Set<String> declared = lookup.addresses().hosts(workload);
        named.add(
                text,
                word -> (declared.contains(word) || resolver.knows(word, namespace)) && matters.test(word),
                joins.lookup(namespace),
                now);
        Dependencies around = of(workload, true, now);
        network.add(fact, around.targets());
        if (servers.add(text, around, lookup.addresses(), now)) {
            // The client's first alert should already name its root.
            fullServers = servers.find(now);
            Optional.ofNullable(fullServers.get(workload)).ifPresent(full -> send(of(full.server(), true, now)));
            around = of(workload, true, now);
        }
        platform.failed(fact, text, now);
        Stream.concat(around.allTargets(), platform.dns())
                .filter(DependencyTracker::isUnserved)
                .map(Target::object)
                .filter(needed::add)
                .forEach(this::sendView);
        send(around.awaited(awaited.contains(workload)));
    }

    private static boolean isUnserved(Target target) {
        return target.isIdle() || target.state() == Target.State.MISSING;
    }

    public void putSecretMaker(Workload maker, String secret) {
        lookup.putSecretMaker(maker, secret);
    }

    public void removeSecretMaker(Workload maker) {
        lookup.removeSecretMaker(maker);
    }

    /** Call it before pods are listed again, since what was sent may have been lost. */
    public void resendAll() {
        sent.clear();
        platform.resendAll();
    }

    /** Sends nothing more about the pods of a namespace. An empty one stands for all. */
    public void forget(String namespace) {
        Predicate<Workload> inside =
                workload -> namespace.isEmpty() || workload.namespace().equals(namespace);
        mentions.keySet().removeIf(inside);
        sent.keySet().removeIf(inside);
        platform.forget(inside);
    }

    /** The Services and pods that were last sent for the workload. */
    Stream<Target> targetsOf(Workload workload) {
        return Stream.ofNullable(sent.get(workload)).flatMap(Dependencies::allTargets);
    }

    void sendAll(Instant now) {
        Set<Workload> unready = joins.pods().unready();
        mentions.entrySet()
                .removeIf(entry ->
                        !unready.contains(entry.getKey()) && !entry.getValue().lasts() && isOld(entry.getValue(), now));
        platform.sendAll(now);
        cutOffs.clear();
        for (CutOff cutOff : network.find(now)) {
            cutOffs.put(cutOff.node(), cutOff);
            network.clientsOn(cutOff.node()).forEach(client -> cutOffs.put(client, cutOff));
            send(Dependencies.ofNode(cutOff));
        }
        fullServers = servers.find(now);
        Set<Workload> unwell = Stream.of(fullServers.keySet(), mentions.keySet(), sent.keySet(), unready)
                .flatMap(Set::stream)
                .filter(workload -> !workload.kind().equals(Kind.SERVICE.title()))
                .collect(toCollection(LinkedHashSet::new));
        int turns = 1 + unwell.size() / THOROUGH_LOOKUPS;
        heartbeats++;
        Predicate<Workload> hasTurn = workload ->
                !lookedUp.contains(workload) || (heartbeats + workload.key().hashCode()) % turns == 0;
        List<Dependencies> all = unwell.stream()
                .map(workload -> of(workload, hasTurn.test(workload), now))
                .toList();
        lookedUp = unwell;
        lookup.forgetAllBut(unwell);
        awaited = all.stream()
                .filter(client -> unready.contains(client.workload()))
                .flatMap(this::awaitedBy)
                .collect(toSet());
        Set<Workload> before = needed;
        needed = Stream.concat(
                        all.stream().flatMap(Dependencies::allTargets),
                        mentions.isEmpty() ? Stream.empty() : platform.dns())
                .flatMap(target -> isUnserved(target)
                        ? Stream.of(target.object())
                        : target.withBackends().filter(before::contains))
                .collect(toCollection(LinkedHashSet::new));
        Sets.difference(before, needed).forEach(service -> send(Dependencies.none(service)));
        needed.forEach(this::sendView);
        all.forEach(around -> send(around.awaited(awaited.contains(around.workload()))));
    }

    private static boolean isOld(Mentions named, Instant now) {
        return now.isAfter(named.lastAt().plus(MEMORY));
    }

    private Stream<Workload> awaitedBy(Dependencies client) {
        Mentions named = mentions.get(client.workload());
        return client.targets().stream()
                .filter(target -> named != null
                        && target.state() == Target.State.NOT_READY
                        && named.isPersistent(target.address()))
                .map(Target::backends)
                .filter(backends -> !backends.contains(client.workload()))
                .flatMap(List::stream);
    }

    private Dependencies of(Workload workload, boolean thorough, Instant now) {
        return lookup.of(
                workload,
                mentions.get(workload),
                sent.get(workload),
                cutOffs.get(workload),
                fullServers.get(workload),
                thorough,
                now);
    }

    private void sendView(Workload service) {
        send(lookup.ofService(service));
    }

    private void send(Dependencies current) {
        Workload workload = current.workload();
        Dependencies none = Dependencies.none(workload);
        Dependencies before = current.equals(none) ? sent.remove(workload) : sent.put(workload, current);
        if (!current.equals(requireNonNullElse(before, none))) {
            out.accept(current);
        }
    }
}

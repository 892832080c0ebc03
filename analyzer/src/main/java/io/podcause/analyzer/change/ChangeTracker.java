package io.podcause.analyzer.change;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import io.podcause.analyzer.state.Entries;
import io.podcause.analyzer.state.RecentChanges;
import io.podcause.analyzer.state.Seen;
import io.podcause.analyzer.state.SpecCoverage;
import io.podcause.analyzer.state.SpecState;
import io.podcause.analyzer.state.StateRecord;
import io.podcause.analyzer.state.Times;
import io.podcause.model.Globs;
import io.podcause.model.Texts;
import io.podcause.model.alert.Alert;
import io.podcause.model.change.Change;
import io.podcause.model.observation.Fact;
import io.podcause.model.observation.ObjectSpec;
import io.podcause.model.observation.Observation;
import io.podcause.model.observation.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the changes of one cluster. It compares each spec with the stored one, so a spec that is sent again is no change,
 * and one that changed while nobody watched is.
 */
final class ChangeTracker {
    private static final Duration BEAT_STEP = Duration.ofMinutes(1);

    /** An object can be missing from a heartbeat that seems later: its time has whole seconds, and its watch can lag. */
    private static final Duration IN_TRANSIT = Duration.ofSeconds(10);

    private final String cluster;
    private final Entries entries;
    private final Consumer<Change> out;

    /** For each object that has changed lately, by its name without a group, when its {@link Throttle} is due. */
    private final Map<Workload, Instant> due = new HashMap<>();

    private List<String> watchedNamespaces = List.of();

    /** Null until a collector has sent a spec. */
    private @Nullable SpecCoverage coverage;

    ChangeTracker(String cluster, Entries entries, Consumer<Change> out) {
        this.cluster = cluster;
        this.entries = entries;
        this.out = out;
    }

    void accept(Observation observation, Instant termSince) {
        Fact fact = observation.fact();
        if (!(fact instanceof Fact.AboutSpecs || (fact instanceof Fact.Heartbeat && coverage != null))) {
            return;
        }
        Seen seen = new Seen(observation.term(), observation.time());
        SpecCoverage known = coverage;
        if (known == null || known.term() != seen.term()) {
            Instant until = known == null ? termSince : known.beatAt().minus(IN_TRANSIT);
            known = cover(new SpecCoverage(seen.term(), until, until));
            watchedNamespaces = List.of();
        }
        if (fact instanceof ObjectSpec spec) {
            compare(spec, seen, known.knownUntil());
        } else if (fact instanceof ObjectSpec.Gone gone) {
            read(gone.object())
                    .filter(state -> !state.deleted() && state.incarnation().equals(gone.incarnation()))
                    .ifPresent(state -> write(
                            gone.object(),
                            delete(gone.object(), state, Origin.unknown(seen.time(), false), seen.time())));
        } else if (fact instanceof ObjectSpec.Listed list) {
            sweep(list, seen);
        } else if (fact instanceof Fact.Heartbeat beat) {
            heartbeat(beat, known, seen.time());
        }
    }

    boolean restore(StateRecord stored) {
        if (stored.entry() instanceof SpecCoverage restored) {
            coverage = restored;
        } else if (stored.entry() instanceof SpecState state && stored.workload() != null) {
            entries.restore(key(stored.workload()), stored);
            schedule(stored.workload(), state);
        } else {
            return false;
        }
        return true;
    }

    void forget() {
        forEach("", (object, state) -> drop(object, state));
        if (coverage != null) {
            coverage = null;
            entries.write(coverageKey(), null);
        }
    }

    /** The last changes of the object that can break something, the newest first. */
    List<Change> latest(Workload object) {
        return due.containsKey(object.withGroup(""))
                ? read(object).map(SpecState::recent).map(RecentChanges::latest).orElse(List.of())
                : List.of();
    }

    private void compare(ObjectSpec spec, Seen seen, Instant knownUntil) {
        Workload object = spec.object();
        Instant now = seen.time();
        SpecState before = read(object).orElse(null);
        SpecState next = new SpecState(
                seen,
                spec.incarnation(),
                spec.template(),
                spec.parts(),
                false,
                before == null ? null : before.recent());
        if (before != null && before.incarnation().equals(spec.incarnation())) {
            // Only a restore of etcd brings a deleted object back.
            Optional<Difference> difference = before.deleted()
                    ? Optional.of(Difference.ofCreation(before, spec))
                    : Difference.between(before, spec);
            if (difference.isPresent()) {
                Origin origin = Origin.ofEdit(
                        spec, difference.get(), Times.later(before.seen().time(), knownUntil), now);
                String revision =
                        spec.version().isEmpty() ? now.toString() + spec.template() + spec.parts() : spec.version();
                next = add(object, next, difference.get(), origin, revision, now);
            }
        } else if (before != null
                || (spec.createdAt() != null && spec.createdAt().isAfter(knownUntil))) {
            Origin origin = Origin.ofCreation(spec, now);
            if (before != null && !before.deleted()) {
                next = next.with(
                        delete(object, before, Origin.unknown(origin.time().minusMillis(1), true), now)
                                .recent());
            }
            next = add(object, next, Difference.ofCreation(before, spec), origin, "", now);
        }
        write(object, next);
    }

    /** What a complete list did not show is gone, unless its namespace is now left out. */
    private void sweep(ObjectSpec.Listed list, Seen seen) {
        forEach(list.kind() + "|" + (list.namespace().isEmpty() ? "" : list.namespace() + "|"), (object, state) -> {
            if (!object.namespace().isEmpty() && Globs.anyMatches(list.excludedNamespaces(), object.namespace())) {
                drop(object, state);
            } else if (!state.deleted() && state.seen().missedBy(seen.term(), list.startedAt())) {
                write(object, delete(object, state, Origin.unknown(seen.time(), true), seen.time()));
            }
        });
    }

    private void heartbeat(Fact.Heartbeat beat, SpecCoverage known, Instant now) {
        if (!beat.namespaces().equals(watchedNamespaces) && !beat.namespaces().isEmpty()) {
            watchedNamespaces = beat.namespaces();
            forEach("", (object, state) -> {
                if (!object.namespace().isEmpty() && !beat.namespaces().contains(object.namespace())) {
                    drop(object, state);
                }
            });
        }
        // While a watch fails, the objects of its kind are not known.
        if (beat.staleKinds().isEmpty() && Times.elapsed(BEAT_STEP, known.beatAt(), now)) {
            cover(new SpecCoverage(known.term(), now, known.knownUntil()));
        }
        List<Workload> ready = Maps.filterValues(due, time -> !time.isAfter(now)).keySet().stream()
                .sorted(comparing(Workload::key))
                .toList();
        for (Workload object : ready) {
            due.remove(object);
            StateRecord stored = entries.read(key(object));
            if (stored != null && stored.workload() != null && stored.entry() instanceof SpecState state) {
                RecentChanges recent =
                        Throttle.release(requireNonNullElse(state.recent(), RecentChanges.NONE), now, out);
                write(stored.workload(), recent == null && state.deleted() ? null : state.with(recent));
            }
        }
    }

    private SpecState delete(Workload object, SpecState state, Origin origin, Instant now) {
        return add(object, state.asDeleted(), new Difference(Change.Type.DELETED, List.of()), origin, "", now);
    }

    private SpecState add(
            Workload object, SpecState state, Difference difference, Origin origin, String revision, Instant now) {
        Change change = new Change(
                Change.VERSION,
                Texts.digest(
                        String.join(
                                "\n",
                                cluster,
                                object.key(),
                                state.incarnation(),
                                difference.type().word(),
                                revision),
                        16),
                cluster,
                origin.time(),
                object.namespace(),
                Alert.WorkloadName.of(object),
                difference.type(),
                difference.fields(),
                origin.by(),
                origin.automatic(),
                origin.foundLater(),
                0);
        return state.with(Throttle.add(requireNonNullElse(state.recent(), RecentChanges.NONE), change, now, out));
    }

    private void drop(Workload object, SpecState state) {
        Optional.ofNullable(state.recent()).map(RecentChanges::held).ifPresent(out);
        write(object, null);
    }

    private SpecCoverage cover(SpecCoverage next) {
        coverage = next;
        entries.write(coverageKey(), StateRecord.of(cluster, null, next));
        return next;
    }

    private Optional<SpecState> read(Workload object) {
        StateRecord stored = entries.read(key(object));
        return stored != null && stored.entry() instanceof SpecState state ? Optional.of(state) : Optional.empty();
    }

    private void write(Workload object, @Nullable SpecState state) {
        entries.write(key(object), state == null ? null : StateRecord.of(cluster, object, state));
        schedule(object, state);
    }

    private void schedule(Workload object, @Nullable SpecState state) {
        due.compute(
                object.withGroup(""),
                (key, time) -> state == null || state.recent() == null ? null : Throttle.dueAt(state.recent()));
    }

    private void forEach(String prefix, BiConsumer<Workload, SpecState> each) {
        entries.forEach(key(prefix), stored -> {
            if (stored.entry() instanceof SpecState state && stored.workload() != null) {
                each.accept(stored.workload(), state);
            }
        });
    }

    /** It has no group, since the kinds that have changes all have different names. */
    private String key(Workload object) {
        return key(object.kind() + "|" + object.namespace() + "|" + object.name());
    }

    private String key(String rest) {
        return Entries.MARK + cluster + "|spec|" + rest;
    }

    private String coverageKey() {
        return Entries.MARK + cluster + "|coverage";
    }
}

package io.podcause.notifier;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.podcause.model.alert.Alert;
import io.podcause.model.alert.Receipt.Outcome;
import io.podcause.model.silence.Silence;
import io.podcause.notifier.Item.Why;
import io.podcause.notifier.receiver.Delivery;
import io.podcause.notifier.receiver.Letter;
import io.podcause.notifier.receiver.Storm;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one receiver is sent, and when: routes, silences, digests and reminders. It does no I/O and reads no
 * clock. Each decision goes to the journal, which must be saved before {@link #settled} is committed.
 */
final class Desk {
    private final Journal journal;
    private final Map<String, Standing> standings = new LinkedHashMap<>();
    private final Deque<Item> inbox = new ArrayDeque<>();
    private final Storms storms = new Storms();
    /** The alerts whose wait for the receiver is on record. */
    private Set<String> delayed = Set.of();

    private long settled = -1;

    Desk(Journal journal) {
        this.journal = journal;
    }

    void restore(String incident, Standing standing) {
        standings.put(incident, standing);
        Standing.Waiting waiting = standing.waiting();
        if (waiting != null && waiting.storm() != null) {
            storms.holdUntil(waiting.storm(), waiting.due());
        } else if (waiting != null && waiting.welcome()) {
            inbox.add(new Item(waiting.alert(), Why.WELCOME, -1));
        } else if (standing.told() != null) {
            Storm.of(standing.told(), false).ifPresent(storm -> storms.toldFirst(storm, standing.toldAt()));
        }
    }

    /** An incident that was open before this receiver was added. */
    void welcome(Alert open) {
        if (!standing(open).knows(open)) {
            put(open, standing(open).with(new Standing.Waiting(open, true, null, open.time())));
            inbox.add(new Item(open, Why.WELCOME, -1));
        }
    }

    void receive(@Nullable Alert alert, long next) {
        inbox.add(new Item(alert, Why.NEWS, next));
    }

    int unread() {
        return inbox.size();
    }

    /** The offset up to which every alert is sent, refused, or in the journal; negative before the first. */
    long settled() {
        return settled;
    }

    /** The letter to send now. The same is offered again until {@link #sent} is told of it, unless things have changed. */
    Optional<Letter> next(Situation at) {
        Optional<Letter> letter = dueDigest(at);
        if (letter.isPresent()) {
            return letter;
        }
        if (inbox.isEmpty()) {
            standings.values().forEach(standing -> Item.due(standing, at).ifPresent(inbox::add));
        }
        boolean backlog = at.receiver().forPeople() && isBacklog(at);
        for (Item item = inbox.peek(); item != null; item = inbox.peek()) {
            Alert alert = item.alert();
            if (alert != null && mustSend(alert, item.why(), backlog, at)) {
                Standing standing = standing(alert);
                return Optional.of(new Letter.Single(
                        alert, standing.told(), standing.thread(), item.why() == Why.REMINDER ? at.now() : null));
            }
            pop();
        }
        return dueDigest(at);
    }

    /** The letter from {@link #next} has been accepted, or refused for good. */
    void sent(Letter letter, Delivery delivery, Instant now) {
        if (letter instanceof Letter.Digest digest) {
            digest.alerts()
                    .forEach(alert -> settle(
                            alert,
                            delivery instanceof Delivery.Accepted ? Delivery.ACCEPTED : delivery,
                            Outcome.DIGESTED,
                            digest.storm().key(),
                            now));
            storms.toldDigest(digest.storm(), now);
            return;
        }
        Alert alert = ((Letter.Single) letter).alert();
        Why why = pop().why();
        if (why == Why.REFRESH) {
            // After a restart everything is refreshed at once, so this need not be saved.
            standings.put(
                    alert.incident(),
                    standing(alert).after(alert, "", now).with(standing(alert).waiting()));
            return;
        }
        settle(alert, delivery, why == Why.REMINDER ? Outcome.REMINDED : Outcome.SENT, "", now);
        if (delivery instanceof Delivery.Accepted) {
            why.storms(alert).forEach(storm -> storms.toldFirst(storm, now));
        }
    }

    /** The receiver did not take the letter. That goes on record, once for each alert that it keeps waiting. */
    void delayed(Letter letter, String reason, Situation at) {
        Stream<Alert> queued = inbox.stream()
                .filter(item -> item.why() != Why.REFRESH)
                .map(Item::alert)
                .filter(Objects::nonNull)
                .filter(alert -> !at.routes().leading(alert, at.name()).isEmpty()
                        && at.silence(alert).isEmpty());
        Set<String> waiting = new HashSet<>();
        Stream.concat(letter instanceof Letter.Digest digest ? digest.alerts().stream() : Stream.empty(), queued)
                .forEach(alert -> {
                    if (waiting.add(alert.id()) && !delayed.contains(alert.id())) {
                        journal.receipt(alert, Outcome.DELAYED, reason);
                    }
                });
        delayed = waiting;
    }

    /** If not, it has been filed. */
    private boolean mustSend(Alert alert, Why why, boolean backlog, Situation at) {
        Standing standing = standing(alert);
        if (why == Why.REFRESH || (why == Why.NEWS && standing.knows(alert))) {
            return why == Why.REFRESH;
        }
        Storm heldIn = standing.storm();
        boolean firing = alert.status() == Alert.Status.FIRING;
        if (firing ? at.routes().leading(alert, at.name()).isEmpty() : standing.told() == null && heldIn == null) {
            put(alert, heldIn == null ? standing.with(null) : standing);
            journal.receipt(
                    alert,
                    Outcome.NOT_ROUTED,
                    !firing
                            ? "its firing alert was not sent here"
                            : alert.optedOut() ? "opted out by annotation" : "no route");
            return false;
        }
        if (silenced(alert, at)) {
            return false;
        }
        if (heldIn != null) {
            return hold(alert, heldIn, requireNonNull(standing.waiting()).due());
        }
        for (Storm storm : at.receiver().forPeople() ? why.storms(alert) : List.<Storm>of()) {
            Optional<Instant> due = storms.digestAt(storm, at.now());
            if (due.isPresent()) {
                return hold(alert, storm, due.get());
            }
        }
        return !backlog || hold(alert, Storm.BACKLOG, at.now());
    }

    private boolean silenced(Alert alert, Situation at) {
        Optional<Silence> silence = at.silence(alert);
        silence.ifPresent(it -> {
            put(alert, standing(alert).with(new Standing.Waiting(alert, false, null, it.expiresAt())));
            journal.receipt(alert, Outcome.SILENCED, "silence " + it.id() + " by " + it.author() + ": " + it.reason());
        });
        return silence.isPresent();
    }

    private boolean hold(Alert alert, Storm storm, Instant due) {
        put(alert, standing(alert).with(new Standing.Waiting(alert, false, storm, due)));
        journal.receipt(alert, Outcome.HELD, storm.key());
        return false;
    }

    /** Whether more messages are waiting than the rate limit lets through in one window. A storm makes only one. */
    private boolean isBacklog(Situation at) {
        int limit = at.receiver().pace().count();
        return inbox.size() > limit
                && inbox.stream()
                                .flatMap(item -> Stream.ofNullable(item.alert())
                                        .filter(alert -> !at.routes()
                                                        .leading(alert, at.name())
                                                        .isEmpty()
                                                && at.silence(alert).isEmpty())
                                        .map(alert -> item.why().storms(alert).stream()
                                                .reduce((one, wider) -> wider)
                                                .map(Storm::key)
                                                .orElse(alert.id())))
                                .distinct()
                                .count()
                        > limit;
    }

    private Optional<Letter> dueDigest(Situation at) {
        List<Standing.Waiting> held = standings.values().stream()
                .map(Standing::waiting)
                .filter(Objects::nonNull)
                .filter(it -> it.storm() != null)
                .toList();
        return held.stream()
                .filter(it -> !at.now().isBefore(it.due()))
                .min(comparing(Standing.Waiting::due))
                .flatMap(first -> {
                    Storm storm = requireNonNull(first.storm());
                    List<Alert> alerts = held.stream()
                            .filter(it -> storm.equals(it.storm()))
                            .map(Standing.Waiting::alert)
                            .filter(alert -> !silenced(alert, at))
                            .sorted(comparing(Alert::time))
                            .toList();
                    return alerts.isEmpty() ? Optional.empty() : Optional.of(new Letter.Digest(storm, alerts));
                });
    }

    private void settle(Alert alert, Delivery delivery, Outcome outcome, String reason, Instant now) {
        Standing standing = standing(alert);
        if (delivery instanceof Delivery.Accepted accepted) {
            put(alert, standing.after(alert, accepted.thread(), now));
            journal.receipt(alert, outcome, reason);
        } else {
            // The time moves on too, or a refused reminder would be due again at once.
            Alert told = alert.status() == Alert.Status.FIRING ? standing.told() : null;
            put(alert, told == null ? Standing.NONE : standing.after(told, "", now));
            journal.receipt(alert, Outcome.REFUSED, ((Delivery.Refused) delivery).reason());
        }
    }

    private Item pop() {
        Item item = inbox.remove();
        settled = Math.max(settled, item.next());
        return item;
    }

    private Standing standing(Alert alert) {
        return standings.getOrDefault(alert.incident(), Standing.NONE);
    }

    private void put(Alert alert, Standing standing) {
        boolean over = standing.told() == null && standing.waiting() == null;
        Standing before = over ? standings.remove(alert.incident()) : standings.put(alert.incident(), standing);
        if (before != null || !over) {
            journal.standing(alert.incident(), over ? null : standing);
        }
    }
}

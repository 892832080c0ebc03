package io.podcause.analyzer.streams;

import static java.util.stream.Collectors.toSet;

import io.podcause.model.Texts;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends the open transactions of analyzers that are no longer in the group. Kafka would end them only when they time out.
 * Until then no other analyzer can take over, and no reader sees a later alert.
 */
final class AbandonedTransactions {
    private static final Logger LOG = LoggerFactory.getLogger(AbandonedTransactions.class);

    private AbandonedTransactions() {}

    static void abort(Admin admin, String group) {
        try {
            // Listed before the members, so that an analyzer which joins meanwhile is not taken for one that has left.
            List<String> open = admin
                    .listTransactions(new ListTransactionsOptions().filterStates(Set.of(TransactionState.ONGOING)))
                    .all()
                    .get()
                    .stream()
                    .map(TransactionListing::transactionalId)
                    .toList();
            Set<String> instances = admin.describeConsumerGroups(List.of(group)).all().get().values().stream()
                    .flatMap(description -> description.members().stream())
                    .flatMap(member -> member.groupInstanceId().stream())
                    .collect(toSet());
            List<String> abandoned = among(open, group, instances);
            if (!abandoned.isEmpty()) {
                admin.fenceProducers(abandoned).all().get();
                LOG.info("Aborted the transactions of analyzers that have left: {}", abandoned);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            LOG.warn("Could not look for the transactions of analyzers that have left: {}", Texts.rootMessage(e));
        }
    }

    /** A transactional id is the group, a hyphen, and the id of a member. Both end in the number of the thread. */
    static List<String> among(List<String> transactionalIds, String group, Collection<String> memberIds) {
        return transactionalIds.stream()
                .filter(id -> id.matches(Pattern.quote(group) + "-[0-9a-f-]+"))
                .filter(id -> !memberIds.contains(id.substring(group.length() + 1)))
                .toList();
    }
}

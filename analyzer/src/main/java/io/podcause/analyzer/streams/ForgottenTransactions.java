package io.podcause.analyzer.streams;

import static java.util.stream.Collectors.toSet;

import io.podcause.model.Texts;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AbortTransactionSpec;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Repairs the embedded broker after its transaction log has lost its end. A transaction that the coordinator has forgotten
 * blocks all readers for good. So does a transactional id whose epoch has gone back, because the partitions reject the
 * markers that would end its transaction.
 */
final class ForgottenTransactions {
    private static final Logger LOG = LoggerFactory.getLogger(ForgottenTransactions.class);

    private ForgottenTransactions() {}

    /** What one partition knows of one producer. */
    private record Writer(TopicPartition partition, ProducerState state) {
        boolean isOpen() {
            return state.currentTransactionStartOffset().isPresent();
        }

        boolean isAheadOf(TransactionDescription known) {
            return state.producerId() == known.producerId() && state.producerEpoch() > known.producerEpoch();
        }

        boolean willBeEndedBy(TransactionDescription known) {
            return state.producerId() == known.producerId()
                    && !isAheadOf(known)
                    && known.topicPartitions().contains(partition);
        }

        boolean hangs(Collection<TransactionDescription> known) {
            return isOpen() && known.stream().noneMatch(this::willBeEndedBy);
        }
    }

    /**
     * Call it before the analyzer writes anything.
     *
     * @param name the analyzer's transactional id, without the number of the thread
     * @return that name, or another if it can no longer be used
     */
    static String repair(Admin admin, String name) {
        try {
            if (transactionalWriters(admin).isEmpty()) {
                return name;
            }
            // In this order, so that a transaction which the coordinator ends meanwhile does not seem forgotten.
            Map<String, TransactionDescription> known = transactions(admin, name);
            List<Writer> writers = transactionalWriters(admin);
            for (Writer writer : writers) {
                if (writer.hangs(known.values())) {
                    abort(admin, writer);
                }
            }
            Set<String> unusable = known.entrySet().stream()
                    .filter(it -> writers.stream().anyMatch(writer -> writer.isAheadOf(it.getValue())))
                    .map(it -> it.getKey().replaceFirst("-\\d+$", ""))
                    .collect(toSet());
            return IntStream.rangeClosed(0, unusable.size())
                    .mapToObj(number -> number == 0 ? name : name + "-" + number)
                    .filter(candidate -> !unusable.contains(candidate))
                    .findFirst()
                    .orElseThrow();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            LOG.warn("Could not look for transactions that Kafka has forgotten: {}", Texts.rootMessage(e));
        }
        return name;
    }

    /** Each topic of the embedded broker has one partition. */
    private static List<Writer> transactionalWriters(Admin admin) throws ExecutionException, InterruptedException {
        List<TopicPartition> partitions =
                admin.listTopics(new ListTopicsOptions().listInternal(true)).names().get().stream()
                        .map(topic -> new TopicPartition(topic, 0))
                        .toList();
        return admin.describeProducers(partitions).all().get().entrySet().stream()
                .flatMap(entry ->
                        entry.getValue().activeProducers().stream().map(state -> new Writer(entry.getKey(), state)))
                .filter(writer -> writer.state.producerEpoch() > 0 || writer.isOpen())
                .toList();
    }

    private static Map<String, TransactionDescription> transactions(Admin admin, String name)
            throws ExecutionException, InterruptedException {
        try {
            // This waits for the coordinator. A broker that is not yet the coordinator would list nothing.
            admin.describeTransactions(List.of(name)).all().get();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof TransactionalIdNotFoundException)) {
                throw e;
            }
        }
        List<String> ids = admin.listTransactions().all().get().stream()
                .map(TransactionListing::transactionalId)
                .toList();
        return admin.describeTransactions(ids).all().get();
    }

    private static void abort(Admin admin, Writer writer) throws ExecutionException, InterruptedException {
        ProducerState state = writer.state;
        admin.abortTransaction(new AbortTransactionSpec(
                        writer.partition,
                        state.producerId(),
                        (short) state.producerEpoch(),
                        state.coordinatorEpoch().orElse(0)))
                .all()
                .get();
        LOG.warn("Aborted a transaction on {} that Kafka had forgotten", writer.partition.topic());
    }
}

package io.podcause.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;

class LedgerIT extends OnBroker {
    @Test
    void aTopicThatTheBrokerDoesNotKnowYetIsWaitedFor() throws Exception {
        CompletableFuture<Long> end =
                CompletableFuture.supplyAsync(() -> kafka.ledger("late").end());
        Thread.sleep(1000);
        assertThat(end).isNotDone();

        keep(Admin.create(kafka.clientSettings()))
                .createTopics(List.of(new NewTopic("late", 1, (short) 1)))
                .all()
                .get();

        assertThat(end.get()).isZero();
    }
}

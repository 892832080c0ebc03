package io.podcause.analyzer.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AbandonedTransactionsTest {
    @Test
    void onlyThoseOfThisGroupsFormerMembersAreAbandoned() {
        List<String> open = List.of(
                "podcause.analyzer-0a1b-1",
                "podcause.analyzer-2c3d-1",
                "podcause.analyzer-test.analyzer-4e5f-1",
                "podcause-analyzer-4e5f-1",
                "payments-1");

        assertThat(AbandonedTransactions.among(open, "podcause.analyzer", Set.of("0a1b-1")))
                .containsExactly("podcause.analyzer-2c3d-1");
    }
}

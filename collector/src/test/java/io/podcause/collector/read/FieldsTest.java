package io.podcause.collector.read;

import static io.podcause.collector.KubeObjects.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-01-05T10:20:31Z",
                "2028-02-29T23:59:59Z",
                "2026-01-05T10:20:31.123456Z",
                "2026-01-05T10:20:31+02:00"
            })
    void aTimeIsReadInEveryForm(String time) {
        assertThat(Fields.time(json("{'at':'" + time + "'}"), "at")).contains(Instant.parse(time));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "soon", "2026-02-30T10:00:00Z", "0001-01-01T00:00:00Z", "1970-01-01T00:00:00Z"})
    void aTimeThatNeverWasIsEmpty(String time) {
        assertThat(Fields.time(json("{'at':'" + time + "'}"), "at")).isEmpty();
    }
}

package io.podcause.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DateTimeException;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JacksonException;

class TimestampsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-01-09T21:00:07Z",
                "2027-01-09T21:00:07.5Z",
                "2027-01-09T21:00:07.012Z",
                "2027-01-09T21:00:07.000000001Z",
                "2027-01-09T21:00:07.Z",
                "2028-02-29T00:00:00Z",
                "2016-12-31T23:59:60Z",
                "2027-01-09T24:00:00Z",
                "0001-01-01T00:00:00Z",
                "2027-01-09T21:00:07+02:00",
                "+1000000000-12-31T23:59:59.999999999Z"
            })
    void aTimeIsTheSameAsTheFormatterReads(String text) {
        assertThat(Timestamps.parse(text)).isEqualTo(Instant.parse(text));
        assertThat(Json.MAPPER.readValue(Json.text(text), Instant.class)).isEqualTo(Instant.parse(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-02-30T00:00:00Z",
                "2027-01-09T21:00:07",
                "2027-01-09 21:00:07Z",
                "2027-01-09T21:00:07.-5Z",
                "2027-01-09T21:00:07.0123456789Z",
                "2027-01-09T21:00:0\u0667Z"
            })
    void whatIsNoTimeIsRejected(String text) {
        assertThatThrownBy(() -> Timestamps.parse(text)).isInstanceOf(DateTimeException.class);
        assertThatThrownBy(() -> Json.MAPPER.readValue(Json.text(text), Instant.class))
                .isInstanceOf(JacksonException.class);
    }
}

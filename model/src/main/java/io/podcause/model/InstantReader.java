package io.podcause.model;

import java.time.DateTimeException;
import java.time.Instant;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.deser.std.StdScalarDeserializer;
import tools.jackson.databind.ext.javatime.deser.InstantDeserializer;

/** Jackson's own reader of times takes a fifth of the work on an observation, so it gets only the unusual ones. */
final class InstantReader extends StdScalarDeserializer<Instant> {
    InstantReader() {
        super(Instant.class);
    }

    @Override
    public Instant deserialize(JsonParser parser, DeserializationContext context) {
        try {
            if (parser.hasToken(JsonToken.VALUE_STRING)) {
                return Timestamps.parse(parser.getString());
            }
        } catch (DateTimeException e) {
            // Jackson may know the form, and otherwise reports where it stands.
        }
        return InstantDeserializer.INSTANT.deserialize(parser, context);
    }
}

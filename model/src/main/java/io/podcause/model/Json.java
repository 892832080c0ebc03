package io.podcause.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** The one way in which records become JSON and back. Unknown fields are skipped, so that fields can be added. */
public final class Json {
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .annotationIntrospector(new NullsByType(true))
            .changeDefaultPropertyInclusion(include -> include.withValueInclusion(JsonInclude.Include.NON_EMPTY))
            .addModule(new SimpleModule().addDeserializer(Instant.class, new InstantReader()))
            .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    private static final ObjectReader ONE_OF_MANY =
            MAPPER.readerFor(JsonNode.class).without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private Json() {}

    /** The value at which the parser stands, leaving what follows it unread. */
    public static JsonNode next(JsonParser parser) {
        return ONE_OF_MANY.readValue(parser);
    }

    public static byte[] bytes(Object value) {
        return MAPPER.writeValueAsBytes(value);
    }

    public static String text(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    /**
     * The stored record, upgraded to its current version. It is empty if the bytes are damaged, or of a later version
     * than this release knows.
     */
    public static <T extends Versioned> Optional<T> read(byte @Nullable [] bytes, Class<T> type) {
        return bytes == null ? Optional.empty() : VersionedReader.read(bytes, type);
    }
}

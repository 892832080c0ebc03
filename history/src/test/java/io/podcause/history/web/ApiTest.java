package io.podcause.history.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.podcause.history.index.Sample;
import io.podcause.model.Json;
import io.podcause.model.alert.Alert;
import io.podcause.model.alert.PageAddress;
import io.podcause.model.alert.Receipt;
import io.podcause.model.silence.Silence;
import io.podcause.runtime.Secret;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ApiTest {
    private static final JsonNode OPENAPI = Json.MAPPER.readTree(Site.resource("openapi.json"));
    private static final String SILENCE =
            "{\"match\": {\"namespace\": [\"shop\"]}, \"duration\": \"2h\", \"reason\": \"move\"}";
    private static final String TOKEN = "0123456789abcdef";

    private Served served;

    @BeforeEach
    void serve(@TempDir Path folder) {
        served = new Served(folder);
        Alert alert = Sample.firing("abc", "prod/shop/Deployment/web", "crash.unknown", 5, "boom");
        served.sample
                .addResolved(Sample.firing("def", "prod/shop/Deployment/web", "crash.unknown", 50), 40)
                .add(alert)
                .deliver(alert, "team", Receipt.Outcome.SENT, "");
    }

    @AfterEach
    void stop() {
        served.close();
    }

    /** References are written out and objects closed, so that a field which the file lacks fails too. */
    private static JsonNode strict(JsonNode schema) {
        if (schema.has("$ref")) {
            String reference = schema.get("$ref").asString();
            return strict(
                    reference.startsWith("#")
                            ? OPENAPI.at(reference.substring(1))
                            : Json.MAPPER.readTree(Site.resource(reference)));
        }
        if (!schema.isObject()) {
            return schema;
        }
        ObjectNode copy = Json.MAPPER.createObjectNode();
        schema.forEachEntry((name, value) -> copy.set(name, strict(value)));
        copy.remove("$schema");
        return schema.has("properties") ? copy.put("additionalProperties", false) : copy;
    }

    private static JsonNode assertFits(HttpResponse<String> response, JsonNode described) {
        JsonNode schema = strict(described).at("/content/application~1json/schema");
        JsonNode body = Json.MAPPER.readTree(response.body());
        assertThat(schema.isObject()).as("%s is described", response).isTrue();
        assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(schema)
                        .validate(body))
                .as(response.toString())
                .isEmpty();
        return body;
    }

    @Test
    void theOpenApiFileHasExactlyTheRoutesAndTheirParameters() {
        List<String> described = new ArrayList<>();
        OPENAPI.get("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) ->
                        described.add(method.toUpperCase(Locale.ROOT) + " " + path + " "
                                + operation
                                        .path("parameters")
                                        .valueStream()
                                        .map(ApiTest::strict)
                                        .filter(it -> it.get("in").asString().equals("query"))
                                        .map(it -> it.get("name").asString())
                                        .toList())));

        assertThat(described)
                .containsExactlyInAnyOrderElementsOf(served.api.endpoints.stream()
                        .map(it -> it.method() + " " + it.path() + " " + it.parameters())
                        .toList());
        assertThat(OPENAPI.at("/components/schemas/Delivery/properties/outcome/enum"))
                .isEqualTo(Json.MAPPER.valueToTree(Receipt.Outcome.values()));
    }

    @Test
    void everyRouteAnswersAsTheOpenApiFileSays() throws Exception {
        served.call("POST /api/v1/silences", SILENCE);
        for (Api.Endpoint endpoint : served.api.endpoints) {
            String id = endpoint.method().equals("DELETE")
                    ? served.silences.active(Instant.now()).get(0).id()
                    : "abc";
            HttpResponse<String> response = served.call(
                    endpoint.method() + " /api/v1" + endpoint.path().replace("{id}", id)
                            + (endpoint.parameters().contains("limit") ? "?limit=1" : ""),
                    endpoint.method().equals("POST") ? SILENCE : "");

            assertFits(
                    response,
                    OPENAPI.get("paths")
                            .get(endpoint.path())
                            .at("/" + endpoint.method().toLowerCase(Locale.ROOT) + "/responses/"
                                    + response.statusCode()));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            GET /api/v1/incidents?namspace=shop   |    | 400 | did you mean "namespace"?
            GET /api/v1/incidents?cause=imag      |    | 400 | unknown cause "imag"
            GET /api/v1/incidents?status=done     |    | 400 | unknown status
            GET /api/v1/incidents?since=6/14/2026 |    | 400 | since: expected a duration
            GET /api/v1/incidents?since=1h&until=2h |  | 400 | is after until
            GET /api/v1/incidents?limit=501       |    | 400 | limit: expected 1 to 500
            GET /api/v1/incidents?cursor=a0       |    | 400 | cursor
            GET /api/v1/incidents?q=%21%00        |    | 400 | letters or digits
            GET /api/v1/incidents/xyz             |    | 404 | no incident "xyz"
            GET /api/v2/incidents                 |    | 404 | no such route
            GET /..%2fopenapi.json                |    | 404 | no such page
            PUT /api/v1/silences                  |    | 405 | GET, POST
            DELETE /api/v1/silences/xyz           |    | 404 | unknown silence
            POST /api/v1/silences                 | {  | 400 | not JSON
            POST /api/v1/silences                 | {"match": {}, "duration": "1h", "reason": "x"}                              | 400 | say what to silence
            POST /api/v1/silences                 | {"match": {"cluster": "a", "namespaces": "b"}, "duration": "1h", "reason": "x"} | 400 | did you mean "namespace"?
            POST /api/v1/silences                 | {"match": {"cluster": "a"}, "duration": "91d", "reason": "x"}               | 400 | at most 90d
            """)
    void everyRefusalHasOneShapeAndNamesItsCause(String request, String body, int status, String message)
            throws Exception {
        HttpResponse<String> response = served.call(request, requireNonNullElse(body, ""));

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(assertFits(response, OPENAPI.at("/components/responses/Refused"))
                        .at("/error/message")
                        .asString())
                .contains(message);
        assertThat(served.silences.active(Instant.now())).isEmpty();
    }

    @Test
    void aWriteFromAnotherSiteOrPastTheLimitChangesNothing() throws Exception {
        String add = "POST /api/v1/silences";

        assertThat(List.of(
                        served.call(add, SILENCE, "Origin", "https://other.example"),
                        served.call(add, SILENCE, "Origin", "null"),
                        served.call(add, SILENCE, "Sec-Fetch-Site", "same-site"),
                        served.call(add, SILENCE, "Content-Type", "text/plain"),
                        served.call(add, SILENCE + " ".repeat(17_000))))
                .extracting(HttpResponse::statusCode)
                .containsExactly(403, 403, 403, 415, 413);
        assertThat(served.silences.active(Instant.now())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:1234, true",
        "127.0.0.1, true",
        "'[::1]:9480', true",
        "OPS.example.org, true",
        "other.example, false",
        "127.0.0.1.other.example, false",
        "'', false"
    })
    void onLoopbackOnlyItsOwnNamesAreAnswered(String host, boolean admitted) {
        Guard guard = new Guard(WebSettings.NONE, new PageAddress("https://ops.example.org/podcause"), true);

        assertThat(catchThrowable(() -> guard.admit("GET", name -> name.equals("Host") ? host : "")) == null)
                .isEqualTo(admitted);
    }

    @Test
    void elsewhereAllButHealthAndMetricsNeedsATokenOrAProxy() throws Exception {
        String login = "Basic " + Base64.getEncoder().encodeToString(("ann:" + TOKEN).getBytes(UTF_8));

        served.guard(WebSettings.NONE, false);
        assertThat(List.of(served.call("GET /", ""), served.call("GET /api/v1/status", "")))
                .extracting(HttpResponse::statusCode)
                .containsOnly(403);

        served.guard(new WebSettings(new Secret(TOKEN), null), false);
        assertThat(List.of(
                        served.call("GET /", ""),
                        served.call("GET /api/v1/status", "", "Authorization", "Bearer " + TOKEN + "0"),
                        served.call("GET /api/v1/status", "", "Authorization", "Basic !"),
                        served.call("GET /api/v1/status", "", "Authorization", "Bearer " + TOKEN),
                        served.call("GET /metrics", ""),
                        served.call("GET /healthz", ""),
                        served.call("POST /api/v1/silences", SILENCE, "Authorization", login)))
                .extracting(HttpResponse::statusCode)
                .containsExactly(401, 401, 401, 200, 200, 200, 201);
        assertThat(served.silences.active(Instant.now()))
                .extracting(Silence::author)
                .containsExactly("ann");

        served.guard(new WebSettings(null, true), false);
        assertThat(served.call("GET /", "").statusCode()).isEqualTo(200);
    }
}

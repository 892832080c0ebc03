package io.podcause.e2e;

import io.podcause.model.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/** Reads from a podcause that was started here. */
public record Web(String url) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** The body, or nothing if it does not answer with success. */
    public String get(String path) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + path))
                .timeout(Duration.ofSeconds(20))
                .build();
        return CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .handle((response, error) -> error == null && response.statusCode() == 200 ? response.body() : "")
                .join();
    }

    public JsonNode api(String path) {
        return Json.MAPPER.readTree(get("api/v1/" + path));
    }

    public boolean caughtUp() {
        return !api("status").path("catchingUp").asBoolean(true);
    }

    /** The sum of the series that begin so. */
    public double metric(String start) {
        return get("metrics")
                .lines()
                .filter(line -> line.startsWith(start))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }
}

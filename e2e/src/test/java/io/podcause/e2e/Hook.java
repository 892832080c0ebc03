package io.podcause.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.podcause.model.Json;
import io.podcause.model.alert.Alert;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A webhook on loopback that keeps what it accepted. */
public final class Hook implements AutoCloseable {
    /** As a status: take the request, and never answer. */
    public static final int HANG = -1;

    public final List<String> bodies = new CopyOnWriteArrayList<>();
    public final List<String> requests = new CopyOnWriteArrayList<>();

    private final Map<Alert, Long> arrivals = Collections.synchronizedMap(new LinkedHashMap<>());
    private final HttpServer server;

    /** It answers with these statuses in turn, and from then on with 200. */
    public Hook(int... statuses) throws IOException {
        // Otherwise the first request would set up the parser, and a benchmark would count that as podcause's delay.
        var unused = Json.MAPPER.readerFor(Alert.class);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            long arrived = System.nanoTime();
            int answer = requests.size() < statuses.length ? statuses[requests.size()] : 200;
            if (answer == 200) {
                Json.read(body.getBytes(UTF_8), Alert.class).ifPresent(alert -> arrivals.putIfAbsent(alert, arrived));
                bodies.add(body);
            }
            requests.add(body);
            if (answer != HANG) {
                exchange.sendResponseHeaders(answer, -1);
                exchange.close();
            }
        });
        server.start();
    }

    /** Its path stands for the secret part of a real one. */
    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/hunter2";
    }

    /** Without repeats, which must be equal in every field. */
    public List<Alert> alerts() {
        synchronized (arrivals) {
            return List.copyOf(arrivals.keySet());
        }
    }

    public List<Alert> opened() {
        return alerts().stream()
                .filter(alert -> alert.reason() == Alert.Reason.OPENED)
                .toList();
    }

    /** The {@link System#nanoTime} at which it first came. */
    public long arrival(Alert alert) {
        return arrivals.get(alert);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

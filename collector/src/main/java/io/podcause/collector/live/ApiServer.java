package io.podcause.collector.live;

import io.podcause.collector.Kind;
import io.podcause.collector.LogRequest;
import io.podcause.collector.LogText;
import io.podcause.collector.Observer;
import io.podcause.model.Json;
import io.podcause.model.Texts;
import io.podcause.model.UserError;
import io.podcause.runtime.Proxies;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/**
 * Reads from one cluster's API server. Calls block, so a slow consumer slows the stream and nothing queues up; each has
 * a deadline.
 */
public final class ApiServer implements AutoCloseable {
    static final Duration SHORT_CALL = Duration.ofSeconds(10);

    private static final Duration PAGE = Duration.ofSeconds(70);
    private static final Duration RENEW_EARLY = Duration.ofSeconds(10);

    final ClusterSettings settings;
    final ClusterClock clock = new ClusterClock(System::nanoTime);

    private final Map<String, String> environment;
    private final String context;
    private final Set<Call> calls = ConcurrentHashMap.newKeySet();
    private Login login;
    private List<Kind> kinds = List.of();

    /** What a call does with its answer. */
    interface Body<T> {
        T read(Response response) throws IOException;
    }

    private record Question(
            String method,
            String path,
            Map<String, String> query,
            @Nullable RequestBody sent,
            Duration deadline) {}

    private ApiServer(ClusterSettings settings, Map<String, String> environment) {
        Kubeconfig kubeconfig = Kubeconfig.load(settings, environment);
        this.settings = settings;
        this.environment = environment;
        this.context = kubeconfig.context();
        this.login = new Login(kubeconfig, new Proxies(environment));
    }

    /** Connects, and refuses in one line if the cluster does not answer or a permission is missing. */
    public static ApiServer connect(ClusterSettings settings, Map<String, String> environment) {
        ApiServer api = new ApiServer(settings, environment);
        api.kinds = Access.check(api);
        return api;
    }

    /** The kubeconfig's context; empty in a pod. */
    public String context() {
        return context;
    }

    public Instant now() {
        return clock.now();
    }

    /** Hands over every object that is watched, once, owners first. */
    public void readAll(BiConsumer<Kind, JsonNode> each) {
        try {
            for (Kind kind : kinds()) {
                for (String namespace : settings.scopes(kind)) {
                    list(kind, namespace, "", item -> each.accept(kind, item));
                }
            }
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    /** The end of a run's log, or why there is none. */
    public Observer.LogAnswer log(LogRequest request, boolean last) {
        String path = Kind.POD.path(request.namespace()) + "/" + request.pod() + "/log";
        Map<String, String> query = Map.of(
                "container",
                request.container(),
                "previous",
                Boolean.toString(request.previous()),
                "tailLines",
                Integer.toString(LogText.LINES));
        try {
            return new Observer.LogAnswer(true, get(path, query, SHORT_CALL, ApiServer::tail), last);
        } catch (IOException e) {
            return new Observer.LogAnswer(false, Texts.rootMessage(e), last);
        }
    }

    @Override
    public void close() {
        cancelCalls();
    }

    void cancelCalls() {
        calls.forEach(Call::cancel);
    }

    List<Kind> kinds() {
        return kinds;
    }

    UserError unreachable(IOException error) {
        HttpUrl server = currentLogin().server;
        String at = server.scheme() + "://" + server.host() + ":" + server.port();
        return error instanceof Refusal refusal && refusal.status == 401
                ? new UserError("the cluster at " + at + " refuses the kubeconfig's credentials; log in again", error)
                : new UserError("cannot read the cluster at " + at + ": " + why(error), error);
    }

    /** Page by page and item by item, so that a large cluster needs no large heap. Returns the resourceVersion. */
    String list(Kind kind, String namespace, String fieldSelector, Consumer<JsonNode> each) throws IOException {
        JsonNode metadata = Json.MAPPER.missingNode();
        do {
            Map<String, String> query = Map.of(
                    "limit",
                    "500",
                    "fieldSelector",
                    fieldSelector,
                    "continue",
                    metadata.path("continue").asString(""));
            metadata = get(kind.path(namespace), query, PAGE, response -> page(kind, response, each));
        } while (!metadata.path("continue").asString("").isEmpty());
        return metadata.path("resourceVersion").asString("");
    }

    /** The uid of kube-system, which lasts as long as the cluster; empty if it may not be read. */
    String systemId() {
        StringBuilder id = new StringBuilder();
        try {
            list(
                    Kind.NAMESPACE,
                    "",
                    "metadata.name=kube-system",
                    item -> id.append(item.at("/metadata/uid").asString("")));
            return id.toString();
        } catch (IOException e) {
            return "";
        }
    }

    <T> T get(String path, Map<String, String> query, Duration deadline, Body<T> body) throws IOException {
        return send(new Question("GET", path, query, null, deadline), body);
    }

    JsonNode write(String method, String path, JsonNode object, Duration deadline) throws IOException {
        return send(
                new Question(
                        method,
                        path,
                        Map.of(),
                        RequestBody.create(Json.bytes(object), MediaType.get("application/json")),
                        deadline),
                ApiServer::json);
    }

    static JsonNode json(Response response) {
        return Json.MAPPER.readTree(response.body().byteStream());
    }

    /** A refused login is renewed once: a plugin is run again, and the kubeconfig read again. */
    private <T> T send(Question question, Body<T> body) throws IOException {
        try {
            Login used = currentLogin();
            used = Instant.now().plus(RENEW_EARLY).isBefore(used.expires) ? used : renew(used);
            try {
                return call(used, question, body);
            } catch (Refusal refusal) {
                if (refusal.status != 401) {
                    throw refusal;
                }
                return call(renew(used), question, body);
            }
        } catch (UserError e) {
            throw new IOException(e.getMessage());
        } catch (JacksonException e) {
            throw new IOException("its answer broke off, or is not JSON");
        }
    }

    static String why(IOException error) {
        return error instanceof InterruptedIOException ? "no answer in time" : Texts.rootMessage(error);
    }

    private <T> T call(Login as, Question question, Body<T> body) throws IOException {
        HttpUrl.Builder url = as.server.newBuilder().addPathSegments(question.path);
        question.query.forEach((name, value) -> {
            if (!value.isEmpty()) {
                url.addQueryParameter(name, value);
            }
        });
        Call call = as.http.newCall(
                as.request(url.build()).method(question.method, question.sent).build());
        call.timeout().timeout(question.deadline.toMillis(), TimeUnit.MILLISECONDS);
        calls.add(call);
        try (Response response = call.execute()) {
            Optional.ofNullable(response.headers().getInstant("Date")).ifPresent(clock::saw);
            if (!response.isSuccessful()) {
                throw Refusal.of(response.code(), response.peekBody(4096).string());
            }
            return body.read(response);
        } catch (InterruptedIOException e) {
            // Whatever stalled this connection has probably stalled the idle ones.
            as.http.connectionPool().evictAll();
            throw e;
        } finally {
            calls.remove(call);
        }
    }

    private synchronized Login currentLogin() {
        return login;
    }

    /** In the same context as before, even if the user has switched kubectl to another since. */
    private synchronized Login renew(Login stale) {
        if (login.equals(stale)) {
            ClusterSettings pinned =
                    new ClusterSettings(settings.kubeconfig(), context.isEmpty() ? null : context, List.of(), null);
            login = new Login(Kubeconfig.load(pinned, environment), new Proxies(environment));
            stale.http.connectionPool().evictAll();
        }
        return login;
    }

    private static JsonNode page(Kind kind, Response response, Consumer<JsonNode> each) throws IOException {
        JsonNode metadata = null;
        try (JsonParser parser =
                new Pruned(kind, Json.MAPPER.createParser(response.body().byteStream()))) {
            parser.nextToken();
            for (String field = parser.nextName(); field != null; field = parser.nextName()) {
                JsonToken start = parser.nextToken();
                if (field.equals("items") && start == JsonToken.START_ARRAY) {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        each.accept(Json.next(parser));
                    }
                } else if (field.equals("metadata")) {
                    metadata = Json.next(parser);
                } else {
                    parser.skipChildren();
                }
            }
        }
        if (metadata == null) {
            // Taken for an empty list, it would make everything look deleted.
            throw new IOException("its answer is not a Kubernetes list");
        }
        return metadata;
    }

    /** The server's own byte limit would cut the newest lines, so the oldest are dropped here as they stream by. */
    private static String tail(Response response) throws IOException {
        okio.Buffer kept = new okio.Buffer();
        boolean cut = false;
        while (response.body().source().read(kept, LogText.READ_BYTES) >= 0) {
            cut |= kept.size() > LogText.READ_BYTES;
            kept.skip(Math.max(0, kept.size() - LogText.READ_BYTES));
        }
        return cut ? LogText.afterCut(kept.readUtf8()) : kept.readUtf8();
    }
}

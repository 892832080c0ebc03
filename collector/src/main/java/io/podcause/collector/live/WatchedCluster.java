package io.podcause.collector.live;

import com.google.common.base.Throwables;
import io.podcause.collector.api.ApiException;
import io.podcause.collector.api.ApiServer;
import io.podcause.collector.api.ClusterSettings;
import io.podcause.collector.kind.Kind;
import io.podcause.collector.live.PermissionCheck.Failure;
import io.podcause.collector.logs.LogAnswer;
import io.podcause.collector.logs.LogRequest;
import io.podcause.collector.sample.Sample;
import io.podcause.collector.sample.SampleAnswer;
import io.podcause.collector.sample.SampleRequest;
import io.podcause.model.Texts;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** A cluster's API server and the kinds to watch there, after a check of the permissions for the required ones. */
public final class WatchedCluster implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedCluster.class);

    private final ApiServer api;
    private final List<Kind> kinds;

    /** The optional kinds that {@link #connect} could not read, and has logged. */
    private final List<Failure> unreadable = new ArrayList<>();

    private final AtomicBoolean warnedOfLogs = new AtomicBoolean();

    private WatchedCluster(ApiServer api, List<Kind> kinds) {
        this.api = api;
        this.kinds = kinds;
    }

    /**
     * Connects for one look at the cluster. It fails with a one-line error unless every required kind can be watched in
     * every namespace, and it logs the optional kinds that cannot.
     */
    public static WatchedCluster connect(ClusterSettings settings, Map<String, String> environment) {
        ApiServer api = ApiServer.open(settings, environment);
        List<Kind> kinds = api.watchedKinds();
        WatchedCluster cluster = new WatchedCluster(api, kinds);
        PermissionCheck.requireNone(api, cluster.checkRequired().failures());
        cluster.unreadable.addAll(PermissionCheck.of(
                        api, kinds.stream().filter(it -> !it.required()).toList())
                .failures());
        logGaps(cluster.unreadable);
        return cluster;
    }

    /**
     * Connects for a collector. Unlike {@link #connect}, it accepts what the watches recover from: throttling, and the
     * loss of some of the named namespaces. It leaves the optional kinds to their watches.
     */
    public static WatchedCluster connectToWatch(ClusterSettings settings, Map<String, String> environment) {
        ApiServer api = ApiServer.open(settings, environment);
        return connectToWatch(api, api.watchedKinds());
    }

    static WatchedCluster connectToWatch(ClusterSettings settings, Map<String, String> environment, List<Kind> kinds) {
        return connectToWatch(ApiServer.open(settings, environment), kinds);
    }

    private static WatchedCluster connectToWatch(ApiServer api, List<Kind> kinds) {
        WatchedCluster cluster = new WatchedCluster(api, kinds);
        cluster.checkRequired();
        return cluster;
    }

    public ApiServer api() {
        return api;
    }

    /**
     * Hands over every object once, owners first. Only an optional kind may be left out.
     *
     * @return the kinds that the cluster may have, and that could not be read in every namespace
     */
    public List<Kind> readAll(BiConsumer<Kind, JsonNode> each) {
        List<Failure> skipped = new ArrayList<>();
        for (Kind kind : kinds) {
            for (String namespace : api.settings().scopes(kind)) {
                if (unreadable.stream()
                        .anyMatch(it -> it.kind() == kind && it.namespace().equals(namespace))) {
                    continue;
                }
                try {
                    api.list(api.served(kind, namespace), namespace, "", item -> each.accept(kind, item));
                } catch (IOException e) {
                    if (kind.required()) {
                        throw api.unreachable(e);
                    }
                    skipped.add(new Failure(kind, namespace, e));
                }
            }
        }
        logGaps(skipped);
        return Stream.concat(unreadable.stream(), skipped.stream())
                .filter(it -> !it.has(404))
                .map(Failure::kind)
                .distinct()
                .toList();
    }

    /** The end of a run's log, or why there is none. */
    public LogAnswer log(LogRequest request, boolean last) {
        try {
            return new LogAnswer(
                    true, api.log(request.namespace(), request.pod(), request.container(), request.previous()), last);
        } catch (IOException e) {
            return new LogAnswer(false, Texts.rootMessage(e), last);
        }
    }

    /** Reads a ready container's log, and makes its profile. */
    public SampleAnswer sample(SampleRequest request) {
        try {
            return Sample.of(request, api.sample(request), api.now());
        } catch (ApiException e) {
            if (e.status() == 403) {
                warnOfForbiddenLogs();
                return new SampleAnswer.Forbidden(request);
            }
            return e.status() == 429 || e.status() == 401 || !e.retryAfter().isZero()
                    ? new SampleAnswer.Throttled(request, e.retryAfter())
                    : new SampleAnswer.Unreadable(request);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // Every read must end, or the sampler would lose a reader. The message could quote the log.
            return Throwables.getCausalChain(e).stream().anyMatch(ConnectException.class::isInstance)
                    ? new SampleAnswer.Throttled(request, Duration.ZERO)
                    : new SampleAnswer.Unreadable(request);
        }
    }

    @Override
    public void close() {
        api.close();
    }

    List<Kind> kinds() {
        return kinds;
    }

    /** Fails unless a collector could start. The result may still hold failures that a collector recovers from. */
    private PermissionCheck checkRequired() {
        try {
            List<String> named = api.settings().namespaces();
            List<String> namespaces = named.isEmpty() ? List.of("default") : named;
            // This call goes first and alone, so that a dead server or a rejected login is tried only once.
            boolean logs = PermissionCheck.canReadLogs(api, namespaces.get(0));
            PermissionCheck check = PermissionCheck.of(
                    api, kinds.stream().filter(Kind::required).toList());
            List<String> left =
                    namespaces.stream().filter(it -> !check.forbidsAllIn(it)).toList();
            PermissionCheck.requireNone(
                    api,
                    check.failures().stream()
                            .filter(it -> !it.has(429) && (left.isEmpty() || !check.forbidsAllIn(it.namespace())))
                            .toList());
            if (!logs && !PermissionCheck.canReadLogs(api, left.get(0))) {
                warnOfForbiddenLogs();
            }
            return check;
        } catch (IOException e) {
            throw api.unreachable(e);
        }
    }

    private void warnOfForbiddenLogs() {
        if (!warnedOfLogs.getAndSet(true)) {
            LOG.warn("Missing permission to get pods/log: crashes will be reported without their cause,"
                    + " and ready pods that fail will not be found");
        }
    }

    /** A kind that the cluster does not serve has no objects, so nothing is missed without it. */
    private static void logGaps(List<Failure> failures) {
        Set<Kind> logged = new HashSet<>();
        List<Gap> gaps = new ArrayList<>();
        for (Failure failure : failures) {
            if (!failure.has(404) && logged.add(failure.kind())) {
                WatchStatus.State state = failure.has(403) ? WatchStatus.State.FORBIDDEN : WatchStatus.State.FAILING;
                gaps.add(Gap.ofKind(failure.kind(), "", state, ApiServer.describe(failure.error())));
            }
        }
        Gap.log(gaps);
    }
}

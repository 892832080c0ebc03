package io.podcause.collector.join;

import static io.podcause.collector.KubeObjects.object;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.podcause.collector.Observer;
import io.podcause.collector.api.ClusterSettings;
import io.podcause.collector.kind.Kind;
import io.podcause.model.Json;
import io.podcause.model.observation.Dependencies;
import io.podcause.model.observation.Target;
import io.podcause.model.observation.Workload;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class JoinsTest {
    private static final Instant START = Instant.parse("2026-01-05T10:00:00Z");
    private static final Workload CART = new Workload("shop", "StatefulSet", "cart");
    private static final Workload DB = new Workload("shop", "Service", "db");

    private final Map<Workload, Dependencies> sent = new HashMap<>();
    private final Observer observer = new Observer(
            fact -> {
                if (fact instanceof Dependencies around) {
                    sent.put(around.workload(), around);
                }
            },
            ClusterSettings.NONE.excluding(List.of("hidden")));

    private Instant now = START;

    JoinsTest() {
        Stream.of(Kind.SERVICE, Kind.POD, Kind.NODE).forEach(kind -> observer.complete(kind, ""));
        put(Kind.SERVICE, object("db", "", "", "'spec':{'clusterIP':'None','selector':{'app':'db'}}"));
        controller("db", 2, "");
        controller("cart", 1, "");
    }

    @ParameterizedTest
    @CsvSource({
        "db, Service/db READY",
        "primary.db.shop.svc.cluster.local, Pod/db-0 READY",
        "10-1-0-7.db.shop.svc, Pod/db-0 READY",
        "db-1.db, Pod/db-1 NOT_READY",
        "db-2.db, Service/db NO_SUCH_POD",
        "cache.shop, Service/cache MISSING",
        "cache.other.svc.cluster.local, Service/cache MISSING",
        "cache.other, ''",
        "postgres.data, Service/postgres MISSING",
        "postgres.deleted, ''",
        "postgres.hidden, ''",
        "postgres.hidden.svc.cluster.local, ''",
        "cache.shop.svc.example.org, ''"
    })
    void findsWhatAnAddressStandsFor(String address, String expected) {
        Stream.of("data", "deleted", "hidden").forEach(name -> put(Kind.NAMESPACE, namespace(name)));
        observer.deleted(Kind.NAMESPACE, namespace("deleted"), now);
        pod("db", "db-0", "primary", "10.1.0.7", "'ready':true,'state':{'running':{}}");
        pod("db", "db-1", "", "10.1.0.8", "'state':{'running':{}}");

        fails("cannot connect to " + address + ":5432");

        assertThat(sent.get(CART).targets().stream()
                        .map(it -> it.object().kind() + "/" + it.object().name() + " " + it.state())
                        .collect(joining()))
                .isEqualTo(expected);
    }

    @Test
    void aServiceServesSinceItsLongestReadyPod() {
        pod("db", "db-0", "", "10.1.0.7", "'state':{'running':{}}");
        pod("db", "db-1", "", "10.1.0.8", "'state':{'running':{}}");
        fails("cannot connect to db:5432");
        Stream.of("db-0", "db-1", "db-0").forEach(name -> {
            pass(10);
            pod("db", name, "", "", "'ready':true,'state':{'running':{}}");
        });
        pass(5);

        assertThat(sent.get(CART).targets()).extracting(Target::since).containsExactly(START.plusSeconds(10));
    }

    @Test
    void aServiceWithoutAWorkloadIsSentOnlyWhileAClientNamesIt() {
        controller("db", 0, "");
        pass(5);
        assertThat(sent).doesNotContainKey(DB);

        fails("cannot connect to db:5432");
        assertThat(sent.get(DB).view().state()).isEqualTo(Target.State.SCALED_TO_ZERO);

        controller("db", 1, "");
        pass(3600);
        assertThat(sent.get(DB).view().state()).isEqualTo(Target.State.NOT_READY);

        pod("cart", "cart-0", "", "", "'ready':true,'state':{'running':{}}");
        pass(5);
        assertThat(sent.get(DB)).isEqualTo(Dependencies.none(DB));
    }

    @Test
    void aDeclaredServiceIsSentOnlyOnceItIsDown() {
        pod("db", "db-0", "", "10.1.0.7", "'ready':true,'state':{'running':{}}");
        controller("cart", 1, "{'name':'DB_URL','value':'postgres://shop:hunter2x9@db/orders'}");
        pod("cart", "cart-0", "", "", "'state':{'running':{}}");
        pass(5);
        assertThat(sent).isEmpty();

        pod("db", "db-0", "", "10.1.0.7", "'state':{'running':{}}");
        pass(5);

        assertThat(sent.get(CART).declared()).singleElement().satisfies(declared -> {
            assertThat(declared.by()).isEqualTo("variable DB_URL");
            assertThat(declared.target().object()).isEqualTo(DB);
        });
        assertThat(Json.text(sent.get(CART))).doesNotContain("hunter2x9", "orders");
    }

    @Test
    void overAThousandFailingWorkloadsHearAtOnceOfTheirServicesStateAndInTurnsOfANewService() {
        for (int i = 0; i < 1200; i++) {
            controller(
                    "client" + i,
                    1,
                    "{'name':'DB_URL','value':'postgres://db/orders'},{'name':'CACHE_HOST','value':'cache'}");
            pod("client" + i, "client" + i + "-0", "", "", "'state':{'running':{}}");
        }
        LongSupplier seeItDown = () -> sent.values().stream()
                .filter(around ->
                        around.declared().stream().anyMatch(it -> it.target().isDown()))
                .count();
        pod("db", "db-0", "", "10.1.0.7", "'ready':true,'state':{'running':{}}");
        pass(5);

        pod("db", "db-0", "", "10.1.0.7", "'state':{'running':{}}");
        pass(5);
        assertThat(seeItDown.getAsLong()).isEqualTo(1200);

        pod("db", "db-0", "", "10.1.0.7", "'ready':true,'state':{'running':{}}");
        pass(5);
        assertThat(seeItDown.getAsLong()).isZero();

        put(Kind.SERVICE, object("cache", "", "", "'spec':{'clusterIP':'None','selector':{'app':'cache'}}"));
        controller("cache", 1, "");
        pass(5);
        assertThat(seeItDown.getAsLong()).isBetween(1L, 100L);
        IntStream.range(0, 1200 / 50).forEach(heartbeat -> pass(5));
        assertThat(seeItDown.getAsLong()).isEqualTo(1200);
    }

    @ParameterizedTest
    @CsvSource({"first, 1, false", "first, 2, true", "recreated, 1, true"})
    void declarationsAreReadAgainOnlyForANewSpec(String uid, int generation, boolean readAgain) {
        ObjectNode before = statefulSet("cart", 1, "");
        before.withObject("/metadata").put("uid", "first").put("generation", 1);
        put(Kind.STATEFUL_SET, before);
        ObjectNode after = statefulSet("cart", 1, "{'name':'DB_HOST','value':'db'}");
        after.withObject("/metadata").put("uid", uid).put("generation", generation);
        put(Kind.STATEFUL_SET, after);

        pod("cart", "cart-0", "", "", "'state':{'running':{}}");
        pass(5);

        assertThat(sent.containsKey(CART)).isEqualTo(readAgain);
    }

    private static ObjectNode namespace(String name) {
        ObjectNode namespace = object(name, "", "", "");
        namespace.withObject("/metadata").remove("namespace");
        return namespace;
    }

    private void fails(String message) {
        pod(
                "cart",
                "cart-0",
                "",
                "",
                "'state':{'terminated':{'exitCode':1,'containerID':'one','message':'" + message + "'}}");
    }

    private void pass(int seconds) {
        now = now.plusSeconds(seconds);
        observer.tick(now);
        observer.heartbeat(List.of());
    }

    private void controller(String name, int replicas, String variable) {
        put(Kind.STATEFUL_SET, statefulSet(name, replicas, variable));
    }

    private static ObjectNode statefulSet(String name, int replicas, String variable) {
        return object(
                name,
                "",
                "",
                "'spec':{'replicas':%d,'template':{'metadata':{'labels':{'app':'%s'}},'spec':{'containers':[{'name':'app','env':[%s]}]}}}"
                        .formatted(replicas, name, variable));
    }

    private void pod(String owner, String name, String hostname, String address, String status) {
        ObjectNode pod = object(
                name,
                "StatefulSet",
                owner,
                "'spec':{'hostname':'%s','containers':[{'name':'app'}]},'status':{'phase':'Running','podIP':'%s','containerStatuses':[{'name':'app',%s}]}"
                        .formatted(hostname, address, status));
        pod.withObject("/metadata/labels").put("app", owner);
        put(Kind.POD, pod);
    }

    private void put(Kind kind, ObjectNode object) {
        if (kind == Kind.SERVICE) {
            object.withObject("/metadata").put("uid", "service");
        }
        observer.changed(kind, object, now);
    }
}

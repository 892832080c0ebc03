package io.podcause.e2e.outage;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.podcause.model.Json;
import io.podcause.model.change.Change;
import io.podcause.model.change.ChangeText;
import io.podcause.model.observation.ObjectSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The changes that edits of objects give. */
class ChangesTest {
    private static final String APP = "{name: app, image: 'web:1', env: [{name: TOKEN, value: hunter2}]}";

    private final Scenario cluster = new Scenario("excludeNamespaces: [ci-*]");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            replicas: 2              | replicas: 0                                  | scaled: replicas 2 → 0
            web:1                    | web:2                                        | rolled out: app image web:1 → web:2
            value: hunter2           | value: hunter3                               | rolled out: app env TOKEN
            value: hunter2           | valueFrom: {secretKeyRef: {name: a, key: b}} | rolled out: app env TOKEN
            name: app,               | name: app, resources: {limits: {cpu: 1}},    | rolled out: app limits none → cpu=1
            name: app,               | name: app, workingDir: /hunter2,             | rolled out: app workingDir
            --password=hunter2       | --password=hunter3                           | rolled out: app args
            port: 80                 | port: 81                                     | rolled out: app readiness probe TCP port 80, delay 0 s, time-out 0 s, 0 × 0 s → TCP port 81, delay 0 s, time-out 0 s, 0 × 0 s
            containers: [            | containers: [{name: proxy, image: envoy, args: [-v]}, | rolled out: proxy image none → envoy
            containers:              | affinity: {podAffinity: {a: b}}, containers: | rolled out: pod affinity
            annotations: {}          | annotations: {checksum/config: hunter2}      | rolled out: pod annotation checksum/config
            annotations: {}          | annotations: {kubectl.kubernetes.io/restartedAt: now} | restarted
            replicas: 2              | replicas: 2, paused: true                    | edited: paused none → true
            owner: ann               | owner: hunter2                               | edited: annotation owner
            tier: a                  | tier: b                                      | edited: label tier a → b
            """)
    void anEditOfAWorkloadAndItsUndoAreOneChangeEach(String from, String to, String words) {
        String before = """
                metadata: {labels: {tier: a}, annotations: {owner: ann}},
                spec: {replicas: 2, template: {metadata: {annotations: {}}, spec: {containers: [{name: app, image: 'web:1',
                  args: [--password=hunter2], env: [{name: TOKEN, value: hunter2}], readinessProbe: {tcpSocket: {port: 80}}}]}}}""";
        cluster.put("Deployment", "web", before).at(10).put("Deployment", "web", before.replace(from, to));

        assertThat(lines()).containsExactly("10 Deployment web " + words);
        assertThat(Json.text(cluster.changes())).doesNotContain("hunter");

        cluster.at(20).put("Deployment", "web", before);
        assertThat(cluster.changes()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Service       | spec: {selector: {app: a}}                | spec: {selector: {app: b}}                | selector app=a → app=b
            Service       | spec: {ports: [{port: 1}]}                | spec: {ports: [{port: 2}]}                | ports {port=1} → {port=2}
            Ingress       | spec: {}                                  | spec: {rules: [{host: h, http: {paths: [{path: /, backend: {service: {name: s, port: {number: 80}}}}]}}]} | rules none → h/ to s:80
            NetworkPolicy | spec: {ingress: [{}]}                     | spec: {}                                  | ingress {} → none
            HorizontalPodAutoscaler | spec: {maxReplicas: 9}          | spec: {maxReplicas: 2}                    | maxReplicas 9 → 2
            ResourceQuota | spec: {hard: {pods: 9}}                   | spec: {hard: {pods: 1}}                   | hard pods 9 → 1
            ConfigMap     | data: {a: hunter2, b: x}                  | data: {a: hunter3, c: x}                  | key a; key b; key c
            CronJob       | spec: {schedule: '@daily'}                | spec: {schedule: '@daily', suspend: true} | suspend none → true
            Node          | spec: {}                                  | spec: {unschedulable: true}               | cordoned false → true
            Node          | spec: {}                                  | spec: {taints: [{key: gpu, effect: NoSchedule}]} | taints none → gpu:NoSchedule
            Node          | status: {nodeInfo: {kubeletVersion: v1}}  | status: {nodeInfo: {kubeletVersion: v2}}  | kubelet v1 → v2
            """)
    void anEditOfAnotherKindNamesItsFields(String kind, String before, String after, String words) {
        cluster.put(kind, "x", before).at(10).put(kind, "x", after).at(20).delete(kind, "x");

        assertThat(lines()).containsExactly("10 " + kind + " x edited: " + words, "20 " + kind + " x deleted");
        assertThat(cluster.observed()).doesNotContain("hunter");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            Kustomization | status: {lastAppliedRevision: 'main@sha1:%s'}
            HelmRelease   | status: {history: [{chartVersion: '%s'}, {chartVersion: old}]}
            Application   | status: {history: [{revision: old}, {revision: '%s'}]}
            """)
    void theRevisionThatGitOpsAppliesIsAChange(String kind, String status) {
        String commit = "9f2c41d07be35a68c1e04f7d92ab6035e8c17d4f";
        cluster.put(kind, "x", status.formatted("abc")).at(10).put(kind, "x", status.formatted(commit));

        assertThat(lines())
                .singleElement()
                .asString()
                .contains("-controller: revision ", "abc → ")
                .endsWith(commit);
    }

    @Test
    void whatControllersReportSendsNoSpec() {
        for (int second = 0; second < 3; second++) {
            cluster.at(second)
                    .put(
                            "Deployment",
                            "web",
                            "metadata: {annotations: {deployment.kubernetes.io/revision: '%d'}}, status: {replicas: %<d}"
                                    .formatted(second))
                    .put(
                            "ConfigMap",
                            "lock",
                            "metadata: {annotations: {control-plane.alpha.kubernetes.io/leader: '%d'}}"
                                    .formatted(second))
                    .put(
                            "Node",
                            "n",
                            "spec: {taints: [{key: node.kubernetes.io/not-ready, timeAdded: '%d'}]}".formatted(second))
                    .put(
                            "Job",
                            "run-" + second,
                            "metadata: {ownerReferences: [{kind: CronJob, name: run, uid: u, controller: true}]}")
                    .put("Service", "ci-1/db", "spec: {ports: [{port: %d}]}".formatted(second));
        }

        assertThat(cluster.observations())
                .filteredOn(it -> it.fact() instanceof ObjectSpec)
                .hasSize(3);
    }

    @Test
    void theLastOfManyKeysIsNotMissed() {
        String many =
                IntStream.range(100, 400).mapToObj(key -> "k" + key + ": v").collect(joining(", "));
        cluster.put("ConfigMap", "x", "data: {%s, z: a}".formatted(many))
                .put("ConfigMap", "x", "data: {%s, z: b}".formatted(many));

        assertThat(lines()).containsExactly("0 ConfigMap x edited: key (others)");
    }

    @Test
    void theManagerIsTheOneThatWroteThisVersion() {
        String helm = write("helm", -500);
        String scale = "{manager: %s, subresource: scale}";
        cluster.put("Deployment", "web", workload(1, "", helm))
                .at(10)
                .put("Deployment", "web", workload(1, APP, helm + ", " + write("kubectl-set", 10)))
                .at(20)
                .put(
                        "Deployment",
                        "web",
                        workload(2, APP, write("kubectl-set", 10) + ", " + scale.formatted("kubectl")))
                .at(30)
                .put("Deployment", "web", workload(3, APP, scale.formatted("kube-controller-manager")))
                .at(40)
                .put("Deployment", "web", workload(3, "", write("kubectl-set", 10)))
                .at(90)
                .put("Deployment", "web", workload(3, APP, write("helm", 60)));

        assertThat(cluster.changes())
                .extracting(ChangesTest::second, Change::by, Change::automatic)
                .containsExactly(
                        tuple(10L, "kubectl-set", false),
                        tuple(20L, "kubectl", false),
                        tuple(30L, "horizontal-pod-autoscaler", true),
                        tuple(40L, null, false),
                        tuple(60L, "helm", false));
    }

    @Test
    void withinOneSecondEachWriteHasItsOwnManagerAndAScaleHasNone() {
        String helm = write("helm", 10);
        String both = helm + ", " + write("kubectl-set", 10);
        cluster.put("Deployment", "web", workload(1, "", write("helm", -500)))
                .at(10)
                .put("Deployment", "web", workload(1, APP, helm))
                .put("Deployment", "web", workload(1, "", helm))
                .put("Deployment", "web", workload(0, "", helm))
                .put("Deployment", "web", workload(0, APP, both))
                .put("Deployment", "web", workload(2, APP, both));

        assertThat(cluster.changes()).extracting(Change::by).containsExactly("helm", "helm", null, "kubectl-set", null);
    }

    @Test
    void aScaleThatNamesNoManagerIsTheAutoscalersUnlessItTouchesZero() {
        cluster.put("HorizontalPodAutoscaler", "web", "spec: {scaleTargetRef: {kind: Deployment, name: web}}");
        IntStream.of(1, 3, 0, 2).forEach(replicas -> cluster.put("Deployment", "web", workload(replicas, APP, "")));

        assertThat(cluster.changes()).extracting(Change::automatic).containsExactly(true, false, false);
    }

    @Test
    void whatChangedWhileNobodyWatchedIsFoundOnceAtItsOwnTime() {
        Map<String, String> before = Map.of(
                "same", service("a", -900, 1, -900),
                "edited", service("b", -900, 1, -900),
                "deleted", service("c", -900, 1, -900),
                "replaced", service("d", -900, 1, -900));
        Map<String, String> after = new TreeMap<>(Map.of(
                "same", before.get("same"),
                "edited", service("b", -900, 2, 300),
                "replaced", service("e", 400, 3, 400),
                "new", service("f", 500, 1, 500)));
        cluster.list("Service", before).at(100).stopUntil(1000).list("Service", after);
        cluster.at(1100)
                .list("Service", after)
                .stopUntil(1200)
                .list("Service", after)
                .at(1300);

        assertThat(lines())
                .containsExactly(
                        "300 Service edited edited by helm: ports {port=1} → {port=2}",
                        "500 Service new created by helm",
                        "399 Service replaced deleted (found at this time, and made earlier)",
                        "400 Service replaced created by helm: ports {port=1} → {port=3}",
                        "1000 Service deleted deleted (found at this time, and made earlier)");
    }

    @Test
    void whatWasCreatedJustBeforeACollectorsLastHeartbeatIsFoundByTheNext() {
        cluster.list("Service", Map.of()).at(60).stopUntil(62);

        cluster.list("Service", Map.of("same-second", service("a", 60, 1, 60), "on-its-way", service("b", 58, 1, 58)));

        assertThat(lines())
                .containsExactlyInAnyOrder(
                        "60 Service same-second created by helm", "58 Service on-its-way created by helm");
    }

    @Test
    void aNamespaceThatIsLeftOutFromNowOnHasNoDeletions() {
        cluster.list("Service", Map.of("db", service("a", -900, 1, -900))).at(100);
        cluster.excluding("shop").stopUntil(200).list("Service", Map.of("db", service("a", -900, 1, -900)));

        assertThat(lines()).isEmpty();
    }

    @Test
    void anObjectThatIsRewrittenEverySecondBuriesNothingAndKeepsItsLastState() {
        String spec = "metadata: {labels: {beat: '%d'}}, spec: {selector: {app: %s}}";
        for (int second = 0; second <= 1020; second++) {
            cluster.at(second).put("Service", "db", spec.formatted(second, second < 700 ? "a" : "b"));
        }
        cluster.at(1400);

        List<Change> changes = cluster.changes();
        assertThat(changes).hasSizeLessThan(20);
        assertThat(changes.stream().mapToInt(it -> 1 + it.leftOut()).sum()).isEqualTo(1020);
        assertThat(lines()).contains("700 Service db edited: selector app=a → app=b; label beat 699 → 700");
        assertThat(lines()).last().asString().startsWith("1020 ").contains(" → 1020 (with ");
    }

    @Test
    void nothingIsStoredOfAnObjectAnHourAfterItsDeletion() {
        cluster.service("db", "10.0.0.1", 1).at(5).delete("Service", "db").at(3700);

        assertThat(cluster.stored()).noneMatch(key -> key.contains("db"));
    }

    private static String workload(int replicas, String container, String writes) {
        return "metadata: {managedFields: [%s]}, spec: {replicas: %d, template: {spec: {containers: [%s]}}}"
                .formatted(writes, replicas, container.isEmpty() ? "{name: app, image: a}" : container);
    }

    private static String service(String uid, int createdAt, int port, int writtenAt) {
        return "metadata: {uid: %s, creationTimestamp: '%s', managedFields: [%s]}, spec: {ports: [{port: %d}]}"
                .formatted(uid, Scenario.time(createdAt), write("helm", writtenAt), port);
    }

    private static String write(String manager, int second) {
        return "{manager: %s, time: '%s'}".formatted(manager, Scenario.time(second));
    }

    private static long second(Change change) {
        return Duration.between(Scenario.time(0), change.time()).toSeconds();
    }

    private List<String> lines() {
        return cluster.changes().stream()
                .map(change -> second(change) + " " + ChangeText.line(change))
                .toList();
    }
}

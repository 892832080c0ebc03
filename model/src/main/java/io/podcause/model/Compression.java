package io.podcause.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterOutputStream;

/** Shrinks what is kept in memory for long and seldom read. The result is never stored. */
public final class Compression {
    /** What most specs and templates hold. Without it, values this small would hardly shrink. It is never stored. */
    private static final byte[] DICTIONARY = """
            "cordoned":"false","kernel":"","kubelet":"v1.","label beta.kubernetes.io/arch":"amd64",\
            "label beta.kubernetes.io/os":"linux","label kubernetes.io/hostname":"","label node.kubernetes.io/instance-type":"",\
            "label topology.kubernetes.io/region":"","label topology.kubernetes.io/zone":"","os":"","runtime":"containerd://\
            "template":{"/annotations":"checksum/config=","/digestKey":"","/dnsPolicy":"ClusterFirst","/label app":"",\
            "/other":"affinity= restartPolicy= schedulerName= securityContext= serviceAccount= terminationGracePeriodSeconds= volumes=",\
            "/serviceAccount":"","/volumes":"","/command":"","/env":"","/image":"","/limits":"cpu=, memory=Mi","/mounts":"",\
            /liveness probe":"GET /healthz on port 8080, delay 0 s, time-out 1 s, 3 × 10 s","/readiness probe":"TCP port ",\
            /other":"args= command= env= imagePullPolicy= liveness= mounts= readiness= resources= terminationMessagePath=\
             terminationMessagePolicy=","/ports":"{containerPort=8080, name=http, protocol=TCP}","/requests":"","/values":"\
            "progressDeadlineSeconds":"600","replicas":"1","other":"revisionHistoryLimit= selector=",\
            "strategy":"rollingUpdate={maxSurge=25%, maxUnavailable=25%}, type=RollingUpdate"\
            "other":"clusterIP= clusterIPs= internalTrafficPolicy= ipFamilies= ipFamilyPolicy= sessionAffinity=",\
            "ports":"{name=http, port=80, protocol=TCP, targetPort=8080}","selector":"app=","type":"ClusterIP"}}}\
            "parts":{"annotations":"meta.helm.sh/release-name= meta.helm.sh/release-namespace=","keys":"",\
            "label app.kubernetes.io/instance":"","label app.kubernetes.io/managed-by":"Helm","label app.kubernetes.io/name":"",\
            "label app.kubernetes.io/version":"","label helm.sh/chart":"","kind":"ConfigMap","kind":"Deployment","kind":"Node",\
            {"schemaVersion":3,"cluster":"","workload":{"namespace":"","kind":"Service","name":""},\
            "entry":{"type":"spec","seen":{"term":,"time":"20Z"},"incarnation":"
            """.getBytes(UTF_8);

    // Each takes native memory, and getting that costs more than the work on one small value.
    private static final Deflater DEFLATER = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    private static final Inflater INFLATER = new Inflater(true);

    private Compression() {}

    public static byte[] compress(byte[] plain) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream(plain.length / 2);
        synchronized (DEFLATER) {
            DEFLATER.reset();
            DEFLATER.setDictionary(DICTIONARY);
            writeAndClose(plain, new DeflaterOutputStream(compressed, DEFLATER));
        }
        return compressed.toByteArray();
    }

    public static byte[] expand(byte[] compressed) {
        ByteArrayOutputStream plain = new ByteArrayOutputStream(4 * compressed.length);
        synchronized (INFLATER) {
            INFLATER.reset();
            INFLATER.setDictionary(DICTIONARY);
            writeAndClose(compressed, new InflaterOutputStream(plain, INFLATER));
        }
        return plain.toByteArray();
    }

    private static void writeAndClose(byte[] bytes, OutputStream out) {
        try (out) {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

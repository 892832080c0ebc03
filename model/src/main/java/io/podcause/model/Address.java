package io.podcause.model;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a program connects to.
 *
 * @param host a name in lower case, or an IP address
 * @param port 0 if none is given
 */
public record Address(String host, int port) {
    private static final String DEFAULT_DOMAIN = "cluster.local";
    private static final String CLUSTER_SET = "clusterset.local";

    /** A host name or an IPv4 address; or else an IPv6 address. */
    private static final Pattern HOST = Pattern.compile(
            "(?<![\\w.-])(?:(?:[0-9a-f]{0,4}:){3,7}[0-9a-f]{1,4}|[0-9a-f]{1,4}::[0-9a-f]{1,4}|[a-z0-9][a-z0-9.-]{0,252}+)");

    private static final Pattern UNDER_SVC = Pattern.compile("(.+?\\..+?)\\.svc(?:\\.(.*))?");
    private static final Pattern POPULAR_DOMAIN =
            Pattern.compile(".*\\.(com|net|org|io|ai|co|sh|me|local|internal|lan|cloud|\\w\\w)");

    /**
     * One way to read a host as a name in the cluster's DNS.
     *
     * @param pod empty unless it picks one pod behind a headless Service
     * @param certain no host outside the cluster has a name of this form
     */
    public record ServiceName(String namespace, String service, String pod, boolean certain) {}

    /** Reads {@code host}, {@code host:port} or {@code [host]:port}. */
    public static Optional<Address> parse(String text) {
        try {
            HostAndPort parsed = HostAndPort.fromString(text.toLowerCase(Locale.ROOT));
            String host = CharMatcher.is('.').trimTrailingFrom(parsed.getHost());
            return host.isEmpty() ? Optional.empty() : Optional.of(new Address(host, parsed.getPortOrDefault(0)));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** The address that the facts {@code address} and {@code port} of a verdict give. */
    public static Optional<Address> inFacts(Map<String, String> facts) {
        int port = requireNonNullElse(Ints.tryParse(facts.getOrDefault("port", "")), 0);
        return parse(facts.getOrDefault("address", "")).map(it -> it.port == 0 ? new Address(it.host, port) : it);
    }

    /** The words of a text that could be hosts, each once, in the order of their last use. */
    public static Set<String> hostsIn(String text) {
        // Most words of a log are repeated, and the pattern is the slow part.
        String distinct = String.join(" ", byLastUse(Arrays.stream(text.split(" "))));
        return byLastUse(HOST.matcher(distinct.toLowerCase(Locale.ROOT))
                .results()
                .map(found -> CharMatcher.anyOf(".-").trimTrailingFrom(found.group())));
    }

    private static Set<String> byLastUse(Stream<String> words) {
        Set<String> ordered = new LinkedHashSet<>();
        words.forEach(word -> {
            ordered.remove(word);
            ordered.add(word);
        });
        return ordered;
    }

    public boolean isIp() {
        return InetAddresses.isInetAddress(host);
    }

    public boolean isLoopback() {
        return isIp()
                ? InetAddresses.forString(host).isLoopbackAddress()
                : host.equals("localhost") || host.equals("localhost.localdomain");
    }

    public boolean isShortName() {
        return !host.contains(".") && !isIp();
    }

    /** A multi-cluster Service needs no Service of its name in this cluster. */
    public boolean isInClusterSet() {
        return host.endsWith("." + CLUSTER_SET);
    }

    /** Whether it ends as names outside the cluster usually do. Without a view of the cluster, nothing else tells. */
    public boolean hasPopularDomain() {
        return POPULAR_DOMAIN.matcher(host).matches();
    }

    /** What the host can mean to a pod in that namespace, the likeliest first. A cluster can have a domain of its own. */
    public List<ServiceName> serviceNames(String namespace) {
        if (isIp() || isInClusterSet()) {
            return List.of();
        }
        Matcher underSvc = UNDER_SVC.matcher(host);
        boolean qualified = host.contains(".svc") && underSvc.matches();
        boolean certain =
                qualified && (underSvc.group(2) == null || underSvc.group(2).equals(DEFAULT_DOMAIN));
        String[] parts = (qualified ? underSvc.group(1) : host).split("\\.");
        return switch (parts.length) {
            case 1 -> List.of(new ServiceName(namespace, parts[0], "", false));
            case 2 ->
                qualified
                        ? List.of(new ServiceName(parts[1], parts[0], "", certain))
                        : List.of(
                                new ServiceName(parts[1], parts[0], "", false),
                                new ServiceName(namespace, parts[1], parts[0], false));
            case 3 -> List.of(new ServiceName(parts[2], parts[1], parts[0], certain));
            default -> List.of();
        };
    }
}

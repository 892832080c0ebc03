package io.podcause.collector.read;

import static io.podcause.collector.read.Fields.items;
import static io.podcause.collector.read.Fields.text;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import io.podcause.model.Address;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The hosts that a pod template names in its variables and arguments, and the ConfigMaps in which it may name more. Of
 * a value, only the host and the port are kept, and the host leaves the collector only if it is a Service's.
 */
public record Declarations(List<Host> hosts, List<Source> configMaps) {
    public static final Declarations NONE = new Declarations(List.of(), List.of());

    private static final int MAX_ENTRIES = 32;
    private static final int MAX_VALUE_LENGTH = 32 * 1024;
    private static final String NAME = "([a-z0-9][a-z0-9.-]{0,252}+)";

    private static final String PORT = ":(\\d{2,5}+)(?![\\w@.])";

    /** In a URL, after a word that announces it, or before a port. A user's name stands before a colon too. */
    private static final Pattern HOST =
            Pattern.compile("(?:://(?:[^\\s/@]{0,256}+@)?|(?:host|server)[\"']?(?:=|: ) ?[\"']?)" + NAME + "(?:" + PORT
                    + ")?|(?<![\\w./-])" + NAME + PORT);

    /** A single word is a host only if its variable says so. Otherwise it may be a database's or a user's name. */
    private static final Pattern NAMES_HOST =
            Pattern.compile("(?i).*(host|hostname|addr|address|server|endpoint|broker|url|uri)(e?s)?");

    /**
     * One address.
     *
     * @param by the variable or the key that holds it; empty for an argument
     * @param port 0 if none is given
     * @param portBy the variable or the key that holds the port
     */
    public record Host(String by, String name, int port, String portBy) {}

    /** {@code key} is empty if all keys are used. */
    public record Source(String configMap, String key) {}

    public static Declarations of(JsonNode template) {
        JsonNode spec = template.path("spec");
        List<JsonNode> containers = TemplateReader.allContainers(spec).toList();
        List<Host> hosts = containers.stream()
                .flatMap(container -> Stream.concat(
                        hostsIn(items(container, "env").map(it -> Map.entry(text(it, "name"), text(it, "value")))),
                        Stream.concat(items(container, "command"), items(container, "args"))
                                .flatMap(word -> hostsIn("", word.asString("")))))
                .distinct()
                .limit(MAX_ENTRIES)
                .toList();
        List<Source> sources = PodShape.configMaps(spec, containers)
                .filter(reference -> reference.has("name"))
                .map(reference -> new Source(text(reference, "name"), text(reference, "key")))
                .distinct()
                .limit(MAX_ENTRIES)
                .toList();
        return hosts.isEmpty() && sources.isEmpty() ? NONE : new Declarations(hosts, sources);
    }

    /** The hosts in variables, or in the keys of a ConfigMap. The port of {@code DB_HOST} can stand in {@code DB_PORT}. */
    public static Stream<Host> hostsIn(Stream<Map.Entry<String, String>> entries) {
        Map<String, String> values = new LinkedHashMap<>();
        entries.forEach(entry -> values.put(entry.getKey(), entry.getValue()));
        return values.entrySet().stream()
                .flatMap(entry -> hostsIn(entry.getKey(), entry.getValue()))
                .map(host -> host.port == 0 ? withPortAmong(values, host) : host);
    }

    private static Host withPortAmong(Map<String, String> values, Host host) {
        String portBy = host.by.replaceFirst("HOST(NAME)?$", "PORT").replaceFirst("host(name)?$", "port");
        Integer port = Ints.tryParse(values.getOrDefault(portBy, "").strip());
        return port == null ? host : new Host(host.by, host.name, port, portBy);
    }

    /** The hosts in one value. */
    public static Stream<Host> hostsIn(String by, String value) {
        String text = value.substring(0, Math.min(value.length(), MAX_VALUE_LENGTH))
                .toLowerCase(Locale.ROOT)
                .strip();
        Stream<String> hosts = text.indexOf(':') >= 0 || text.indexOf('=') >= 0
                ? HOST.matcher(text).results().map(Declarations::withPort)
                : !text.isEmpty()
                                && (text.contains(".svc")
                                        || NAMES_HOST.matcher(by).matches())
                        ? Address.hostsIn(text).stream()
                        : Stream.empty();
        return hosts.flatMap(host -> Address.parse(host).stream())
                .filter(address -> !address.isLoopback())
                .limit(MAX_ENTRIES)
                .map(address -> new Host(by, address.host(), address.port(), by));
    }

    private static String withPort(MatchResult found) {
        int host = found.group(1) != null ? 1 : 3;
        return found.group(host) + ":" + requireNonNullElse(found.group(host + 1), "0");
    }
}

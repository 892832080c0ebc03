package io.podcause.snapshot.table;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The command that a paste shows above its output. It is empty if the paste shows none. */
public record CommandLine(String tool, String arguments) {
    public static final CommandLine NONE = new CommandLine("", "");

    /** It first looks for the sign of a prompt, which most lines of a log lack. */
    private static final Pattern PROMPT = Pattern.compile(
            "(?:(?=[^$#>%❯➜]*+.)\\s*+(?:\\S.{0,100}?)?[$#>%❯➜] ?\\s*+(?:sudo )?(helm\\w*|flux|argocd|kubectl|k|oc|k3s|microk8s\\S*|minikube)"
                    + "|(?:sudo )?(kubectl|flux(?= get )|argocd(?= app ))) ([a-z-].*)");

    private static final Pattern NAMESPACE = Pattern.compile("(?:^|\\s)(?:-n|--namespace)[ =]?([a-z0-9][a-z0-9-]*)");
    private static final Pattern VALUE_FLAG =
            Pattern.compile("(?:^|\\s)(?:-[nolc]|--(?:namespace|context|container|output|tail)) \\S+");
    private static final Pattern CONTAINER = Pattern.compile("\\s(?:-c|--container)[ =]([a-z0-9-]+)");

    /** Empty if the line is not a prompt with a command for Kubernetes. */
    public static Optional<CommandLine> parse(String line) {
        Matcher prompt = PROMPT.matcher(line);
        return prompt.matches() && !line.contains("Error")
                ? Optional.of(new CommandLine(requireNonNullElse(prompt.group(1), prompt.group(2)), prompt.group(3)))
                : Optional.empty();
    }

    public boolean isHelm() {
        return tool.startsWith("helm");
    }

    public boolean printsLog() {
        return !isHelm() && words().contains("logs");
    }

    /** Whether its output can be a container's own. */
    public boolean mayPrintLog() {
        return tool.isEmpty() || words().contains("run") || words().contains("attach");
    }

    public String namespace() {
        return found(NAMESPACE);
    }

    public String container() {
        return found(CONTAINER);
    }

    /** The pod or workload whose log it prints, or nothing. */
    public String logSource() {
        return after("logs", 1).replaceFirst(".*/", "");
    }

    /** The object that it describes, or nothing. */
    String describedName() {
        String first = after("describe", 1);
        return first.contains("/")
                ? first.replaceFirst(".*/", "")
                : after("describe", 2).replaceFirst("^[^a-z0-9].*", "");
    }

    /** What it lists, such as {@code pods}, or nothing. */
    String resource() {
        return after("get", 1);
    }

    /** Whether it lists only some of the objects. */
    boolean filters() {
        return !after("get", 2).isEmpty() || resource().contains("/") || arguments.matches(".*(\\||\\s-l|selector).*");
    }

    private String after(String verb, int distance) {
        List<String> words = words();
        int at = words.indexOf(verb);
        return at >= 0 && at + distance < words.size() ? words.get(at + distance) : "";
    }

    private List<String> words() {
        return Stream.of(VALUE_FLAG.matcher(arguments).replaceAll("").strip().split("\\s+"))
                .filter(word -> !word.startsWith("-"))
                .toList();
    }

    private String found(Pattern flag) {
        Matcher value = flag.matcher(arguments);
        return value.find() ? value.group(1) : "";
    }
}

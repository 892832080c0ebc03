package io.podcause.snapshot;

import static io.podcause.snapshot.LineForms.anyOf;

import io.podcause.model.log.LogLine;
import io.podcause.model.log.LogParser;
import io.podcause.model.log.TimedLine;
import io.podcause.snapshot.table.CommandLine;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Who wrote a text. The words of an error can stand in any text, so only the form of its lines shows a log. */
enum TextKind {
    LOG,
    HELM,
    /** A document, a table, or the output of a tool that runs outside the cluster. */
    OTHER,
    /** Nothing shows what it is. */
    UNCLEAR;

    /** What kubectl, Flux and Argo CD print. A script in a container can run them too. */
    private static final Pattern CLIENT = anyOf(
            "Error from server\\b|No resources found|Unable to connect to the server|The connection to the server",
            "error: (?:deployment \"|timed out waiting|You must be logged in)|Waiting for \\w+ \"",
            "E\\d{4} [^\\]]*(?:memcache|portforward)\\.go|The \\w+ \"[^\"]*\" is invalid|Forwarding from ",
            "Warning: (?:resource \\S+ is missing|would violate PodSecurity)|couldn't get (?:resource list|current server)",
            "command terminated with exit code|[\\w.]+/\\S+ (?:created|configured|unchanged|patched)$",
            "[►✗✔◎] |FATA\\[\\d+] rpc error|(?:Comparison|Sync|InvalidSpec)Error\\b|Name: {2,}+\\S");

    private static final Pattern HELM_LINE = anyOf(
            "Error: (?:(?:UPGRADE|INSTALLATION) FAILED|Kubernetes cluster unreachable|release \\S+ failed|uninstall)",
            "Error: (?:looks like \"|repo \\S+ not found|release: |query: failed to query|list: failed to list)",
            "Error: (?:failed to (?:create resource|install CRD)|unable to build kubernetes|rendered manifests|cannot patch)",
            "Release \"\\S+\" (?:does not exist|has been)|LAST DEPLOYED: |==> Linting|Hang tight while|Use --debug flag",
            "\\++ helm(?:_v[23])? |helm\\.go:\\d+");

    /** Terraform, CI runners, builds and tests. Their lines can have times and levels, as those of a log do. */
    private static final Pattern PIPELINE = anyOf(
            "╷$|(?:│ +)?on \\S+\\.tf line \\d|(?:Terraform|OpenTofu) (?:v\\d|will|has|used|planned)|Plan: \\d+ to add",
            "\\S+: (?:Creating|Modifying|Refreshing state|Still \\w+)\\.\\.\\.|Initializing (?:the backend|provider plugins)",
            "##\\[\\w+]|::(?:error|group)\\b|Error: Process completed with exit code|Exited with code exit status",
            "Running with gitlab-runner|ERROR: Job failed|\\[Pipeline] |Finished: FAILURE|PLAY (?:\\[|RECAP)|TASK \\[",
            "#\\d+ (?:ERROR|DONE|CACHED)\\b|Step \\d+/\\d+ : |ERROR: failed to (?:solve|build)|ERROR: \\(gcloud\\.",
            "(?:\\[INFO] )?BUILD FAIL|--- FAIL: |=+ (?:FAILURES|short test summary)|Test Suites: |\\[preflight] ");

    private static final Pattern PROMPT = Pattern.compile(
            "(?:\\(\\S+\\) )?(?:\\[?[\\w.-]+@[\\w.-]+[: ][^$#%]{0,100}[$#%]|PS [^>]{1,100}>|[$%❯➜]) +\\S");
    private static final Pattern SHOWS_LOG = Pattern.compile("\\b(?:logs|stern|kubetail)\\b|\\.log\\b");

    /** Column names in capitals or between commas, or the rule below any column names. */
    private static final Pattern TABLE_HEAD = Pattern.compile(
            "(?:[A-Z][A-Z\\d()%/_.-]++(?: [A-Z]++)?(?:\\s{2,}+|\\t|$)){2,}+$|[|+]? ?:?-{3,}+:?[ |+]++:?-{3}|\\w+(?:[,;]\\w[\\w ]*+){2,}+$");

    static TextKind of(String text, CommandLine command, String file) {
        List<String> lines =
                LogParser.lastLines(text).stream().map(TimedLine::text).toList();
        if (command.printsLog()) {
            return lines.stream().allMatch(starts(CLIENT)) ? OTHER : LOG;
        }
        if (command.isHelm() || lines.stream().anyMatch(starts(HELM_LINE))) {
            return HELM;
        }
        if (!command.mayPrintLog()
                || lines.stream().anyMatch(starts(PIPELINE))
                || lines.stream().limit(3).anyMatch(starts(TABLE_HEAD))) {
            return OTHER;
        }
        boolean isShellSession = isShellSession(lines);
        // A folder can hold thousands of these, and what follows is slow.
        if (!isShellSession && file.endsWith(".log") && lines.stream().noneMatch(starts(CLIENT))) {
            return LOG;
        }
        List<LogLine> own = LogParser.parse(text).stream()
                .filter(line -> !starts(CLIENT).test(line.text()))
                .toList();
        if (isShellSession) {
            return own.stream().anyMatch(line -> line.kind() == LogLine.Kind.EXCEPTION) ? LOG : OTHER;
        }
        if (own.stream().anyMatch(LineForms::isFromLogger)) {
            return LOG;
        }
        if (own.size() < lines.size() || LineForms.areWrittenByHand(own)) {
            return OTHER;
        }
        return own.stream().anyMatch(LineForms::isBareError) ? LOG : UNCLEAR;
    }

    /** Yarn and Bun print the command that they run after a dollar sign: Yarn below its version, and Bun above its error. */
    private static boolean isShellSession(List<String> lines) {
        List<String> prompts = lines.stream()
                .filter(starts(PROMPT))
                .filter(line -> !line.startsWith("$") || line.equals(lines.get(0)))
                .toList();
        return !prompts.isEmpty()
                && lines.stream().noneMatch(line -> line.startsWith("error: script \""))
                && prompts.stream().noneMatch(SHOWS_LOG.asPredicate());
    }

    private static Predicate<String> starts(Pattern pattern) {
        return line -> pattern.matcher(line.stripLeading()).lookingAt();
    }
}

package io.podcause.e2e;

import com.google.common.io.MoreFiles;
import io.podcause.model.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs Jazzer on each reader. What it finds lands beside the starting points, where a test keeps it. */
public final class Fuzz {
    private Fuzz() {}

    public static void main(String[] arguments) throws IOException {
        Map<String, Trial> all = new TreeMap<>();
        for (Path inputs : MoreFiles.listFiles(Workshop.ROOT.resolve("e2e/src/test/resources/fuzz"))) {
            all.put(
                    inputs.getFileName().toString(),
                    (shop, figures) -> fuzz(inputs, Integer.parseInt(arguments[0]), shop, figures));
        }
        Trial.runAndExit(all, Stream.of(arguments).skip(1).toList());
    }

    private static void fuzz(Path inputs, int seconds, Workshop shop, Figures figures) throws Exception {
        String corpus = Files.createDirectory(shop.folder.resolve("corpus")).toString();
        Launched jazzer = shop.keep(Launched.java(
                shop.folder,
                List.of("-Xmx1g", "-Djava.io.tmpdir=" + shop.folder, "-Dreader=" + inputs.getFileName()),
                "com.code_intelligence.jazzer.Jazzer",
                List.of(
                        "--target_class=io.podcause.cli.Readers",
                        "--instrumentation_includes=io.podcause.**",
                        "--reproducer_path=" + shop.folder,
                        "--keep_going=10",
                        "-max_total_time=" + seconds,
                        "-max_len=12000",
                        "-timeout=20",
                        "-artifact_prefix=" + inputs + "/",
                        corpus,
                        inputs.toString())));
        jazzer.process().waitFor();
        String output = jazzer.output();
        List<String> findings = Pattern.compile("(?m)^== (Java Exception.*(\n.*){0,8})|ERROR: libFuzzer.*")
                .matcher(output)
                .results()
                .map(it -> it.group())
                .toList();
        figures.check(
                findings.isEmpty() && output.contains("\nDone "),
                "%s; %s",
                output.replaceFirst("(?s).*\n(Done [^\n]*).*", "$1").lines().reduce("", (earlier, last) -> last),
                Texts.count(findings.size(), "finding"));
        findings.forEach(finding -> figures.note("%s", finding));
    }
}

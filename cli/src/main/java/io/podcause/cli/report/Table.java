package io.podcause.cli.report;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import io.podcause.model.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Rows in columns. A column only ever grows, so that rows which come later stay under their headings. */
final class Table {
    private final Map<Integer, Integer> widths = new HashMap<>();

    List<String> lines(List<List<String>> rows) {
        List<List<String>> plain = rows.stream()
                .map(row -> row.stream().map(Texts::oneLine).toList())
                .toList();
        plain.forEach(row -> IntStream.range(0, row.size())
                .forEach(i -> widths.merge(i, row.get(i).length(), Math::max)));
        return plain.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> Strings.padEnd(row.get(i), widths.getOrDefault(i, 0), ' '))
                        .collect(joining("  "))
                        .stripTrailing())
                .toList();
    }
}

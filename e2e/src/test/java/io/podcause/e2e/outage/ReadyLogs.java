package io.podcause.e2e.outage;

import static java.util.stream.Collectors.joining;

import io.podcause.collector.sample.Sample;
import io.podcause.collector.sample.SampleRequest;
import io.podcause.collector.sample.Sampler;
import io.podcause.e2e.cluster.Traffic;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** What the running pods of a {@link Scenario} log, second by second. The real sampler decides when it is read. */
final class ReadyLogs {
    static final String KEY_ERROR = """
            ERROR Exception on /items [GET]
            Traceback (most recent call last):
              File "/app/shop.py", line 31, in total
            KeyError: 'discount'""";

    static final String UPSTREAM_500 = """
            ERROR Exception on /items [GET]
            Traceback (most recent call last):
              File "/app/shop.py", line 12, in call
            urllib.error.HTTPError: HTTP Error 500: Internal Server Error""";

    private final Map<String, IntFunction<String>> programs = new TreeMap<>();
    private final Map<String, Deque<Line>> written = new HashMap<>();

    private record Line(Instant at, String text) {}

    /** One request a second, which succeeds. */
    static IntFunction<String> well() {
        return second -> request(200);
    }

    /** One request a second, which fails after the error. Without an error, the log shows only the status. */
    static IntFunction<String> failing(String error) {
        return second -> error + "\n" + request(500);
    }

    static IntFunction<String> oneIn(int requests, String error) {
        return second -> (second % requests == 0 ? failing(error) : well()).apply(second);
    }

    static String request(int status) {
        return "192.0.2.4 - - \"GET /items HTTP/1.1\" " + status + " 12";
    }

    void put(String pod, IntFunction<String> program) {
        programs.put(pod, program);
    }

    void write(int second) {
        Instant now = Scenario.time(second);
        programs.forEach((pod, program) -> {
            Deque<Line> log = written.computeIfAbsent(pod, key -> new ArrayDeque<>());
            program.apply(second)
                    .lines()
                    .filter(line -> !line.isEmpty())
                    .forEach(line -> log.add(new Line(now.minusMillis(500), line)));
            while (log.size() > 1_000) {
                log.remove();
            }
        });
    }

    void answer(int second, Sampler sampler) {
        if (programs.isEmpty()) {
            return;
        }
        Instant now = Scenario.time(second);
        for (Optional<SampleRequest> next = sampler.next(now); next.isPresent(); next = sampler.next(now)) {
            SampleRequest request = next.get();
            Deque<Line> log = written.getOrDefault(request.pod(), new ArrayDeque<>());
            String answer = log.stream()
                    .skip(Math.max(0, log.size() - request.lines()))
                    .filter(line -> line.at.isAfter(request.from().minusSeconds(2)))
                    .map(line -> Traffic.KUBELET.format(line.at) + line.text + "\n")
                    .collect(joining());
            sampler.answered(Sample.of(request, answer, now), now);
        }
    }
}

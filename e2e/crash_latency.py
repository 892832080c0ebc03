#!/usr/bin/env -S python3 -B
"""Measures the time from the crash that decides an incident to its alert at a webhook, on a fresh lab's real kubelet.

A plain watch runs beside podcause, and shows how much of that time is the kubelet's. Needs root; see lab/README.md.
"""

import json
import statistics
import subprocess
import tempfile
import threading
import time
from typing import IO, Any

from lab.faults import app
from support import LAB_HOME, ROOT, Command, Webhook, expect, free_port, fresh_lab, is_ready, output, running

ROUNDS = 3
WORKLOADS = 20
DECIDING_CRASH = 3
CAUSE = "crash.dependency-unreachable"
TARGET_SECONDS = 2
CRASHES = LAB_HOME / "run/crashes"


def crashing(name: str, lifetime: float) -> dict[str, Any]:
    """It notes the time of each exit. The uptime is the one clock that busybox gives in fractions of a second."""
    error = "Error: dial tcp 203.0.113.7:5432: connect: connection refused"
    return app(
        name,
        f"sleep {lifetime}; echo '{error}'; cut -d' ' -f1 /proc/uptime >>/crashes/{name}; exit 1",
        volumeMounts=[{"name": "crashes", "mountPath": "/crashes"}],
        pod={"volumes": [{"name": "crashes", "hostPath": {"path": str(CRASHES)}}]},
    )


def note_crashes(lines: IO[bytes], seen: dict[str, float]) -> None:
    """Notes when the watch first shows each workload's deciding crash."""
    for line in lines:
        pod = json.loads(line)["object"]
        for status in pod["status"].get("containerStatuses", []):
            ended = "running" not in status["state"]
            if status["restartCount"] + ended >= DECIDING_CRASH:
                seen.setdefault(pod["metadata"]["labels"]["app"], time.clock_gettime(time.CLOCK_BOOTTIME))


def measure(hook: Webhook, watched: dict[str, float], number: int) -> float:
    """Returns the round's p95."""
    names = [f"app-{number}-{i}" for i in range(WORKLOADS)]
    for i, name in enumerate(names):
        # The lifetimes differ, so that the crashes fall at any point between two of the kubelet's polls.
        output("kubectl", "apply", "-f", "-", input=json.dumps(crashing(name, 1 + i / WORKLOADS)))
        time.sleep(2)

    def first_alerts() -> dict[str, tuple[str, float]]:
        posts = reversed(list(zip(hook.posts, hook.arrivals, strict=False)))
        return {alert["workload"]["name"]: (alert["diagnosis"]["cause"], at) for alert, at in posts}

    expect("all are reported", lambda: first_alerts().keys() >= set(names), 180)
    alerts = first_alerts()
    expect("each first alert has the cause", lambda: all(alerts[name][0] == CAUSE for name in names))
    crashed = {name: float((CRASHES / name).read_text().split()[DECIDING_CRASH - 1]) for name in names}
    p95 = report("crash to webhook", [alerts[name][1] - crashed[name] for name in names])
    report("crash to a plain watch", [watched[name] - crashed[name] for name in names])
    report("plain watch to webhook", [alerts[name][1] - watched[name] for name in names])
    output("kubectl", "delete", "deployments", "--all", "--cascade=foreground")
    return p95


def report(what: str, seconds: list[float]) -> float:
    p95 = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    print(f"        {what}: p50 {statistics.median(seconds):.2f} s, p95 {p95:.2f} s", flush=True)
    return p95


def main() -> None:
    output(ROOT / "podcause", "--version")
    hook, port = Webhook(), free_port()
    watched: dict[str, float] = {}
    watch: Command = ["kubectl", "get", "--raw", "/api/v1/namespaces/default/pods?watch=true"]
    with fresh_lab(), tempfile.TemporaryDirectory() as data:
        CRASHES.mkdir()
        run: Command = [ROOT / "podcause", "run", "--data-dir", data, "--webhook", hook.url]
        with (
            running([*run, "--listen", f"127.0.0.1:{port}"], stdout=subprocess.DEVNULL),
            running(watch, stdout=subprocess.PIPE) as plain,
        ):
            threading.Thread(target=note_crashes, args=(plain.stdout, watched), daemon=True).start()
            expect("podcause is ready", lambda: is_ready(port), 120)
            p95 = statistics.median(measure(hook, watched, number) for number in range(ROUNDS))
    expect(f"the median p95 is {p95:.2f} s, and the target {TARGET_SECONDS} s", lambda: p95 <= TARGET_SECONDS)


if __name__ == "__main__":
    main()

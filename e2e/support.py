"""What the scripts here share: a webhook, waiting, the lab, and Kafka as a plain process."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
LAB = ROOT / "e2e/lab"
LAB_HOME = Path(os.environ.get("LAB_HOME", "/var/tmp/podcause-lab"))
Command = list[str | Path]


class Webhook:
    """Keeps every alert that is posted to it, repeats included."""

    def __init__(self, host: str = "127.0.0.1") -> None:
        self.posts: list[dict[str, Any]] = []
        # For each post, the seconds since the machine started.
        self.arrivals: list[float] = []
        posts, arrivals = self.posts, self.arrivals
        lock = threading.Lock()

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                post = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                with lock:
                    arrivals.append(time.clock_gettime(time.CLOCK_BOOTTIME))
                    posts.append(post)
                self.send_response(204)
                self.end_headers()

            def log_message(self, format: str, *args: object) -> None:
                pass

        server = ThreadingHTTPServer((host, 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.url = f"http://{host}:{server.server_port}/"

    def story(self, namespace: str) -> list[tuple[str, str]]:
        """Without repeats, which have the same id."""
        alerts = {alert["id"]: alert for alert in list(self.posts) if alert["namespace"] == namespace}
        return [(alert["status"], alert["diagnosis"]["cause"]) for alert in alerts.values()]


def output(*command: str | Path, **options: Any) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def expect(what: str, condition: Callable[[], object], seconds: int = 0) -> None:
    start = time.monotonic()
    while not condition():
        if time.monotonic() - start >= seconds:
            sys.exit(f"FAILED  {what}")
        time.sleep(0.5)
    print(f"ok      {what}" + (f" ({time.monotonic() - start:.0f} s)" if seconds else ""), flush=True)


@contextmanager
def running(command: Command, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Ends with kill -9."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def fresh_lab() -> Iterator[None]:
    """Meanwhile kubectl and helm are the lab's, and point at it."""
    if subprocess.run([LAB / "lab", "exec", "true"], stderr=subprocess.DEVNULL, check=False).returncode == 0:
        sys.exit("this needs a fresh lab: run e2e/lab/lab down first")
    os.environ["KUBECONFIG"] = str(LAB_HOME / "run/kubeconfig")
    os.environ["PATH"] = f"{LAB_HOME}/tools/bin:{os.environ['PATH']}"
    os.environ["NO_PROXY"] = "127.0.0.1"
    try:
        output(LAB / "lab", "up")
        yield
    finally:
        output(LAB / "lab", "down")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_ready(port: int) -> bool:
    try:
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/readyz", timeout=5):
            return True
    except OSError:
        return False


def fault(verb: str, *names: str) -> None:
    output(sys.executable, "-B", LAB / "faults.py", verb, *names)


def kafka(home: Path, folder: Path, settings: dict[str, str]) -> Command:
    """Formats the broker's folder, and returns the command that runs it from the jars of an unpacked podcause."""
    file = folder / "kafka.properties"
    file.write_text("".join(f"{key}={value}\n" for key, value in settings.items()))
    java: Command = ["java", "-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", f"{home}/lib/*"]
    output(*java, "kafka.tools.StorageTool", "format", "--config", file, "--cluster-id", "cG9kY2F1c2UtZTJlLWlkMQ")
    return [*java, "kafka.Kafka", file]

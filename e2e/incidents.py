#!/usr/bin/env -S python3 -B
"""Runs the three defining incidents on a fresh lab, through `podcause run` and a webhook.

podcause is killed while they fire and started again after they are fixed, so this also shows
that its broker and state outlive it. Needs root; see lab/README.md.
"""

import tempfile
from pathlib import Path

from support import ROOT, Command, Webhook, expect, fault, fresh_lab, output, running

CAUSES = {
    "tiller-blocked": "image.registry-unreachable",
    "tiller-upgrade": "image.manifest-unknown",
    "helm3-bool": "helm.template-type",
}


def main() -> None:
    output(ROOT / "podcause", "--version")
    hook = Webhook()

    def told(*statuses: str) -> bool:
        return all(hook.story(name) == [(status, cause) for status in statuses] for name, cause in CAUSES.items())

    with fresh_lab(), tempfile.TemporaryDirectory() as data:
        run: Command = [ROOT / "podcause", "run", "--data-dir", data, "--webhook", hook.url, "--listen", "127.0.0.1:0"]
        # Off the usual port, which another podcause may be taking at the same moment.
        Path(data, "podcause.yaml").write_text("kafka: {embeddedPort: 19192}")
        run += ["--config", Path(data, "podcause.yaml")]
        fault("start", *CAUSES)
        with running(run):
            expect("each fires once, with its cause", lambda: told("firing"), 240)
        fault("fix", *CAUSES)
        with running(run):
            expect("each resolves after a kill", lambda: told("firing", "resolved"), 120)
    expect("nothing else is told", lambda: {alert["namespace"] for alert in hook.posts} == set(CAUSES))


if __name__ == "__main__":
    main()

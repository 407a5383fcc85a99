"""`mlir-webgpu serve`, as a process of its own on a free loopback port."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from server.resources import ROOT

_PATIENCE_SECONDS = 120


class Server:
    """Keywords are its flags."""

    def __init__(
        self,
        folder: Path,
        command: Sequence[str | Path] = (sys.executable, "-m", "server.cli"),
        cwd: Path = ROOT,
        **settings: object,
    ) -> None:
        settings = {"port": 0, "workers": 1, **settings}
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
        self.log_file = folder / "server.log"
        with self.log_file.open("wb") as log:
            self.process = subprocess.Popen([*command, "serve", *flags], stderr=log, cwd=cwd)
        self.url = self._announced_url().rstrip("/")
        self.port = int(self.url.rpartition(":")[2])
        self.http = httpx.Client(base_url=self.url, timeout=_PATIENCE_SECONDS, trust_env=False)
        self.http.get("/healthz").raise_for_status()

    def _announced_url(self) -> str:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            for line in self.log_file.read_text().split("\n")[:-1]:
                if '"serving"' in line:
                    return str(json.loads(line)["url"])
            time.sleep(0.02)
        raise AssertionError(f"the server did not start:\n{self.log_file.read_text()}")

    def compile(self, source: str, **options: object) -> httpx.Response:
        return self.http.post("/api/compile", json={"source": source, **options})

    def metric(self, name: str, **labels: str) -> float:
        """One series of /metrics; 0 where there is none yet."""
        families = text_string_to_metric_families(self.http.get("/metrics").text)
        series = (sample for family in families for sample in family.samples)
        wanted = (f"mlir_webgpu_{name}", labels)
        return sum(sample.value for sample in series if (sample.name, sample.labels) == wanted)

    def workers(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children()

    def stop(self) -> int:
        self.http.close()
        self.process.terminate()
        try:
            return self.process.wait(_PATIENCE_SECONDS)
        finally:
            self.process.kill()

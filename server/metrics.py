"""What /metrics reports. No label takes its value from a request's text."""

from __future__ import annotations

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

SECONDS = (0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.requests = self._counter("requests", "HTTP requests.", "route", "status")
        self.request_seconds = self._histogram("request_seconds", "Time to answer.", "route")
        self.compiles = self._counter("compiles", "Compiles asked of the pool.", "outcome")
        self.compile_seconds = self._histogram("compile_seconds", "Time in a worker.")
        self.lookups = self._counter("cache_lookups", "By hit, shared or miss.", "result")
        self.cache_bytes = self._gauge("cache_bytes", "Size of the reply cache.")
        self.pending_bytes = self._gauge("pending_bytes", "Bodies of unanswered requests.")
        self.queued = self._gauge("queued_compiles", "Compiles that wait for a worker.")
        self.workers = self._gauge("workers", "Compile processes that are alive.")
        self.worker_exits = self._counter("worker_exits", "Workers that had to be replaced.")

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(name, meaning, labels, "mlir_webgpu", registry=self.registry)

    def _gauge(self, name: str, meaning: str) -> Gauge:
        return Gauge(name, meaning, (), "mlir_webgpu", registry=self.registry)

    def _histogram(self, name: str, meaning: str, *labels: str) -> Histogram:
        return Histogram(
            name, meaning, labels, "mlir_webgpu", registry=self.registry, buckets=SECONDS
        )

"""Results as a Markdown table and an SVG chart. `python -m benchmarks.report RESULTS.json...`
prints the table again, and merges runs that were made in parts."""

from __future__ import annotations

import argparse
import json
import statistics
from pathlib import Path
from typing import Any, TypeAlias

from benchmarks.peers import OURS, TITLES
from benchmarks.workloads import GROUPS

Results: TypeAlias = dict[str, dict[str, dict[str, Any]]]
"""By workload and then by peer: `microseconds`, or else a `failure`."""

_COLOURS = {"wgpu": "#0b5fcc", "dawn": "#63a4f4", "ort": "#d9822b", "pytorch": "#7d8590"}
_LEFT, _BAR_LENGTH, _BAR_HEIGHT, _GAP, _WIDTH = 110, 520, 12, 9, 720


def _peers(results: Results) -> list[str]:
    return [peer for peer in TITLES if any(peer in row for row in results.values())]


def _times(row: dict[str, dict[str, Any]]) -> dict[str, float]:
    return {peer: cell["microseconds"] for peer, cell in row.items() if "microseconds" in cell}


def figure(microseconds: float) -> str:
    return f"{microseconds:,.{0 if microseconds >= 100 else 1}f}"


def markdown_table(rows: list[list[str]]) -> str:
    """The first row is the head. Every column but the first holds figures."""
    rule = ["---", *["---:"] * (len(rows[0]) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], rule, *rows[1:]])


def table(results: Results) -> str:
    """Microseconds, and how many times as fast as each other peer our first engine is."""
    peers = _peers(results)
    others = [peer for peer in peers if peer not in OURS] if peers[0] in OURS else []
    head = [f"{TITLES[peer]} (us)" for peer in peers] + [f"Speed / {TITLES[p]}" for p in others]
    rows = [["Workload", *head]]
    for group, workloads in GROUPS.items():
        ratios: dict[str, list[float]] = {peer: [] for peer in others}
        names = [workload.name for workload in workloads if workload.name in results]
        for name in names:
            times = _times(results[name])
            cells = [figure(times[peer]) if peer in times else "none" for peer in peers]
            for peer in others:
                both = peer in times and peers[0] in times
                ratios[peer] += [times[peer] / times[peers[0]]] if both else []
                cells.append(f"{ratios[peer][-1]:.2f}" if both else "")
            rows.append([f"`{name}`", *cells])
        if others and len(names) > 1:
            means = [
                f"**{statistics.geometric_mean(each):.2f}**" if len(each) == len(names) else ""
                for each in ratios.values()
            ]
            rows.append([f"**Geometric mean, {group}**", *[""] * len(peers), *means])
    return markdown_table(rows)


def chart(results: Results) -> str:
    peers = _peers(results)
    title = "Speed as a share of each workload's fastest; labels are microseconds"
    marks = [f'<text x="{_LEFT}" y="20" font-size="13">{title}</text>']
    for position, peer in enumerate(peers):
        x = _LEFT + 150 * position
        marks.append(f'<rect x="{x}" y="31" width="10" height="10" fill="{_COLOURS[peer]}"/>')
        marks.append(f'<text x="{x + 14}" y="40">{TITLES[peer]}</text>')
    y = 56
    for name, row in results.items():
        times = _times(row)
        middle = y + len(peers) * _BAR_HEIGHT // 2 + 4
        marks.append(f'<text x="{_LEFT - 8}" y="{middle}" text-anchor="end">{name}</text>')
        for peer in peers:
            if peer in times:
                length = round(_BAR_LENGTH * min(times.values()) / times[peer])
                size = f'width="{length}" height="{_BAR_HEIGHT - 1}"'
                marks.append(f'<rect x="{_LEFT}" y="{y}" {size} fill="{_COLOURS[peer]}"/>')
                place = f'x="{_LEFT + length + 4}" y="{y + 9}" font-size="10"'
                marks.append(f"<text {place}>{figure(times[peer])}</text>")
            y += _BAR_HEIGHT
        y += _GAP
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{y}" role="img" '
        f'font-family="sans-serif" font-size="11"><title>{title}</title>'
    )
    return "\n".join(
        [opening, '<rect width="100%" height="100%" fill="#fff"/>', *marks, "</svg>\n"]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="later ones override earlier ones")
    parser.add_argument("--chart", type=Path, help="an SVG file to write")
    flags = parser.parse_args()
    results: Results = {}
    for file in flags.files:
        for name, row in json.loads(file.read_text("utf-8")).items():
            results.setdefault(name, {}).update(row)
    print(table(results))
    if flags.chart:
        flags.chart.write_text(chart(results), "utf-8")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Draws docs/images/race.svg from the races' tables in docs/performance.md, on a logarithmic scale."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from measure import ROOT

WIDTH, LEFT, RIGHT, TOP, LINE = 760, 220, 40, 56, 17
DARK, LIGHT = "#0b5cad", "#8fbbe8"


@dataclass(frozen=True)
class Bar:
    name: str
    ratio: float
    on_one_core: float


def races(manual: str) -> Iterator[list[Bar]]:
    for paragraph in manual.split("\n\n"):
        if paragraph.startswith(("| Workload |", "| Giant |")):
            head, _, *rows = ([cell.strip() for cell in line.split("|")] for line in paragraph.splitlines())
            columns = head.index("Ratio"), head.index("On one core")
            yield [Bar(row[1], *(float(row[at].removesuffix("x")) for at in columns)) for row in rows]


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, color: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}" fill="{color}"/>'


def chart(groups: list[list[Bar]]) -> Iterator[str]:
    ratios = [ratio for group in groups for bar in group for ratio in (bar.ratio, bar.on_one_core)]
    least, most = math.floor(math.log2(min(*ratios, 1))), math.ceil(math.log2(max(ratios)))
    bottom = TOP + LINE * sum(len(group) + 1 for group in groups) - LINE

    def place(ratio: float) -> float:
        return LEFT + (math.log2(ratio) - least) / (most - least) * (WIDTH - LEFT - RIGHT)

    def bar_to(ratio: float, y: float, height: float, color: str) -> str:
        return box(place(min(ratio, 1)), y, abs(place(ratio) - place(1)), height, color)

    yield f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 12}" font-size="12"'
    yield '  font-family="sans-serif">'
    yield box(0, 0, WIDTH, bottom + 12, "#fff")
    yield text(LEFT, 20, "Times as fast as the fastest peer")
    for left, color, words in ((WIDTH - 240, DARK, "two cores"), (WIDTH - 140, LIGHT, "one core")):
        yield box(left, 11, 18, 9, color) + text(left + 24, 20, words)
    for ratio in (2**power for power in range(least, most + 1)):
        x = place(ratio)
        yield box(x, TOP - 6, 1, bottom - TOP + 6, "#ddd") + text(x, TOP - 12, f"{ratio}x", "middle")
    y = TOP
    for group in groups:
        for bar in group:
            yield text(LEFT - 8, y + 11, bar.name, "end")
            yield bar_to(bar.ratio, y, 9, DARK) + bar_to(bar.on_one_core, y + 9, 5, LIGHT)
            yield text(place(max(bar.ratio, bar.on_one_core, 1)) + 5, y + 11, f"{bar.ratio:.1f}")
            y += LINE
        y += LINE
    yield box(place(1), TOP - 6, 1, bottom - TOP + 6, "#c00")
    yield "</svg>"


if __name__ == "__main__":
    groups = list(races((ROOT / "docs" / "performance.md").read_text()))
    (ROOT / "docs" / "images" / "race.svg").write_text("\n".join(chart(groups)) + "\n")

"""Puts the benchmark's figures into docs/performance.md and the README, and draws its chart.

Usage: page.py KERNEL.jsonl...
Each file is the output of `scripts/bench --json`, named after its kernel. The first is shown in
full, and the others beside it.
"""

import json
import math
import platform
import re
import subprocess
import sys
import xml.etree.ElementTree as xml
from pathlib import Path

Times = dict[str, float]
Results = dict[str, Times]

ROOT = Path(__file__).resolve().parent.parent
FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)
PEERS = {"plain": "#0072b2", "naive": "#999999", "chipmunk": "#e69f00", "box2d": "#009e73"}
HEADLINES = {
    "bullets-10k-float": "10,000 bullets against a player, in `float` arrays",
    "bullets-10k-double": "the same in `double` arrays",
    "bullets-10k-struct24": "the same in structs of `float`",
    "shots-10k-float": "10,000 shots against 200 enemies, in `float` arrays",
    "pairs-10k-float": "all pairs among 10,000 boxes, in `float` arrays",
    "sweep-boxes": "one box swept against another",
    "move-slopes": "one body moved over sloped tiles",
}


def read_results(path: Path) -> Results:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    return {row.pop("workload"): row for row in rows}


def brief(number: float) -> str:
    """Two digits, or all of those before the point."""
    return f"{number:,.0f}" if number >= 9.95 else f"{number:#.2g}"


def duration(nanoseconds: float) -> str:
    scale, unit = (1, "ns") if nanoseconds < 1e3 else (1e3, "µs") if nanoseconds < 1e6 else (1e6, "ms")
    return f"{brief(nanoseconds / scale)} {unit}"


def speed_up(times: Times, peer: str) -> str:
    return f"{brief(times[peer] / times['graze'])}×" if peer in times else ""


def behind(results: Results) -> str:
    ratios = [times["plain"] / times["graze"] for times in results.values() if "plain" in times]
    count = sum(ratio < 1 for ratio in ratios)
    return f"Graze is behind the best plain code in {count} of the {len(ratios)} rows that have it"


def table(head: list[str], rows: list[list[str]]) -> str:
    rule = ["---"] + ["---:"] * (len(head) - 1)
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, rule, *rows])


def machine() -> str:
    cpu_info = Path("/proc/cpuinfo")
    text = cpu_info.read_text(encoding="utf-8") if cpu_info.exists() else ""
    found = [re.search(rf"^{key}\s*: (.*)", text, re.MULTILINE) for key in ("model name", "cpu family")]
    cpu = ", family ".join(match[1] for match in found if match) or platform.machine()
    version = subprocess.run(["cc", "--version"], capture_output=True, text=True, check=True)
    return f"Measured on {cpu}, under {platform.system()}, with {version.stdout.splitlines()[0]}."


def figures(kernels: dict[str, Results]) -> str:
    (name, results), *others = kernels.items()
    peer_rows = [
        [f"`{workload}`", duration(times["graze"]), *(speed_up(times, peer) for peer in PEERS)]
        for workload, times in results.items()
    ]
    kernel_rows = [
        [f"`{workload}`"]
        + [" / ".join(speed_up(other[workload], peer) for peer in ("plain", "naive")) for _, other in others]
        for workload, times in results.items()
        if "naive" in times
    ]
    return "\n".join(
        [
            f"{machine()}\n",
            f"Graze's time on the `{name}` kernel, and how many times as fast as each peer that is.\n"
            f"{behind(results)}: those under 1×.\n",
            table(["Workload", "Graze", *PEERS], peer_rows),
            "The other kernels, against `plain` / `naive` in the same run. The native peers keep\n"
            "`-march=native` throughout.\n",
            table(["Workload", *(f"`{kernel}`" for kernel, _ in others)], kernel_rows),
        ]
    )


def headlines(kernel: str, results: Results) -> str:
    rows = [
        [words, duration(results[name]["graze"]), *(speed_up(results[name], peer) for peer in ("plain", "naive"))]
        for name, words in HEADLINES.items()
    ]
    head = ["Work", f"Graze (`{kernel}`)", "Against the best plain code", "Against a naive loop"]
    return f"{table(head, rows)}\n{behind(results)}.\n"


def chart(kernel: str, results: Results) -> str:
    """One row for each workload, with a dot for each peer on a logarithmic axis."""
    rows = {
        workload: {peer: times[peer] / times["graze"] for peer in PEERS if peer in times}
        for workload, times in results.items()
        if PEERS.keys() & times.keys()
    }
    ratios = [ratio for row in rows.values() for ratio in row.values()]
    low, high = math.floor(math.log10(min(1, *ratios))), math.ceil(math.log10(max(10, *ratios)))
    left, right, top, pitch = 190, 730, 76, 14
    bottom = top + pitch * len(rows)
    svg = xml.Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 760 {bottom + 8}")
    svg.attrib.update({"width": "760", "font-family": "sans-serif", "font-size": "12"})

    def add(tag: str, text: str = "", **attributes: object) -> None:
        named = {key.replace("_", "-"): str(value) for key, value in attributes.items()}
        xml.SubElement(svg, tag, named).text = text

    def x_of(ratio: float) -> int:
        return round(left + (right - left) * (math.log10(ratio) - low) / (high - low))

    add("rect", width="100%", height="100%", fill="white")
    add("text", f"How many times as fast as each peer Graze is ({kernel})", x=12, y=24, font_size=15)
    for index, (peer, color) in enumerate(PEERS.items()):
        add("circle", cx=430 + 82 * index, cy=20, r=5, fill=color)
        add("text", peer, x=439 + 82 * index, y=24)
    for tick in (10.0**power for power in range(low, high + 1)):
        x = x_of(tick)
        add("line", x1=x, x2=x, y1=top - 14, y2=bottom - 4, stroke="#222" if tick == 1 else "#ccc")
        add("text", f"{tick:,g}×", x=x, y=top - 20, text_anchor="middle")
    for index, (workload, row) in enumerate(rows.items()):
        y = top + pitch * index
        add("line", x1=left, x2=right, y1=y, y2=y, stroke="#eee")
        add("text", workload, x=left - 12, y=y + 4, text_anchor="end")
        for peer, ratio in row.items():
            add("circle", cx=x_of(ratio), cy=y, r=4, fill=PEERS[peer], fill_opacity=0.9)
    xml.indent(svg)
    return xml.tostring(svg, encoding="unicode") + "\n"


def replace_file(path: Path, text: str) -> None:
    temporary = path.with_suffix(".tmp")
    temporary.write_text(text, encoding="utf-8")
    temporary.replace(path)


def fill_in(page: Path, new: str) -> None:
    text, places = FIGURES.subn(lambda _: new, page.read_text(encoding="utf-8"))
    if places != 1:
        sys.exit(f"{page} has lost the comments that mark its figures.")
    replace_file(page, text)


def main(paths: list[Path]) -> None:
    kernels = {path.stem: read_results(path) for path in paths}
    best = next(iter(kernels.items()))
    fill_in(ROOT / "docs/performance.md", figures(kernels))
    fill_in(ROOT / "README.md", headlines(*best))
    replace_file(ROOT / "docs/images/performance.svg", chart(*best))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main([Path(argument) for argument in sys.argv[1:]])

"""Puts the benchmark's figures into docs/performance.md, and draws its chart.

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

DOCS = Path(__file__).resolve().parent.parent / "docs"
FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)
PEERS = {"plain": "#0072b2", "chipmunk": "#e69f00", "box2d": "#009e73"}


def read_results(path: Path) -> Results:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    return {row.pop("workload"): row for row in rows}


def brief(number: float) -> str:
    return f"{number:,.0f}" if number >= 20 else f"{number:.1f}"


def duration(nanoseconds: float) -> str:
    scale, unit = (1, "ns") if nanoseconds < 1e3 else (1e3, "µs") if nanoseconds < 1e6 else (1e6, "ms")
    return f"{brief(nanoseconds / scale)} {unit}"


def speed_up(times: Times, peer: str) -> str:
    return f"{brief(times[peer] / times['graze'])}×" if peer in times else ""


def against_quickest(times: Times) -> str:
    peers = [peer for peer in PEERS if peer in times]
    time = duration(times["graze"])
    return f"{time}, {speed_up(times, min(peers, key=times.__getitem__))}" if peers else time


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
    name, results = next(iter(kernels.items()))
    peer_rows = [
        [f"`{workload}`", duration(times["graze"]), *(speed_up(times, peer) for peer in PEERS)]
        + [f"{times['graze'] / times['read']:.2f}×" if "read" in times else ""]
        for workload, times in results.items()
    ]
    kernel_rows = [
        [f"`{workload}`"]
        + [against_quickest(other[workload]) if workload in other else "" for other in kernels.values()]
        for workload in results
    ]
    return "\n".join(
        [
            f"{machine()}\n",
            f"Graze's time on the `{name}` kernel, and how many times as fast as each peer that is:\n",
            table(["Workload", "Graze", *PEERS, "Time over `read`"], peer_rows),
            "Each kernel's time, and its speed-up over the quickest peer in the same run. The native\n"
            "peers keep `-march=native` throughout.\n",
            table(["Workload", *(f"`{kernel}`" for kernel in kernels)], kernel_rows),
        ]
    )


def chart(kernel: str, results: Results) -> str:
    """One row for each workload, with a dot for each peer on a logarithmic axis."""
    rows = {
        workload: {peer: times[peer] / times["graze"] for peer in PEERS if peer in times}
        for workload, times in results.items()
        if PEERS.keys() & times.keys()
    }
    ratios = [ratio for row in rows.values() for ratio in row.values()]
    low, high = math.floor(math.log10(min(1, *ratios))), math.ceil(math.log10(max(10, *ratios)))
    left, right, top, pitch = 180, 730, 76, 18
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
        add("circle", cx=500 + 85 * index, cy=20, r=5, fill=color)
        add("text", peer, x=509 + 85 * index, y=24)
    for tick in (10.0**power for power in range(low, high + 1)):
        x = x_of(tick)
        add("line", x1=x, x2=x, y1=top - 14, y2=bottom - 4, stroke="#222" if tick == 1 else "#ccc")
        add("text", f"{tick:,g}×", x=x, y=top - 20, text_anchor="middle")
    for index, (workload, row) in enumerate(rows.items()):
        y = top + pitch * index
        add("line", x1=left, x2=right, y1=y, y2=y, stroke="#eee")
        add("text", workload, x=left - 12, y=y + 4, text_anchor="end")
        for peer, ratio in row.items():
            add("circle", cx=x_of(ratio), cy=y, r=5, fill=PEERS[peer], fill_opacity=0.9)
    xml.indent(svg)
    return xml.tostring(svg, encoding="unicode") + "\n"


def replace_file(path: Path, text: str) -> None:
    temporary = path.with_suffix(".tmp")
    temporary.write_text(text, encoding="utf-8")
    temporary.replace(path)


def main(paths: list[Path]) -> None:
    kernels = {path.stem: read_results(path) for path in paths}
    page = DOCS / "performance.md"
    text, places = FIGURES.subn(lambda _: figures(kernels), page.read_text(encoding="utf-8"))
    if places != 1:
        sys.exit(f"{page} has lost the comments that mark its figures.")
    replace_file(DOCS / "images" / "performance.svg", chart(*next(iter(kernels.items()))))
    replace_file(page, text)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main([Path(argument) for argument in sys.argv[1:]])

"""The engine beside the official VM and TurboWarp: python -m benchmarks.speed [large|small] [RUNS]

`large` races TurboWarp at contest size. `small` races both on short runs, and times the start.
It needs Node.js 20, and installs both peers into benchmarks/peers the first time.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks import race
from tools.sbuild import build

HERE = Path(__file__).parent
WORKLOADS = HERE / "workloads"
SCJ = [shutil.which("scj") or "scj"]
POINTS = 100


def peer_command() -> list[str]:
    if not (HERE / "peers" / "node_modules").is_dir():
        npm = [shutil.which("npm") or "npm", "install", "--ignore-scripts", "--no-package-lock"]
        subprocess.run(npm, cwd=HERE / "peers", check=True, stdout=sys.stderr)
    return ["node", str(HERE / "peers" / "peers.cjs")]


def wall_milliseconds(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return 1000 * (time.perf_counter() - began)


def fixed_costs(peer: list[str], runs: int) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        project = folder / "aplusb.sb3"
        build(WORKLOADS / "standard" / "aplusb.sbs", project)
        for point in range(1, POINTS + 1):
            (folder / f"{point}.in").write_text(f"{point}\n7\n")
            (folder / f"{point}.out").write_text(f"{point + 7}\n")
        ours = [*SCJ, "-p", str(project), "-d", str(folder), "--exit-status"]
        official = [*peer, "official", str(project), str(folder / "1.in")]
        pairs = [(wall_milliseconds(ours), wall_milliseconds(official)) for _ in range(3 * runs)]
    many, one = (median(times) for times in zip(*pairs, strict=True))
    print(f"scj judges {POINTS} points of aplusb in {many:.0f} ms; the official VM runs one in {one:.0f} ms")
    print(f"That is {many / one:.2f} of its time")


def main() -> None:
    runs, peer = next((int(word) for word in sys.argv[1:] if word.isdigit()), 3), peer_command()
    if "small" not in sys.argv:
        for name in ("large", "children", "mixed"):
            race.report(WORKLOADS / name, {"turbowarp": peer, "product": SCJ}, runs)
    if "large" in sys.argv:
        return
    for name in ("standard", "further"):
        race.report(WORKLOADS / name, {"official": peer, "turbowarp": peer, "product": SCJ}, runs)
    race.report(WORKLOADS / "staged", {"product": SCJ}, runs)  # the peers have no renderer here
    fixed_costs(peer, runs)


if __name__ == "__main__":
    main()

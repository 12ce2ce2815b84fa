"""Lists the hashes and names of Scratch's library, by which `scj similar` tells it from pupils' own work.

    npm pack scratch-gui@VERSION
    python -m tools.library scratch-gui-*.tgz

What is listed already stays, since old projects keep their old pictures.
"""

import json
import re
import sys
import tarfile
from collections.abc import Iterator

from scratch_judge_gui.similarity.library import HASH_DIGITS, LIBRARY_FILE, plain_name

_HASH = re.compile(r"""["'/]([0-9a-f]{32})(?:\.(?:svg|png|jpg|wav|mp3)|\\?["'])""")
_NAME = re.compile(r'"(?:name|costumeName|soundName)":\s*"([^"]+)"')
# The editor gives these to a pupil's own work too.
_DEFAULT_NAMES = {"", "costume", "backdrop", "recording", "sound"}


def _texts(package: str) -> Iterator[tuple[str, str]]:
    with tarfile.open(package) as archive:
        for entry in archive:
            if entry.name.endswith((".js", ".json")) and (file := archive.extractfile(entry)):
                yield entry.name, file.read().decode(errors="replace")


def main(packages: list[str]) -> None:
    listed = json.loads(LIBRARY_FILE.read_text(encoding="utf-8"))
    hashes, names = set(listed["hashes"].split()), set(listed["names"])
    for package in packages:
        for path, text in _texts(package):
            hashes.update(digest[:HASH_DIGITS] for digest in _HASH.findall(text))
            if re.search(r"libraries/(backdrops|costumes|sounds)\.json$", path):
                names.update(map(plain_name, _NAME.findall(text)))
    listed = {"hashes": " ".join(sorted(hashes)), "names": sorted(names - _DEFAULT_NAMES)}
    LIBRARY_FILE.write_text(json.dumps(listed) + "\n", encoding="utf-8")
    print(f"{len(hashes)} hashes and {len(listed['names'])} names")


if __name__ == "__main__":
    main(sys.argv[1:])

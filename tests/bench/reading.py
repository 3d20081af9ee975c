"""Prints the seconds that Python's own readers take over a file, by its extension.

Usage: reading.py FILE
"""

import json
import sys
import time
import unicodedata
from pathlib import Path
from xml.etree import ElementTree


def text_of(path: Path) -> str:
    if path.suffix == ".xml":
        return "".join(ElementTree.parse(path).getroot().itertext())
    content = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        return "\n".join(record["text"] for record in json.loads(content))
    return content


if __name__ == "__main__":
    start = time.perf_counter()
    lines = unicodedata.normalize("NFC", text_of(Path(sys.argv[1]))).splitlines()
    "\n".join(line.rstrip() for line in lines)
    print(time.perf_counter() - start)

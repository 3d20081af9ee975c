"""What the command reads from a file, and what other programs do. TEXTKIN is its path."""

import os
import re
import subprocess
import unicodedata
from dataclasses import dataclass
from pathlib import Path


def run(*command: str | Path, given: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, input=given, check=True, capture_output=True, encoding="utf-8"
    )


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text))


@dataclass
class Read:
    words: list[str]
    notes: str

    def left_out(self, kind: str) -> int:
        """The number of words that the record gives for a kind, such as `footnotes`."""
        found = re.search(rf"(\d+) words? of {kind}", self.notes)
        return int(found[1]) if found else 0


def textkin(path: Path, *flags: str) -> Read:
    ran = run(os.environ["TEXTKIN"], "text", "--keep=all", *flags, path)
    return Read(words(re.sub(r"(?m)^==> .* <==$", "", ran.stdout)), ran.stderr)


def pandoc(path: Path, *flags: str) -> list[str]:
    """Without the numbers that pandoc gives to notes and to the items of lists."""
    script = Path(__file__).with_name("unnumbered.lua")
    command = ["pandoc", "--to=plain", "--wrap=none", "--columns=9999", *flags]
    return words(run(*command, f"--lua-filter={script}", path).stdout)

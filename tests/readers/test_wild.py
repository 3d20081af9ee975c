"""Real files give the words that other readers find. Every difference has its reason here."""

import csv
import os
import re
import zipfile
from collections import Counter
from pathlib import Path

import pytest
import webvtt
from reading import pandoc, run, textkin, words

WILD = Path(os.environ["TEXTKIN_CORPORA"]) / "corpora" / "wild"
ENCODINGS = {
    "windows-1252": "cp1252",
    "windows-1251": "cp1251",
    "koi8-r": "koi8-r",
    "shift-jis": "cp932",
    "utf-16": "utf-16",
    "saved-from-word": "mac-roman",
}
# The words that only the other reader has, and those that only textkin has.
DIFFERENCES = {
    # pdftotext joins "Lib-Dem" at a line's end, and repeats a word that the cover overprints.
    # The PDF library sees a space in one heading.
    "manifesto-ghostscript.pdf": ("LibDem Above Political", "Lib Dem P olitical"),
    # pandoc drops the words of a link.
    "word-export.rtf": ("", "http hipsum co"),
}


def readable() -> list[str]:
    with (WILD / "expected.csv").open(encoding="utf-8") as file:
        return [row["file"] for row in csv.DictReader(file) if row["outcome"] == "read"]


def decoded(path: Path) -> str:
    named = (encoding for part, encoding in ENCODINGS.items() if part in path.name)
    return path.read_text(encoding=next(named, "utf-8-sig"))


def unpacked(content: bytes) -> str:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252")


def by_another_reader(path: Path, scratch: Path) -> list[str]:
    match path.suffix:
        case ".txt":
            return words(decoded(path))
        case ".pdf":
            return words(run("pdftotext", "-enc", "UTF-8", path, "-").stdout)
        case ".htm":
            # pandoc ignores a page's declared encoding.
            scratch.write_text(decoded(path), encoding="utf-8")
            return pandoc(scratch, "--from=html")
        case ".srt" | ".vtt":
            scratch.write_text(decoded(path), encoding="utf-8")
            read = webvtt.read if path.suffix == ".vtt" else webvtt.from_srt
            return words(" ".join(cue.text for cue in read(str(scratch)).captions))
        case ".csv" | ".tsv":
            csv.field_size_limit(1 << 24)
            with path.open(encoding="utf-8", newline="") as file:
                dialect = "excel-tab" if path.suffix == ".tsv" else "excel"
                columns = zip(*list(csv.reader(file, dialect))[1:], strict=True)
                return words(max((" ".join(cells) for cells in columns), key=len))
        case ".zip":
            with zipfile.ZipFile(path) as archive:
                names = archive.namelist()
                texts = [it for it in names if not re.search(r"(^|/)(\.|__)|/$", it)]
                return words(" ".join(unpacked(archive.read(it)) for it in texts))
        case _:
            return pandoc(path)


@pytest.mark.parametrize("name", readable())
def test_the_same_words_are_read(name: str, tmp_path: Path) -> None:
    own = textkin(WILD / name, "--footnotes")
    ours = Counter(own.words)
    theirs = Counter(by_another_reader(WILD / name, tmp_path / "decoded"))
    missing, more = (Counter(it.split()) for it in DIFFERENCES.get(name, ("", "")))
    assert ours - theirs == more
    lost = theirs - ours - missing
    if name.endswith(".pdf"):
        # pdftotext keeps running heads. In the record, a number counts only if it stands alone.
        lettered = sum(count for word, count in lost.items() if not word.isdigit())
        assert lettered <= own.left_out("page headers") <= lost.total()
    else:
        assert not lost

"""Files that other programs write give the words that those programs read back, in order."""

import email.policy
import json
import mailbox
import random
from email.message import EmailMessage
from pathlib import Path

import conllu
import pympi
import pytest
from Bio import Medline
from praatio import textgrid
from reading import pandoc, run, textkin, words

VOCABULARY = words(
    "the a of tide rowed office baffling naïve garçon Łódź straße Miloš From"
)
VOCABULARY += ["1914", "it's", "well-known", "5%", "$3", "R&D", "a_b", "#1"]


def sentences(count: int, seed: int = 1) -> list[str]:
    chance = random.Random(seed)
    return [
        " ".join(["So", *chance.choices(VOCABULARY, k=chance.randint(6, 30))]) + "."
        for _ in range(count)
    ]


def essay(seed: int) -> str:
    """Markdown with every kind of block, in a random order."""
    chance = random.Random(seed)
    blocks = [
        "# {}",
        "{} *{}* **{}** [{}](https://example.org/a%20b)",
        "{}^[{}] {}",
        "> {}",
        "- {}\n- {}\n    - {}",
        "1. {}\n2. {}",
        "Term\n:   {}",
        "| Room | Topic |\n|-|-|\n| Hall | {} |\n| Yard | {} |\n| Hall | {} |",
        "```\nx = $y % {{z\n```",
        "{} `$HOME % 2` {}",
    ] * 2
    chance.shuffle(blocks)
    texts = iter(it.replace("$", r"\$") for it in sentences(100, seed))
    filled = (it.format(*(next(texts) for _ in range(it.count("{}")))) for it in blocks)
    return "# Start\n\n" + "\n\n".join(filled)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    ("writer", "extension"),
    [
        ("docx", "docx"),
        ("odt", "odt"),
        ("rtf", "rtf"),
        ("latex", "tex"),
        ("jats", "xml"),
        ("tei", "xml"),
        ("gfm", "md"),
        ("html", "html"),
        ("epub", "epub"),
    ],
)
def test_documents(writer: str, extension: str, seed: int, tmp_path: Path) -> None:
    source, written = tmp_path / "source.md", tmp_path / f"written.{extension}"
    text = essay(seed)
    if writer in ("html", "epub"):
        # They have no notes, so pandoc writes numbered paragraphs.
        text = text.replace("^[", " [")
    if writer == "rtf":
        # There pandoc types a list's numbers out.
        text = text.replace("\n1. ", "\n- ").replace("\n2. ", "\n- ")
    source.write_text(text, encoding="utf-8")
    alone = ["--standalone", "--metadata=pagetitle:x", "--no-highlight"]
    run("pandoc", source, f"--to={writer}", *alone, "--output", written)
    assert textkin(written, "--footnotes").words == pandoc(source)


def test_mailboxes(tmp_path: Path) -> None:
    box = mailbox.mbox(tmp_path / "a.mbox")
    ways = [("utf-8", "8bit"), ("utf-8", "base64"), ("iso-8859-2", "quoted-printable")]
    texts = [f"{it}\n\nFrom then on.\n" for it in sentences(len(ways))]
    for text, (charset, transfer) in zip(texts, ways, strict=True):
        message = EmailMessage(email.policy.default)
        message["Subject"] = "Not compared"
        plain = text.encode(charset, "ignore").decode(charset)
        message.set_content(plain, charset=charset, cte=transfer)
        message.add_alternative(f"<p>{text}</p>", subtype="html")
        message.add_attachment("Nor is this.", filename="a.txt")
        box.add(message)
    box.close()
    bodies = []
    for saved in mailbox.mbox(tmp_path / "a.mbox"):
        part = next(it for it in saved.walk() if not it.is_multipart())
        content = part.get_payload(decode=True)
        assert isinstance(content, bytes)
        bodies.append(content.decode(part.get_content_charset("ascii")))
    read = textkin(tmp_path / "a.mbox")
    assert read.words == words(" ".join(bodies))
    assert "3 attachments" in read.notes


def test_json(tmp_path: Path) -> None:
    texts = [f"{it} \ud83d" for it in sentences(9)]
    records = [
        {"start": 1990 + n, "n": float("nan"), "text": it} for n, it in enumerate(texts)
    ]
    path = tmp_path / "a.json"
    path.write_text(json.dumps({"a": records[:2], "b": records[2:5], "c": records[5:]}))
    assert textkin(path).words == words(" ".join(texts))


def test_bibliographies(tmp_path: Path) -> None:
    texts = iter(sentences(8))
    records = [
        {"id": f"k{n}", "type": "book", "title": next(texts), "abstract": next(texts)}
        for n in range(4)
    ]
    path = tmp_path / "a.bib"
    run(
        "pandoc",
        "--from=csljson",
        "--to=biblatex",
        "--output",
        path,
        given=json.dumps(records),
    )
    # BibTeX's titles are written with capitals.
    expected = words(
        " ".join(f"{it['title']} {it['abstract']}" for it in records).lower()
    )
    assert [word.lower() for word in textkin(path).words] == expected


def test_pubmed(tmp_path: Path) -> None:
    path = tmp_path / "a.nbib"
    wrapped = (it.replace(" the ", " the \n      ") for it in sentences(4))
    records = (
        f"PMID- {n}\nTI  - Tides.\nAB  - {it}\nAU  - Lee A\n"
        for n, it in enumerate(wrapped)
    )
    path.write_text("\n".join(records), encoding="utf-8")
    with path.open(encoding="utf-8") as file:
        expected = " ".join(f"{it['TI']} {it['AB']}" for it in Medline.parse(file))  # type: ignore[no-untyped-call]
    assert textkin(path).words == words(expected)


TURNS = [(("Ann", "Bo")[n % 2], n + 1, it) for n, it in enumerate(sentences(12))]
SPOKEN = words(" ".join(f"{speaker} {text}" for speaker, _, text in TURNS))


@pytest.mark.parametrize("form", ["long_textgrid", "short_textgrid"])
def test_textgrids(form: str, tmp_path: Path) -> None:
    grid = textgrid.Textgrid()
    for name in ("Ann", "Bo"):
        entries = [
            (at, at + 0.5, f'"{text}"') for who, at, text in TURNS if who == name
        ]
        grid.addTier(textgrid.IntervalTier(name, entries, 0, 20))
    grid.save(str(tmp_path / "a.TextGrid"), form, includeBlankSpaces=True)
    assert textkin(tmp_path / "a.TextGrid").words == SPOKEN


def test_elan(tmp_path: Path) -> None:
    file = pympi.Eaf()
    file.add_linguistic_type("gloss", constraints="Symbolic_Association")
    for name in ("Ann", "Bo"):
        file.add_tier(f"{name}1", part=name)
        file.add_tier(f"{name}2", "gloss", parent=f"{name}1")
    for name, at, text in reversed(TURNS):
        file.add_annotation(f"{name}1", at * 1000, at * 1000 + 500, text)
        file.add_ref_annotation(f"{name}2", f"{name}1", at * 1000 + 1, "two words")
    file.to_file(str(tmp_path / "a.eaf"))
    read = textkin(tmp_path / "a.eaf")
    assert (read.words, read.left_out("annotation")) == (SPOKEN, 2 * len(TURNS))


def test_treebanks(tmp_path: Path) -> None:
    def serialised(text: str) -> str:
        blank = dict.fromkeys(words("lemma upos xpos feats head deprel deps misc"))
        forms = enumerate(text.split(), 1)
        tokens = [conllu.Token(id=n, form=it, **blank) for n, it in forms]
        return str(conllu.TokenList(tokens).serialize())

    path = tmp_path / "a.conllu"
    path.write_text("".join(map(serialised, sentences(5))), encoding="utf-8")
    assert textkin(path).words == words(" ".join(sentences(5)))

"""Runs the command on texts with awkward names. TEXTKIN is the path of the command."""

import json
import os
import random
import subprocess

import pandas
import pytest

AWKWARD = [
    "=SUM(1+1).txt",
    "+49 call.txt",
    "@home.txt",
    "-dash.txt",
    "<script>alert(1)<.txt",
    'say "hi", & go.txt',
    "O'Brien's.txt",
    "(a:1,b);[c].txt",
    "שלום עולם.txt",
    "日本語 😀.txt",
    "two words.txt",
    "two_words.txt",
]


def run(*arguments):
    command = [os.environ["TEXTKIN"], *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True).stdout.decode()


def text(language, number):
    letters = random.Random(language)
    words = ["".join(letters.choices("abcdefghijklmnop", k=7)) for _ in range(60)]
    return " ".join(random.Random(f"{language} {number}").choices(words, k=150))


class Results:
    def __init__(self, folder):
        self.folder = folder
        self.report = json.loads(self.text("report.json"))
        self.names = [document["name"] for document in self.report["documents"]]

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def sheet(self, name, **options):
        return pandas.read_csv(self.folder / name, **options)

    def matrix(self):
        return self.sheet("matrix.csv", index_col=0).to_numpy()


@pytest.fixture(scope="session")
def texts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    for number, name in enumerate(AWKWARD):
        (folder / name).write_text(text(number % 3, number), encoding="utf-8")
    (folder / "<b>empty.txt").write_text("")
    languages = ["=cmd|x", "<i>ö</i>", 'a, "b"']
    labels = [(name, languages[number % 3]) for number, name in enumerate(AWKWARD)]
    pandas.DataFrame(labels, columns=["file", "<u>kind"]).to_csv(
        folder / "labels.csv", index=False
    )
    return folder


@pytest.fixture(scope="session")
def analyse(tmp_path_factory):
    def analyse(*arguments):
        folder = tmp_path_factory.mktemp("results")
        run("analyze", *arguments, "--out", folder)
        return Results(folder)

    return analyse


@pytest.fixture(scope="session")
def results(analyse, texts):
    """More clusters than there are languages, so that the methods disagree."""
    flags = ["--distance", "ncd", "--series", "--group-by", "<u>kind", "--group-k", 2]
    return analyse(texts, "--k", 5, "--extra-methods", "sparse-k-means", *flags)

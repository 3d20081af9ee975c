"""Does a collection give the same clusters when it is spoilt as real ones are?"""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random

import corpora
from command import analyze, analyze_table, by_place
from groups import AUTO, consensus
from peers import kappa
from sklearn import datasets

COLLECTIONS = ["bbc", "reporters", "counselling", "intents"]
SPOILT_SHARE = 0.6
NON_ANSWERS = [
    "n/a",
    "N/A",
    "NA",
    "-",
    "No comment",
    "no comments.",
    "None",
    "Not applicable",
]


@cache
def prose_as_long_as_a_licence() -> str:
    return corpora.load("federalist").texts[0]


def wrapped(text: str, random: Random) -> str:
    title = f"PROJECT GUTENBERG EBOOK {random.randrange(70_000)}"
    licence = prose_as_long_as_a_licence()
    return (
        f"*** START OF THE {title} ***\n{text}\n*** END OF THE {title} ***\n{licence}"
    )


def stamped(text: str, random: Random) -> str:
    lines = enumerate(text.splitlines())
    return "\n".join(
        f"[{at // 60:02}:{at % 60:02}:{random.randrange(60):02}] {line}" if line else ""
        for at, line in lines
    )


def in_a_form(text: str, random: Random) -> str:
    return (
        f"Office of Surveys\nForm {random.randrange(1000)}\n\n"
        f"Please write your answer below, in your own words and as fully as you can.\n\n{text}\n\n"
        "Thank you. Your answer is confidential and will be used for research only."
    )


SPOILS: dict[str, Callable[[str, Random], str]] = {
    "Gutenberg": wrapped,
    "Time stamps": stamped,
    "Capitals": lambda text, _: text.upper(),
    "Template": in_a_form,
}


def clusters(texts: list[str]) -> list[int]:
    report = analyze(texts, *AUTO)
    return by_place(report, consensus(report), len(texts))


def collections() -> Iterator[str]:
    yield f"| Collection | {' | '.join(SPOILS)} | Non-answers |"
    yield "|---" * (2 + len(SPOILS)) + "|"
    for name in COLLECTIONS:
        texts, random = corpora.load(name).texts, Random(1)
        chosen = set(random.sample(range(len(texts)), round(SPOILT_SHARE * len(texts))))
        versions = [
            [
                spoil(text, random) if at in chosen else text
                for at, text in enumerate(texts)
            ]
            for spoil in SPOILS.values()
        ]
        versions.append(texts + random.choices(NON_ANSWERS, k=len(texts) // 3))
        sound = clusters(texts)
        kappas = [kappa(clusters(version)[: len(texts)], sound) for version in versions]
        yield f"| {name} | {' | '.join(f'{value:.2f}' for value in kappas)} |"


def tables() -> Iterator[str]:
    yield "| Table | k found | k not given | k given |"
    yield "|---" * 4 + "|"
    for name in ["wine", "iris", "breast_cancer", "digits"]:
        rows, labels = (
            it.tolist() for it in getattr(datasets, f"load_{name}")(return_X_y=True)
        )
        free, given = (
            analyze_table(rows),
            analyze_table(rows, "--k", str(len(set(labels)))),
        )
        kappas = [f"{kappa(consensus(report), labels):.2f}" for report in [free, given]]
        yield f"| {name} | {free['k']} | {' | '.join(kappas)} |"

"""Who wrote it, where does it change, and who copied?"""

from collections.abc import Iterator
from itertools import accumulate
from random import Random
from typing import NamedTuple

import corpora
from command import analyze, name_of

# These answers do not depend on the clusters, so none need be sought.
QUICKLY = ("--k", "2")
MOST_FOLDS = 5
SERIES = ("--parts", "5000", "--series", *QUICKLY)
JOINS = 100
PLANTINGS = 20


class Answer(NamedTuple):
    truth: str
    best: str
    probability: float


def attribute(corpus: corpora.Corpus, hidden: list[bool]) -> list[Answer]:
    authors = [
        "unknown" if hide else label for label, hide in zip(corpus.labels, hidden)
    ]
    report = analyze(corpus.texts, "--label", "author", *QUICKLY, authors=authors)
    answers = []
    for entry in report["labels"][0]["attribution"]["unlabelled"]:
        best = entry["candidates"][0]
        answers.append(
            Answer(corpus.labels[entry["document"]], best["class"], best["probability"])
        )
    return answers


def right_of(answers: list[Answer]) -> str:
    return f"{sum(answer.best == answer.truth for answer in answers)} of {len(answers)}"


def authors() -> Iterator[str]:
    yield "| Collection | Author present: right | Author absent: named at 0.8 | At 0.9: right |"
    yield "|---" * 4 + "|"
    for name in ["novels-en", "reporters", "plays-ru", "writers-ja"]:
        corpus = corpora.load(name)
        labels, writers = corpus.labels, sorted(set(corpus.labels))
        folds = min(MOST_FOLDS, len(labels) // len(writers))
        present, absent = [], []
        for fold in range(folds):
            present += attribute(
                corpus, [place % folds == fold for place in range(len(labels))]
            )
        for fold in range(MOST_FOLDS):
            absent += attribute(
                corpus, [label in writers[fold::MOST_FOLDS] for label in labels]
            )
        named = sum(answer.probability >= 0.8 for answer in absent)
        sure = [answer for answer in present + absent if answer.probability >= 0.9]
        yield f"| {name} | {right_of(present)} | {named} of {len(absent)} | {right_of(sure)} |"
    papers = corpora.load("federalist")
    disputed = attribute(papers, [label == "disputed" for label in papers.labels])
    madison = sum(answer.best == "madison" for answer in disputed)
    yield f"\n- federalist: Madison is the best candidate for {madison} of {len(disputed)}."


def finds_the_joins(excerpts: list[str]) -> bool:
    report = analyze(["\n".join(excerpts)], *SERIES)
    ends = [0, *accumulate(part["bytes"] for part in report["documents"])]
    joins = list(accumulate(len(text.encode()) for text in excerpts))
    found = [step["boundary"] for step in report["series"]["steps"]]
    for join in joins[:-1]:
        misses = [abs(end / ends[-1] - join / joins[-1]) for end in ends]
        if not any(
            abs(boundary - misses.index(min(misses))) <= 1 for boundary in found
        ):
            return False
    return True


def steps() -> Iterator[str]:
    novels = corpora.load("novels-en")
    claimed = sum(
        bool(analyze([text], *SERIES)["series"]["steps"]) for text in novels.texts
    )
    yield f"- One excerpt: a step claimed in {claimed} of {len(novels.texts)}."
    # No excerpt is long enough for 30 parts of 5 KB.
    claimed = 0
    for text in novels.texts:
        parts = ("--parts", str(len(text.encode()) // 30))
        report = analyze([text], *parts, "--series", *QUICKLY)
        claimed += bool(report["series"]["steps"])
    yield f"- One excerpt in 30 parts: a step claimed in {claimed} of {len(novels.texts)}."
    papers = corpora.load("federalist")
    in_turn = papers.of_label("madison")[:12] + papers.of_label("hamilton")[:20]
    series = analyze([text[:7000] for text in in_turn], "--series", *QUICKLY)["series"]
    yield f"- Madison, then Hamilton: after {series['boundary']}, p = {series['p_value']:.3f}."
    for count in [2, 3]:
        found = 0
        for random in map(Random, range(JOINS)):
            writers = random.sample(sorted(set(novels.labels)), count)
            found += finds_the_joins(
                [random.choice(novels.of_label(it)) for it in writers]
            )
        yield f"- {count} authors joined: every join found within one part in {found} of {JOINS}."
    talks = corpora.load("counselling").of_label("therapist")
    claimed = 0
    for random in map(Random, range(JOINS)):
        report = analyze(
            random.sample(talks, 12), "--parts", "1000", "--series", *QUICKLY
        )
        claimed += bool(report["series"]["steps"])
    yield f"- Unrelated talks in parts, in random order: a step claimed in {claimed} of {JOINS}."
    series = analyze(corpora.load("sotu37").texts, "--series", *QUICKLY)["series"]
    every = [step["boundary"] for step in series["steps"]]
    yield f"- sotu37: steps after {every}, most clearly after {series['boundary']}."


def short_answers() -> str:
    names, texts, _ = corpora.load("answers-ab")
    kinds = [name.removesuffix(".txt").rsplit("-", 1)[1] for name in names]
    sources = [
        f"--source={name_of(at)}" for at, kind in enumerate(kinds) if kind == "orig"
    ]
    shares = [0.0] * len(names)
    for entry in analyze(texts, *sources, *QUICKLY)["from_sources"]:
        shares[entry["document"]] = max(shares[entry["document"]], entry["share"])
    own_words = max(share for share, kind in zip(shares, kinds) if kind == "non")
    copied = [at for at, kind in enumerate(kinds) if kind in ("cut", "light")]
    missed = [names[at] for at in copied if shares[at] <= own_words]
    return (
        f"- answers-ab: {len(copied) - len(missed)} of {len(copied)} copied answers rank above "
        f"all in their own words; missed: {missed}."
    )


def copying() -> Iterator[str]:
    yield short_answers()
    longest = 3500
    novels = [text.split() for text in corpora.load("novels-en").texts]
    stretches = [
        words[start : start + longest]
        for words in novels
        for start in range(0, len(words) - longest + 1, longest)
    ]
    found = 0
    for random in map(Random, range(PLANTINGS)):
        *drawn, donor = random.sample(stretches, 101)
        essays = [words[: random.randint(200, longest)] for words in drawn]
        pair = sorted(random.sample(range(len(essays)), 2))
        for essay in (essays[place] for place in pair):
            start = random.randrange(len(essay))
            essay[start:start] = donor[:80]
        report = analyze([" ".join(words) for words in essays], *QUICKLY)
        is_told = all(name_of(place) in report["finding"] for place in pair)
        found += is_told and sorted(report["shared_text"][0]["documents"]) == pair
    yield f"- 80 planted words: the pair is first, and in the finding, in {found} of {PLANTINGS}."

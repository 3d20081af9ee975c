"""The PAN shared tasks: who wrote it, who wrote which, did they write it, and was it copied?"""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

from command import analyze, by_place
from sklearn.metrics import f1_score, roc_auc_score

Problem = dict[str, Any]
# These answers do not depend on the clusters, so none need be sought.
QUICKLY = ("--k", "2")
NOBODY = ""
CLASSES = 10
PUPILS = 10
ESSAYS = 3


def problems(task: str) -> list[Problem]:
    path = Path(os.environ["TEXTKIN_CORPORA"]) / "corpora" / "tasks" / f"{task}.jsonl"
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def macro_f1(truth: list[str], answers: list[str]) -> float:
    """Over the candidates who wrote one of the texts."""
    writers = sorted(set(truth) - {NOBODY})
    return float(f1_score(truth, answers, labels=writers, average="macro"))


def attribute(problem: Problem) -> tuple[float, float, float]:
    """F1 of the best candidate, F1 of the likeliest answer, and how often that is nobody."""
    entries = problem["known"] + problem["unknown"]
    labels = [it["author"] for it in problem["known"]]
    labels += ["unknown"] * len(problem["unknown"])
    report = analyze([it["text"] for it in entries], *QUICKLY, authors=labels)
    truth, best, likeliest = [], [], []
    for answer in report["labels"][0]["attribution"]["unlabelled"]:
        first = answer["candidates"][0]
        truth.append(entries[answer["document"]]["author"] or NOBODY)
        best.append(first["class"])
        is_nobody = answer["none_of_these"] > first["probability"]
        likeliest.append(NOBODY if is_nobody else first["class"])
    nobody = likeliest.count(NOBODY) / len(likeliest)
    return macro_f1(truth, best), macro_f1(truth, likeliest), nobody


def attribution() -> Iterator[str]:
    for task in ["attribution", "open-attribution"]:
        best, likeliest, nobody = map(mean, zip(*map(attribute, problems(task))))
        yield (
            f"- {task}: macro F1 {best:.3f} for the best candidate, and {likeliest:.3f} "
            f"with “none of these”, which is first for {nobody:.0%}."
        )


def bcubed_f(truth: Sequence[int], groups: Sequence[int]) -> float:
    pairs = list(zip(truth, groups, strict=True))
    precision = mean(pairs.count(it) / groups.count(it[1]) for it in pairs)
    recall = mean(pairs.count(it) / truth.count(it[0]) for it in pairs)
    return 2 * precision * recall / (precision + recall)


def author_groups() -> Iterator[str]:
    found, alone = [], []
    for problem in problems("author-groups"):
        truth = [it["author"] for it in problem["texts"]]
        report = analyze([it["text"] for it in problem["texts"]], "--focus", "style")
        groups = by_place(report, report["consensus"]["labels"], len(truth))
        found.append(bcubed_f(truth, groups))
        alone.append(bcubed_f(truth, range(len(truth))))
    yield f"- author-groups: BCubed F {mean(found):.3f}; every text alone, {mean(alone):.3f}."


def verify(cases: list[Problem]) -> list[float]:
    """All of the cases are one collection, and each has an author of its own."""
    texts, known, claimed = [], [], []
    for number, case in enumerate(cases):
        texts += [*case["known"], case["unknown"]]
        known += [f"a{number}"] * len(case["known"]) + [NOBODY]
        claimed += [NOBODY] * len(case["known"]) + [f"a{number}"]
    flags = ("--claimed", "claimed", *QUICKLY)
    claims = analyze(texts, *flags, authors=known, claimed=claimed)["claims"]
    return [it["probability"] or 0.5 for it in claims]


def classes() -> Iterator[str]:
    """Each pupil has some earlier essays, and hands in a new one: their own, or the next pupil's."""
    pupils = [
        {"known": case["known"][:ESSAYS], "unknown": case["unknown"]}
        for case in problems("verification")
        if case["kind"] == "essays" and case["same"] and len(case["known"]) >= ESSAYS
    ]
    for whose, shift in [("their own", 0), ("another's", 1)]:
        chances = []
        for random in map(Random, range(CLASSES)):
            drawn = random.sample(pupils, PUPILS)
            writers = drawn[shift:] + drawn[:shift]
            chances += verify(
                [it | {"unknown": by["unknown"]} for it, by in zip(drawn, writers)]
            )
        alike = sum(chance >= 0.8 for chance in chances)
        doubted = sum(chance < 0.2 for chance in chances)
        yield f"- {len(chances)} essays, {whose}: {alike} borne out, {doubted} doubted."


def verification() -> Iterator[str]:
    cases = problems("verification")
    for kind in sorted({case["kind"] for case in cases}):
        of_kind = [case for case in cases if case["kind"] == kind]
        area = roc_auc_score([case["same"] for case in of_kind], verify(of_kind))
        yield f"- verification, {kind}: area under the curve {area:.3f}."


def alignment() -> Iterator[str]:
    found: dict[str, list[bool]] = {}
    for pair in problems("alignment"):
        shared = analyze([pair["text"], pair["source"]])["shared_text"]
        found.setdefault(pair["kind"], []).append(
            any(it["stands_out"] for it in shared)
        )
    for kind, pairs in sorted(found.items()):
        yield f"- alignment, {kind}: {sum(pairs)} of {len(pairs)} pairs stand out."

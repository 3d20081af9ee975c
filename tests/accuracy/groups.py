"""Are the groups that `auto` finds the real ones, and does it find none where there are none?"""

import re
from collections.abc import Iterator
from itertools import product
from random import Random
from statistics import mean

import corpora
from command import Report, analyze, analyze_table
from peers import delta_ward, kappa, tfidf_k_means

AUTO = ("--distance", "auto")
AVERAGED = ["novels-en", "reporters", "bbc", "brown", "counselling"]
OTHERS = ["answers-ab", "paper600", "udhr", "federalist", "sotu37"]
SEEDS = 20


def consensus(report: Report) -> list[int]:
    labels: list[int] = report["consensus"]["labels"]
    return labels


def scores(name: str) -> tuple[str, list[float]]:
    _, texts, labels = corpora.load(name)
    classes = len(set(labels))
    free, given = analyze(texts, *AUTO), analyze(texts, *AUTO, "--k", str(classes))
    levels = [
        consensus(free),
        *(level["labels"] for level in free["choice_of_k"]["levels"]),
    ]
    return f"{name} | {classes} | {free['k']}", [
        kappa(consensus(free), labels),
        max(kappa(level, labels) for level in levels if level),
        kappa(consensus(given), labels),
        tfidf_k_means(texts, labels),
        delta_ward(texts, labels),
    ]


def labelled_collections() -> Iterator[str]:
    def row(head: str, values: list[float]) -> str:
        return f"| {head} | {' | '.join(f'{value:.2f}' for value in values)} |"

    yield "| Collection | Classes | k found | k not given | Best level | k given | TF-IDF | Delta |"
    yield "|---" * 8 + "|"
    averaged = [scores(name) for name in AVERAGED]
    yield from (row(head, values) for head, values in averaged)
    yield row(
        "**Mean** | |", [mean(column) for column in zip(*(it for _, it in averaged))]
    )
    yield from (row(*scores(name)) for name in OTHERS)


def even_groups(random: Random) -> list[int]:
    count = random.choice([2, 3])
    return [place % count for place in range(random.randint(8, 12))]


def uneven_groups(random: Random) -> list[int]:
    """Each has at least two members; the rest fall at random."""
    groups = list(range(random.choice([2, 3])))
    return 2 * groups + random.choices(
        groups, k=random.randint(8, 12) - 2 * len(groups)
    )


def small_collections() -> Iterator[str]:
    acts = corpora.load("paper600")
    languages = sorted(set(acts.labels))
    for kind, draw in [("even", even_groups), ("uneven", uneven_groups)]:
        texts_right = rows_right = 0
        for random in map(Random, range(SEEDS)):
            groups = draw(random)
            pools = [
                random.sample(acts.of_label(it), 12)
                for it in random.sample(languages, 3)
            ]
            texts = [pools[group].pop() for group in groups]
            texts_right += kappa(consensus(analyze(texts, *AUTO)), groups) == 1
            rows = [
                [random.gauss(10 * (axis == it), 1) for axis in range(3)]
                for it in groups
            ]
            rows_right += kappa(consensus(analyze_table(rows)), groups) == 1
        yield f"- Languages in {kind} groups: right in {texts_right} of {SEEDS}."
        yield f"- Blobs in {kind} groups: right in {rows_right} of {SEEDS}."


def noise() -> Iterator[str]:
    pools = {
        "novels": corpora.load("novels-en").texts,
        "news": corpora.load("bbc").texts,
        "German acts": corpora.load("paper600").of_label("de"),
    }
    for name, texts in pools.items():
        sentences = [
            it
            for text in texts
            for it in re.split(r"(?<=[.!?])\s+", text)
            if it.strip()
        ]
        trials = list(product([10, 20, 40, 100, 300], [False, True], range(2)))
        claimed = 0
        for seed, (count, is_uneven, _) in enumerate(trials):
            random = Random(seed)
            lengths = [
                round(3 * 40 ** random.random()) if is_uneven else 20
                for _ in range(count)
            ]
            dealt = [
                " ".join(random.choices(sentences, k=length)) for length in lengths
            ]
            claimed += analyze(dealt, *AUTO)["choice_of_k"]["recommended"] > 1
        yield f"- Sentences of {name}: structure claimed in {claimed} of {len(trials)}."

"""Are the groups that `auto` finds the real ones, and does it find none where there are none?"""

import re
from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from statistics import mean

import corpora
from command import Report, analyze, analyze_table, by_place
from peers import delta_ward, kappa, lsa_k_means, tfidf_k_means

AUTO = ("--distance", "auto")
AVERAGED = ["novels-en", "reporters", "bbc", "brown", "counselling"]
OTHERS = ["answers-ab", "paper600", "udhr", "federalist", "sotu37"]
HARDER = [
    "plays-ru",
    "writers-ja",
    "poems-zh",
    "news-sw",
    "posts",
    "intents",
    "questions",
    "sentences-ar",
]
LARGE = ["large/banking", "large/newsgroups", "large/titles"]
ONE_LINERS = ["large/banking", "large/titles", "questions", "sentences-ar"]
SEEDS = 20

Peers = dict[str, Callable[[list[str], list[str]], float]]
IN_ANY_LANGUAGE: Peers = {"TF-IDF": tfidf_k_means, "Delta": delta_ward}


def consensus(report: Report) -> list[int]:
    labels: list[int] = report["consensus"]["labels"]
    return labels


def scores(name: str, peers: Peers) -> tuple[str, list[float]]:
    _, texts, labels = corpora.load(name)
    classes = len(set(labels))
    free, given = analyze(texts, *AUTO), analyze(texts, *AUTO, "--k", str(classes))

    def score(report: Report, clusters: list[int]) -> float:
        return kappa(by_place(report, clusters, len(texts)), labels)

    levels = [
        consensus(free),
        *(level["labels"] for level in free["choice_of_k"]["levels"]),
    ]
    return f"{name} | {classes} | {free['k']}", [
        score(free, consensus(free)),
        max(score(free, level) for level in levels if level),
        score(given, consensus(given)),
        *(peer(texts, labels) for peer in peers.values()),
    ]


def table(averaged: list[str], others: list[str], peers: Peers) -> Iterator[str]:
    def row(head: str, values: list[float]) -> str:
        return f"| {head} | {' | '.join(f'{value:.2f}' for value in values)} |"

    yield f"| Collection | Classes | k found | k not given | Best level | k given | {' | '.join(peers)} |"
    yield "|---" * (6 + len(peers)) + "|"
    rows = []
    for name in averaged:
        head, values = scores(name, peers)
        rows.append(values)
        yield row(head, values)
    yield row("**Mean** | |", [mean(column) for column in zip(*rows)])
    yield from (row(*scores(name, peers)) for name in others)


def labelled_collections() -> Iterator[str]:
    return table(AVERAGED, OTHERS, IN_ANY_LANGUAGE)


def harder_collections() -> Iterator[str]:
    return table(HARDER, [], IN_ANY_LANGUAGE)


def large_collections() -> Iterator[str]:
    return table(LARGE, [], {"LSA": lsa_k_means})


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


def one_line_noise() -> Iterator[str]:
    """Each line is as long as a real one, and its words are drawn from the whole collection."""
    sources = [corpora.load(name).texts for name in ONE_LINERS]
    for count in [300, 3000]:
        claimed = 0
        for seed in range(SEEDS):
            random, lines = Random(seed), sources[seed % len(sources)]
            words = [word for line in lines for word in line.split()]
            lengths = [len(line.split()) for line in random.choices(lines, k=count)]
            dealt = [" ".join(random.choices(words, k=length)) for length in lengths]
            claimed += analyze(dealt, *AUTO)["choice_of_k"]["recommended"] > 1
        yield f"- {count} lines of words dealt at random: structure claimed in {claimed} of {SEEDS}."

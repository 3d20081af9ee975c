"""Prints how often textkin's answers are right, as Markdown. Run it with `cargo xtask accuracy`."""

import sys
from collections.abc import Callable, Iterator

import groups
import meaning
import questions
import schemes
import spoilt
import tasks

MEASURES: dict[str, Callable[[], Iterator[str]]] = {
    "clusters": groups.labelled_collections,
    "harder": groups.harder_collections,
    "large": groups.large_collections,
    "vectors": meaning.large_collections,
    "vectors-small": meaning.small_collections,
    "small": groups.small_collections,
    "noise": groups.noise,
    "line-noise": groups.one_line_noise,
    "spoilt": spoilt.collections,
    "tables": spoilt.tables,
    "applying": schemes.applying,
    "authors": questions.authors,
    "steps": questions.steps,
    "copying": questions.copying,
    "attribution": tasks.attribution,
    "author-groups": tasks.author_groups,
    "verification": tasks.verification,
    "classes": tasks.classes,
    "alignment": tasks.alignment,
}


def main(names: list[str]) -> None:
    for name in names:
        if name not in MEASURES:
            sys.exit(
                f"There is no measure “{name}”. Choose from: {', '.join(MEASURES)}."
            )
    for name in names or MEASURES:
        print(f"\n## {name}\n", flush=True)
        for line in MEASURES[name]():
            print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])

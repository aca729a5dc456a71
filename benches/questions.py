#!/usr/bin/env python3
"""Times requests of several kinds, each against a command that shows what it should cost."""

from measure import LIFECAST, ONE_CORE, compare, heading, row


def lifecast(arguments: str) -> list[str]:
    return [LIFECAST, *arguments.split()]


LARGE_SOUP = "evolve --soup 1024x1024 -g 1000 --include none --width 1024 --height 1024"
SERIES = "series --soup 512x512 -g 1000"
SHORT_GIF = "evolve --soup 1000x1000 -g 4 --format gif"

# Each case has a name, lifecast's arguments, the name of a baseline, and the baseline's command.
CASES = [
    (
        "1,000 generations on a 1024x1024 Klein bottle",
        f"{LARGE_SOUP} --topology klein_bottle",
        "a torus",
        lifecast(LARGE_SOUP),
    ),
    (
        "Brian's Brain on that torus",
        f"{LARGE_SOUP} --rule /2/3",
        "B2/S",
        lifecast(f"{LARGE_SOUP} --rule B2/S"),
    ),
    (
        "A GIF of 5 frames of a 1000x1000 soup",
        SHORT_GIF,
        "`camera=fit`",
        lifecast(f"{SHORT_GIF} --camera fit"),
    ),
    ("Analysis of Lidka", "analyze --name lidka", "its evolution", lifecast("evolve --name lidka -g 29055")),
    (
        "Analysis of the puffer train",
        "analyze --name puffer-train",
        "its evolution until it settles",
        lifecast("evolve --name puffer-train -g 5531"),
    ),
    (
        "1,000 rows of a 512x512 soup, as CSV",
        f"{SERIES} --format csv",
        "SVG",
        lifecast(f"{SERIES} --format svg"),
    ),
    (
        "A million rows of a pulsar, as CSV",
        "series --name pulsar -g 999999 --format csv",
        "a tenth of the rows",
        lifecast("series --name pulsar -g 99999 --format csv"),
    ),
    (
        "A census of 20,000 soups",
        "census --runs 20000",
        "one core",
        [*ONE_CORE, *lifecast("census --runs 20000")],
    ),
    ("A census of 100,000 soups", "census --runs 100000", "10,000 soups", lifecast("census --runs 10000")),
]


def main() -> None:
    heading("Request", "Time", "MiB", "Compared with", "Time ratio", "Memory ratio")
    for name, question, other_name, other_command in CASES:
        asked, other = compare({"asked": lifecast(question), "other": other_command}).values()
        row(
            name,
            f"{asked.seconds:.3f} s",
            f"{asked.mebibytes:.0f}",
            other_name,
            f"{asked.seconds / other.seconds:.2f}",
            f"{asked.mebibytes / other.mebibytes:.2f}",
        )


if __name__ == "__main__":
    main()

"""Measure every speed and strength figure in the docs, and print the tables: python -m benchmarks"""

import argparse
import pkgutil
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Setup
from tools.programs import extend_path


def main() -> None:
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    topics = [name for name in names if name != "harness" and not name.startswith("_")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "topics", nargs="*", metavar="TOPIC", help=f"any of {', '.join(topics)}; all by default"
    )
    parser.add_argument(
        "--corpus", type=Path, help="the folder of real files; without it, their rows are left out"
    )
    parser.add_argument("--peers", type=Path, help="a folder of peers, each in a folder OWNER+REPOSITORY")
    parser.add_argument("--quick", action="store_true", help="small samples, to check that everything runs")
    options = parser.parse_args()
    for topic in set(options.topics) - set(topics):
        parser.error(f"no topic {topic}; choose from {', '.join(topics)}")
    extend_path()
    setup = Setup(options.corpus, options.peers, options.quick)
    for topic in options.topics or topics:
        print(f"\n### `{topic}`\n\n| what | fogwalk | beside |\n|---|---|---|", flush=True)
        for figure in import_module(f"benchmarks.{topic}").measure(setup):
            print(f"| {' | '.join(figure)} |", flush=True)


if __name__ == "__main__":
    main()

"""Fit the named families' networks, or all of them, and write them where the expert reads them."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context

from fogwalk.core.files.writing import write_whole
from fogwalk.maze.bots.expert.models import FILE, pack
from tools.fit_maze_expert.recipes import RECIPES, fit


def main(names: list[str]) -> None:
    if not set(names) <= set(RECIPES):
        sys.exit(f"the networks are: {', '.join(RECIPES)}")
    # With one thread to a family, sums come out the same whatever the number of cores.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for fitted in as_completed([pool.submit(fit, name, RECIPES[name]) for name in names or RECIPES]):
            write_whole(FILE, pack(fitted.result(), FILE.read_bytes() if FILE.exists() else b""))


if __name__ == "__main__":
    main(sys.argv[1:])

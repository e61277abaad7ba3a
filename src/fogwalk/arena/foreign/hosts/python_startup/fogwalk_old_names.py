# type: ignore
"""Puts back names that Python and numpy have dropped since older bots were written."""

import sys


def restore_collections(collections):
    import _collections_abc as abstract

    vars(collections).update({name: getattr(abstract, name) for name in abstract.__all__})


def restore_random(random):
    sample = random.sample

    def sample_of_anything(population, *more, **named):
        is_set = hasattr(population, "isdisjoint")
        return sample(tuple(population) if is_set else population, *more, **named)

    random.sample = sample_of_anything


def restore_numpy(numpy):
    old = {kind.__name__: kind for kind in (bool, int, float, complex, object, str)}
    old.update(dict.fromkeys(("Inf", "Infinity", "infty", "PINF"), numpy.inf), NINF=-numpy.inf)
    old.update(NaN=numpy.nan, NAN=numpy.nan, float_=numpy.float64, unicode_=numpy.str_, mat=numpy.asmatrix)
    old.update(product=numpy.prod, alltrue=numpy.all, sometrue=numpy.any, round_=numpy.round)
    old.update(row_stack=numpy.vstack, asscalar=lambda array: array.item(), math=__import__("math"))
    for name, value in old.items():
        vars(numpy).setdefault(name, value)


RESTORERS = {
    "collections": restore_collections,
    "fractions": lambda fractions: setattr(fractions, "gcd", __import__("math").gcd),
    "numpy": restore_numpy,
    "random": restore_random,
    "time": lambda time: setattr(time, "clock", time.process_time),
}


class RestoreOnImport:
    """Waits until the bot imports a module, as some are slow to load or not installed."""

    def find_spec(self, name, path=None, target=None):
        if name not in RESTORERS:
            return None
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name)
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_restore(module):
                load(module)
                RESTORERS[name](module)

            spec.loader.exec_module = load_and_restore
        return spec


def install():
    import time  # noqa: F401 (it is built in, so no finder sees it)

    for name in RESTORERS.keys() & sys.modules.keys():
        RESTORERS[name](sys.modules[name])
    sys.meta_path.insert(0, RestoreOnImport())

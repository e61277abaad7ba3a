import gc
import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import ROOT, lacking

# Compiled kernels and solved boards are shared by all tests, and kept out of the user's own cache.
os.environ.setdefault("FOGWALK_CACHE", str(ROOT / ".pytest_cache" / "fogwalk"))
os.environ["PYTHONUTF8"] = "1"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin, and the other tests need the cores

# Brute force and numba's compiler make millions of objects, which the collector would scan over and over.
gc.set_threshold(100_000)

# Background jobs and `nohup` ignore these signals, and the commands that tests stop would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """The folder of real files from outside, which the project does not ship."""
    folder = os.environ.get("FOGWALK_CORPUS")
    return Path(folder).resolve() if folder else lacking("FOGWALK_CORPUS")

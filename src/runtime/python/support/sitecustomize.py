"""Runs before a Python program, so that its own randomness follows from the case's seed, and its pauses can be skipped.

It changes what `random` is built on, since importing `random` itself would slow every start.
"""

import _random
import _thread
import os
import sys
import time

_Generator = _random.Random
_seeds = _Generator()
_RECENT_SECONDS = 600
_sleep = time.sleep
# The same number is `crash-code` in toolchain/languages.toml.
_CRASH_CODE = 199
_CORES = 2
_rounds: "dict[int, int]" = {}
# A program that sleeps until the clock says so must not spin for good.
_skips_left = iter(range(100_000))


def _is_clock(seed: object) -> bool:
    """Whether this is the time of day, in seconds or in a thousandth of the unit before."""
    if not isinstance(seed, (int, float)):
        return False
    now = time.time()
    units = (1, 1e3, 1e6, 1e9)
    return any((now - _RECENT_SECONDS) * unit <= seed <= (now + 1) * unit for unit in units)


class _Replayed(_random.Random):
    def seed(self, seed: object = None, /) -> None:
        is_unpredictable = seed is None or _is_clock(seed)
        # A suite's driver leaves such a generator alone.
        vars(self)["has_own_seed"] = not is_unpredictable
        _Generator.seed(self, _seeds.getrandbits(128) if is_unpredictable else seed)


class _Stuck(_Replayed):
    def random(self) -> float:
        return 0.0

    def getrandbits(self, count: int, /) -> int:
        return 0


def _skip(seconds: float, /) -> None:
    """Among several threads, a pause may decide what happens first."""
    if seconds < 0 or _thread._count() or next(_skips_left, None) is None:
        _sleep(seconds)


def count_round(loop: int) -> bool:
    """Called from the copy of a program in which testat looks for an endless loop."""
    count = _rounds[loop] = _rounds.get(loop, 0) + 1
    if not count & (count - 1):
        os.write(2, b"testat-loop %d;" % loop)
    return True


def _urandom(size: int, /) -> bytes:
    return _seeds.getrandbits(8 * size).to_bytes(size, "little")


def _end_as_crash(kind: "type[BaseException]", error: BaseException, _: object) -> None:
    """Python would exit with 1, just like a program that prints a traceback and exits on purpose."""
    sys.__excepthook__(kind, error, error.__traceback__)
    sys.exit(_CRASH_CODE)


def begin_run() -> None:
    """A fork calls this again."""
    _seeds.seed(int(os.environ.get("TESTAT_SEED", "0")) + (1 << 64))
    vars(time)["sleep"] = _skip if os.environ.get("TESTAT_SKIP_SLEEP") == "1" else _sleep
    if os.environ.pop("TESTAT_TELL_CRASH", "0") == "1":
        sys.excepthook = _end_as_crash


begin_run()
vars(_random)["Random"] = _Stuck if os.environ.get("TESTAT_STUCK") == "1" else _Replayed
vars(os)["urandom"] = _urandom

# These are the folders that an IDE would have put on the search path.
if "TESTAT_SEARCH" in os.environ:
    sys.path[:0] = map(os.path.abspath, os.environ.pop("TESTAT_SEARCH").split("\n"))

# `multiprocessing` would start a process for each of the host's cores, and so pass the limits on a large one.
vars(os)["cpu_count"] = lambda: _CORES
if hasattr(os, "process_cpu_count"):
    vars(os)["process_cpu_count"] = os.cpu_count

# From 3.14 on it talks to its workers through a socket file, which the sandbox refuses. Where it
# can't size a socket's messages, it starts them through pipes, as it does on macOS and Windows.
if sys.version_info >= (3, 14):
    vars(__import__("_socket")).pop("CMSG_LEN", None)

# NumPy would start a thread for each of the host's cores, and so pass the limit on a large one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

# An installed package's .pth file may have imported these already.
sys.modules.pop("random", None)
sys.modules.pop("secrets", None)

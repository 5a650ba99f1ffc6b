"""Random letters and numbers. Put this file beside your program and leave it as it is.

On your own machine the draws differ from run to run. A grader makes them repeat through the
environment variables TESTAT_SEED, TESTAT_DRAWS and TESTAT_TRACE.
"""

import os

_MASK = 2**64 - 1


class _Source:
    def __init__(self) -> None:
        seed = os.environ.get("TESTAT_SEED")
        script = os.environ.get("TESTAT_DRAWS")
        self.script = map(int, script.split(",") if script else [])
        self.state = int(seed) if seed else int.from_bytes(os.urandom(8), "little")
        self.draws_to_trace = int(os.environ.get("TESTAT_TRACE") or 0)

    def draw(self, n: int) -> int:
        scripted = next(self.script, None)
        value = (self.next_seeded() if scripted is None else scripted) % n
        if self.draws_to_trace > 0:
            self.draws_to_trace -= 1
            os.write(2, f"\x1etestat-draw {n} {value}\n".encode())
        return value

    def next_seeded(self) -> int:
        """Take one step of SplitMix64."""
        self.state = (self.state + 0x9E3779B97F4A7C15) & _MASK
        word = ((self.state ^ (self.state >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        word = ((word ^ (word >> 27)) * 0x94D049BB133111EB) & _MASK
        return word ^ (word >> 31)


_source = _Source()


def zufallszeichen(last: str) -> str:
    """Return a letter from "A" to `last`, each equally likely."""
    if len(last) != 1 or not "A" <= last <= "Z":
        raise ValueError("zufallszeichen needs a capital letter from A to Z")
    return chr(ord("A") + zufallszahl(ord(last) - ord("A") + 1))


def zufallszahl(n: int) -> int:
    """Return a number from 0 to `n - 1`, each equally likely."""
    if n < 1:
        raise ValueError("zufallszahl needs a number of at least 1")
    return _source.draw(n)

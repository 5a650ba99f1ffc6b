"""Checks the syntax of the files that it is given, as `python3 -m py_compile` does in three times as long."""

import sys

try:
    # If there is an error, py_compile gives the warnings again.
    sys.stderr = None
    for path in sys.argv[1:]:
        with open(path, "rb") as file:
            compile(file.read(), path, "exec", dont_inherit=True)
    sys.stderr = sys.__stderr__
except Exception:  # noqa: BLE001
    sys.stderr = sys.__stderr__
    # Nobody reads a fork's message.
    if "testat_forks" in sys.modules:
        sys.exit(1)
    import runpy

    runpy.run_module("py_compile", run_name="__main__")

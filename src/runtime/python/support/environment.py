"""Tells testat which Python the user means, and which folders its packages need."""

import json
import os
import site
import sys

own = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
needed = [os.path.join(sys.prefix, "pyvenv.cfg"), os.path.join(sys.base_prefix, "lib")]
# A test or a script may start `python`, or the command of a package.
needed.append(os.path.join(sys.prefix, "bin"))
answer = {
    "tool": sys.executable,
    "readable": [*needed, *site.getsitepackages(), *own],
    # A program has a home folder of its own, and so would not find the user's packages.
    "search": {"PYTHONPATH": [folder for folder in own if os.path.isdir(folder)]},
}
print(json.dumps(answer))

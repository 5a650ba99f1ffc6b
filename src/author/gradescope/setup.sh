#!/usr/bin/env bash
# Gradescope runs this once, to build the image.
set -euo pipefail

packages=(@PACKAGES@)
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${packages[@]}"

testat=$(dirname "$0")/testat
chmod +x "$testat"
# A binary that does not run here fails the build, and not a student.
"$testat" --version
"$testat" doctor || true

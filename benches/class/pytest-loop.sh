#!/bin/bash
# Grades one submission with pytest, and prints its name and how many tests it passed.
# usage: pytest-loop.sh CASES SUBMISSION
cases=$1 submission=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp "$submission"/*.py "$cases"/test_it.py "$work"
cd "$work" || exit
# Plugins that happen to be installed would slow the loop down.
passed=$(PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 timeout 60 python3 -m pytest -q --tb=no | grep -oP '\d+(?= passed)')
echo "${submission##*/} ${passed:-0}"

#!/usr/bin/env bash
# Usage: .ci/try-binary.sh BINARY [OPTION...]
# Outside the checkout, grades a correct and a wrong sample with each bundled Java exercise. Needs a JDK and jq.
set -euo pipefail
shopt -s nullglob

testat=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
shift
references=$(cd "$(dirname "$0")/../reference" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

exercises=$("$testat" list | cut -d ' ' -f 1)
[ -n "$exercises" ] || { echo "testat lists no exercise" >&2; exit 1; }

for exercise in $exercises; do
    [ -d "$references/$exercise/java" ] || continue
    mkdir "$exercise-class"
    cp -R "$references/$exercise/java" "$exercise-class/correct"
    for wrong in "$references/$exercise"/wrong-*; do
        cp -R "$wrong" "$exercise-class/wrong"
        break
    done
    "$testat" grade "$exercise" "$exercise-class" --out "$exercise-results" "$@"
    jq --exit-status '.submissions | length > 0 and all(.points != null and (.points == .max_points) == (.id == "correct"))' \
        "$exercise-results/results.json" >/dev/null || { echo "$exercise: a mark is wrong" >&2; exit 1; }
done

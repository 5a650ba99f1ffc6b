#!/bin/bash
# What a tutor would write in five minutes. Grades one submission, and prints its name and how many
# cases it passed.   usage: shell-loop.sh CASES SUBMISSION
cases=$1 submission=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ -e "$submission/AsciiShop.java" ]; then
    run=(java -cp "$work" AsciiShop)
    javac -d "$work" "$submission/AsciiShop.java" 2>/dev/null
elif [ -e "$submission/main.c" ]; then
    run=("$work/main")
    gcc -O2 -o "$work/main" "$submission/main.c" 2>/dev/null
elif [ -e "$submission/main.cpp" ]; then
    run=("$work/main")
    g++ -std=gnu++20 -O2 -o "$work/main" "$submission/main.cpp" 2>/dev/null
else
    run=(python3 "$submission/main.py")
fi || { echo "${submission##*/} 0"; exit; }

passed=0
for input in "$cases"/*.in; do
    timeout 2 "${run[@]}" <"$input" >"$work/output" 2>/dev/null &&
        cmp -s "$work/output" "${input%.in}.out" &&
        passed=$((passed + 1))
done
echo "${submission##*/} $passed"

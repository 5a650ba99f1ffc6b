#!/bin/bash
# Grades one submission with javac and JUnit's console launcher from Debian's packages, and prints
# its name and how many of the 20 test methods it passed.   usage: junit-loop.sh CASES SUBMISSION
cases=$1 submission=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
jars=$(printf '%s:' /usr/share/java/{junit-jupiter-{api,engine,params},junit-platform-{commons,console,engine,launcher,reporting},opentest4j,apiguardian-api,picocli,univocity-parsers,assertj-core}.jar)

javac -cp "$jars" -d "$work" "$submission"/*.java "$cases"/Junit5Test.java 2>/dev/null || { echo "${submission##*/} 0"; exit; }
timeout 60 java -cp "$jars$work" org.junit.platform.console.ConsoleLauncher -c Junit5Test --details=none >"$work/output" 2>/dev/null
echo "${submission##*/} $((20 - $(grep MethodSource "$work/output" | sort -u | wc -l)))"

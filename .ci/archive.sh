#!/usr/bin/env bash
# Usage: .ci/archive.sh BINARY TARGET FOLDER
# Packs a binary with its completions, man page and manual into FOLDER, as a release has it.
set -euo pipefail

testat=$1 target=$2 folder=$3
checkout=$(dirname "$0")/..
name=testat-$("$testat" --version | cut -d ' ' -f 2)-$target
content=$folder/$name

mkdir -p "$content/completions"
cp -R "$testat" "$checkout"/{LICENSE,README.md,docs} "$content"
"$testat" man >"$content/testat.1"
for script in bash:testat.bash zsh:_testat fish:testat.fish powershell:testat.ps1 elvish:testat.elv; do
    "$testat" completions "${script%:*}" >"$content/completions/${script#*:}"
done

cd "$folder"
case $target in
    *-windows-*) 7z a "$name.zip" "$name" ;;
    *) COPYFILE_DISABLE=1 tar -czf "$name.tar.gz" "$name" ;;
esac
rm -r "$name"

#!/usr/bin/env bash
# Usage: .ci/archive.sh BINARY TARGET FOLDER
# Packs a binary with its completions, man page, manual and licences into FOLDER, as a release has it.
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

# The licences of the crates that are linked in ask for their notices to travel with the binary.
cargo metadata --locked --format-version 1 --filter-platform "$target" --manifest-path "$checkout/Cargo.toml" |
    jq --raw-output '.packages[] | select(.source) | "\(.name) \(.version), \(.license)|\(.manifest_path)"' |
    tr -d '\r' | tr '\134' / | while IFS='|' read -r crate manifest; do
        printf '\n==== %s\n\n' "$crate"
        find "$(dirname "$manifest")" -maxdepth 1 -type f \
            \( -iname 'licen[cs]e*' -o -iname 'copy*' -o -iname 'notice*' \) -exec cat {} +
    done >"$content/THIRD-PARTY-LICENSES.txt"

cd "$folder"
case $target in
    *-windows-*) 7z a "$name.zip" "$name" ;;
    *) COPYFILE_DISABLE=1 tar -czf "$name.tar.gz" "$name" ;;
esac
rm -r "$name"

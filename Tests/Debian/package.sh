#!/usr/bin/env bash
# usage: package.sh DEB
# Installs the package, and runs the pipeline and a year in books with it.
set -euo pipefail
twice=$(dpkg-deb --field "$1" Depends | tr , '\n' | cut -d '(' -f 1 | tr -d ' ' | sort | uniq -d)
[ -z "$twice" ] || { echo "The package depends twice on $twice" >&2; exit 1; }
apt-get install -y --no-install-recommends "./$1" > /dev/null

export SHELFIE_OFFLINE=1
shelfie run samples/books/* --covers samples/covers --out shelf --format html
shelfie year 2023 --out year
shelfie check
for file in shelf/collages/*.png shelf/site/index.html year/*.png; do test -s "$file"; done

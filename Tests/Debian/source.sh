#!/usr/bin/env bash
# The README's two commands, as on a new machine.
set -euo pipefail
apt-get install -y --no-install-recommends make
make demo
test -s demo/year/2023-1-opener.png
make test

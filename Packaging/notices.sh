#!/usr/bin/env bash
# usage: notices.sh FOLDER
# Copies the notices of all that is linked into the program.
set -euo pipefail
toolchain=$(dirname "$(dirname "$(readlink -f "$(command -v swift)")")")
swift_license=$toolchain/share/swift/LICENSE.txt
[ -f "$swift_license" ] || swift_license=/usr/share/doc/swiftlang/copyright

install -m 644 Packaging/copyright "$1/copyright"
install -m 644 "$swift_license" "$1/swift-license"
install -m 644 /usr/share/doc/libutf8proc-dev/copyright "$1/utf8proc-license"
install -m 644 /usr/share/doc/libicu-dev/copyright "$1/icu-license"

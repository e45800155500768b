#!/usr/bin/env bash
# usage: bare.sh RELEASE SCRIPT [FILE...]
# Makes a minimal Debian with nothing but a copy of the checkout and of the files, and runs the script there.
set -euo pipefail
release=$1
shift
root=$PWD/.build/debian/$release

rm -rf --one-file-system "$root"
mkdir -p "$root/shelfie"
debootstrap --variant=minbase "$release" "$root" > "$root.log"
cp /etc/hosts "$root/etc/"
cp -r --parents Makefile Package.swift README.md CHANGELOG.md Packaging Sources Tests docs samples "${@:2}" "$root/shelfie"

# The mounts, and any process that is left, end with their namespaces.
unshare --mount --pid --fork chroot "$root" \
  /usr/bin/env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
  bash -ec 'mount -t proc proc /proc; mount -t devpts -o ptmxmode=666 devpts /dev/pts; cd /shelfie; "$@"' - "$@"

rm -rf --one-file-system "$root" "$root.log"
echo "$1 passed on a bare $release."

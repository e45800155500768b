#!/usr/bin/env bash
# usage: bundle.sh FOLDER FONT-PACKAGE...
# Adds to a folder that `make install` has filled all that the program needs on a system with only glibc and libstdc++.
set -euo pipefail
root=$1
shift
libraries=$root/lib/shelfie
data=$root/share/shelfie
notices=$root/share/doc/shelfie
mkdir -p "$libraries" "$data/fonts" "$data/font-rules" "$notices/third-party"

# Keeps the notice of a Debian package, and notes the version that its source can be had by.
credit() {
  cp "/usr/share/doc/${1%:*}/copyright" "$notices/third-party/${1%:*}"
  dpkg-query --show --showformat '${Package}: source ${source:Package} ${source:Version}\n' "$1" >> "$notices/sources"
}

package_of() {
  local real
  real=$(readlink -f "$1")
  { dpkg-query --search "$real" 2> /dev/null || dpkg-query --search "${real#/usr}"; } | sed 's/: .*//'
}

# glibc stays the system's, since its encodings and its lookup of names come with it. So does libheif, which would bring
# in an encoder under the GPL; without it, only AVIF covers cannot be read.
copy_libraries() {
  local curl library package
  curl=$(gcc -print-file-name=libcurl.so.4)
  for library in "$curl" $(ldd "$root/bin/shelfie" "$curl" | awk '$2 == "=>" { print $3 }' | sort -u); do
    package=$(package_of "$library")
    case ${package%:*} in libc6 | libstdc++6 | libgcc-s1) continue ;; esac
    install -m 644 "$library" "$libraries/"
    credit "$package"
  done

  # An RPATH, unlike a RUNPATH, also holds for what the libraries need.
  # shellcheck disable=SC2016
  patchelf --force-rpath --set-rpath '$ORIGIN/../lib/shelfie' "$root/bin/shelfie"
}

copy_fonts() {
  local package
  for package in "$@"; do
    dpkg --listfiles "$package" | grep -E '\.(otf|ttf)$' | xargs install -m 644 -t "$data/fonts"
    credit "$package"
  done
  cp Packaging/fonts.conf "$data/font-rules/00-folders.conf"
  cp /usr/share/fontconfig/conf.avail/{10-scale-bitmap-fonts,45-generic,45-latin,49-sansserif,60-generic,60-latin,65-nonlatin,90-synthetic}.conf \
    "$data/font-rules/"
  credit fontconfig-config
}

# Only Mozilla's list, and none that was added on this machine.
copy_certificates() {
  awk 1 /usr/share/ca-certificates/mozilla/*.crt > "$data/certificates.crt"
  credit ca-certificates
}

copy_libraries
copy_fonts "$@"
copy_certificates
cp -rL /usr/share/common-licenses "$notices/third-party/"
sort -u -o "$notices/sources" "$notices/sources"
cp -r README.md CHANGELOG.md CONTRIBUTING.md docs samples "$notices/"

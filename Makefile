PREFIX ?= /usr/local
BINARY ?= .build/release/shelfie

FONTS := fonts-vollkorn fonts-bebas-neue fonts-inter fonts-ebgaramond fonts-dejavu-core
PACKAGES := g++ pkg-config libsqlite3-dev libxml2-dev libyajl-dev libjpeg-dev libpng-dev libwebp-dev libgif-dev \
	libpango1.0-dev libcurl4-openssl-dev zlib1g-dev libutf8proc-dev libicu-dev nettle-dev \
	libyaml-dev libminizip-dev libdeflate-dev liblcms2-dev libheif-dev ca-certificates $(FONTS)
TEST_PACKAGES := sqlite3 python3 pandoc
BENCH_PACKAGES := python3-venv sqlite3 time libvips-tools imagemagick

# What the build takes in place of the system's own pkg-config files. See "Setting up".
SYSTEM := .build/system
export PKG_CONFIG_PATH := $(CURDIR)/$(SYSTEM)$(PKG_CONFIG_PATH:%=:%)

.PHONY: build demo test test-threads test-site test-sheet test-deb test-dist test-bare lint docs pictures genre-model bench fuzz stress install uninstall deb dist clean setup

# gold would warn of a `mktemp` in Foundation that shelfie never calls.
build: setup
	swift build -c release --static-swift-stdlib --disable-local-rpath --product shelfie -Xswiftc -use-ld=lld

demo: build
	$(BINARY) run samples/books/* samples/devices/* --covers samples/covers --out demo --catalog demo/catalog.db --offline
	$(BINARY) year 2023 --goal 20 --quote 1 --pick 'Pride and Prejudice' --out demo/year --catalog demo/catalog.db --quiet
	@echo
	@echo "A year in books is in $(CURDIR)/demo/year, and the collages in $(CURDIR)/demo/collages."
	@echo "To look at the books:"
	@echo "  $(BINARY) --catalog demo/catalog.db list"

test: setup
	@$(call require,$(TEST_PACKAGES) $(EXTRA_PACKAGES))
	swift test

# Tests of all the unchecked parallel work, under the thread sanitizer, which fails on any state that threads share.
# It cannot see Swift's Mutex on Linux, so the tests in which threads take turns at one are skipped.
test-threads: setup
	SWIFT_BACKTRACE=enable=no TSAN_OPTIONS=halt_on_error=1 swift test --scratch-path .build/threads --sanitize=thread \
		--filter 'PipelineTests.(Reimport|Following)Tests|EndToEndTests.(Care|EnrichDump|Export|Genres)Tests|ImagingTests.EncodingTests|PlatformTests' \
		--skip 'Gallery|CoversToFetch'

# The gallery in a real browser. The screenshots stay in .build/site.
test-site: build
	@$(call require,chromium chromium-driver python3-selenium)
	/usr/bin/python3 -B Tests/Site/browser.py $(BINARY) .build/site

# An export that LibreOffice has saved comes back with only the reader's edits.
test-sheet: build
	@$(call require,libreoffice-calc python3)
	python3 -B Tests/Spreadsheet/libreoffice.py $(BINARY) .build/sheet

# These three need root. One package installs and runs on both releases, if it is built on the older.
test-deb: deb
	@$(call require,debootstrap debian-archive-keyring lintian)
	lintian --fail-on error $(DEB)
	for release in bookworm trixie; do \
		Tests/Debian/bare.sh $$release Tests/Debian/package.sh $(DEB) || exit 1; \
	done

# The archive, and the commands of the sample workflow, on both releases.
test-dist: dist
	@$(call require,debootstrap debian-archive-keyring openssl python3-yaml)
	/usr/bin/python3 -B Tests/Debian/archive.py $(BINARY) $(ARCHIVE) bookworm trixie

# The README's two commands, on a Debian 13 that has only `make`.
test-bare:
	@$(call require,debootstrap debian-archive-keyring)
	Tests/Debian/bare.sh trixie Tests/Debian/source.sh

lint: setup
	swift format lint --strict --parallel --recursive Package.swift Sources Tests
	swift build --build-tests -Xswiftc -warnings-as-errors

docs: setup
	swift build --product shelfie
	.build/debug/shelfie manual --format markdown > docs/commands.md

# The pictures in the docs, made from the samples.
SAMPLE := --catalog demo/catalog.db --quiet
SMALL := $(SAMPLE) --size 640x800 --max-bytes 70kB

pictures: demo
	for card in opener favourite pages summary; do \
		$(BINARY) year 2023 --pick 'Pride and Prejudice' --card $$card $(SAMPLE) --out docs/images/$$card.jpg || exit 1; \
	done
	$(BINARY) year 2023 --pick 'Pride and Prejudice' --card time $(SAMPLE) --out docs/images/time.jpg
	$(BINARY) year 2023 --pick 'Pride and Prejudice' --quote 1 $(SAMPLE) --out docs/images/quote.jpg
	for layout in rows grid mosaic shelf wall tiers; do \
		$(BINARY) collage --read-in 2023 --layout $$layout $(SMALL) --out docs/images/$$layout.jpg || exit 1; \
	done
	$(BINARY) collage --layout spines $(SMALL) --out docs/images/spines.jpg
	$(BINARY) collage --read-in 2023-11 --layout calendar $(SMALL) --out docs/images/calendar.jpg
	$(BINARY) collage --read-in 2023 --layout ranked $(SMALL) --out docs/images/ranked.jpg

# One topic alone: make bench TOPICS=queries
TOPICS ?= $(filter-out harness,$(basename $(notdir $(sort $(wildcard Benchmarks/*.py)))))
VENV := .build/bench-venv

bench: build $(VENV)/ready
	@status=0; for topic in $(TOPICS); do \
		echo "== $$topic"; SHELFIE=$(BINARY) $(VENV)/bin/python -B Benchmarks/$$topic.py || status=1; \
	done; exit $$status

$(VENV)/ready:
	@$(call require,$(BENCH_PACKAGES))
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet pillow pyvips
	touch $@

# make genre-model TRAINING=DIR. Training/genres.py says what the folder holds.
genre-model: build $(VENV)/ready
	$(VENV)/bin/pip install --quiet numpy scipy
	$(VENV)/bin/python -B Training/genres.py $(BINARY) $(TRAINING) $(OPTIONS)

# An input that crashes or hangs the readers is saved in .build/fuzz; give its path to the fuzzer to run it again.
# The sanitizers need lld: gold crashes on their debug information. Swift's own backtracer hangs beside them.
FUZZ_SECONDS ?= 300

fuzz: setup
	SHELFIE_FUZZ=1 swift build -c release --scratch-path .build/fuzz --product fuzz \
		-Xswiftc -sanitize=fuzzer,address -Xswiftc -use-ld=lld
	@$(call require,sqlite3)
	mkdir -p .build/fuzz/found
	for program in calibre kobo koreader; do \
		rm -f .build/fuzz/found/$$program; \
		sqlite3 -cmd 'PRAGMA page_size = 512' .build/fuzz/found/$$program < Tests/Fixtures/$$program.sql || exit 1; \
	done
	SWIFT_BACKTRACE=enable=no ASAN_OPTIONS=detect_leaks=0 \
		.build/fuzz/release/fuzz -max_total_time=$(FUZZ_SECONDS) -max_len=16384 -timeout=10 \
		-artifact_prefix=.build/fuzz/ .build/fuzz/found Tests/Fuzz/Seeds samples/books samples/devices

stress: build
	@$(call require,python3 util-linux mount)
	python3 -B Tests/Stress/stress.py $(BINARY)

clean:
	rm -rf .build demo

# Installing

ROOT = $(DESTDIR)$(PREFIX)
ZSH_FOLDER ?= site-functions
PROGRAM = $(ROOT)/bin/shelfie
MANUAL = $(ROOT)/share/man/man1/shelfie.1
MODEL_LICENSE = $(ROOT)/share/doc/shelfie/genre-model-license
FOR_BASH = $(ROOT)/share/bash-completion/completions/shelfie
FOR_ZSH = $(ROOT)/share/zsh/$(ZSH_FOLDER)/_shelfie
FOR_FISH = $(ROOT)/share/fish/vendor_completions.d/shelfie.fish

# Built only when out of date, so that `sudo make install` needs no Swift on root's path.
.build/release/shelfie: Package.swift $(shell find Sources -type f)
	$(MAKE) build

install: $(BINARY)
	install -D -s $(BINARY) "$(PROGRAM)"
	install -D -m 644 Sources/C/CGenreModel/LICENSE "$(MODEL_LICENSE)"
	$(BINARY) manual --format man | install -D -m 644 /dev/stdin "$(MANUAL)"
	$(BINARY) completions bash | install -D -m 644 /dev/stdin "$(FOR_BASH)"
	$(BINARY) completions zsh | install -D -m 644 /dev/stdin "$(FOR_ZSH)"
	$(BINARY) completions fish | install -D -m 644 /dev/stdin "$(FOR_FISH)"

uninstall:
	rm -f "$(PROGRAM)" "$(MANUAL)" "$(MODEL_LICENSE)" "$(FOR_BASH)" "$(FOR_ZSH)" "$(FOR_FISH)"

MAINTAINER ?= The shelfie project <shelfie@example.org>
DEB_FOLDER ?= .build/deb
STAGE = $(DEB_FOLDER)/debian/shelfie
VERSION = $(word 2,$(shell $(BINARY) --version))
ARCHITECTURE = $(shell dpkg --print-architecture)
DEB = $(DEB_FOLDER)/shelfie_$(VERSION)_$(ARCHITECTURE).deb

# dpkg-shlibdeps names the packages of the libraries that the program links. It wants a debian/control beside it.
# It goes by symbols alone, and so misses that STRICT tables need SQLite 3.37, and the two libraries loaded on first use.
deb: $(BINARY)
	@$(call require,dpkg-dev)
	@$(require_static)
	rm -rf $(DEB_FOLDER)/debian
	$(MAKE) install DESTDIR=$(STAGE) PREFIX=/usr ZSH_FOLDER=vendor-completions
	gzip -9n $(STAGE)/usr/share/man/man1/shelfie.1
	Packaging/notices.sh $(STAGE)/usr/share/doc/shelfie
	gzip -9n < CHANGELOG.md > $(STAGE)/usr/share/doc/shelfie/NEWS.gz
	printf '%s\n' "shelfie ($(VERSION)) stable; urgency=medium" "" "  * NEWS.gz has the changes, and the steps for upgrading." "" \
		" -- $(MAINTAINER)  $$(date -uR -r CHANGELOG.md)" | gzip -9n > $(STAGE)/usr/share/doc/shelfie/changelog.gz
	install -d $(STAGE)/DEBIAN
	touch $(DEB_FOLDER)/debian/control
	libraries=$$(cd $(DEB_FOLDER) && dpkg-shlibdeps -O -xlibsqlite3-0 debian/shelfie/usr/bin/shelfie) && printf '%s\n' \
		"Package: shelfie" \
		"Version: $(VERSION)" \
		"Architecture: $(ARCHITECTURE)" \
		"Maintainer: $(MAINTAINER)" \
		"Installed-Size: $$(du -sk $(STAGE)/usr | cut -f 1)" \
		"Depends: $${libraries#*=}, libsqlite3-0 (>= 3.37), libcurl4, libheif1, ca-certificates$$(printf ', %s' $(FONTS))" \
		"Suggests: fonts-noto-core, fonts-noto-cjk, sqlite3, xdg-utils" \
		"Section: utils" \
		"Priority: optional" \
		"Description: one clean catalog from scattered book exports" \
		" Imports, dedupes and enriches a reader's books, and makes collages and exports." > $(STAGE)/DEBIAN/control
	dpkg-deb --root-owner-group --build $(STAGE) $(DEB)

require_static = ! readelf -d $(BINARY) | grep -E 'utf8proc|libicu' || \
	{ echo "$(BINARY) must link these statically; run make clean first" >&2; exit 1; }

DIST_FOLDER ?= .build/dist
UNPACKED = $(DIST_FOLDER)/shelfie-$(VERSION)
ARCHIVE = $(UNPACKED)-linux-$(shell uname -m).tar.gz

# It needs the glibc of the system that builds it, or a later one.
dist: $(BINARY)
	@$(call require,patchelf fontconfig-config $(FONTS))
	@$(require_static)
	rm -rf $(UNPACKED)
	$(MAKE) install DESTDIR=$(UNPACKED) PREFIX=
	Packaging/notices.sh $(UNPACKED)/share/doc/shelfie
	Packaging/bundle.sh $(UNPACKED) $(FONTS)
	tar --create --gzip --sort=name --owner=0 --group=0 --file $(ARCHIVE) --directory $(DIST_FOLDER) $(notdir $(UNPACKED))
	@echo "The archive is $(ARCHIVE)"

# Setting up

# A program that fails in the middle of a pipe fails its recipe.
SHELL := bash
.SHELLFLAGS := -o pipefail -c

setup:
	@$(has_swift) || { $(offers_swift) && ( $(call require,swiftlang) ) && $(has_swift); } || \
		{ printf '%s\n' $(SWIFT_STEPS) >&2; exit 1; }
	@$(call require,$(PACKAGES))
	@$(call adapt,$(SYSTEM))

has_swift = [[ $$(swift --version 2>&1) =~ Swift\ version\ ([6-9]|[1-9][0-9]) ]]

# A new system has no lists of packages yet.
offers_swift = [ -z "$(SKIP_PACKAGES)" ] && command -v apt-cache >/dev/null && { \
	[[ $$(apt-cache policy swiftlang) ]] || $$([ "$$(id -u)" = 0 ] || echo sudo) apt-get update; \
	[[ $$(LC_ALL=C apt-cache policy swiftlang) =~ Candidate:\ ([6-9]|[1-9][0-9])\. ]]; }

SWIFT_STEPS := \
	'Swift 6 is not on the path, and make could not install it from the packages of this system. Install Swift with:' \
	'  curl -O https://download.swift.org/swiftly/linux/swiftly-$$(uname -m).tar.gz' \
	'  tar zxf swiftly-$$(uname -m).tar.gz' \
	'  ./swiftly init' \
	'  . ~/.local/share/swiftly/env.sh' \
	'Then run make again. https://www.swift.org/install/linux/ has other ways.'

# SwiftPM warns of the -pthread among Pango's flags, so it gets them without.
# The names of utf8proc's and ICU's shared libraries differ between systems, so static ones are taken where there are any.
define adapt
command -v pkg-config >/dev/null || exit 0; \
mkdir -p $1; \
flags() { PKG_CONFIG_PATH=$${PKG_CONFIG_PATH#"$(CURDIR)/$1"} pkg-config "$$@"; }; \
describe() { printf 'Name: %s\nDescription: For shelfie\nVersion: 1\nCflags: %s\nLibs: %s %s\n' "$$1" \
	"$$(flags --cflags-only-I $$1)" "$$(flags --libs-only-L $$1)" "$$2" > $1/$$1.pc; }; \
describe pangocairo "$$(flags --libs-only-l pangocairo)"; \
library() { [ -f "$$(gcc -print-file-name=lib$$1.a)" ] && echo -l:lib$$1.a || echo -l$$1; }; \
describe libutf8proc "$$(library utf8proc)"; \
describe icu-i18n "$$(library icui18n) $$(library icuuc) -lstdc++"
endef

# Installs those of some Debian packages that are missing. SKIP_PACKAGES=1 says that they are there under other names.
define require
[ -z "$(SKIP_PACKAGES)" ] || exit 0; \
command -v apt-get >/dev/null || { \
	echo "This system has no apt. Install its equivalents of these Debian packages, then run make with SKIP_PACKAGES=1:"; \
	echo "  $(strip $1)"; exit 1; } >&2; \
missing=$$(for name in $1; do \
	[[ $$(dpkg-query -W -f '$${db:Status-Abbrev}' $$name 2>/dev/null) == *[ih]i* ]] || printf ' %s' $$name; done); \
[ -n "$$missing" ] || exit 0; \
echo "Installing$$missing"; \
[ "$$(id -u)" = 0 ] && sudo= || sudo=$$(command -v sudo) || { \
	echo "There is no sudo here. As root, run: apt-get install$$missing" >&2; exit 1; }; \
$$sudo apt-get update; \
$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $$missing
endef

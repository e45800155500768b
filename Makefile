PACKAGES := pkg-config libsqlite3-dev libxml2-dev libyajl-dev libjpeg-dev libpng-dev libwebp-dev libgif-dev \
	libpango1.0-dev libcurl4-openssl-dev zlib1g-dev libutf8proc-dev nettle-dev fonts-ebgaramond fonts-inter \
	fonts-dejavu-core

.PHONY: setup build test lint

setup:
	@dpkg -s $(PACKAGES) >/dev/null 2>&1 || { apt-get update && apt-get install -y $(PACKAGES); }

build: setup
	swift build -c release --static-swift-stdlib --product shelfie

test: setup
	swift test

lint: setup
	swift format lint --strict --parallel --recursive Package.swift Sources Tests
	swift build -Xswiftc -warnings-as-errors

# Turns a Goodreads feed into a site on GitHub Pages each night, with no machine of your own.
#
# 1. Make a repository, and save this file in it as .github/workflows/publish.yml.
# 2. Under Settings, Pages, choose GitHub Actions as the source.
# 3. Under Settings, Secrets and variables, Actions, add
#    - the secret FEED: the address behind the RSS link below your shelf "All", with its key;
#    - the variable ARCHIVE: an address at which shelfie's archive for x86_64 can be downloaded;
#    - the variable CONTACT: your email address, which Open Library asks for.
# 4. Put any other options, such as a title, into a file shelfie.yaml in the repository.
#
# The site is public. A book on a shelf named "private" is left out.
# Its commands were tried on Debian. GitHub itself was not tried.
name: Publish my books

on:
  schedule:
    - cron: "15 3 * * *"
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: publish

defaults:
  run:
    shell: bash

jobs:
  publish:
    runs-on: ubuntu-24.04
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4

      - uses: actions/configure-pages@v5
        id: pages

      - name: Get shelfie
        env:
          ARCHIVE: ${{ vars.ARCHIVE }}
        run: |
          mkdir program
          curl --fail --silent --show-error --location "$ARCHIVE" | tar -xz --strip-components=1 -C program

      # The catalog is kept from night to night, so that no cover is fetched twice.
      - uses: actions/cache@v4
        with:
          path: catalog.sealed
          key: catalog-${{ github.run_id }}
          restore-keys: catalog-

      # Others can read a public repository's cache, so the catalog is encrypted with the feed's address.
      - name: Open the catalog
        env:
          FEED: ${{ secrets.FEED }}
        run: |
          if [ -f catalog.sealed ] && ! openssl enc -d -aes-256-cbc -pbkdf2 -pass env:FEED -in catalog.sealed 2> /dev/null | tar -x 2> /dev/null; then
            echo "The feed's address has changed, so the catalog starts afresh."
            rm -rf catalog
          fi

      # Warnings name books, and so stay out of the log. Status 3 means that some lookups wait for another night.
      - name: Make the site
        env:
          FEED: ${{ secrets.FEED }}
          SHELFIE_CONTACT: ${{ vars.CONTACT }}
          SITE: ${{ steps.pages.outputs.base_url }}
        run: |
          touch shelfie.yaml
          status=0
          program/bin/shelfie run "$FEED" --config shelfie.yaml --catalog catalog/catalog.db --out shelf \
            --format html --base-url "$SITE" --quiet > messages.txt 2>&1 || status=$?
          grep '^shelfie:' messages.txt || true
          [ "$status" = 0 ] || [ "$status" = 3 ]

      - name: Seal the catalog
        env:
          FEED: ${{ secrets.FEED }}
        run: tar -c catalog | openssl enc -aes-256-cbc -pbkdf2 -pass env:FEED -out catalog.sealed

      - uses: actions/upload-pages-artifact@v3
        with:
          path: shelf/site

      - uses: actions/deploy-pages@v4
        id: deploy

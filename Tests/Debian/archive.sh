#!/usr/bin/env bash
# usage: archive.sh ARCHIVE GIVEN
# Tries the archive as a user with no home, and then the sample workflow. archive.py fills the folder GIVEN.
set -euo pipefail
given=$PWD/$2
samples=$PWD/samples
address=$(cat "$given/address")
feed="$address/review/list_rss/1?key=zqsecret&shelf=%23ALL%23"

mkdir "/opt/my programs"
tar -xzf "$1" --strip-components=1 -C "/opt/my programs"
ln -s "/opt/my programs/bin/shelfie" /usr/local/bin/shelfie
install -d -o nobody "/tmp/my books"
cd "/tmp/my books"

shelfie() {
  setpriv --reuid nobody --regid nogroup --clear-groups env HOME=/nonexistent SHELFIE_CATALOG=catalog.db \
    /usr/local/bin/shelfie "$@"
}

# No library complains, and the pictures are those of the program that is not bundled.
shelfie run "$samples"/books/* --covers "$samples/covers" --out shelf --format html --offline --quiet 2>&1 | tee /tmp/errors
shelfie year 2023 --out year --quiet 2>&1 | tee -a /tmp/errors
[ ! -s /tmp/errors ]
diff -r --exclude '.*' shelf/collages "$given/shelf/collages"
diff -r --exclude '.*' year "$given/year"

printf 'title,author\nМёртвые души и другие повести,Николай Гоголь\nЗаписки охотника,Иван Тургенев\n' |
  iconv -t windows-1251 > russian.csv
shelfie import russian.csv --quiet
[[ $(shelfie list --author Тургенев) == *'Записки охотника'* ]]

# HTTPS trusts the server only with its certificate.
if shelfie import "$feed" 2> /tmp/errors; then exit 1; fi
grep -qi certificate /tmp/errors
SSL_CERT_FILE=$given/certificate shelfie import "$feed" --quiet
[[ $(shelfie list --author Quill) == *'Salt Road'* ]]

# Two nights of the workflow, of which the second has only the sealed catalog. A runner has these two programs.
apt-get install -y --no-install-recommends curl openssl > /dev/null 2>&1
export ARCHIVE=$address/archive FEED=$feed SITE=https://example.org/books SHELFIE_CONTACT=ann@example.org
export SSL_CERT_FILE=$given/certificate CURL_CA_BUNDLE=$given/certificate
export SHELFIE_OPENLIBRARY_URL=$address SHELFIE_COVERS_URL=$address
mkdir /tmp/first /tmp/second
(cd /tmp/first && bash -eo pipefail "$given/workflow.sh" > log 2>&1) || { cat /tmp/first/log; exit 1; }
cd /tmp/second
cp ../first/catalog.sealed .
bash -eo pipefail "$given/workflow.sh" > log 2>&1 || { cat log; exit 1; }

grep -q 'Salt Road' shelf/site/index.html
[ "$(program/bin/shelfie history --catalog catalog/catalog.db --json)" = \
  "$(program/bin/shelfie history --catalog ../first/catalog/catalog.db --json)" ]
if grep -rai 'zqsecret\|zqdiary\|SQLite format' log ../first/log shelf/site catalog.sealed; then exit 1; fi

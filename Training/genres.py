"""Trains Sources/C/CGenreModel/genres.model:  genres.py SHELFIE FOLDER [--without-dev]

FOLDER has books.csv.gz (id, title, author, subjects, description, dev_author) and similar.csv.gz (title, author,
listed_by, dev_author). The labels are what the genre rules make of each book's shelves; a similar work gets the mean of
the books that list it. --without-dev leaves out the authors of the scoring set. Nothing is random: the weights start at
zero, and ties are broken by hash.

The file, little-endian: the genres' names between semicolons and a line feed; each genre's share (f32); the synopsis
model; the title model; the authors; the works. A model is its scale (f32), a bias for each genre (f32), keys, a rarity for each key
(u8, in sixteenths), and a weight for each key and genre (i8). The authors are keys, then four pairs of genre (u8) and
books (u8, in sixteenths) for each. The works are alike, with two pairs. Keys are a count (u32) and sorted hashes (u32).
"""
import collections
import csv
import gzip
import hashlib
import json
import os
import re
import struct
import subprocess
import sys
import tempfile
import unicodedata
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

TARGET = Path(__file__).parent / "../Sources/C/CGenreModel"
VOCABULARY = 12_000
LEAST_LENGTH = 8
MASK = 2 ** 64 - 1
FUNCTION_WORDS = """a about after again all also am an and any are as at be because been before being both but by can
could did do does each even ever every for from had has have he her here hers herself him himself his how i if in into is
it its just may me might more most much must my no nor not now of off on once one only or other our out over own she
should so some soon such than that the their them themselves then there these they this those through to too until up
upon us very was we were what when where which while who whom whose why will with would yet you your yourself"""
# Nearly all the titles that have these words are classics, which says nothing about other books in those languages.
FOREIGN_WORDS = "el la los las de del y en un una le les des du et der die das und il di da dos"


def fnv(text):
    value = 0xCBF29CE484222325
    for byte in text.encode():
        value = (value ^ byte) * 0x100000001B3 & MASK
    return value


def joined(first, second):
    mixed = (first * 0x9E3779B97F4A7C15 + second) * 0xD6E8FEB86659FD93 & MASK
    return mixed ^ mixed >> 32


def key(value):
    return (value ^ value >> 32) & 0xFFFFFFFF


def folded(text):
    plain = "".join(sign for sign in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(sign))
    return re.findall(r"[^\W_]+", re.sub("['’]", "", plain))


def words(text):
    """As ScannedWord's singular."""
    return [fnv(word[:-1] if len(word.encode()) > 3 and word.endswith("s") else word) for word in folded(text)]


def title_features(title):
    """As GenreModel.liftByTitle."""
    series = re.search(r"\s*\(([^()#]*)#[^()]*\)\s*$", title)
    title = title[:series.start()] if series else title
    own = words(title)
    features = own + [joined(*pair) for pair in zip(own, own[1:])]
    if ":" in title:
        features.append(fnv("#subtitle" if len(words(title.split(":", 1)[1])) > 3 else "#short subtitle"))
    return features + (words(series[1]) + [fnv("#series")] if series else [])


def synopsis_features(book, left_out=frozenset(words(FUNCTION_WORDS))):
    return [word for word in words(re.sub(r"\b\d+\b", "", f"{book['title']} {book['description']}")) if word not in left_out]


def genres_by_rules(binary, books):
    """With no title, author or synopsis, only the rules have a say."""
    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/books.csv", "w", newline="") as file:
            csv.writer(file).writerows([("id", "title", "subjects")] + [(b["id"], b["id"], b["subjects"]) for b in books])
        for command in [["import", f"{folder}/books.csv"], ["genres", "--no-guesses"], ["export", "--format", "json"]]:
            output = subprocess.run([binary, *command], check=True, capture_output=True,
                                    env=dict(os.environ, SHELFIE_CATALOG=f"{folder}/catalog.db")).stdout
    return {book["sources"][0]["id"]: book["genres"] for book in json.loads(output)["books"] if book["genres"]}


def tf_idf(documents):
    counts = collections.Counter(word for document in documents for word in set(map(key, document)))
    kept = sorted(sorted((word for word in counts if counts[word] >= 3), key=lambda word: (-counts[word], word))[:VOCABULARY])
    rarities = np.round(16 * (1 + np.log(len(documents) / np.array([counts[word] for word in kept]))))
    columns, matrix = {word: place for place, word in enumerate(kept)}, sparse.lil_matrix((len(documents), len(kept)))
    for row, document in enumerate(documents):
        times = collections.Counter(columns[word] for word in map(key, document) if word in columns)
        values = (1 + np.log(list(times.values()))) * rarities[list(times)] / 16
        matrix[row, list(times)] = values / np.sqrt(values @ values + LEAST_LENGTH ** 2)
    return kept, rarities, matrix.tocsr()


def logistic(matrix, labels, freedom, balance):
    """Weights with the bias as their last row. `balance` lifts the rare genres, from 0 for not at all to 1."""
    labels = labels * labels.mean(0) ** -balance
    labels *= len(labels) / labels.sum()

    def loss(flat):
        weights = flat.reshape(-1, labels.shape[1])
        scores = matrix @ weights[:-1] + weights[-1]
        scores -= np.log(np.exp(scores).sum(1, keepdims=True))
        errors = np.exp(scores) * labels.sum(1, keepdims=True) - labels
        slope = np.vstack([matrix.T @ errors + weights[:-1] / freedom, errors.sum(0)])
        return (weights[:-1] ** 2).sum() / 2 / freedom - (labels * scores).sum(), slope.ravel()
    start = np.zeros((matrix.shape[1] + 1) * labels.shape[1])
    return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80}).x.reshape(-1, labels.shape[1])


def naive_bayes(matrix, labels):
    counts = matrix.T @ labels
    usual, smoothing = counts.sum(1, keepdims=True) / counts.sum(), 0.03 * VOCABULARY
    lift = (counts + smoothing * usual) / (counts.sum(0) + smoothing) / usual
    return np.vstack([np.log(lift), np.log(labels.mean(0)) / 2])


def packed_keys(keys):
    return struct.pack(f"<{1 + len(keys)}I", len(keys), *keys)


def packed_model(keys, rarities, weights):
    scale = np.abs(weights[:-1]).max() / 127
    return b"".join([np.append(scale, weights[-1]).astype("<f4").tobytes(), packed_keys(keys),
                     rarities.astype("u1").tobytes(), np.round(weights[:-1] / scale).astype("i1").tobytes()])


def author_hash(work):
    """Of the first author, as PersonName.key spells the name."""
    return fnv("".join(folded(work["author"].split(";")[0])))


def work_hash(work):
    """As GenreModel.genres(ofWork:by:)."""
    value = author_hash(work)
    for word in words(re.split(r"[:(]", work["title"])[0]):
        value = joined(value, word)
    return value


def packed_table(works, hash_of, genres_in_row):
    totals = collections.defaultdict(float)
    for work in works:
        totals[key(hash_of(work))] += work["worth"] * work["label"]
    rows = []
    for _, books in sorted(totals.items()):
        books = books * min(16, 255 / books.max())
        for genre in np.argsort(-books, kind="stable")[:genres_in_row]:
            rows += [genre, round(books[genre])]
    return packed_keys(sorted(totals)) + bytes(map(int, rows))


def main(binary, folder, *options):
    def table(name):
        with gzip.open(Path(folder) / name, "rt", newline="") as file:
            return list(csv.DictReader(file))
    books, similar = table("books.csv.gz"), table("similar.csv.gz")
    ranked = genres_by_rules(binary, books)
    genres = sorted({genre for names in ranked.values() for genre in names})
    labels = {}
    for book, names in ranked.items():
        label = np.zeros(len(genres))
        label[[genres.index(name) for name in names]] = [1, 0.55, 0.4][:len(names)]
        labels[book] = label / label.sum()

    def labelled(works, sources, worth):
        for work in works:
            found = [labels[book] for book in work[sources].split() if book in labels]
            if found and not ("--without-dev" in options and work["dev_author"] == "1"):
                yield dict(work, label=np.mean(found, 0), worth=worth(len(found)))
    books = list(labelled(books, "id", lambda _: 2))
    works = books + list(labelled(similar, "listed_by", lambda count: min(1, 0.5 + count / 4)))

    keys, rarities, matrix = tf_idf([synopsis_features(book) for book in books])
    of_books, of_works = (np.array([work["label"] for work in group]) for group in (books, works))
    # The two err differently, and their mean is still one linear model.
    synopsis = packed_model(keys, rarities, (logistic(matrix, of_books, 3, 0.6) + naive_bayes(matrix, of_books)) / 2)
    english = [work for work in works if set(FOREIGN_WORDS.split()).isdisjoint(folded(work["title"]))]
    keys, rarities, matrix = tf_idf([title_features(work["title"]) for work in english])
    title = packed_model(keys, rarities, logistic(matrix, np.array([work["label"] for work in english]), 5, 0.3))
    model = b"".join([";".join(genres).encode(), b"\n", of_works.mean(0).astype("<f4").tobytes(), synopsis, title,
                      packed_table(works, author_hash, 4), packed_table(works, work_hash, 2)])
    (TARGET / "genres.model").write_bytes(model)
    (TARGET / "checksum.h").write_text(f"// Of genres.model: {hashlib.sha256(model).hexdigest()}\n")
    print(f"{len(books):,} books, {len(works):,} titles, {len(model):,} bytes")


if __name__ == "__main__":
    main(*sys.argv[1:])

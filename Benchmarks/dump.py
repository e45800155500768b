"""`enrich --dump` on generated dumps of over 1 GB, beside `zcat`."""
import csv
import json
import random
import subprocess

import harness

BOOKS = 5_000  # in the catalog
WORKS = 900_000  # in the dumps, each with one edition
AUTHORS = 300_000

rng = random.Random(11)
WORDS = ["".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(rng.randint(2, 4)))
         for _ in range(30_000)]
PROSE = " ".join(rng.choices(WORDS, weights=[1 / rank for rank in range(1, len(WORDS) + 1)], k=1_000_000))
STAMP = {"type": "/type/datetime", "value": "2020-04-24T17:54:01.503315"}


def prose(length):
    start = rng.randrange(len(PROSE) - length)
    return PROSE[start:start + length].strip()


def title(number):
    return " ".join(WORDS[number * prime % modulus] for prime, modulus in [(7, 997), (11, 29_989)]).title()


def author(number):
    return f"{WORDS[number % 499]} {WORDS[number * 13 % 29_983]}".title()


def isbn(number):
    body = f"978{number * 37:09}"
    return f"{body}{-(sum(map(int, body[::2])) + 3 * sum(map(int, body[1::2]))) % 10}"


def edition(number):
    return {"key": f"/books/OL{number}M", "title": title(number), "isbn_13": [isbn(number)],
            "authors": [{"key": f"/authors/OL{number % AUTHORS + 1}A"}], "works": [{"key": f"/works/OL{number}W"}],
            "identifiers": {"goodreads": [str(number)]}, "covers": [number], "publishers": [prose(20)],
            "publish_date": "March 2009", "languages": [{"key": "/languages/eng"}], "number_of_pages": 320,
            "table_of_contents": [{"level": 0, "title": prose(30)} for _ in range(number % 4)], "notes": prose(430),
            "subjects": [f"On {prose(15)}"]}


def work(number):
    return {"key": f"/works/OL{number}W", "title": title(number), "description": prose(200),
            "authors": [{"author": {"key": f"/authors/OL{number % AUTHORS + 1}A"}}], "subjects": [prose(15), prose(15)]}


def person(number):
    return {"key": f"/authors/OL{number}A", "name": author(number)}


def write_dump(path, kind, make, count):
    """Returns the size before compression."""
    size = 0
    with open(path, "wb") as file, subprocess.Popen(["gzip", "-1"], stdin=subprocess.PIPE, stdout=file) as gzip:
        for number in range(1, count + 1):
            record = make(number) | {"type": {"key": f"/type/{kind}"}, "created": STAMP, "last_modified": STAMP}
            size += gzip.stdin.write(f"/type/{kind}\t{record['key']}\t1\t{STAMP['value']}\t{json.dumps(record)}\n".encode())
    return size


def write_books(path):
    """One book in ten has no ISBN, and must be found by title and author."""
    with open(path, "w", newline="") as file:
        rows = [[title(number), author(number % AUTHORS + 1), isbn(number) if index % 10 else ""]
                for index, number in enumerate(rng.sample(range(1, WORKS + 1), BOOKS))]
        csv.writer(file).writerows([["title", "author", "isbn"], *rows])


def enrich(books, dumps, least_synopses):
    catalog = harness.Catalog()
    catalog.measure("import", books)
    result = catalog.measure("enrich", "--dump", *dumps)
    export = subprocess.run([harness.BINARY, "export", "--format", "json"], env=catalog.env, capture_output=True, check=True)
    filled = [book for book in json.loads(export.stdout)["books"] if book["subjects"]]
    assert len(filled) >= BOOKS * 0.9, f"only {len(filled)} books were found"
    assert sum(bool(book["description"]) for book in filled) >= least_synopses, "synopses are missing"
    catalog.remove()
    return result


def main():
    folder = harness.scratch()
    kinds = [("edition", edition, WORKS), ("work", work, WORKS), ("author", person, AUTHORS)]
    sizes = {folder / f"{kind}s.txt.gz": write_dump(folder / f"{kind}s.txt.gz", kind, make, count) for kind, make, count in kinds}
    write_books(folder / "books.csv")
    for name, dumps, synopses in [("editions", list(sizes)[:1], 0), ("editions, works, authors", list(sizes), BOOKS)]:
        base, _ = harness.median(lambda: harness.measure(["zcat", *dumps]))
        seconds, mib = harness.median(lambda: enrich(folder / "books.csv", dumps, synopses))
        label = f"enrich --dump: {name}, {sum(map(sizes.get, dumps)) / 1e9:.1f} GB"
        harness.report(label, f"{seconds:.1f} s, {seconds / base:.2f}x zcat", "at most 1.5x", seconds <= 1.5 * base)
        harness.report(label, f"{mib:.0f} MiB", "at most 200 MiB", mib <= 200)
    harness.finish()


if __name__ == "__main__":
    main()

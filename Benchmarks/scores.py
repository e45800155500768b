"""Scores dedupe and genres on labelled sets:  make bench TOPICS=scores SETS=FOLDER

Every set in the folder, at any depth, gets a line. There are three kinds, all CSV files in UTF-8:

- records.csv (id, title, author and any more columns) beside truth.csv (id, work), for dedupe.
- NAME-pairs.csv (answer, then title_a, author_a, title_b and so on), for dedupe. The answer is same, different or either.
- books.csv (id, title, author, and perhaps subjects and description) beside truth.csv (id, genres), for genres. It has
  every acceptable genre, between semicolons.
"""
import collections
import csv
import itertools
import json
import os
import subprocess
from pathlib import Path

from harness import BINARY, scratch


def rows_of(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def output_of(*commands):
    """Runs the commands on a new catalog, and parses what the last one prints."""
    environment = dict(os.environ, SHELFIE_CATALOG=str(scratch() / "catalog.db"), SHELFIE_OFFLINE="1")
    for command in commands:
        printed = subprocess.run([BINARY, *command], env=environment, check=True, capture_output=True).stdout
    return json.loads(printed)


def books_after(stage, path):
    return output_of(["import", path], [stage], ["export", "--format", "json"])["books"]


def all_pairs(groups):
    return {pair for ids in groups for pair in itertools.combinations(sorted(ids), 2)}


def score_merges(folder):
    ids_by_work = collections.defaultdict(list)
    for row in rows_of(folder / "truth.csv"):
        ids_by_work[row["work"]].append(row["id"])
    true = all_pairs(ids_by_work.values())

    books = books_after("dedupe", folder / "records.csv")
    merged = all_pairs([source["id"] for source in book["sources"]] for book in books)
    right = len(true & merged)
    f1 = 2 * right / (len(true) + len(merged))
    yield f"{len(true):,} true pairs: precision {right / max(len(merged), 1):.3f}, recall {right / len(true):.3f}, F1 {f1:.3f}"


def outcome_of(pair):
    """Imports each book of the pair as a source of its own."""
    commands = []
    for side in "ab":
        cells = {name.removesuffix("_" + side): cell for name, cell in pair.items() if name.endswith("_" + side)}
        path = scratch() / "book.json"
        path.write_text(json.dumps([cells]))
        commands.append(["import", path, "--source", side])

    report = output_of(*commands, ["dedupe", "--json"])
    if report["merges"]:
        return "merged"
    return "doubtful" if report["doubtful"] else "apart"


def score_pairs(path):
    pairs = rows_of(path)
    for answer in "same", "different":
        outcomes = [outcome_of(pair) for pair in pairs if pair["answer"] == answer]
        counts = ", ".join(f"{outcomes.count(outcome)} {outcome}" for outcome in ("merged", "doubtful", "apart"))
        yield f"{len(outcomes)} pairs that are {answer}: {counts}"


def evidence_of(book):
    if book["subjects"]:
        return "subjects"
    return "a synopsis" if book["description"] else "only a title and an author"


def score_genres(folder):
    acceptable = {row["id"]: row["genres"].split(";") for row in rows_of(folder / "truth.csv")}
    books_by_evidence = collections.defaultdict(list)
    for book in books_after("genres", folder / "books.csv"):
        books_by_evidence[evidence_of(book)].append(book)

    for evidence, books in sorted(books_by_evidence.items()):
        answered = [book for book in books if book["genres"]]
        right = sum(book["genres"][0] in acceptable[book["sources"][0]["id"]] for book in answered)
        yield (f"{len(books)} books with {evidence}: {len(answered) / len(books):.0%} get a genre, "
               f"right for {right / max(len(answered), 1):.2f} of those")


def sets_in(folder):
    for path in sorted(folder.rglob("*.csv")):
        if path.name == "records.csv":
            yield path, score_merges(path.parent)
        elif path.name == "books.csv" and path.with_name("truth.csv").exists():
            yield path, score_genres(path.parent)
        elif path.name.endswith("-pairs.csv"):
            yield path, score_pairs(path)


if os.environ.get("SETS"):
    for path, lines in sets_in(Path(os.environ["SETS"])):
        for line in lines:
            print(f"{path.relative_to(os.environ['SETS'])}: {line}")
else:
    print("No labelled sets are a part of the project. Name a folder of them with SETS=FOLDER.")

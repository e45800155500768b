"""How long everyday commands take on a catalog of 200,000 books. Each must answer within 0.1 s."""
import contextlib
import itertools
import sqlite3

from harness import Catalog, finish, goodreads_csv, median, report

BOOKS = 200_000
LIMIT = 0.1
SORTS = "title author acquired added read rating year".split()


def main():
    catalog = Catalog()
    catalog.measure("import", goodreads_csv(BOOKS))
    catalog.measure("genres")
    with contextlib.closing(sqlite3.connect(catalog.path)) as database:
        book, title, isbn, author = database.execute(
            "SELECT id, title, isbn13, authors FROM v_books WHERE id > ? AND isbn13 NOTNULL AND title LIKE '% % % %'",
            [BOOKS // 2]).fetchone()
        titles = [row[0] for row in database.execute("SELECT title FROM v_books LIMIT 5000")]
    words = [word for title in titles for word in title.split()]
    commonest = max(set(words), key=words.count)
    ratings = itertools.cycle(["2", "3"])

    def check(name, *words, target=True):
        seconds, mib = median(lambda: catalog.measure(*(word() if callable(word) else word for word in words)), times=9)
        report(name, f"{seconds * 1000:6.0f} ms {mib:5.0f} MiB", target and f"within {LIMIT} s", not target or seconds <= LIMIT)

    check("show by id", "show", book)
    check("show by ISBN", "show", isbn)
    check("show by title", "show", title)
    check("edit a rating", "edit", book, "--rating", lambda: next(ratings))
    check("edit by title", "edit", title, "--rating", lambda: next(ratings))
    for sort in SORTS:
        check(f"list --limit 50 --sort {sort}", "list", "--limit", 50, "--sort", sort)
        check(f"list --limit 50 --sort {sort} --reverse", "list", "--limit", 50, "--sort", sort, "--reverse")
    check("search for a title", "list", "--search", title)
    check("search for the commonest word, --limit 50", "list", "--search", commonest, "--limit", 50)
    check("list --author", "list", "--author", author.split(";")[0])
    check("list --tag --status --limit 50", "list", "--tag", "fantasy", "--status", "read", "--limit", 50)
    for command in ["tag list", "genre list", "history", "stats", "list", "list --json"]:
        check(command, *command.split(), target=False)
    finish()


main()

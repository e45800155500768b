"""Highlights and page views beside a flat copy of them by `sqlite3`, and ten times the data beside a tenth."""
import csv
import random
import sqlite3

from harness import Catalog, finish, in_turns, measure, report, report_refusal, scratch

HIGHLIGHTS, VIEWS = 100_000, 1_000_000
folder, rng = scratch(), random.Random(3)
WORDS = ["".join(rng.choices("abcdefghiklmnoprstu", k=rng.randint(2, 9))) for _ in range(5000)]


def clippings(count):
    """A Kindle's file, with 100 highlights a book, and the same as a CSV file."""
    path, table = folder / f"clippings-{count}.txt", folder / f"clippings-{count}.csv"
    with open(path, "w") as file, open(table, "w", newline="") as rows:
        for number in range(count):
            book = f"Title {number // 100} (Writer, Ann {WORDS[number // 100].title()})"
            place = number % 100 * 20 + 1
            facts = f"- Your Highlight on Location {place}-{place + 2} | Added on Sunday, March 3, 2024 2:58:27 PM"
            text = " ".join(rng.choices(WORDS, k=rng.randint(10, 60)))
            file.write(f"{book}\n{facts}\n\n{text}\n==========\n")
            csv.writer(rows).writerow([book, facts, text])
    return path, [f".import --csv {table} flat"]


def page_views(count):
    """KOReader's database, with 400 pages a book and a view every five minutes."""
    path = folder / f"statistics-{count}.sqlite3"
    with sqlite3.connect(path) as database:
        database.execute("CREATE TABLE book (id INTEGER PRIMARY KEY, title, authors, series)")
        database.execute("CREATE TABLE page_stat_data (id_book, page, start_time, duration, total_pages)")
        database.executemany("INSERT INTO book VALUES (?, ?, ?, 'N/A')",
                             [(book, f"Title {book}", f"Ann {WORDS[book].title()}") for book in range(count // 400)])
        database.executemany("INSERT INTO page_stat_data VALUES (?, ?, ?, 50, 400)",
                             [(view // 400, view % 400 + 1, 1_400_000_000 + view * 300) for view in range(count)])
    return path, [f"ATTACH '{path}' AS device", "CREATE TABLE flat AS SELECT * FROM device.page_stat_data"]


for name, make, count in [("highlights", clippings, HIGHLIGHTS), ("page views", page_views, VIEWS)]:
    (path, copying), (tenth, _) = make(count), make(count // 10)
    flat, (seconds, mib, ratio), (small, _, _) = in_turns(
        lambda: measure(["sqlite3", scratch() / "flat.db", *copying]),
        lambda: Catalog().measure("import", path), lambda: Catalog().measure("import", tenth), times=5)
    report(f"import {count:,} {name}", f"{seconds:.2f} s, {ratio:.1f}x a flat copy, {mib:.0f} MiB", "5x, 200 MiB",
           ratio <= 5 and mib <= 200)
    report("  beside a tenth of them", f"{seconds / small:.1f}x", "12x", seconds / small <= 12)

ENTRY = b"Title (Writer)\n- Your Highlight on Location 1 | Added\n\nText\n==========\n"
report_refusal("a clipping of 64 MiB", ENTRY + b"Title\n- Your Highlight\n\n" + b"a line\n" * (9 << 20))
finish()

"""What a catalog costs to keep: a year of nightly imports, a sync of one edit, and a book of very many records."""
import itertools

from harness import Catalog, finish, goodreads_csv, median, report

NIGHTS = 365


def year_of_nights():
    catalog = Catalog()
    sheet, sizes = catalog.folder / "books.csv", []
    rows = "".join(f"{n},Title {n},Ann Lee,{2000 + n % 25}-03-04,\n" for n in range(1, 1000))
    for night in range(NIGHTS + 1):
        sheet.write_text(f"id,title,author,date read,notes\n0,Emma,Jane Austen,,night {night}\n{rows}")
        catalog.measure("import", sheet)
        sizes.append(catalog.path.stat().st_size)
    growth = sizes[-1] / sizes[0] - 1
    report(f"{NIGHTS} nights of one change to 1,000 books", f"{growth:.0%} larger", "under 50%", growth < 0.5)


def sync_of_one_edit():
    one, other = Catalog(), Catalog()
    shared, ratings = one.folder / "shared", itertools.cycle("23")
    imported, _ = one.measure("import", goodreads_csv(200_000))
    for name, catalog in ("first sync, sending", one), ("first sync, receiving", other):
        report(f"{name} 200,000 books", "{:.2f} s, {:.0f} MiB".format(*catalog.measure("sync", shared)))

    def send():
        one.measure("edit", 1000, "--rating", next(ratings))
        return one.measure("sync", shared)

    for name, run in ("sending", send), ("receiving", lambda: send() and other.measure("sync", shared)):
        seconds, _ = median(run)
        report(f"sync, {name} one edit", f"{seconds:.2f} s, {seconds / imported:.2f}x the import", "under 0.1x",
               seconds < imported / 10)


def one_book(records):
    """The seconds that it takes to merge the records, edit the book, split one off and undo the merge."""
    catalog = Catalog()
    sheet = catalog.folder / "b.csv"
    sheet.write_text("id,title,author,date read,subjects\n" + "".join(
        f"{n},Emma,Jane Austen,{1000 + n // 300}-{n // 25 % 12 + 1:02}-{n % 25 + 1:02},Topic {n}\n" for n in range(records)))
    catalog.measure("import", sheet)
    steps = [["dedupe"], ["edit", 1, "--rating", 2], ["explain", 1], ["split", 1, "b:5"], ["dedupe"], ["undo", 2]]
    return sum(catalog.measure(*step)[0] for step in steps)


year_of_nights()
sync_of_one_edit()
few, many = one_book(2_000), one_book(20_000)
report("one book of 20,000 records", f"{many:.2f} s, {many / few:.1f}x the time of 2,000", "at most 15x", many / few <= 15)
finish()

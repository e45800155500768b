"""Import, beside `sqlite3 .import` of the same file into one flat table."""
import csv

from harness import Catalog, finish, goodreads_csv, in_turns, measure, median, report


def in_new_catalog(job):
    catalog = Catalog()
    result = job(catalog)
    catalog.remove()
    return result


def first_import(rows):
    file = goodreads_csv(rows)
    return lambda: in_new_catalog(lambda catalog: catalog.measure("import", file))


def flat_import(rows):
    command = f".import --csv {goodreads_csv(rows)} books"
    return lambda: in_new_catalog(lambda catalog: measure(["sqlite3", catalog.path, command]))


small, _ = median(first_import(1000), 9)
report("import 1,000 rows", f"{small:.3f} s", "under 0.15 s", small < 0.15)

_, (medium, mib, ratio) = in_turns(flat_import(200_000), first_import(200_000), times=5)
report("import 200,000 rows", f"{medium:.2f} s, {ratio:.1f}x sqlite3, {mib:.0f} MiB", "4x, 400 MiB", ratio <= 4 and mib <= 400)

full = Catalog()
full.measure("import", goodreads_csv(200_000))
_, (seconds, mib, ratio) = in_turns(first_import(200_000), lambda: full.measure("check"))
report("check, 200,000 books", f"{seconds:.2f} s, {ratio:.2f}x their import, {mib:.0f} MiB", "1.2x", ratio <= 1.2)
for name, words in [("the same file again", ["import", goodreads_csv(200_000)]), ("rebuild", ["rebuild"]),
                    ("backup", ["backup", full.folder / "backup.db"])]:
    report(f"{name}, 200,000 books", "{:.2f} s, {:.0f} MiB".format(*full.measure(*words)))
full.remove()


def renumbered(rows):
    """A sheet in which every id has moved on to the next row, imported over the sheet as it was."""
    with open(goodreads_csv(rows), newline="") as export:
        books = [(row["Title"], row["Author"], row["Date Read"]) for row in csv.DictReader(export)]

    def job(catalog):
        for first_id in (1, 2):
            with open(catalog.folder / "sheet.csv", "w", newline="") as sheet:
                numbered = [(number, *book) for number, book in enumerate(books, first_id)]
                csv.writer(sheet).writerows([("id", "title", "author", "date read"), *numbered])
            result = catalog.measure("import", catalog.folder / "sheet.csv")
        return result

    return lambda: in_new_catalog(job)


_, (seconds, mib, ratio) = in_turns(renumbered(20_000), renumbered(200_000))
report("200,000 rows, all renumbered", f"{seconds:.1f} s, {ratio:.1f}x a tenth of them, {mib:.0f} MiB", "13x", ratio <= 13)

large, mib = first_import(2_000_000)()
report("import 2,000,000 rows", f"{large:.1f} s, {large / medium:.1f}x as long, {mib:.0f} MiB", "12x, 1 GiB",
       large <= 12 * medium and mib <= 1024)
finish()

"""Import, beside `sqlite3 .import` of the same file into one flat table."""
from harness import Catalog, finish, goodreads_csv, measure, median, report


def in_new_catalog(job):
    catalog = Catalog()
    result = job(catalog)
    catalog.remove()
    return result


def first_import(rows, times):
    file = goodreads_csv(rows)
    return median(lambda: in_new_catalog(lambda catalog: catalog.measure("import", file)), times)


def flat_import(rows):
    command = f".import --csv {goodreads_csv(rows)} books"
    return median(lambda: in_new_catalog(lambda catalog: measure(["sqlite3", catalog.path, command])))[0]


small, _ = first_import(1000, 9)
report("import 1,000 rows", f"{small:.3f} s", "under 0.15 s", small < 0.15)

flat, (medium, mib) = flat_import(200_000), first_import(200_000, 3)
report("import 200,000 rows", f"{medium:.2f} s, {medium / flat:.1f}x sqlite3, {mib:.0f} MiB", "7x, 400 MiB",
       medium <= 7 * flat and mib <= 400)

full = Catalog()
full.measure("import", goodreads_csv(200_000))
for name, words in [("the same file again", ["import", goodreads_csv(200_000)]), ("rebuild", ["rebuild"]),
                    ("check", ["check"]), ("backup", ["backup", full.folder / "backup.db"])]:
    report(f"{name}, 200,000 books", "{:.2f} s, {:.0f} MiB".format(*full.measure(*words)))
full.remove()

large, mib = first_import(2_000_000, 1)
report("import 2,000,000 rows", f"{large:.1f} s, {large / medium:.1f}x as long, {mib:.0f} MiB", "12x, 1 GiB",
       large <= 12 * medium and mib <= 1024)
finish()

"""200,000 books export as JSON or CSV in less time than they took to import, within 150 MiB."""
from harness import Catalog, finish, goodreads_csv, median, report

BOOKS, GALLERY_BOOKS, MOST_MIB = 200_000, 1_000, 150


def fresh_export(catalog, kind):
    out = catalog.folder / f"books.{kind}"
    out.unlink(missing_ok=True)
    return catalog.measure("export", "--format", kind, "--out", out)


catalog = Catalog()
import_seconds, _ = catalog.measure("import", goodreads_csv(BOOKS))
catalog.measure("genres")
for kind in ["json", "csv", "jsonl", "goodreads", "markdown"]:
    seconds, mib = median(lambda: fresh_export(catalog, kind))
    target = f"under the import's {import_seconds:.2f} s, and {MOST_MIB} MiB" if kind in ("json", "csv") else None
    report(f"export {BOOKS:,} books as {kind}", f"{seconds:.2f} s, {mib:.0f} MiB", target,
           met=not target or (seconds < import_seconds and mib <= MOST_MIB))

for name in ["gallery", "gallery unchanged"]:
    seconds, mib = catalog.measure("export", "--format", "html", "--out", catalog.folder / "site",
                                   "--limit", GALLERY_BOOKS)
    report(f"{name}, {GALLERY_BOOKS:,} books in 300 tags", f"{seconds:.2f} s, {mib:.0f} MiB")
finish()

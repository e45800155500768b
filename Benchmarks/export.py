"""200,000 books export as JSON, CSV or citations in less time than they took to import, within 150 MiB."""
import shutil

from harness import Catalog, finish, goodreads_csv, median, report

BOOKS, GALLERY_BOOKS, MOST_MIB = 200_000, 1_000, 150


def fresh_export(catalog, kind):
    out = catalog.folder / f"books.{kind}"
    out.unlink(missing_ok=True)
    return catalog.measure("export", "--format", kind, "--out", out)


catalog = Catalog()
import_seconds, _ = catalog.measure("import", goodreads_csv(BOOKS))
catalog.measure("genres")
for kind in ["json", "csv", "bibtex", "csl-json", "jsonl", "goodreads", "markdown"]:
    seconds, mib = median(lambda: fresh_export(catalog, kind))
    target = f"under the import's {import_seconds:.2f} s, and {MOST_MIB} MiB" if kind in ("json", "csv", "bibtex", "csl-json") else None
    report(f"export {BOOKS:,} books as {kind}", f"{seconds:.2f} s, {mib:.0f} MiB", target,
           met=not target or (seconds < import_seconds and mib <= MOST_MIB))

tenth = Catalog()
tenth.measure("import", goodreads_csv(BOOKS // 10))
tenth.measure("genres")
few, _ = tenth.measure("export", "--format", "obsidian", "--out", tenth.folder / "notes")
for name in ["notes", "notes unchanged"]:
    seconds, mib = catalog.measure("export", "--format", "obsidian", "--out", catalog.folder / "notes")
    report(f"{name}, {BOOKS:,} books", f"{seconds:.2f} s, {mib:.0f} MiB, {seconds / few:.1f}x writing a tenth",
           f"at most 12x, and {MOST_MIB} MiB", seconds <= 12 * few and mib <= MOST_MIB)
shutil.rmtree(catalog.folder / "notes")

seconds, mib = tenth.measure("export", "--format", "html", "--out", tenth.folder / "site")
largest = max(page.stat().st_size for page in (tenth.folder / "site").rglob("*.html"))
report(f"gallery, {BOOKS // 10:,} books", f"{seconds:.2f} s, {mib:.0f} MiB, largest page {largest // 1000} KB", "500 KB", largest <= 500_000)

for name in ["gallery", "gallery unchanged"]:
    seconds, mib = catalog.measure("export", "--format", "html", "--out", catalog.folder / "site",
                                   "--limit", GALLERY_BOOKS)
    report(f"{name}, {GALLERY_BOOKS:,} books in 300 tags", f"{seconds:.2f} s, {mib:.0f} MiB")
finish()

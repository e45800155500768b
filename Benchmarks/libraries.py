"""Workbooks and Calibre libraries beside the same rows as CSV, and how fast a hostile archive is refused."""
import csv
import datetime
import io
import sqlite3
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from harness import Catalog, finish, goodreads_csv, median, report, report_refusal, scratch

FOLDER = scratch()
MIB = 1 << 20


def typed_rows(count):
    """The export's rows as a spreadsheet holds them: numbers, dates and text."""
    with open(goodreads_csv(count), newline="") as file:
        for row in csv.reader(file):
            cells = [cell[2:-1] if cell.startswith('="') else cell for cell in row]
            yield [datetime.date(*map(int, cell.split("/"))) if cell.count("/") == 2 and cell[:4].isdigit()
                   else float(cell) if cell.replace(".", "", 1).isdigit() else cell for cell in cells]


def archive(target, members):
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, pieces in members:
            with zipped.open(name, "w") as member:
                for piece in pieces:
                    member.write(piece.encode())
    return target


def excel(target, sheet, strings=lambda: ()):
    kinds = [("sheet", "worksheet"), ("strings", "sharedStrings"), ("styles", "styles")]
    links = "".join(f'<Relationship Id="{name}" Type="a/{kind}" Target="{name}.xml"/>' for name, kind in kinds)

    def shared():
        yield "<sst>"
        yield from (f"<si><t>{escape(text)}</t></si>" for text in strings())
        yield "</sst>"
    return archive(target, [
        ("xl/workbook.xml", ['<workbook xmlns:r="r:r"><sheets><sheet name="Books" r:id="sheet"/></sheets></workbook>']),
        ("xl/_rels/workbook.xml.rels", [f"<Relationships>{links}</Relationships>"]),
        ("xl/styles.xml", ['<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>']),
        ("xl/sheet.xml", sheet), ("xl/strings.xml", shared())])


def xlsx(count):
    strings = {}

    def cell(address, value):
        if isinstance(value, datetime.date):
            return f'<c r="{address}" s="1"><v>{value.toordinal() - 693594}</v></c>'
        if isinstance(value, float):
            return f'<c r="{address}"><v>{value:.15g}</v></c>'
        return f'<c r="{address}" t="s"><v>{strings.setdefault(value, len(strings))}</v></c>' if value else ""

    def sheet():
        yield '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
        for number, row in enumerate(typed_rows(count), 1):
            cells = "".join(cell(f"{chr(65 + index)}{number}", value) for index, value in enumerate(row))
            yield f'<row r="{number}" spans="1:24">{cells}</row>'
        yield "</sheetData></worksheet>"
    return excel(FOLDER / f"{count}.xlsx", sheet(), lambda: strings)


def ods(count):
    def cell(value):
        if value == "":
            return "<table:table-cell/>"
        kind, stored, shown = (("date", f' office:date-value="{value}"', value) if isinstance(value, datetime.date)
                               else ("float", f' office:value="{value:.15g}"', f"{value:.15g}") if isinstance(value, float)
                               else ("string", "", escape(value)))
        return (f'<table:table-cell office:value-type="{kind}"{stored} calcext:value-type="{kind}">'
                f"<text:p>{shown}</text:p></table:table-cell>")

    def content():
        spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ["office", "table", "text", "calcext"])
        yield f'<office:document-content {spaces}><table:table table:name="Books">'
        yield from (f'<table:table-row table:style-name="ro1">{"".join(map(cell, row))}</table:table-row>'
                    for row in typed_rows(count))
        yield "</table:table></office:document-content>"
    return archive(FOLDER / f"{count}.ods",
                   [("mimetype", ["application/vnd.oasis.opendocument.spreadsheet"]), ("content.xml", content())])


def calibre(count):
    """A library, and the same books as Calibre's CSV."""
    root, table = FOLDER / f"calibre-{count}", FOLDER / f"calibre-{count}.csv"
    root.mkdir()
    database = sqlite3.connect(root / "metadata.db")
    database.executescript((Path(__file__).parent / "../Tests/Fixtures/calibre.sql").read_text().split("INSERT")[0])
    names = {"authors": {}, "tags": {}, "ratings": {}}
    with open(goodreads_csv(count), newline="") as source, open(table, "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow("uuid title authors author_sort tags rating identifiers comments timestamp pubdate".split())
        for book, row in enumerate(csv.DictReader(source), 1):
            added = row["Date Added"].replace("/", "-") + " 12:00:00+00:00"
            published, tags = row["Year Published"] + "-06-01 12:00:00+00:00", row["Bookshelves"].split(", ")
            writer.writerow([f"u{book}", row["Title"], row["Author"], row["Author l-f"], row["Bookshelves"], row["My Rating"],
                             f"goodreads:{row['Book Id']}", row["My Review"], added, published])
            database.execute("INSERT INTO books VALUES (?, ?, ?, ?, 1, '', ?, 0, ?)",
                             (book, row["Title"], added, published, f"u{book}", added))
            database.execute("INSERT INTO identifiers VALUES (NULL, ?, 'goodreads', ?)", (book, row["Book Id"]))
            database.execute("INSERT INTO comments VALUES (NULL, ?, ?)", (book, row["My Review"]))
            for kind, values in [("authors", [row["Author"]]), ("tags", tags), ("ratings", [2 * int(row["My Rating"])])]:
                for value in filter(None, values):
                    item = names[kind].setdefault(value, len(names[kind]) + 1)
                    database.execute(f"INSERT OR IGNORE INTO {kind} VALUES (?, ?)", (item, value))
                    database.execute(f"INSERT INTO books_{kind}_link VALUES (NULL, ?, ?)", (book, item))
    database.commit()
    return root, table


def first_import(path):
    def once():
        catalog = Catalog()
        result = catalog.measure("import", path)
        catalog.remove()
        return result
    return median(once)


def hostile_archives():
    def made(*sheet):
        return excel(io.BytesIO(), sheet).getvalue()
    yield "a zip bomb", made("<worksheet>", *["<row/>" * MIB] * 40)
    yield "a million levels of XML in a workbook", made("<a>" * MIB)
    yield "a tag with 500,000 attributes", made("<a", *(f' a{n}=""' for n in range(500_000)), "/>")
    whole = (FOLDER / "200000.xlsx").read_bytes()
    yield "a large workbook that is cut short", whole[:-1000]
    yield "a large workbook with a damaged sheet", whole[:len(whole) // 2] + bytes(64) + whole[len(whole) // 2 + 64:]
    yield "an archive of 200,000 members", archive(io.BytesIO(), ((f"{n}.csv", []) for n in range(200_000))).getvalue()


def main():
    as_csv, _ = first_import(goodreads_csv(200_000))
    for make in [xlsx, ods]:
        (small, _), (seconds, mib) = first_import(make(20_000)), first_import(make(200_000))
        report(f"import 200,000 rows of .{make.__name__}",
               f"{seconds:.1f} s, {seconds / as_csv:.1f}x CSV, {seconds / small:.1f}x a tenth, {mib:.0f} MiB",
               "2.5x, 12x, 400 MiB", seconds <= 2.5 * as_csv and seconds <= 12 * small and mib <= 400)
    (library, table), (large, _) = calibre(20_000), calibre(200_000)
    (seconds, mib), (as_csv, _), (tenfold, _) = first_import(library), first_import(table), first_import(large)
    report("import a Calibre library of 20,000 books",
           f"{seconds:.2f} s, {seconds / as_csv:.1f}x CSV, {mib:.0f} MiB; ten times as many {tenfold / seconds:.1f}x",
           "2x, 12x", seconds <= 2 * as_csv and tenfold <= 12 * seconds)
    for name, content in hostile_archives():
        report_refusal(name, content)
    finish()


if __name__ == "__main__":
    main()

"""Saves an export through LibreOffice in several formats and languages, and imports it:  libreoffice.py SHELFIE FOLDER"""
import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "samples"

# Text that a spreadsheet takes for a number, a date, a time or a formula.
AWKWARD = ["1984", "007", "11/22/63", "3.10", "1e5", "10:04", "1/2", "May 1", "TRUE", "50%", "1,000", "(2666)", "=1+1", "-30-",
           "@home", "$100", "2001-09-11", "1-3", "Łódź", "紅樓夢", 'Say "when"', "'Tis", "9780141439587", "12.5.2020", "2019-03"]

# LibreOffice's options for opening CSV: separator, quote, character set, first line, column types, language, whether
# quoted cells are text, and whether it looks for dates and times.
OPENINGS = {
    "American": "44,34,76,1,,1033,false,true",
    "British": "44,34,76,1,,2057,false,true",
    "German": "44,34,76,1,,1031,false,true",
    "plain": "44,34,76,1,,1033,false,false",
    "as Windows-1252": "44,34,1,1,,1033,false,true",
}
SAVINGS = {
    "xlsx": "xlsx",
    "ods": "ods",
    "csv": "csv:Text - txt - csv (StarCalc):44,34,76",
    "csv with semicolons": "csv:Text - txt - csv (StarCalc):59,34,76",
}


class Catalog:
    def __init__(self, binary, folder):
        self.command = [binary, "--offline", "--catalog", folder / "catalog.db"]

    def json(self, *arguments):
        done = subprocess.run([*self.command, "--json", *arguments], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


def write_awkward_books(path):
    with open(path, "w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["title", "author", "date read", "acquired", "rating", "year", "review", "Shelf mark"])
        for number, text in enumerate(AWKWARD):
            day = f"2019-{number % 12 + 1:02}-{number + 1:02}"
            rows.writerow([text, f"Writer {chr(65 + number)}", day, day[:7], 3.25, -375, f"{text}\n\nA second line", text])


def change_two_cells(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        if row["title"] == "1984":
            row.update(title="1985", date_read="2020-02-03")
    with open(path, "w", newline="", encoding="utf-8-sig") as file:
        writer = csv.DictWriter(file, rows[0].keys())
        writer.writeheader()
        writer.writerows(rows)


def save(path, opening, saving, folder):
    subprocess.run(["soffice", "--headless", f"-env:UserInstallation={(folder / 'profile').as_uri()}",
                    f"--infilter=CSV:{opening}", "--convert-to", saving, "--outdir", folder / "saved", path],
                   check=True, capture_output=True)
    return folder / "saved" / f"{path.stem}.{saving.split(':')[0]}"


def main(binary, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    catalog = Catalog(binary, folder)
    write_awkward_books(folder / "awkward.csv")
    catalog.json("import", *sorted(SAMPLES.glob("books/*")), folder / "awkward.csv", "--covers", SAMPLES / "covers")
    catalog.json("dedupe")
    catalog.json("genres")

    exports = {"whole": [], "some": ["--fields", "title,date_read,acquired,rating,Shelf mark"]}
    for name, options in exports.items():
        path = folder / f"{name}.csv"
        catalog.json("export", "--out", path, *options)
        change_two_cells(path)

        for language, opening in OPENINGS.items():
            for kind, saving in SAVINGS.items():
                report = catalog.json("import", save(path, opening, saving, folder), "--dry-run")
                cells = [cell for change in report["files"][0]["changes"] for cell in change["cells"]]
                edits = [(cell["field"], cell["old"]) for cell in cells]
                assert edits == [("title", "1984"), ("date_read", "2019-01-01")], (name, language, kind, cells)
                assert [cell["new"] for cell in cells] == ["1985", "2020-02-03"], (name, language, kind, cells)
                assert report["added"] == 0, (name, language, kind)
    print("Through LibreOffice, only the changed cells became edits.")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve())

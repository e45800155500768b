"""Dedupe, genres and doctor beside the import of the same records, how they scale, and their worst cases."""
import csv
import random
import statistics

from harness import Catalog, finish, goodreads_csv, report, scratch

RECORDS, MOST_MIB, MOST_GROWTH = 200_000, 600, 13
STAGES = ("import", "dedupe", "genres", "doctor")


def rewritten(count, change):
    """A Goodreads export whose rows have been through `change`, which yields rows."""
    path = scratch() / "export.csv"
    with open(goodreads_csv(count), newline="") as source, open(path, "w", newline="") as file:
        rows = csv.DictReader(source)
        writer = csv.DictWriter(file, rows.fieldnames)
        writer.writeheader()
        writer.writerows(change(list(rows)))
    return path


def with_duplicates(rows):
    """One record in ten is another edition of an earlier one, spelled another way."""
    rng = random.Random(3)
    for index, row in enumerate(rows):
        if index % 10 == 9:
            original = rows[index - rng.randint(1, 9)]
            first, last = original["Author"].split()
            row["Title"] = original["Title"].split(" (")[0] + rng.choice([": A Novel", ", 2nd Edition", ""])
            row["Author"] = rng.choice([original["Author"], original["Author"], f"{first[0]}. {last}"])
            row["Author l-f"] = ""
        yield row


def all_with(**cells):
    return lambda rows: (row | cells | {"Author l-f": ""} for row in rows)


def run(path, stages=STAGES, times=3):
    """The median seconds and highest MiB of each stage, each time on a new catalog."""
    results = []
    for _ in range(times):
        catalog = Catalog()
        results.append([catalog.measure(stage, *[path] * (stage == "import")) for stage in stages])
        catalog.remove()
    return {stage: (statistics.median(seconds for seconds, _ in runs), max(mib for _, mib in runs))
            for stage, runs in zip(stages, zip(*results))}


large, small = (run(rewritten(count, with_duplicates)) for count in (RECORDS, RECORDS // 10))
report(f"import, {RECORDS:,} records, a tenth duplicates", f"{large['import'][0]:.2f} s")
for stage, most in ("dedupe", 1.25), ("genres", 1), ("doctor", 1):
    seconds, mib = large[stage]
    ratio = seconds / large["import"][0]
    report(f"{stage}, the same records", f"{seconds:.2f} s, {ratio:.2f}x their import, {mib:.0f} MiB", f"{most}x, {MOST_MIB} MiB",
           ratio <= most and mib <= MOST_MIB)
    growth = seconds / small[stage][0]
    report(f"{stage}, 10x the records", f"{growth:.1f}x the time", f"at most {MOST_GROWTH}x", growth <= MOST_GROWTH)

distinct = run(goodreads_csv(RECORDS), STAGES[:2])
seconds, mib = distinct["dedupe"]
report("dedupe, as many records with no duplicates", f"{seconds:.2f} s, {mib:.0f} MiB",
       f"no longer than their import's {distinct['import'][0]:.2f} s", seconds <= distinct["import"][0])

# Quadratic work would take 100x as long for 10x the records.
for name, cells in [("by Anonymous", {"Author": "Anonymous"}), ("titled Poems", {"Title": "Poems"}),
                    ("titled Poems, by Anonymous", {"Author": "Anonymous", "Title": "Poems"}), ("by one author", {"Author": "Mara Quill"})]:
    many, few = (run(rewritten(count, all_with(**cells)), STAGES[:2])["dedupe"][0] for count in (20_000, 2_000))
    report(f"dedupe, 20,000 books {name}", f"{many:.2f} s, {many / few:.1f}x the time of 2,000", "at most 25x",
           many / few <= 25)
finish()

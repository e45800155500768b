"""Whole runs, in CPU time: a usual reader's first, a night with one change among 10,000 books, and a site's weight."""
import itertools
import random
import resource
import statistics
import sys

from harness import Catalog, covers, finish, goodreads_csv, in_turns, measure, report, scratch

BOOKS, TAGS = 750, 40
DECODE = "import sys\nfrom PIL import Image\nfor path in sys.argv[1:]: Image.open(path).load()"

folder, rng = scratch(), random.Random(1)
rows = ["id,title,author,tags,cover"]
for number, cover in zip(range(BOOKS), itertools.cycle(covers(BOOKS))):
    # Bytes after an image's end make each file distinct.
    (folder / f"{number}.jpg").write_bytes(cover.read_bytes() + str(number).encode())
    tags = {f"shelf{int(TAGS * rng.random() ** 2)}" for _ in range(rng.randint(1, 3))}
    rows.append(f"{number},Volume {number},Writer {number},{';'.join(sorted(tags))},{number}.jpg")
(folder / "books.csv").write_text("\n".join(rows))


def in_cpu_time(run, *words):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    _, mib = run(*words)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, mib


def run(catalog, *options):
    return in_cpu_time(catalog.measure, "run", folder / "books.csv", "--out", catalog.folder / "out", *options)


GALLERY = "--format", "html"
decoding, *firsts = in_turns(lambda: in_cpu_time(measure, [sys.executable, "-c", DECODE, *folder.glob("*.jpg")]),
                             lambda: run(Catalog()), lambda: run(Catalog(), *GALLERY))
report("Pillow decoding each cover once", f"{decoding[0]:.2f} s of CPU")
for name, most, (seconds, mib, ratio) in zip(["first run", "first run with the gallery"], [2.5, 5.5], firsts):
    report(name, f"{seconds:.2f} s, {ratio:.1f}x that, {mib:.0f} MiB", f"{most}x, 200 MiB", ratio <= most and mib <= 200)

plain, with_gallery = Catalog(), Catalog()
run(plain), run(with_gallery, *GALLERY)
(without, _, _), (seconds, _, ratio) = in_turns(lambda: run(plain), lambda: run(with_gallery, *GALLERY), times=5)
report("unchanged run with the gallery", f"{seconds:.2f} s, {ratio:.1f}x the {without:.2f} s without", "2.5x", ratio <= 2.5)


def night(catalog):
    return in_cpu_time(catalog.measure, "run", catalog.folder / "export.csv", "--out", catalog.folder / "out",
                       "--format", "html,obsidian", "--min-books", 100)[0]


large = Catalog()
export = large.folder / "export.csv"
export.write_text(goodreads_csv(10_000).read_text())
first_night, later_nights = night(large), []
for _ in range(3):
    export.write_text(export.read_text().replace(",Hardcover,", ",Paperback,", 1))
    later_nights.append(night(large))
share = statistics.median(later_nights) / first_night
report("a night with one changed row in 10,000", f"{share:.3f} of the first night's {first_night:.0f} s", "0.04",
       share <= 0.04)

# The shape of one real library of 891 books: 159 have covers, 189 are in 27 tags, and 173 were read over twelve years.
covered, tagged, finished = (rng.sample(range(891), count) for count in [159, 189, 173])
rows = ["id,title,author,tags,date read,rating,cover"]
for number in range(891):
    cover = f"{covered.index(number)}.jpg" if number in covered else ""
    tag = f"shelf{int(27 * rng.random() ** 1.5)}" if number in tagged else ""
    day = f"{rng.randint(2013, 2024)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
    read = f"{day},{rng.randint(2, 5)}" if number in finished else ","
    rows.append(f"{number},Volume {number},Writer {number // 2},{tag},{read},{cover}")
(folder / "books.csv").write_text("\n".join(rows))
reader = Catalog()
run(reader, *GALLERY)
megabytes = sum(file.stat().st_size for file in (reader.folder / "out/site").rglob("*") if file.is_file()) / 1e6
report("the site of 891 books", f"{megabytes:.1f} MB", "25 MB", megabytes <= 25)
finish()

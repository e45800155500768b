"""A usual reader's `run`, 750 books with covers and 40 tags, in CPU time beside Pillow decoding each cover once."""
import itertools
import random
import resource
import sys

from harness import Catalog, covers, finish, in_turns, measure, report, scratch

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
finish()

"""Collages beside libvips, Pillow and ImageMagick. COVERS=DIR uses the JPEG files there in place of made-up covers."""
import itertools
import sys

import harness
from harness import Catalog, finish, in_turns, measure, median, report, scratch

EXACT_GRID = "--columns 10 --cell 200x300 --gap 0 --no-title".split()


def with_libvips(out, paths):
    import pyvips
    cells = [pyvips.Image.thumbnail(path, 200, height=300, crop="centre").colourspace("srgb") for path in paths]
    pyvips.Image.arrayjoin(cells, across=10).pngsave(out, compression=1, filter=pyvips.ForeignPngFilter.PAETH)


def with_pillow(out, paths):
    import zlib
    from multiprocessing.pool import ThreadPool
    from PIL import Image, ImageOps
    canvas = Image.new("RGB", (2000, 3000))

    def place(index):
        with Image.open(paths[index]) as cover:
            cover.draft("RGB", (200, 300))
            row, column = divmod(index, 10)
            canvas.paste(ImageOps.fit(cover.convert("RGB"), (200, 300), Image.LANCZOS), (column * 200, row * 300))

    ThreadPool().map(place, range(len(paths)))
    canvas.save(out, compress_level=1, compress_type=zlib.Z_RLE)


PEERS = {"libvips": with_libvips, "Pillow": with_pillow}


def catalog_of(covers, count, tags=lambda number: ""):
    """Books with the covers in turn. Bytes after an image's end make each file distinct, so that none is shared."""
    catalog = Catalog()
    lines = ["id,title,author,tags,cover,rating,pages,date read,genre"]
    for number, cover in zip(range(count), itertools.cycle(covers)):
        (catalog.folder / f"{number}.jpg").write_bytes(cover.read_bytes() + str(number).encode())
        lines.append(f"{number},Volume {number:04},Writer {number},{tags(number)},{number}.jpg,"
                     f"{5 if number == 0 else number % 4 + 1},{150 + number * 37 % 600},2019-{number % 12 + 1:02}-{number % 28 + 1:02},"
                     + ["Fantasy", "Mystery", "History"][number % 3])
    (catalog.folder / "books.csv").write_text("\n".join(lines))
    catalog.measure("import", catalog.folder / "books.csv")
    return catalog


def paint(catalog, out, *options):
    """One run with nothing left of the last."""
    for old in [out] if out.suffix else out.glob("*"):
        old.unlink(missing_ok=True)
    return catalog.measure("collage", "--out", out, *options)


def beside_peers(covers):
    catalog, folder = catalog_of(covers, 100), scratch()
    paths = [catalog.folder / f"{number}.jpg" for number in range(100)]

    def ours():
        return paint(catalog, folder / "shelfie.png", *EXACT_GRID)

    seconds, mib = median(ours, 5)
    report("100 covers to a 2000x3000 PNG", f"{seconds:.2f} s, {mib:.0f} MiB", "within 80 MiB", mib <= 80)
    commands = {name: [sys.executable, __file__, name, folder / f"{name}.png", *paths] for name in PEERS}
    commands["montage"] = ["montage", "-define", "jpeg:size=200x300", *paths, "-tile", "10x", "-geometry", "200x300!+0+0",
                           "-depth", "8", "-quality", "14", f"PNG24:{folder}/montage.png"]
    for name, command in commands.items():
        _, (theirs, their_mib, ratio) = in_turns(ours, lambda: measure(command), times=5)
        size = (folder / "shelfie.png").stat().st_size / (folder / f"{name}.png").stat().st_size
        report(f"  {name}", f"{theirs:.2f} s, {their_mib:.0f} MiB; ours is {ratio:.1f}x as fast, {size:.2f}x the bytes",
               "5x as fast, 1.1x the bytes", ratio >= 5 and size <= 1.1)
    return seconds


def a_year(covers):
    catalog, folder = catalog_of(covers, 100), scratch()
    plain, _ = median(lambda: paint(catalog, folder / "story.png", "--size", "story", "--limit", "25"), 7)

    def cards():
        for old in folder.glob("year/*"):
            old.unlink()
        return catalog.measure("year", "2019", "--out", folder / "year")

    seconds, mib = median(cards, 7)
    count = len(list(folder.glob("year/*.png")))
    report(f"{count} story cards of 100 covers", f"{seconds:.2f} s, {mib:.0f} MiB, {seconds / plain:.1f}x a story of 25 ({plain:.2f} s)",
           "6 cards, at most 8x, in 200 MiB", count == 6 and seconds <= 8 * plain and mib <= 200)


def main():
    covers = harness.covers(100)
    hundred = beside_peers(covers)
    a_year(covers)
    catalog, folder = catalog_of(covers, 1000, lambda number: f"a{number % 20};b{number // 50}"), scratch()
    seconds, mib = median(lambda: paint(catalog, folder / "large.png", *EXACT_GRID))
    report("1,000 covers to a 2000x30000 PNG", f"{seconds:.2f} s, {mib:.0f} MiB, {seconds / hundred:.1f}x the time of 100",
           "at most 11x", seconds <= 11 * hundred)
    seconds, mib = median(lambda: paint(catalog, folder / "tags"))
    report("40 tags of 50 covers", f"{seconds:.2f} s, {mib:.0f} MiB")
    seconds, _ = median(lambda: catalog.measure("collage", "--out", folder / "tags"))
    report("  again, with nothing changed", f"{seconds:.2f} s")
    finish()


if __name__ == "__main__":
    if len(sys.argv) > 1:
        PEERS[sys.argv[1]](sys.argv[2], sys.argv[3:])
    else:
        main()

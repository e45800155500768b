"""What the benchmarks share: a timer, throw-away catalogs, and a made-up Goodreads export."""
import atexit
import csv
import itertools
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BINARY = Path(os.environ.get("SHELFIE", ".build/release/shelfie")).resolve()
_missed = []


def scratch():
    folder = Path(tempfile.mkdtemp(prefix="shelfie-bench-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def measure(command, env=None):
    """Wall seconds and peak MiB of one run, whose output is thrown away."""
    start = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, command)], env=env, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command[:4]))} failed: {done.stderr[-500:]}")
    return seconds, int(done.stderr.split()[-1]) / 1024


def median(run, times=3):
    """The median seconds and the highest MiB of several calls of `run`."""
    results = [run() for _ in range(times)]
    return statistics.median(seconds for seconds, _ in results), max(mib for _, mib in results)


def in_turns(*runs, times=3):
    """Like `median` for each of the runs, with its median ratio to the first. Taking turns evens out a machine's drift."""
    rounds = [[run() for run in runs] for _ in range(times)]
    return [(statistics.median(turn[index][0] for turn in rounds), max(turn[index][1] for turn in rounds),
             statistics.median(turn[index][0] / turn[0][0] for turn in rounds)) for index in range(len(runs))]


class Catalog:
    """A new catalog, offline."""

    def __init__(self):
        self.folder = scratch()
        self.path = self.folder / "catalog.db"
        self.env = dict(os.environ, SHELFIE_CATALOG=str(self.path), SHELFIE_OFFLINE="1")

    def measure(self, *words):
        return measure([BINARY, *words], self.env)

    def remove(self):
        shutil.rmtree(self.folder)


def report(name, figure, target=None, met=True):
    print(f"{name:<52} {figure}" + (f"  [{'ok' if met else 'MISSED'}: {target}]" if target else ""), flush=True)
    if not met:
        _missed.append(name)


def report_refusal(name, content):
    catalog = Catalog()
    (catalog.folder / "input").write_bytes(content)
    start = time.perf_counter()
    done = subprocess.run(["/usr/bin/time", "-f", "%M", BINARY, "import", catalog.folder / "input"], env=catalog.env,
                          text=True, capture_output=True)
    seconds, mib = time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024
    report(f"refuse {name}", f"{seconds:.2f} s, {mib:.0f} MiB", "exit 1 in 2 s and 128 MiB",
           done.returncode == 1 and seconds < 2 and mib < 128)


def finish():
    sys.exit(bool(_missed))


GOODREADS_COLUMNS = (
    "Book Id,Title,Author,Author l-f,Additional Authors,ISBN,ISBN13,My Rating,Average Rating,Publisher,Binding,"
    "Number of Pages,Year Published,Original Publication Year,Date Read,Date Added,Bookshelves,"
    "Bookshelves with positions,Exclusive Shelf,My Review,Spoiler,Private Notes,Read Count,Owned Copies").split(",")
GENRE_SHELVES = "fantasy sci-fi mystery history poetry romance biography philosophy horror travel".split()


def goodreads_csv(rows):
    """The path of a seeded export with that many distinct books. It is made once and kept in the temporary folder."""
    path = Path(tempfile.gettempdir()) / f"shelfie-bench-goodreads-{rows}.csv"
    if not path.exists():
        draft = path.with_suffix(f".{os.getpid()}")
        with open(draft, "w", newline="") as file:
            csv.writer(file).writerows(itertools.chain([GOODREADS_COLUMNS], _goodreads_rows(rows)))
        draft.rename(path)
    return path


def _goodreads_rows(count):
    rng = random.Random(7)
    vocabulary = ["".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(rng.randint(2, 4)))
                  for _ in range(32_768)]
    shelves = GENRE_SHELVES + vocabulary[:290]

    def words(number):  # a few words are common and most are rare, as in real titles
        return " ".join(vocabulary[int(2 ** (15 * rng.random())) - 1] for _ in range(number))

    def date():
        return f"{rng.randint(2010, 2024)}/{rng.randint(1, 12):02}/{rng.randint(1, 28):02}"

    people = [(words(1).title(), rng.choice(vocabulary).title()) for _ in range(count // 3 + 1)]
    for book_id in rng.sample(range(1, 90_000_000), count):
        first, last = rng.choice(people)
        body = f"978{book_id * 11:09}"
        check = -(sum(map(int, body[::2])) + 3 * sum(map(int, body[1::2]))) % 10
        title = f"{words(rng.randint(1, 4))} {rng.choice(vocabulary)}".title()
        if rng.random() < 0.25:
            title += f" ({words(2).title()}, #{rng.randint(1, 12)})"
        is_read, tags = rng.random() < 0.5, rng.sample(shelves, rng.randint(0, 4))
        yield [book_id, title, f"{first} {last}", f"{last}, {first}",
               " ".join(rng.choice(people)) if rng.random() < 0.25 else "",
               '=""', f'="{body}{check}"' if rng.random() < 0.85 else '=""',
               rng.randint(0, 5) if is_read else 0, f"{3 + 2 * rng.random():.2f}", words(2).title(), "Hardcover",
               rng.randint(60, 1000), rng.randint(1995, 2024), rng.randint(1850, 1995), date() if is_read else "",
               date(), ", ".join(tags), ", ".join(f"{tag} (#3)" for tag in tags), "read" if is_read else "to-read",
               f"{words(25)}.<br/>{words(25)}" if rng.random() < 0.1 else "", "", "", int(is_read), 0]


def covers(count):
    """The JPEG files under COVERS, or else made-up ones."""
    return sorted(Path(os.environ["COVERS"]).rglob("*.jpg"))[:count] if "COVERS" in os.environ else _made_up_covers(count)


def _made_up_covers(count):
    """Cloudy pictures with grain and bars for lettering, in the sizes and the mix of JPEG forms that real covers have."""
    from PIL import Image, ImageDraw
    rng, folder = random.Random(5), scratch()

    def clouds(size, grain):
        small = (size[0] // grain + 2, size[1] // grain + 2)
        return Image.frombytes("RGB", small, rng.randbytes(small[0] * small[1] * 3)).resize(size, Image.BICUBIC)

    for number in range(count):
        height = rng.choice([400, 475, 475, 500, 500, 500, 500, 1000])
        size = (round(height * rng.uniform(0.62, 0.7)), height)
        cover = Image.blend(clouds(size, 120), clouds(size, 3), rng.uniform(0, 0.15))
        for top in range(height // 10, height // 3, height // 12):
            for left in range(size[0] // 8, size[0] * 7 // 8, size[0] // 20):
                ImageDraw.Draw(cover).rectangle((left, top, left + rng.randint(2, 9), top + height // 18), "white")
        cover.save(folder / f"{number}.jpg", quality=88, progressive=rng.random() < 0.6)
    return sorted(folder.iterdir())

"""A catalog with a past, and every command that writes, each with the states that it may leave behind."""
import atexit
import gzip
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

COVERS = Path(__file__).resolve().parents[2] / "samples/covers"


@dataclass
class Job:
    name: str
    words: tuple
    steps: list = field(default_factory=list)  # commands that give the states between its steps
    is_first: bool = False  # it starts with no catalog
    states: list = field(default_factory=list)  # before, between steps, after
    outputs: dict = field(default_factory=dict)
    seconds: float = 0


class Scene:
    def __init__(self, binary, books, rng):
        self.binary = Path(binary).resolve()
        self.root = Path(tempfile.mkdtemp(prefix="shelfie-stress-"))
        atexit.register(shutil.rmtree, self.root, ignore_errors=True)
        self.work, self.base = self.root / "work", self.root / "base"
        self.catalog = self.work / "catalog.db"
        self.env = dict(os.environ, SHELFIE_CATALOG=str(self.catalog), SHELFIE_OFFLINE="1", TMPDIR=str(self.root))
        (self.work / "out").mkdir(parents=True)
        self.write_inputs(books, rng)
        self.make_past()
        shutil.copytree(self.work, self.base)
        self.startup = self.timed("--version")

    def write_inputs(self, count, rng):
        def word():
            return "".join(rng.choices("abcdefghiklmnoprstu", k=8)).title()

        rows = [(f"{word()} {word()}", f"{word()} {word()}", rng.choice(["fantasy", "poetry", "club"])) for _ in range(count * 2)]
        rows[:count // 10] = rows[count // 2:count // 2 + count // 10]  # duplicates, for dedupe
        self.books, self.more, self.dump = self.root / "books.csv", self.root / "more.csv", self.root / "dump.txt.gz"
        for path, part in ((self.books, rows[:count]), (self.more, rows[count:])):
            path.write_text("id,title,author,tags,olid\n" + "".join(
                f"{n},{title},{author},{tag},{f'OL{n}M' if path == self.books else ''}\n"
                for n, (title, author, tag) in enumerate(part, 1)))
        with gzip.open(self.dump, "wt") as dump:
            for n, (title, author, _) in enumerate(rows[:count], 1):
                record = {"key": f"/books/OL{n}M", "type": {"key": "/type/edition"}, "title": title,
                          "authors": [{"key": f"/authors/OL{n}A", "name": author}], "description": f"A tale of {word()}."}
                dump.write(f"/type/edition\t{record['key']}\t1\t2020-01-01T00:00:00\t{json.dumps(record)}\n")

    def make_past(self):
        self.cover = sorted(COVERS.iterdir())[0]
        for words in [("import", self.books), ("merge", 21, 22), ("delete", 23), ("reading-list", "add", 24, 25),
                      ("edit", 26, "--cover", sorted(COVERS.iterdir())[1]), ("export", "--out", "out/books.json")]:
            self.shelfie(*words)
        other = ("--catalog", self.root / "other/catalog.db")
        for words in [("import", self.more), ("edit", 1, "--cover", self.cover), ("sync", "sync")]:
            self.shelfie(*words, *other)

    def jobs(self, names=None):
        jobs = [Job(name, words) for name, words in {
            "import": ("import", self.more), "prune": ("import", self.more, "--source", "books", "--prune"),
            "dedupe": ("dedupe",), "genres": ("genres",), "enrich": ("enrich", "--dump", self.dump),
            "add": ("add", "--title", "New", "--author", "Someone", "--id", "n"),
            "edit": ("edit", 30, "--rating", 4, "--cover", self.cover), "delete": ("delete", 31, 32, "--yes"),
            "restore": ("restore", 23), "merge": ("merge", 33, 34), "split": ("split", 21, "books:22"),
            "tag rename": ("tag", "rename", "club", "circle"), "genre add": ("genre", "add", "Cosy"),
            "tag delete": ("tag", "delete", "club", "--with-books", "--yes"),
            "reading-list": ("reading-list", "move", 25, 1), "undo": ("undo", 1), "rebuild": ("rebuild",),
            "sync": ("sync", "sync"), "backup": ("backup", "out/backup.db"),
            "export": ("export", "--out", "out/books.json", "--reverse"), "collage": ("collage", "--out", "out/pictures"),
        }.items()]
        jobs.append(Job("first import", ("import", self.books), is_first=True))
        jobs.append(Job("run", ("run", self.more, "--out", "out"), steps=[("import", self.more), ("dedupe",)]))
        return [self.rehearse(job) for job in jobs if names is None or job.name in names]

    def rehearse(self, job):
        self.reset(job)
        job.states = [self.state()]
        job.outputs = {name: [content] for name, content in self.outputs().items()}
        for words in job.steps:
            self.shelfie(*words)
            job.states.append(self.state())
        self.reset(job)
        job.seconds = self.timed(*job.words)
        job.states.append(self.state())
        for name, content in self.outputs().items():
            job.outputs.setdefault(name, []).append(content)
        return job

    def reset(self, job=None):
        for path in self.work.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        if not (job and job.is_first):
            shutil.copytree(self.base, self.work, dirs_exist_ok=True)

    def state(self):
        """The books and the kinds of the journal's entries; None if there is no catalog that can be read."""
        books, history = self.shelfie("export", "--format", "jsonl", ok=None), self.shelfie("history", "--json", ok=None)
        if books.returncode or history.returncode:
            return None
        return books.stdout + " ".join(re.findall(r'"kind": ?"(\w+)"', history.stdout))

    def outputs(self):
        files = (path for path in self.work.glob("out/**/*") if path.is_file() and "/." not in str(path.relative_to(self.work)))
        return {path: path.read_bytes() for path in files}

    def broken_outputs(self, job):
        """Outputs that are neither as they were nor as a finished run leaves them."""
        def is_whole(path, content):
            if path.suffix == ".db":
                return self.shelfie("check", "--catalog", shutil.copy(path, self.root / "copy.db"), ok=None).returncode == 0
            return content in job.outputs.get(path, [])

        broken = [path for path, content in self.outputs().items() if not is_whole(path, content)]
        return broken + [path for path in self.work.glob("sync/*/*.facts") if not re.search(rb"[0-9a-f]{64}\Z", path.read_bytes()[-64:])]

    def start(self, *words):
        return subprocess.Popen([self.binary, *map(str, words)], cwd=self.work, env=self.env, text=True,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def shelfie(self, *words, ok=0):
        process = self.start(*words)
        done = subprocess.CompletedProcess(words, None, *process.communicate())
        done.returncode = process.returncode
        if ok is not None and done.returncode != ok:
            raise SystemExit(f"stress: shelfie {' '.join(map(str, words))} exited {done.returncode}: {done.stderr}")
        return done

    def timed(self, *words):
        start = time.perf_counter()
        self.shelfie(*words)
        return time.perf_counter() - start

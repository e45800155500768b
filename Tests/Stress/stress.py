#!/usr/bin/env python3
"""Kills, starves and crowds shelfie, and checks that each command happened wholly or not at all.

usage: stress.py BINARY [--quick] [--seed N]
"""
import argparse
import os
import random
import signal
import subprocess
import sys
import time

from scene import Scene


def require(holds, message):
    if not holds:
        sys.exit(f"stress: {message}")


def verify(scene, job, context, allowed=None):
    """The catalog is sound and in one of the job's states, and every visible output is whole."""
    if scene.catalog.exists():
        checked = scene.shelfie("check", ok=None)
        require(checked.returncode == 0, f"{context}: check says {checked.stderr}")
    state = scene.state()
    require(state in (allowed or job.states), f"{context}: the command happened in part")
    require(not (broken := scene.broken_outputs(job)), f"{context}: half-written {broken}")
    return state


def kill_at_random(scene, jobs, kills, rng):
    """Counts only kills that found the command still running."""
    landed = 0
    while landed < kills:
        job = jobs[landed % len(jobs)]
        scene.reset(job)
        process = scene.start(*job.words)
        time.sleep(rng.uniform(min(scene.startup, job.seconds / 2), job.seconds))
        process.kill()
        process.communicate()
        if process.returncode != -signal.SIGKILL:
            job.seconds *= 0.9
            continue
        landed += 1
        if verify(scene, job, f"kill of {job.name}") != job.states[-1]:
            scene.shelfie(*job.words)
            verify(scene, job, f"{job.name} again after a kill", job.states[-1:])
            left = [path for path in scene.work.rglob("*") if path.suffix in (".tmp", ".new")]
            require(not left, f"{job.name} again after a kill left {left}")
    return f"{landed} kills across {min(len(jobs), kills)} commands"


def run_hampered(scene, job, context, hamper, relieve):
    """The command succeeds, or fails with a message and leaves an allowed state. Returns whether it failed."""
    hamper()
    done = scene.shelfie(*job.words, ok=None)
    relieve()
    require(done.returncode in (0, 1, 3), f"{context}: exit status {done.returncode}: {done.stderr}")
    require(done.returncode == 0 or done.stderr, f"{context}: failed without a word")
    allowed = {0: job.states[-1:], 1: job.states[:-1], 3: job.states}[done.returncode]
    verify(scene, job, f"{context}, exit status {done.returncode}", allowed)
    return done.returncode != 0


def mount(*words):
    subprocess.run(["mount", *map(str, words)], check=True)


def full_disk(scene, jobs, rng):
    filler, failures = scene.work / "filler", 0

    def fill(spare):
        disk = os.statvfs(scene.work)
        with open(filler, "wb") as file:
            os.posix_fallocate(file.fileno(), 0, disk.f_bavail * disk.f_frsize - spare)

    for job in jobs:
        for spare in (0, rng.randrange(9, 40) * 4096, rng.randrange(40, 600) * 4096):
            scene.reset(job)
            failures += run_hampered(scene, job, f"{job.name} with {spare} bytes free", lambda: fill(spare), filler.unlink)
    require(failures >= len(jobs), "the disk was not full")
    return f"{3 * len(jobs)} commands on a full or nearly full disk, of which {failures} had to stop"


def read_only(scene, jobs):
    def freeze():
        mount("-o", "remount,ro", scene.work)
        require(not scene.catalog.exists() or scene.state() is not None, "a read-only catalog cannot be read")

    for job in jobs:
        scene.reset(job)
        failed = run_hampered(scene, job, f"{job.name}, read-only", freeze, lambda: mount("-o", "remount,rw", scene.work))
        require(failed, f"{job.name} claims to have written to a read-only folder")
    return f"{len(jobs)} commands in a read-only folder"


def eight_at_once(scene, rounds):
    for _ in range(rounds):
        scene.reset()
        commands = [("import", scene.more), ("dedupe",), ("edit", 11, "--review", "Crowded"), ("genres",),
                    ("add", "--title", "Crowd", "--author", "Many", "--id", "c"), ("sync", "sync"),
                    ("backup", "out/backup.db"), ("export", "--out", "out/books.json")]
        for words, process in [(words, scene.start(*words)) for words in commands]:
            errors = process.communicate()[1]
            require(process.returncode == 0, f"{words[0]} among eight: {errors}")
        scene.shelfie("check")
        scene.shelfie("check", "--catalog", "out/backup.db")
        state = scene.state()
        require(all(text in state for text in ('"Crowded"', '"Crowd"', '"more"')), "one of eight jobs was lost")
    return f"{rounds} x eight jobs at once"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("binary")
    parser.add_argument("--quick", action="store_true", help="a few kills and one crowd, and no mounts")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not options.quick and "SHELFIE_STRESS_MOUNTS" not in os.environ:
        # The small disk is mounted in a private namespace, so it vanishes with this process.
        os.environ["SHELFIE_STRESS_MOUNTS"] = "1"
        as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
        os.execvp("unshare", ["unshare", "--mount", *as_root, sys.executable, *sys.argv])

    rng = random.Random(options.seed)
    scene = Scene(options.binary, books=150 if options.quick else 1500, rng=rng)
    if options.quick:
        jobs = scene.jobs({"first import", "import", "dedupe", "edit", "undo", "sync", "backup", "export"})
        print(kill_at_random(scene, jobs, 16, rng), eight_at_once(scene, 1), sep="\n")
        return
    jobs = scene.jobs()
    print(kill_at_random(scene, jobs, 1000, rng), flush=True)
    print(eight_at_once(scene, 10), flush=True)
    mount("-t", "tmpfs", "-o", "size=64m", "tmpfs", scene.work)
    try:
        print(full_disk(scene, jobs, rng), flush=True)
        print(read_only(scene, jobs))
    finally:
        subprocess.run(["umount", scene.work], check=True)


main()

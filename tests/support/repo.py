"""Real repositories around campaigns."""

import subprocess

from support.table import Table


def git(folder, *words, status=0):
    done = subprocess.run(["git", "-C", folder, *words], capture_output=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout.decode()


def introduce(folder, name="GM"):
    git(folder, "config", "user.name", name)
    git(folder, "config", "user.email", "gm@example.invalid")


def commit_all(folder, message="By hand"):
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", message)


def committed(top, inside=".", system="tiat"):
    """A sample campaign somewhere in a new repository, with everything in one commit."""
    table = Table.new(top / inside, system, sample=True)
    git(top, "init", "-qb", "main")
    introduce(top)
    commit_all(top, "First")
    return table


def cloned(top, to, inside=".", *options):
    git(top, "clone", "-q", *options, ".", to)
    introduce(to, "Co-GM")
    return Table(to / inside)


def script(file, body):
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)
    return file

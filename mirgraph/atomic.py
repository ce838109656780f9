"""Files that are written whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the path's place if the block ends without an error.

    It lies in a private scratch folder beside the path, which is removed either way.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        yield draft
        draft.replace(path)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """A draft of a folder. Where the folder exists, its files are replaced one by one, so that it is never missing.

    The drafts of processes that were killed are removed first.
    """
    for leftover in path.parent.glob(".draft-*-*"):
        if not psutil.pid_exists(int(leftover.name.split("-")[1])):
            shutil.rmtree(leftover, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".draft-{os.getpid()}-") as scratch:
        draft = Path(scratch, path.name)
        draft.mkdir()
        yield draft
        try:
            draft.rename(path)
        except OSError:
            shutil.copytree(draft, path, copy_function=os.replace, dirs_exist_ok=True)

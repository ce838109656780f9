"""Sources' files from their publishers, kept in the per-user cache."""

import logging
import os
import time
from pathlib import Path

import requests

from mirgraph.atomic import replacing
from mirgraph.errors import InputError, TooLarge
from mirgraph.ingest.files import MOST_BYTES, open_bytes
from mirgraph.ingest.records import Reading
from mirgraph.ingest.sources import SOURCES, Download, Unavailable, read_files
from mirgraph.progress import track
from mirgraph.workspace import cache_folder

PAUSES = (1, 4, 15)
"""Seconds before each new try, unless the server says how long."""
LONGEST_PAUSE = 60
CHUNK = 1 << 16

log = logging.getLogger(__name__)


def download(source: str) -> list[Reading]:
    """Read a source from the cache, fetching the files that are not there. One that cannot be read is not kept."""
    log.info("Terms of %s: %s.", source, SOURCES[source].terms)
    paths = {}
    for file in SOURCES[source].downloads:
        try:
            paths[_cached(source, file)] = _addresses(file)[0]
        except Unavailable as error:
            if not file.optional:
                raise
            log.info("Going on without an optional file. %s", error)
    try:
        return read_files(source, list(paths))
    except InputError as error:
        for path in paths:
            path.unlink()
        raise Unavailable(f"What came from {', '.join(paths.values())} cannot be used: {error}") from error


def _addresses(file: Download) -> list[str]:
    mirror = os.environ.get("MIRGRAPH_MIRROR")
    return [f"{mirror.rstrip('/')}/{file.addresses[0].rpartition('/')[2]}"] if mirror else list(file.addresses)


def _cached(source: str, file: Download) -> Path:
    path = cache_folder() / "sources" / source / file.addresses[0].rpartition("/")[2]
    faults = []
    for address in () if path.exists() else _addresses(file):
        if not (fault := _fetch(address, path)):
            return path
        faults.append(f"{address} ({fault})")
    if faults:
        raise Unavailable(f"Could not download {' or '.join(faults)}.")
    return path


def _fetch(address: str, path: Path) -> str | None:
    """Download a file, trying again after faults that may pass. If it fails, give the reason."""
    log.info("Downloading %s", address)
    for pause in (*PAUSES, None):
        try:
            with requests.get(address, stream=True, timeout=30) as response:
                if response.ok:
                    _save(response, path)
                    return None
            fault = f"the server answered {response.status_code} {response.reason}"
            if response.status_code != requests.codes.too_many_requests and response.status_code < 500:
                break
            if pause is not None and (asked := response.headers.get("Retry-After", "")).isdecimal():
                pause = min(int(asked), LONGEST_PAUSE)
        except TooLarge:
            return "it is larger than the limit"
        except InputError:
            return "the server sent a web page and not the data, so the file may have moved"
        except requests.exceptions.ChunkedEncodingError:
            fault = "the transfer was cut off"
        except requests.RequestException:
            fault = "the server cannot be reached"
        if pause is not None:
            log.info("Trying again in %s s: %s.", pause, fault)
            time.sleep(pause)
    return fault


def _save(response: requests.Response, path: Path) -> None:
    """The file takes its place in the cache only once it is whole, and only if it can hold data."""
    size = response.headers.get("Content-Length", "")
    with replacing(path) as draft:
        with draft.open("wb") as file:
            chunks = int(size) // CHUNK + 1 if size.isdecimal() else None
            for chunk in track(response.iter_content(CHUNK), path.name, chunks):
                file.write(chunk)
                if file.tell() > MOST_BYTES:
                    break
        with open_bytes(draft):
            pass

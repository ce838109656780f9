"""Where the papers' benchmark matrices are: under `MIRGRAPH_DATA`, or at a pinned commit of their authors'."""

import logging
import os
from pathlib import Path

from mirgraph.errors import InputError
from mirgraph.workspace import cache_folder

BENCHMARKS = {
    "sgnnmd": "bubblecode/SGNNMD/0cd3c8771f12b8e77e446c6992085ed9fa11363e/data",
    "mda-v2.0-4": "Ouyang-Dong/WeightTDAIGN/37b6ec185b687bae872bf0dddb518303bc38cb95/"
    "HMDD_data/HMDD2.0_processed/MDAv2.0_4",
    "mda-v3.2-3": "Ouyang-Dong/SPLDHyperAWNTF_Model/ea5215ae9639b316a14c4797b49a34c43d018b88/HMDD_data/MDAv3.2_3",
}
"""Each one's repository on GitHub, commit and folder."""
PINNED = Path(__file__).with_name("benchmarks.txt")


def locate(name: str) -> Path:
    """The folder with a benchmark's files. They are downloaded once, unless `MIRGRAPH_DATA` has them."""
    if (data := os.environ.get("MIRGRAPH_DATA")) and (folder := Path(data, "benchmarks", name)).is_dir():
        return folder
    import pooch

    mirror = os.environ.get("MIRGRAPH_MIRROR", "").rstrip("/")
    address = f"{mirror}/{name}/" if mirror else f"https://raw.githubusercontent.com/{BENCHMARKS[name]}/"
    hashes = {file: digest for of, file, digest in map(str.split, PINNED.read_text().splitlines()) if of == name}
    files = pooch.create(cache_folder() / "benchmarks" / name, address, registry=hashes, retry_if_failed=1)
    pooch.get_logger().setLevel(logging.ERROR)
    try:
        for file in hashes:
            files.fetch(file)
    except (OSError, ValueError) as error:
        fault = "it is not the pinned file" if isinstance(error, ValueError) else "the server does not give it"
        raise InputError(
            f"Could not download {address}{file}: {fault}. Put that folder's files in benchmarks/{name} under "
            "MIRGRAPH_DATA."
        ) from error
    return files.abspath

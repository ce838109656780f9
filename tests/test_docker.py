"""What can be checked of the Docker set-up without an engine."""

import re
from pathlib import Path

import yaml

from tests.samples import values

ROOT = Path(__file__).parent.parent
SERVICES = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]


def test_the_servers_settings_exist_and_its_ports_stay_on_loopback(running):
    known = {name for (name,) in values(running, "SHOW SETTINGS YIELD name")}
    given = {name.removeprefix("NEO4J_") for name in SERVICES["neo4j"]["environment"]} - {"AUTH"}
    assert {name.replace("_", ".").replace("..", "_") for name in given} <= known
    assert {port.split(":")[0] for port in SERVICES["neo4j"]["ports"]} == {"127.0.0.1"}


def test_the_image_copies_files_that_exist_and_are_not_ignored():
    dockerfile = ROOT / SERVICES["mirgraph"]["build"]["dockerfile"]
    copied = {
        name for line in re.findall(r"^COPY (.+) \S+$", dockerfile.read_text(), re.MULTILINE) for name in line.split()
    }
    allowed = set(re.findall(r"^!(.+)$", dockerfile.with_suffix(".dockerignore").read_text(), re.MULTILINE))
    assert copied == allowed
    assert all((ROOT / name).exists() for name in copied)

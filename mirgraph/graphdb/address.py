"""Where a Neo4j server is, and how to sign in to it."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from mirgraph.errors import InputError


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)
    password_source: str
    """Where the password is kept, in words for a message."""
    browser_url: str
    database: str | None = None

    @classmethod
    def from_environment(cls) -> "Address | None":
        """The user's own server, if `NEO4J_URI` names one."""
        uri = os.environ.get("NEO4J_URI")
        if not uri:
            return None
        if "@" in uri:
            raise InputError("NEO4J_URI must not hold a user name or password. Use NEO4J_USERNAME and NEO4J_PASSWORD.")
        try:
            host = urlsplit(uri).hostname
        except ValueError:
            host = None
        if not host:
            raise InputError(
                f"NEO4J_URI is {uri!r}, which is not an address. It should look like bolt://localhost:7687."
            )
        web = f"https://{host}" if "+s" in urlsplit(uri).scheme else f"http://{host}:7474"
        return cls(
            uri=uri,
            username=os.environ.get("NEO4J_USERNAME") or "neo4j",
            password=os.environ.get("NEO4J_PASSWORD", ""),
            password_source="NEO4J_PASSWORD",
            browser_url=f"{web}/browser/",
            database=os.environ.get("NEO4J_DATABASE") or None,
        )

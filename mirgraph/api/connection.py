"""A workspace and the way to its graph, which every other part of the API builds on."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self, TypeAlias

import pandas as pd

from mirgraph import cypher
from mirgraph.errors import HalfLoaded, InputError, ServerFault, check_choice
from mirgraph.graphdb import journal
from mirgraph.graphdb.address import Address
from mirgraph.graphdb.database import Database, plain
from mirgraph.graphdb.server import Server
from mirgraph.workspace import Workspace

PairList: TypeAlias = str | Path | pd.DataFrame | Iterable[tuple[str, str]]
"""A file or a table with the columns mirna and disease, or the pairs of names themselves."""

log = logging.getLogger(__name__)


class Connection:
    def __init__(self, workspace: str | Path | None = None) -> None:
        self.workspace = Workspace.locate(workspace)
        self.server = Server(self.workspace)
        self.own_server = None if self.workspace.is_demo else Address.from_environment()
        self._database: Database | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. The server stays up."""
        if self._database:
            self._database.close()
        self._database = None

    @property
    def database(self) -> Database:
        """The connection, to a graph that no load has left half done."""
        try:
            return self._settled()
        except ServerFault:
            if self.own_server:
                raise
        self.stop()
        return self._settled()

    def start(self) -> Address:
        """Start the server if need be, and give its address and credentials."""
        database = self._to_mend()
        if not self.own_server:
            journal.prepare(database)
        return database.address

    def stop(self) -> bool:
        """Stop the workspace's server, never the one at `NEO4J_URI`. False if it was not running."""
        self.close()
        return self.server.stop()

    def status(self) -> pd.DataFrame:
        """The sources that are loaded, with their terms of use."""
        from mirgraph.ingest.sources import CREDITS, SOURCES

        sources = self.query("sources")
        names = sources["name"]
        return sources.assign(
            terms=[SOURCES[name].terms for name in names], credit=[CREDITS.get(name) for name in names]
        )

    def query(self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False) -> pd.DataFrame:
        """Run Cypher, or one of mirgraph's queries by name. It cannot change the graph unless `write` is set."""
        parameters = dict(parameters or {})
        if query.isidentifier():
            check_choice("query", query, cypher.names())
            defaults = cypher.defaults(query)
            if unknown := parameters.keys() - defaults.keys():
                raise InputError(
                    f"{query} has no parameter {min(unknown)!r}. It takes: {', '.join(defaults) or 'none'}."
                )
            query, parameters = cypher.text(query), defaults | parameters
        columns, rows = (self._to_mend() if write else self.database).run(query, parameters, write=write)
        return pd.DataFrame([list(map(plain, row)) for row in rows], columns=columns, dtype=object).infer_objects()

    def _to_mend(self) -> Database:
        """The connection, even to a graph whose load waits for the user to clear its way."""
        try:
            return self.database
        except HalfLoaded as error:
            log.warning("%s", error)
            return self._connected()

    def _settled(self) -> Database:
        journal.settle(database := self._connected())
        return database

    def _connected(self) -> Database:
        address = self.own_server or self.server.start()
        if self._database is None or self._database.address != address:
            self.close()
            self._database = Database(address)
        return self._database


def pair_list(pairs: PairList) -> list[tuple[str, str]]:
    from mirgraph.ingest.user_tables import read_pairs

    if isinstance(pairs, str | Path):
        return read_pairs(Path(pairs))
    if isinstance(pairs, pd.DataFrame):
        if not {"mirna", "disease"} <= set(pairs.columns):
            raise InputError("The table of pairs needs the columns mirna and disease.")
        pairs = zip(pairs["mirna"], pairs["disease"], strict=True)
    return [(str(mirna), str(disease)) for mirna, disease in pairs]

"""A connection to Neo4j, whose failures come out as messages that say what to do."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j import exceptions, graph

from mirgraph import cypher
from mirgraph.errors import Collision, DatabaseError, InputError, ServerFault
from mirgraph.graphdb.address import Address

logging.getLogger("neo4j").addHandler(logging.NullHandler())

COLLISIONS = (
    "Neo.TransientError.Transaction.DeadlockDetected",
    "Neo.ClientError.Schema.EquivalentSchemaRuleAlreadyExists",
)


class Database:
    """Runs queries once each. The driver's retries would repeat, for half a minute, work that cannot succeed."""

    def __init__(self, address: Address) -> None:
        self.address = address
        with self._explained():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password) if address.password else None,
                connection_timeout=10,
                connection_acquisition_timeout=15,
                liveness_check_timeout=0,  # A notebook's connection may outlive the server.
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )

    def close(self) -> None:
        self._driver.close()

    def run(
        self, text: str, parameters: dict[str, Any], *, write: bool = False
    ) -> tuple[list[str], list[neo4j.Record]]:
        """A query's column names and rows. Unless `write` is set, the server itself refuses any change."""
        with self._session(write) as session:
            try:
                result = session.run(text, parameters)
            except (ValueError, TypeError, OverflowError) as error:
                raise InputError(f"The query or a parameter cannot be sent to Neo4j: {error}.") from error
            return list(result.keys()), list(result)

    def stream(self, name: str) -> Iterator[neo4j.Record]:
        """The rows of a named query, without holding them all."""
        with self._session(write=False) as session:
            yield from session.run(cypher.text(name))

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """The rows of a named query."""
        return self.run(cypher.text(name), parameters)[1]

    def read_columns(self, name: str, columns: list[str]) -> list[Any]:
        """Some columns of a named query. They travel as one record, which is several times faster than one a row."""
        return self.run(f"CALL () {{\n{cypher.text(name)}}} RETURN collect([{', '.join(columns)}])", {})[1][0][0]

    @contextmanager
    def transaction(self, *, commit: bool = True) -> Iterator[neo4j.Transaction]:
        """A transaction that commits when the block ends without an error, or with `commit=False` never."""
        with self._session(write=True) as session, session.begin_transaction() as transaction:
            yield transaction
            if not commit:
                transaction.rollback()

    @contextmanager
    def _session(self, write: bool) -> Iterator[neo4j.Session]:
        with (
            self._explained(),
            self._driver.session(
                database=self.address.database,
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                bookmark_manager=self._driver.execute_query_bookmark_manager,
                fetch_size=-1,
            ) as session,
        ):
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        uri = self.address.uri
        try:
            yield
        except exceptions.AuthError as error:
            raise DatabaseError(
                f"Neo4j at {uri} refused the password of user {self.address.username!r}. "
                f"Put the right one in {self.address.password_source}."
            ) from error
        except exceptions.ConfigurationError as error:
            raise InputError(f"NEO4J_URI is {uri!r}, which cannot be used: {error}") from error
        except exceptions.DriverError as error:
            raise DatabaseError(
                f"Neo4j does not answer at {uri}. If it is your own server, start it and check NEO4J_URI; "
                "if mirgraph runs it, repeat the command."
            ) from error
        except exceptions.Neo4jError as error:
            if error.code == "Neo.ClientError.Statement.AccessMode":
                raise InputError("This query would change the graph. Add --write if you mean that.") from error
            if error.code == "Neo.ClientError.Database.DatabaseNotFound":
                raise DatabaseError(
                    f"Neo4j at {uri} has no database {self.address.database!r}. Check NEO4J_DATABASE."
                ) from error
            if isinstance(error, exceptions.DatabaseError | exceptions.DatabaseUnavailable):
                raise ServerFault(
                    f"Neo4j failed ({error.message}). If its disk is full, make room. Then repeat the command."
                ) from error
            kind = Collision if error.code in COLLISIONS else DatabaseError
            raise kind(f"Neo4j refused the query: {error.message}") from error


def plain(value: Any) -> Any:
    """A value from the driver as lists and dictionaries: a node or relationship as its properties, a path as a list."""
    if isinstance(value, graph.Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return plain([value.start_node, *(part for step in steps for part in step)])
    if isinstance(value, graph.Relationship):
        return {"relationship": value.type} | plain(dict(value))
    if isinstance(value, graph.Node | dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value

"""The errors that mirgraph raises on purpose. Each message says what happened and what to do."""

from collections.abc import Iterable


class MirgraphError(Exception):
    """The root of all of them."""


class InputError(MirgraphError):
    """A file, a name or a setting that cannot be used."""


class TooLarge(InputError):
    """A file above the limit on its size, packed or unpacked."""


class NotTrained(InputError):
    """No run can answer the question yet."""


class DatabaseError(MirgraphError):
    """Neo4j cannot be started or reached, or refused a query."""


class ServerFault(DatabaseError):
    """Neo4j itself failed, as it does on a full disk. It may refuse all work until it is restarted."""


class Collision(DatabaseError):
    """Neo4j undid a transaction in favour of another. The same one may succeed now."""


class HalfLoaded(DatabaseError):
    """Neo4j refuses the rest of a load that it has partly taken."""


def check_choice(what: str, value: str, choices: Iterable[str]) -> None:
    """Refuse a value that is not one of the choices, and list them."""
    if value not in (choices := list(choices)):
        raise InputError(f"There is no {what} {value!r}. Choose from: {', '.join(choices)}.")

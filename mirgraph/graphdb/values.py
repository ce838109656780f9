"""Any of Neo4j's property values in JSON's terms. One that JSON lacks becomes {"$neo4j": [kind, parts...]}."""

from typing import Any

import pytz
from neo4j import spatial, time

from mirgraph.errors import DatabaseError

TAG = "$neo4j"
TIMES: dict[str, Any] = {kind.__name__: kind for kind in (time.Date, time.Time, time.DateTime)}
GEOGRAPHIC = (4326, 4979)


def encoded(value: Any) -> Any:
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        return list(map(encoded, value))
    if isinstance(value, dict):
        return {key: encoded(item) for key, item in value.items()}
    if isinstance(value, bytes | bytearray):
        return {TAG: ["Bytes", value.hex()]}
    if isinstance(value, spatial.Point):
        return {TAG: ["Point", value.srid, *value]}
    if isinstance(value, time.Duration):
        return {TAG: ["Duration", *value]}
    if type(value).__name__ in TIMES:
        return {TAG: [type(value).__name__, value.iso_format(), getattr(getattr(value, "tzinfo", None), "zone", None)]}
    raise DatabaseError(f"A property of type {type(value).__name__} cannot be backed up. Use Neo4j's own dump.")


def decoded(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(decoded, value))
    if not isinstance(value, dict):
        return value
    if TAG not in value:
        return {key: decoded(item) for key, item in value.items()}
    kind, first, *rest = value[TAG]
    if kind == "Bytes":
        return bytes.fromhex(first)
    if kind == "Point":
        return (spatial.WGS84Point if first in GEOGRAPHIC else spatial.CartesianPoint)(rest)
    if kind == "Duration":
        return time.Duration(months=first, days=rest[0], seconds=rest[1], nanoseconds=rest[2])
    moment = TIMES[kind].from_iso_format(first)
    return moment.astimezone(pytz.timezone(rest[0])) if rest[0] else moment

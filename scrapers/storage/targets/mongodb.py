"""MongoDB, through PyMongo."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from scrapers.extras import needing
from scrapers.storage.dataset import Dataset
from scrapers.storage.inference import from_records
from scrapers.storage.schema import Column, Row, Table, converter
from scrapers.storage.targets.server import OWN, DeniedError, LostError, Server, ServerError
from scrapers.values.days import BEIJING

with needing("mongodb", "MongoDB"):
    from bson import ObjectId
    from bson.errors import BSONError
    from pymongo import MongoClient, UpdateOne, errors

_DUPLICATE_KEY, _UNAUTHORISED, _WRONG_LOGIN = 11000, 13, 18


class MongoDB(Server):
    """A table is a collection with a unique index on its key. BSON has no days, so those are ISO 8601 text."""

    name = "MongoDB"

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except errors.ConnectionFailure as error:
            raise LostError(str(error).partition(" (configured")[0].partition(", Timeout")[0]) from None
        except errors.OperationFailure as error:
            details = error.details or {}
            reason = (details.get("writeErrors") or [details])[0].get("errmsg", str(error)).rstrip(".")
            raise (DeniedError if error.code in (_UNAUTHORISED, _WRONG_LOGIN) else ServerError)(reason) from None
        except (errors.PyMongoError, BSONError) as error:
            raise ServerError(str(error).rstrip(".")) from None

    def _connect(self) -> Any:
        address = self.address
        if address.user and self._password is None:
            raise DeniedError("no password is given")
        login: dict[str, Any] = {"username": address.user, "password": self._password} if address.user else {}
        uri = f"{address.scheme}://{address.host}/{address.database}?{address.query}"
        return MongoClient(uri, tz_aware=True, tzinfo=BEIJING, serverSelectionTimeoutMS=3000, **login)

    def _prepare(self, table: Table) -> None:
        if odd := [name for name in table.key if "." in name or name.startswith("$")]:
            raise ServerError(f"MongoDB cannot index a key named {odd[0]}. Rename that column")
        collection, keys = self._database[table.name], [set(key) for key in self._keys(table.name)]
        is_new = not keys and (table.key == ("_id",) or collection.find_one() is None)
        if not is_new and keys != [set(table.key)]:
            theirs = " and ".join(f"({', '.join(sorted(key))})" for key in keys) or "missing"
            raise ServerError(
                f"the collection {table.name} is there already, but its unique key is {theirs}. "
                "It is untouched. End the address with /NEW_NAME to write another collection"
            )
        if is_new and table.key != ("_id",):
            collection.create_index(list(table.key), unique=True)

    def _upsert(self, table: Table, rows: list[Row]) -> None:
        """Inserting is several times as quick as upserting, so only the rows that are there already are updated."""
        collection, names = self._database[table.name], table.names
        values = list(map(converter([_encoder(column) for column in table.columns]), rows))
        try:
            collection.insert_many([dict(zip(names, row, strict=True)) for row in values], ordered=False)
        except errors.BulkWriteError as error:
            failures = error.details["writeErrors"]
            if not failures or any(failure["code"] != _DUPLICATE_KEY for failure in failures):
                raise
            updates = [_update(table, dict(zip(names, values[one["index"]], strict=True))) for one in failures]
            if collection.bulk_write(updates).matched_count < len(updates):
                raise

    def _names(self) -> list[str]:
        return sorted(name for name in self._database.list_collection_names() if not name.startswith("system."))

    def _read(self, name: str) -> Dataset:
        def documents() -> Iterator[dict[str, Any]]:
            for document in self._database[name].find():
                yield {field: value for field, value in document.items() if _is_data(field, value)}

        collection = self._database[name]
        keys = [key for key in self._keys(name) if not key[0].startswith(OWN)]
        keys = [key for key in keys if collection.find_one({"$or": [{part: None} for part in key]}) is None]
        has_own_ids = collection.find_one({"_id": {"$type": "objectId"}}) is None
        key = next(iter(keys), ("_id",) * has_own_ids)
        self._disconnect()
        return from_records(name, lambda: self._streamed(documents), key)

    def _keys(self, name: str) -> list[tuple[str, ...]]:
        indexes = self._database[name].list_indexes()
        return [tuple(one["key"]) for one in indexes if one.get("unique") and "partialFilterExpression" not in one]

    @property
    def _database(self) -> Any:
        return self._connection[self.address.database]


def _is_data(field: str, value: object) -> bool:
    return not field.startswith(OWN) and not (field == "_id" and isinstance(value, ObjectId))


def _encoder(column: Column) -> Callable[[Any], Any] | None:
    if column.kind != "date":
        return None
    return (lambda days: [day and day.isoformat() for day in days]) if column.many else date.isoformat


def _update(table: Table, document: dict[str, Any]) -> UpdateOne:
    """`$literal` keeps a name with a dot a name, and text with a $ text. Fields that others added stay."""
    changes = {name: value for name, value in document.items() if value is not None or name not in table.kept}
    merged = {"$replaceWith": {"$mergeObjects": ["$$ROOT", {"$literal": changes}]}}
    return UpdateOne({name: document[name] for name in table.key}, [merged])

"""What a worker needs for a run, packed with the user's own code so that nobody has to copy it there."""

import inspect
import io
import site
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle
import msgspec

from scrapers.engine.harvest import Harvester
from scrapers.engine.logins import Login
from scrapers.engine.options import Options
from scrapers.engine.origins import Origins
from scrapers.engine.scraper import Scraper
from scrapers.errors import InputError

_OUR_PACKAGES = ("analysis", "browser", "scrapers", "shisui")


@dataclass
class Parcel:
    """`pickle.loads` unpacks it."""

    scraper: Scraper
    options: Options
    origins: Origins
    harvester: Harvester
    login: Login

    def packed(self) -> bytes:
        """Installed libraries go by name, and the user's own modules by value."""
        installed = [Path(one) for one in (sys.prefix, sys.base_prefix, site.getusersitepackages())]
        own = [module for module in list(sys.modules.values()) if _is_users(module, installed)]
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        try:
            _Packer(packed := io.BytesIO(), {"__main__", *(module.__name__ for module in own)}).dump(self)
        except Exception as error:
            raise InputError(
                f"The scraper cannot be sent to the cluster: {error}. Keep only plain data in it."
            ) from error
        finally:
            for module in set(own):
                cloudpickle.unregister_pickle_by_value(module)
        return packed.getvalue()


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle makes a class empty and then fills it, which a record's class does not allow."""

    def __init__(self, file: io.BytesIO, own: set[str]) -> None:
        super().__init__(file)
        self._own = own

    def reducer_override(self, value: Any) -> Any:
        is_struct = isinstance(value, type) and issubclass(value, msgspec.Struct)
        if not is_struct or (value.__module__ not in self._own and "<locals>" not in value.__qualname__):
            return super().reducer_override(value)
        fields = [(one.name, one.type, one.default, one.default_factory) for one in msgspec.structs.fields(value)]
        by_keyword = any(one.kind is one.KEYWORD_ONLY for one in inspect.signature(value).parameters.values())
        methods = {name: member for name, member in vars(value).items() if _is_method(member)}
        return _record_class, (value.__name__, value.__bases__, fields, by_keyword), methods, None, None, _add_methods


def _record_class(name: str, bases: tuple[type, ...], fields: list[Any], by_keyword: bool) -> type:
    declared: list[Any] = [
        (field, kind, msgspec.field(default_factory=factory) if default is msgspec.NODEFAULT else default)
        for field, kind, default, factory in fields
    ]
    return msgspec.defstruct(name, declared, bases=bases, kw_only=by_keyword)


def _add_methods(record: type, methods: dict[str, object]) -> None:
    """Afterwards, because a method may name its own class."""
    for name, method in methods.items():
        setattr(record, name, method)


def _is_method(member: object) -> bool:
    return inspect.isfunction(member) or isinstance(member, property | classmethod | staticmethod)


def _is_users(module: object, installed: list[Path]) -> bool:
    if not isinstance(module, ModuleType) or sys.modules.get(module.__name__) is not module:
        return False
    file = vars(module).get("__file__") or ""
    is_library = module.__name__.partition(".")[0] in _OUR_PACKAGES or any(map(Path(file).is_relative_to, installed))
    return file.endswith(".py") and not is_library and "site-packages" not in file and "dist-packages" not in file

"""Where a file is: on this machine or in an object store."""

import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from sdgcount.errors import UsageError

Address = str | os.PathLike[str]
_EXTRAS = {"s3": "s3", "s3a": "s3", "gs": "gcs", "gcs": "gcs"}
_STORE_HASHES = ("ETag", "md5Hash", "etag")


def resolve(address: Address) -> Path:
    """A path for a local name, or an object with the same methods for an fsspec address."""
    if not isinstance(address, str):
        return cast(Path, address) if hasattr(address, "iterdir") else Path(address)
    scheme = re.match(r"(\w\w+)://", address)
    if not scheme:
        return Path(address).expanduser()
    # Addresses are shown in messages and kept in run.json, so they must hold no secret.
    if re.match(r"\w+://[^/]*:.*@|.*\?.*=", address):
        raise UsageError(
            f"the {scheme[0]} address holds credentials: "
            "give them through the store's own settings or environment variables"
        )
    from upath import UPath

    try:
        path = UPath(address)
        _ = path.fs
    except (ImportError, ValueError) as error:
        extra = _EXTRAS.get(scheme[1])
        fix = (
            f"install sdgcount with its [{extra}] extra" if extra else "install its fsspec package"
        )
        raise UsageError(f"{scheme[0]} addresses cannot be opened: {fix}") from error
    return Path(path.path) if path.protocol in ("file", "local") else cast(Path, path)


def is_remote(path: Path) -> bool:
    return not isinstance(path, Path)  # type: ignore[redundant-expr, unused-ignore]


def files_under(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each file at any depth, with its name from the folder. Hidden ones are left out."""
    if is_remote(folder):
        store: Any = folder
        store.fs.invalidate_cache()
        names = [key[len(store.path.rstrip("/")) + 1 :] for key in store.fs.find(store.path)]
    else:
        names = [
            (Path(parent) / name).relative_to(folder).as_posix()
            for parent, _, files in os.walk(folder, followlinks=True)
            for name in files
        ]
    for name in sorted(names):
        if name and not re.search(r"(^|/)(\.|__MACOSX/)|/$", name):
            yield name, folder / name


def content_id(path: Path) -> str:
    """Changes whenever the bytes do. A store's own hash saves downloading the file."""
    if is_remote(path):
        store: Any = path
        details = store.fs.info(store.path)
        for key in filter(details.get, _STORE_HASHES):
            return f"{key.lower()}:" + str(details[key]).strip('"')
    with path.open("rb") as stream:
        return "sha256:" + hashlib.file_digest(stream, "sha256").hexdigest()

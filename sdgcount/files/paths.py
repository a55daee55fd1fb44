"""Where a file is: on this machine or in an object store."""

import errno
import hashlib
import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple, cast

from sdgcount.errors import SdgcountError, UsageError

Address = str | os.PathLike[str]
_EXTRAS = {"s3": "s3", "s3a": "s3", "gs": "gcs", "gcs": "gcs"}
_STORE_HASHES = ("ETag", "md5Hash", "etag")
_REQUEST_BYTES = 8 << 20
_HIDDEN = re.compile(r"(^|/)(\.|__MACOSX/)|/$")
_MISSING = (FileNotFoundError, NotADirectoryError)


class StoreError(SdgcountError):
    """A store cannot be reached, or refuses. Never to be taken for a missing file."""


def resolve(address: Address) -> Path:
    """A path for a local name, or a StorePath in its place for an fsspec address."""
    if isinstance(address, StorePath):
        return cast(Path, address)
    text = os.fspath(address)
    scheme = re.match(r"(\w\w+)://", text)
    if not scheme:
        return Path(text).expanduser()
    # Addresses are shown in messages and kept in run.json, so they must hold no secret.
    if re.match(r"\w+://[^/]*:.*@|.*\?.*=", text):
        raise UsageError(
            f"the {scheme[0]} address holds credentials: "
            "give them through the store's own settings or environment variables"
        )
    if not text[scheme.end() :].strip("/"):
        raise UsageError(f"{text} names no bucket or folder: add one")
    path = _in_store(text)
    return Path(path.path) if scheme[1] in ("file", "local") else cast(Path, path)


def is_remote(path: Path) -> bool:
    return isinstance(path, StorePath)


def files_under(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each file at any depth, with its name from the folder. Hidden ones are left out."""
    if isinstance(folder, StorePath):
        names = folder.list_files()
    else:
        names = []
        for parent, _, files in os.walk(folder, followlinks=True):
            above = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
            names += [above + name for name in files]
    for name in sorted(names):
        if name and not _HIDDEN.search(name):
            yield name, folder / name


def content_id(path: Path) -> str:
    """Changes whenever the bytes do. A store's own hash saves downloading the file."""
    if isinstance(path, StorePath) and (content := path.stat().content):
        return content
    with path.open("rb") as stream:
        return hash_id(hashlib.file_digest(stream, "sha256"))


def state_of(path: Path, *, afresh: bool = False) -> tuple[object, ...]:
    """A cheap sign that changes when a file is written or replaced, and at some other times."""
    if isinstance(path, StorePath):
        if afresh:
            path.store.known.pop(path.address, None)
        return path.stat()
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def hash_id(digest: Any) -> str:
    """A finished hash, as `content_id` gives it and the output folder records it."""
    return f"{digest.name}:{digest.hexdigest()}"


class ObjectInfo(NamedTuple):
    st_size: int
    content: str = ""
    is_folder: bool = False


@dataclass(eq=False)
class Store:
    """What the paths under one address share, for one command."""

    fs: Any
    known: dict[str, ObjectInfo] = field(default_factory=dict)
    """Files that were listed or written. fsspec's own cache is searched from end to end for each
    look-up, and outlives the command."""
    before_change: Callable[[], None] = lambda: None


@dataclass(frozen=True, slots=True)
class StorePath:
    """The part of `Path` that sdgcount uses, with few requests and one kind of error."""

    address: str
    store: Store = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self.address

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the address travels: a worker has credentials of its own."""
        return _in_store, (self.address,)

    def __truediv__(self, name: str) -> "StorePath":
        return StorePath(f"{self.address}/{name}", self.store)

    @property
    def path(self) -> str:
        return str(self.store.fs._strip_protocol(self.address))

    @property
    def name(self) -> str:
        return self.address.rpartition("/")[2]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix

    @property
    def parent(self) -> "StorePath":
        above = self.address.rpartition("/")[0]
        return self if above.endswith(":/") else StorePath(above, self.store)

    def stat(self) -> ObjectInfo:
        if known := self.store.known.get(self.address):
            return known
        with self.requesting() as fs:
            return _entry(fs.info(self.path))

    def exists(self) -> bool:
        return self._kind() is not None

    def is_file(self) -> bool:
        return self._kind() == "file"

    def is_dir(self) -> bool:
        return self._kind() == "folder"

    def list_files(self) -> list[str]:
        """Names at any depth. The one listing answers later questions about each file."""
        found, prefix = {}, self.path + "/"
        with suppress(*_MISSING), self.requesting() as fs:
            found = fs.find(self.path, detail=True)
        names = [key.removeprefix(prefix) for key in found if key.startswith(prefix)]
        self.store.known |= {f"{self}/{name}": _entry(found[prefix + name]) for name in names}
        return names

    def matches(self) -> "list[StorePath]":
        """The files that this address fits as a glob pattern."""
        with self.requesting() as fs:
            found = fs.glob(self.path, detail=True)
        scheme = self.address.removesuffix(self.path)
        entries = {scheme + key: _entry(details) for key, details in sorted(found.items())}
        self.store.known |= entries
        return [StorePath(name, self.store) for name in entries if not entries[name].is_folder]

    def read_bytes(self) -> bytes:
        known = self.store.known.get(self.address)
        with self.requesting() as fs:
            # Given a start, s3fs does not ask for the size first. An empty object has no start.
            return bytes(fs.cat_file(self.path, start=0 if known and known.st_size else None))

    def open(self, mode: str = "rb") -> IO[bytes]:
        assert mode == "rb", "files are written by `upload`"
        if self.stat().st_size <= _REQUEST_BYTES:
            return io.BytesIO(self.read_bytes())
        with self.requesting() as fs:
            return io.BufferedReader(_Download(self, fs.open(self.path, block_size=_REQUEST_BYTES)))

    def upload(self, file: Path) -> None:
        """An object appears only when its upload is complete."""
        self.store.before_change()
        with self.requesting("write") as fs:
            fs.put_file(str(file), self.path)
        self.store.known[self.address] = ObjectInfo(file.stat().st_size)

    def unlink(self, missing_ok: bool = False) -> None:
        self.store.before_change()
        self.store.known.pop(self.address, None)
        with suppress(*_MISSING * missing_ok), self.requesting("delete") as fs:
            fs.rm_file(self.path)  # `rm` would take the name for a pattern

    @contextmanager
    def requesting(self, verb: str = "read") -> Iterator[Any]:
        """The file system. Its errors may quote credentials, so only their kind is passed on."""
        try:
            yield self.store.fs
        except Exception as error:
            if isinstance(error, _MISSING) and "specified bucket" not in str(error):
                raise FileNotFoundError(errno.ENOENT, "it does not exist", self.address) from None
            raise StoreError(f"cannot {verb} {self}: {_advice(error)}") from None

    def _kind(self) -> str | None:
        try:
            return "folder" if self.stat().is_folder else "file"
        except FileNotFoundError:
            return None


class _Download(io.RawIOBase):
    def __init__(self, path: StorePath, stream: Any) -> None:
        self._path, self._stream = path, stream

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return int(self._stream.seek(offset, whence))

    def readinto(self, buffer: Any) -> int:
        with self._path.requesting():
            return int(self._stream.readinto(buffer))

    def close(self) -> None:
        self._stream.close()
        super().close()


def _in_store(address: str) -> StorePath:
    from fsspec.core import url_to_fs

    scheme = address.partition("://")[0]
    try:
        fs, _ = url_to_fs(address, use_listings_cache=False)
    except (ImportError, ValueError):
        extra = _EXTRAS.get(scheme)
        fix = f"sdgcount with its [{extra}] extra" if extra else "their fsspec package"
        raise UsageError(f"{scheme}:// addresses cannot be opened: install {fix}") from None
    return StorePath(address.rstrip("/"), Store(fs))


def _entry(details: dict[str, Any]) -> ObjectInfo:
    key = next(filter(details.get, _STORE_HASHES), "")
    content = key and f"{key.lower()}:" + str(details[key]).strip('"')
    return ObjectInfo(details.get("size") or 0, content, details["type"] == "directory")


def _advice(error: Exception) -> str:
    kind = type(error).__name__
    with suppress(AttributeError, KeyError, TypeError):  # S3 has a name for each failure
        kind = error.__cause__.response["Error"]["Code"]  # type: ignore[union-attr]
    if isinstance(error, _MISSING):
        return "the bucket does not exist. Check its name, or create it"
    if re.search("Credential|Profile", kind):
        return f"no usable credentials were found ({kind}). Set them as for the store's own tools"
    # gcsfs gives a 401 its code, and a 403 only a word.
    is_refusal = getattr(error, "code", 0) in (401, 403) or str(error).startswith("Forbidden")
    if (
        is_refusal
        or isinstance(error, PermissionError)
        or re.search("Token|Signature|AccessKey|Refresh", kind)
    ):
        return f"the store refused ({kind}). Check the credentials and what they may do"
    if re.search("Connect|Timeout|SSL", kind):
        return f"the store does not answer ({kind}). Check its endpoint and the network"
    return f"the request failed ({kind}). Check the address and the store's settings"

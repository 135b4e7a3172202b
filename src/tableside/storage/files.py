"""One file that is replaced whole or not at all, and never over somebody else's change."""

import glob
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from tableside.engine.messages import say
from tableside.engine.text import MAX_FILE_BYTES, printable
from tableside.storage.errors import Conflict, SaveError

_BUFFER = 2**17
_HEAD = 128
_LOCK_SECONDS = 2


def read_limited(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            large = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
            data = b"" if large else file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SaveError(
            say(
                "Cannot read {path}: {strerror}.",
                path=printable(str(path)),
                strerror=error.strerror,
            )
        ) from None
    if large or len(data) > MAX_FILE_BYTES:
        raise SaveError(
            f"{printable(path.name)} is over the limit of {MAX_FILE_BYTES // 10**6} MB."
        )
    return data


class SafeFile:
    """Every write starts with a new revision, so a file's first bytes tell whether it changed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = printable(path.name)
        self.backup = self._beside("bak")
        self._head: bytes | None = None
        """As last read or written. None until then, when only a missing file may be written."""
        self._swept = False

    def _beside(self, ending: str) -> Path:
        return self.path.with_name(f".{self.path.name}.{ending}")

    def read(self) -> bytes:
        data = read_limited(self.path)
        self._head = data[:_HEAD]
        return data

    def head(self) -> bytes:
        with self.path.open("rb", buffering=0) as file:
            return file.read(_HEAD)

    def changed(self) -> bool:
        """A file that has vanished has not changed: the next write puts it back."""
        try:
            return self.head() != self._head
        except FileNotFoundError:
            return False

    def write(self, *parts: bytes) -> None:
        """Once this returns, the data survives a power cut. Raises SaveError."""
        self._replace(parts, self._keep_earlier_copy)

    def repair(self, data: bytes) -> str:
        """Replace a damaged file, which is kept under the name that this returns."""
        names = (self.path.with_name(f"{self.path.name}.damaged{n or ''}") for n in count())
        kept = next(name for name in names if not name.exists())
        self._replace([data], lambda: _link(self.path, kept))
        return printable(kept.name)

    def _replace(self, parts: Sequence[bytes], keep: Callable[[], None]) -> None:
        if sum(map(len, parts)) > MAX_FILE_BYTES:
            raise SaveError(f"Cannot save {self.name}: over {MAX_FILE_BYTES // 10**6} MB.")
        draft = self._beside(f"{os.urandom(4).hex()}.tmp")
        try:
            if not self.path.parent.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                _sync_folder(self.path.parent.parent)
            with draft.open("xb", buffering=_BUFFER) as file:
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
            with self._locked():
                if self.changed():
                    raise Conflict(say("{name} was changed by somebody else.", name=self.name))
                keep()
                self._sweep(but=draft)
                draft.replace(self.path)
            self._head = b"".join(part[:_HEAD] for part in parts[:_HEAD])[:_HEAD]
            _sync_folder(self.path.parent)
        except OSError as error:
            raise SaveError(f"Cannot save {self.name}: {error.strerror or error}.") from None
        finally:
            with suppress(OSError):
                draft.unlink()

    def _keep_earlier_copy(self) -> None:
        self.backup.unlink(missing_ok=True)
        if self.path.exists():
            _link(self.path, self.backup)

    def _sweep(self, but: Path) -> None:
        """Any other draft was left by a kill, or has just lost the race to ours."""
        if self._swept:
            return
        self._swept = True
        for draft in self.path.parent.glob(f".{glob.escape(self.path.name)}.{'?' * 8}.tmp"):
            if draft != but:
                with suppress(OSError):
                    draft.unlink()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        # Open to all, since each player may log in as a different user.
        lock = FileLock(self._beside("lock"), _LOCK_SECONDS, mode=0o666)
        try:
            with lock.acquire(poll_interval=0.005):
                yield
        except Timeout:
            raise SaveError(
                say("Cannot save {name}: another terminal holds its lock.", name=self.name)
            ) from None


def _link(path: Path, other_name: Path) -> None:
    try:
        other_name.hardlink_to(path)
    except OSError:
        # A USB stick's FAT has no links, and Linux allows none to another user's file.
        shutil.copyfile(path, other_name)


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

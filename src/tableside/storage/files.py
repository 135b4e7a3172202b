"""One file that is replaced whole or not at all, and never over somebody else's change."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tableside.engine.text import MAX_FILE_BYTES, printable
from tableside.storage.errors import Conflict, SaveError

_HEAD = 128
_LOCK_SECONDS = 2


def read_limited(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            large = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
            data = b"" if large else file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SaveError(f"Cannot read {printable(str(path))}: {error.strerror}.") from None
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

    def _beside(self, ending: str) -> Path:
        return self.path.with_name(f".{self.path.name}.{ending}")

    def read(self) -> bytes:
        data = read_limited(self.path)
        self._head = data[:_HEAD]
        return data

    def changed(self) -> bool:
        """A file that has vanished has not changed: the next write puts it back."""
        try:
            with self.path.open("rb", buffering=0) as file:
                return file.read(_HEAD) != self._head
        except FileNotFoundError:
            return False

    def write(self, data: bytes) -> None:
        """Once this returns, the data survives a power cut. Raises SaveError."""
        if len(data) > MAX_FILE_BYTES:
            raise SaveError(f"Cannot save {self.name}: over {MAX_FILE_BYTES // 10**6} MB.")
        draft = self._beside(f"{os.getpid()}.tmp")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with self._locked():
                if self.changed():
                    raise Conflict(f"{self.name} was changed by somebody else.")
                self._keep_earlier_copy()
                draft.replace(self.path)
            self._head = data[:_HEAD]
            _sync_folder(self.path.parent)
        except OSError as error:
            raise SaveError(f"Cannot save {self.name}: {error.strerror or error}.") from None
        finally:
            with suppress(OSError):
                draft.unlink()

    def _keep_earlier_copy(self) -> None:
        if not self.path.exists():
            return
        self.backup.unlink(missing_ok=True)
        try:
            self.backup.hardlink_to(self.path)
        except OSError:
            # A USB stick's FAT has no links.
            shutil.copyfile(self.path, self.backup)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        try:
            with FileLock(self._beside("lock"), timeout=_LOCK_SECONDS, poll_interval=0.005):
                yield
        except Timeout:
            raise SaveError(f"Cannot save {self.name}: another terminal holds its lock.") from None


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

"""Reading files as people save them, and writing files whole or not at all."""

import codecs
import os
import re
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from builder.core.errors import KarabelaError, errors_within
from builder.core.io.inputs import check_output, is_input, note_input
from builder.core.text.messages import Text, msg, term, tr

MEGABYTE = 1024 * 1024
OWN_SUFFIX = ".karabela"
"""For a character or a campaign that opens Karabela on a double click. It is JSON all the same."""
CHARACTER_SUFFIXES = (OWN_SUFFIX, ".json")

_DENIED, _SHARING_VIOLATION = 5, 32
"""Windows's codes. It gives the first also for replacing a file that is open."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]+')
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content. One larger than `limit` bytes is refused without being read to its end."""
    note_input(path)
    return _read(path, limit)


def read_standard_input(limit: int) -> bytes:
    """At most `limit` bytes. A file that the shell has put there is an input like any other."""
    with suppress(OSError):
        note_input(sys.stdin.fileno())
    return sys.stdin.buffer.read(limit)


def _read(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise KarabelaError(_cause(error, path)).within(path) from error
    if len(data) > limit:
        raise KarabelaError(msg("the file is larger than {size:g} MB", size=limit / MEGABYTE)).within(path)
    return data


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1250 bytes, with every line ending as a line feed."""
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        raise KarabelaError(msg("this is not text in UTF-8, UTF-16 or Windows-1250, or it is cut short")) from error
    if "\0" in text:
        raise KarabelaError(msg("this is not a text file"))
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # UTF-16 without a mark: Latin text leaves every other byte zero.
    head = data[:400]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 20:
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1250")


def read_text(path: Path, limit: int) -> str:
    """A text file's content, in whichever encoding it was saved."""
    data = read_bytes(path, limit)
    with errors_within(path):
        return decode(data)


def write_atomically(path: Path, data: bytes) -> None:
    """Write `data` beside `path`, then put it in its place: a failure leaves no partial file."""
    check_output(path)
    with _writing(path):
        if path.exists() and not stat.S_ISREG(path.stat().st_mode):
            path.write_bytes(data)  # A device or a pipe must not be replaced; a folder fails here.
        else:
            _replace(path.resolve(), data)


def check_writable(path: Path) -> None:
    """Before long work: fail now, as `write_atomically` would afterwards, and leave any file there as it is."""
    check_output(path)
    with _writing(path):
        if path.is_dir():
            raise IsADirectoryError
        if sys.platform == "win32" and path.is_file():
            path.rename(path)  # This fails if another program has it open.
        if path.is_file() or not path.exists():
            tempfile.TemporaryFile(dir=path.resolve().parent).close()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = tr("the folder does not exist") if isinstance(error, FileNotFoundError) else _cause(error, path)
        if getattr(error, "winerror", 0) in (_DENIED, _SHARING_VIOLATION) and _is_writable_file(path):
            cause = tr("a viewer or another program seems to have it open. Close it there, or choose another name")
        raise KarabelaError(msg("cannot be written: {cause}", cause=cause)).within(path) from error


def _is_writable_file(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.W_OK)  # noqa: PTH113 - unlike Path.is_file, this never raises


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write files that belong together, in order. If one of them must not be replaced, none is written."""
    for path in files:
        check_output(path)
    for path, data in files.items():
        write_atomically(path, data)


def free_name(path: Path, replaceable: Callable[[bytes], bool], limit: int) -> Path:
    """For a file that the user has not named: `path`, or else the first of "name (2)", "name (3)"… that is free."""
    names = (path.with_stem(f"{path.stem} ({number})") if number > 1 else path for number in count(1))
    return next(name for name in names if is_free(name, replaceable, limit))


def is_free(path: Path, replaceable: Callable[[bytes], bool], limit: int) -> bool:
    """Whether nothing has this name, or only a file of up to `limit` bytes whose content is `replaceable`."""
    if not os.path.lexists(path):
        return True
    with suppress(KarabelaError):
        return path.is_file() and not is_input(path) and replaceable(_read(path, limit))
    return False


def _replace(path: Path, data: bytes) -> None:
    partial = path.with_name(f".karabela-{os.urandom(4).hex()}.part")
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def make_folder(path: Path) -> None:
    """Make sure that a folder exists."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KarabelaError(msg("cannot be used as a folder: {cause}", cause=system_words(error))).within(
            path
        ) from error


def _cause(error: OSError, path: Path) -> Text:
    if isinstance(error, FileNotFoundError):
        return msg("no such file")
    if os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, this never raises
        return msg("this is a folder, not a file")
    return system_words(error)


def system_words(error: OSError) -> Text:
    """What the operating system says went wrong. The catalogues know its commonest phrases."""
    if getattr(error, "winerror", 0) == _SHARING_VIOLATION:
        return msg("another program, or another Karabela window, has it open. Close that, and try again")
    return term((error.strerror or str(error)).lower())


def safe_file_name(name: str, fallback: str = "unnamed") -> str:
    """A user's text as one file name, without a suffix, that every platform accepts."""
    cleaned = " ".join(_UNSAFE_IN_NAMES.sub(" ", name).split())
    cleaned = cleaned.encode("utf-8", "ignore")[:120].decode("utf-8", "ignore").strip(". -")
    return f"_{cleaned}" if _WINDOWS_DEVICES.match(cleaned) else cleaned or fallback

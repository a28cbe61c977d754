"""Keeping a hosted table on disk, so that a host that was killed can go on under the same links.

It is kept beside the library, not in it, so that no backup holds a link's secret.
"""

from __future__ import annotations

import json
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from builder.core.errors import KarabelaError, errors_within
from builder.core.io.files import read_text
from builder.core.io.validation import parse_json
from builder.core.text.messages import msg
from builder.engine.record import Record
from builder.web.addresses import Address
from builder.web.guests import Guest
from builder.web.table import HostedTable
from builder.workspace.installation.home import library_path
from builder.workspace.sandbox.fights import MAX_RECORD_SIZE, Replay
from builder.workspace.sandbox.live_fight import LiveFight
from builder.workspace.sandbox.saved_fights import seating_of

_TABLE = "table.json"
_MOST_KEPT = 5


@dataclass(frozen=True)
class KeptTable:
    address: Address
    guests: tuple[Guest, ...]
    step: int
    live: LiveFight | None
    """A sandbox's fight. One at a campaign's table is kept in the library."""
    campaign: str = ""
    """The id of the campaign whose party it is for, if it is not for the sandbox."""


def _folders() -> list[Path]:
    """One for each port, the latest first."""
    found = []
    for file in (library_path().parent / "tables").glob(f"*/{_TABLE}"):
        with suppress(OSError):
            found.append((file.stat().st_mtime_ns, file.parent))
    return [folder for _, folder in sorted(found, reverse=True)]


def has_kept_table() -> bool:
    return bool(_folders())


def kept_table(port: int = 0) -> KeptTable:
    """The latest, or the one that had this port."""
    folder = next((each for each in _folders() if port in (0, each.name.isdecimal() and int(each.name))), None)
    if folder is None:
        raise KarabelaError(msg("there is no table to resume"))
    with errors_within(folder / _TABLE):
        try:
            kept: Any = parse_json(read_text(folder / _TABLE, MAX_RECORD_SIZE))
            guests = tuple(Guest(**each) for each in kept["guests"])
            live = _fight(folder, kept["fight"]) if kept["fight"] else None
            return KeptTable(Address(**kept["address"]), guests, int(kept["step"]), live, str(kept["campaign"]))
        except (LookupError, TypeError, ValueError) as error:
            raise KarabelaError(msg("this table is damaged, and cannot be resumed")) from error


def _fight(folder: Path, kept: dict[str, Any]) -> LiveFight:
    record = Record.from_json(read_text(folder / f"fight-{int(kept['record'])}.json", MAX_RECORD_SIZE))
    if (replay := Replay.of(record)).fight is None or (seating := seating_of(replay)) is None:
        raise KarabelaError(replay.notice or "")
    live = LiveFight(seating, [tuple(step) for step in kept["line"]])
    for seat, player in enumerate(kept["players"]):
        live.give_seat(seat, player)
    live.invited = frozenset(kept["invited"])
    live.go_to(kept["position"])
    return live


class TableKeeper:
    """Writes a table down whenever it changes."""

    def __init__(self, table: HostedTable, address: Address, campaign: str = "") -> None:
        self._table, self._address, self._campaign = table, address, campaign
        self._folder = library_path().parent / "tables" / str(address.port)
        self._recorded: tuple[object, int] = None, 0
        """The game whose record is written, and the step that names that file."""
        self.trouble: OSError | None = None
        """Why it could not be written, the last time. Play goes on regardless."""
        table.listeners.insert(0, self._keep)  # Before the pages are told.
        self._keep()
        for old in _folders()[_MOST_KEPT:]:
            shutil.rmtree(old, ignore_errors=True)

    def forget(self) -> None:
        """Its links will never work again."""
        self._table.listeners.remove(self._keep)
        shutil.rmtree(self._folder, ignore_errors=True)

    def _keep(self) -> None:
        now, self.trouble = self._table.now, None
        live = now.fight.live if now.fight and not self._campaign else None
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            anew = live is not None and live.game is not self._recorded[0]
            if live and anew:  # It holds a whole rule pack, so it is written once.
                self._write(f"fight-{now.step}.json", live.record().to_json())
                self._recorded = live.game, now.step
            fight = live and {
                "record": self._recorded[1],
                "line": live.line,
                "position": live.position,
                "players": live.seating.players,
                "invited": sorted(live.invited),
            }
            table = {"address": asdict(self._address), "guests": list(map(asdict, self._table.guests))}
            self._write(_TABLE, json.dumps({**table, "step": now.step, "fight": fight, "campaign": self._campaign}))
            for old in self._folder.glob("fight-*.json") if anew else ():
                if old.name != f"fight-{now.step}.json":
                    old.unlink()
        except OSError as error:
            self.trouble = error

    def _write(self, name: str, text: str) -> None:
        """Whole or not at all. It is not forced to the disk, which every action would wait for."""
        draft = self._folder / "draft"
        draft.write_bytes(text.encode(errors="replace"))
        draft.replace(self._folder / name)

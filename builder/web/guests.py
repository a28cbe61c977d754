"""Who has a link to the table. The link is the key."""

from __future__ import annotations

import hmac
import secrets
from collections.abc import Iterable
from dataclasses import field

from builder.core.frozen import frozen

_SECRET_BYTES = 18


def new_secret() -> str:
    return secrets.token_urlsafe(_SECRET_BYTES)


@frozen
class Guest:
    """One with neither a seat nor a character is a spectator."""

    name: str = field(compare=False)
    seat: int | None = None
    """Its seat in the sandbox's fight."""
    character: str = ""
    """The id of its character in the library. It has that one's seat in a fight at the table."""
    secret: str = field(default_factory=new_secret, repr=False)

    @property
    def watches(self) -> bool:
        return self.seat is None and not self.character


def holder_of(secret: str, guests: Iterable[Guest]) -> Guest | None:
    """It takes as long whichever letters are right."""
    given = secret.encode(errors="replace")
    found = [guest for guest in guests if hmac.compare_digest(guest.secret.encode(), given)]
    return found[0] if found else None

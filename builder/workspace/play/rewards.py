"""Awards and loot, given to several characters in one step."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import field

from builder.core.errors import KarabelaError, errors_within
from builder.core.frozen import frozen
from builder.core.text.messages import Text, joined, msg, plural, signed
from builder.systems.goods import Lot, shares
from builder.workspace.characters.build import AnyBuild
from builder.workspace.journal.changes import CarryOver, Change, written
from builder.workspace.journal.dates import story_date
from builder.workspace.journal.entries import new_entry
from builder.workspace.play.condition import about
from builder.workspace.rules.campaign import Campaign


@frozen
class Reward:
    points: Mapping[str, int] = field(default_factory=dict)
    """For each of them, by the keys of `Advancement.awards`. Everyone gets those that its game has."""
    money: int = 0
    """In the smallest coin, shared evenly among those whose game has money."""
    goods: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """By character's id: counts, by their keys in the price list."""
    note: str = ""


def rewarding(campaign: Campaign | None, party: Sequence[AnyBuild], reward: Reward) -> Change:
    """If one of them cannot take it, as past the highest level, the error names that one and nobody gets anything."""
    purses = [build.character.id for build in party if build.game.offers("goods")]
    _check(party, purses, reward)
    money = dict(zip(purses, shares(reward.money, len(purses)), strict=True)) if purses else {}
    characters, awarded, looted = [], list[Text](), list[Text]()
    for build in party:
        character, rules, date = build.character, build.rules, story_date(build)
        advancement, goods = build.game.advancement(), build.game.goods()
        lot = Lot(money.get(character.id, 0), {k: n for k, n in reward.goods.get(character.id, {}).items() if n})
        with errors_within(character.name):
            if advancement and (points := {k: n for k, n in reward.points.items() if n and k in advancement.awards}):
                character = advancement.award(character, rules, points, date, reward.note)
                words = (
                    msg("{source} {amount}", source=advancement.awards[key].label, amount=signed(by))
                    for key, by in points.items()
                )
                awarded.append(about(build, joined(words)))
            if goods and (lot.money or lot.goods):
                character = goods.dealt(character, rules, "gained", lot, date, reward.note)
                looted.append(about(build, goods.lot_words(lot, rules)))
        characters += [CarryOver(build, build.of(character))] if character != build.character else []
    texts = {"award": (msg("An award"), awarded), "loot": (msg("Loot"), looted)}
    journal = [
        written(campaign, new_entry(campaign, kind, reward.note.strip() or title, lines))
        for kind, (title, lines) in texts.items()
        if lines
    ]
    told = plural("Rewarded {count} character.", "Rewarded {count} characters.", len(characters))
    return Change(told, characters, journal)


def _check(party: Sequence[AnyBuild], purses: Sequence[str], reward: Reward) -> None:
    """Nothing that was to be given is dropped."""
    if not party:
        raise KarabelaError(msg("There is nobody to give it to."))
    known = dict.fromkeys(key for build in party if (each := build.game.advancement()) for key in each.awards)
    for key in (key for key, points in reward.points.items() if points and key not in known):
        raise KarabelaError(msg("There is no award “{key}” for them. There are: {keys}.", key=key, keys=joined(known)))
    takers = {key for key, counts in reward.goods.items() if any(counts.values())}
    if (reward.money and not purses) or takers - set(purses):
        raise KarabelaError(msg("Some of the loot has nobody to take it."))
    if not (any(reward.points.values()) or reward.money or takers):
        raise KarabelaError(msg("There is nothing to give. Enter some points or loot first."))

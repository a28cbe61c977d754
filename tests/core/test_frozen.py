import pickle
from dataclasses import FrozenInstanceError, dataclass, field, replace

import pytest

from builder.core.frozen import frozen


@frozen
class Blow:
    name: str
    damage: int = 1
    note: str = field(default="", compare=False, repr=False)


@frozen
class Parry:
    name: str


@frozen
class Pause:
    pass


@dataclass(frozen=True)
class Cut(Blow):
    deep: bool = False


def test_records_compare_by_their_class_and_compared_fields():
    assert Blow("cut", 2, "a") == Blow("cut", 2, "b") != Blow("cut", 3)
    assert Parry("cut") != Blow("cut") != Cut("cut") != Cut("cut", deep=True)
    assert len({Blow("cut", 2, "a"), Blow("cut", 2, "b"), Parry("a"), Parry("a"), Parry("b"), Pause(), Pause()}) == 4


def test_they_are_dataclasses_that_cannot_change():
    blow = Blow("cut", note="unseen")
    assert repr(replace(blow, damage=3)) == "Blow(name='cut', damage=3)"
    assert pickle.loads(pickle.dumps(blow)).note == "unseen"
    with pytest.raises(FrozenInstanceError):
        blow.damage = 2


def test_a_class_keeps_the_methods_that_it_defines():
    @frozen
    class Secret:
        key: str

        def __repr__(self):
            return "hidden"

    assert repr(Secret("key")) == "hidden"

"""Type, province, age and arms, and the attributes that follow from them."""

from collections.abc import Iterator
from functools import partial

from builder.core.text.messages import Text, gendered, joined, msg, signed, tr
from builder.systems.dzikie_pola.attributes import age_band, attribute_level, starting_attribute
from builder.systems.dzikie_pola.character import Noble
from builder.systems.dzikie_pola.descriptions import with_amount
from builder.systems.dzikie_pola.edits import keeping_purchases, with_attribute, with_type
from builder.systems.dzikie_pola.estates import ESTATES, home_of, is_beast, is_low_born, youngest
from builder.systems.dzikie_pola.rules import BEAST, COMMONER, NobleRules, Province
from builder.systems.packs import Entry, labels_in
from builder.ui.armorial.arms_field import ArmsField
from builder.ui.build.step import Step
from builder.ui.session import Session
from builder.ui.widgets.entries import EntryRows, entry_title
from builder.ui.widgets.fields import Choice, Stepper, entry_name, entry_options
from builder.ui.widgets.labels import ElidedLabel, Label, hint, house_badge
from builder.ui.widgets.layout import MARGIN, STRETCH, Panel, column, labelled, row

_OLDEST = 120


def _gifts(province: Province, rules: NobleRules) -> Iterator[Text]:
    if skills := labels_in(rules.skills, *dict.fromkeys([province.skill, *province.skills])):
        yield msg("The province teaches {skill}.", skill=joined(skills))
    if changes := [with_amount(rules.attributes[key].label, signed(by)) for key, by in province.attributes.items()]:
        yield msg("It gives {changes}.", changes=joined(changes))


class OriginStep(Step[Noble, NobleRules]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        top, below = row(gap=MARGIN), column()
        self.lay_out(top, below)

        def add_panels() -> Iterator[None]:
            for panel, place in ((self._origin, top), (self._arms, top), (self._attributes, below)):
                yield
                place.addWidget(panel(), 1)
            yield

        self.building = add_panels()

    def _origin(self) -> Panel:
        rules = self.rules
        kind = Choice(tr("Type"), entry_options(rules.types))
        self.bind(kind, "type", write=lambda noble, key: with_type(noble, rules, key))
        estate = Choice(tr("Estate"), ESTATES.items())
        estate.setMinimumContentsLength(9)
        self.bind(estate, "estate", write=lambda noble, key: keeping_purchases(noble, rules, estate=key))
        province = Choice(tr("Province"), entry_options(rules.provinces))
        self.bind(province, "province", write=lambda noble, key: keeping_purchases(noble, rules, province=key))
        age = self.bind(Stepper(tr("Age"), min(band.least for band in rules.ages.values()), _OLDEST), "age")
        type_badge, province_badge, about_type, about_age = house_badge(), house_badge(), hint(), hint()

        def describe() -> None:
            entry, home = rules.types.get(self.character.type), home_of(self.character, rules)
            type_badge.show_entry(entry)
            province_badge.show_entry(home)
            about_type.say(gendered(entry.description, self.character.gender) if entry else "")
            self._name_types(kind)
            province.setEnabled(not is_beast(self.character))
            age.set_limits(youngest(self.character, rules), _OLDEST)
            age.show_value(self.character.age)
            band = age_band(self.character, rules)
            pools = msg(
                "At this age: {attributes} attribute and {skills} skill points.",
                attributes=band.attribute_points,
                skills=band.skill_points,
            )
            about_age.say(joined([*(_gifts(home, rules) if home else ()), pools], " "))

        self.watch(describe)
        where = row((labelled(tr("Province"), province, province_badge), 1), labelled(tr("Age"), age))
        who = row((labelled(tr("Type"), kind, type_badge), 1), labelled(tr("Estate"), estate))
        return Panel(tr("Origin"), who, about_type, where, about_age, STRETCH)

    def _name_types(self, choice: Choice) -> None:
        for place, kind in enumerate(self.rules.types.values()):
            choice.setItemText(place, entry_name(kind, self.character.gender))

    def _arms(self) -> Panel:
        arms = ArmsField(self.session)
        arms.edited.connect(lambda clan: self.editor.edit(msg("Coat of arms"), arms=clan))
        self.watch(lambda: arms.show_arms(self.character.arms, self.character.name))
        self.anchor(arms, "arms")
        why_not = hint()

        def offer() -> None:
            noble = self.character
            lowly = noble.estate in (COMMONER, BEAST) or is_low_born(noble.traits, self.rules)
            why_not.say_or_hide(msg("Only the nobility bears arms.") if lowly else "")
            arms.setVisible(bool(noble.arms) or not lowly)

        self.watch(offer)
        return Panel(tr("Coat of arms"), arms, why_not, STRETCH, aside=Entry(name="Coat of arms", native="herb").gloss)

    def _attributes(self) -> Panel:
        rows = EntryRows([tr("Starts at"), tr("Level"), tr("After traits"), tr("Test")], ruled=True)
        for key in self.rules.attributes:
            self._attribute(rows, key)
        return Panel(tr("Attributes"), rows, self.strays("attributes"), aside=tr("a point for each level added"))

    def _attribute(self, rows: EntryRows, key: str) -> None:
        rules, entry = self.rules, self.rules.attributes[key]
        start, stepper = Label(tone="muted"), Stepper(entry.label)

        def show_start() -> None:
            least = starting_attribute(self.character, rules, key)
            start.say(str(least))
            stepper.set_limits(least, rules.limits.attribute_max)

        self.watch(show_start)
        self.bind(
            stepper,
            "attributes",
            key,
            read=partial(attribute_level, rules=rules, key=key),
            write=lambda noble, level: with_attribute(noble, rules, key, level),
        )
        name = entry_title(entry, self.mark_faults(Label(entry.label), "attributes", key))
        rows.add(
            column(name, ElidedLabel(entry.description, "muted"), gap=0),
            row(STRETCH, start, STRETCH),
            stepper,
            self.figure(f"attributes.{key}", 1.5),
            self.figure(f"attributes.{key}.test", 1.15),
        )

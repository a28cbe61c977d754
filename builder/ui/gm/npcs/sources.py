"""The list of what NPCs can be made from: roles, the bestiary, templates and family seats."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg, tr
from builder.ui.icons import icon
from builder.ui.session import Session
from builder.ui.theme import colour, sans
from builder.ui.widgets.labels import tooltip
from builder.ui.widgets.lists import Index, NarrowList
from builder.workspace.characters.build import AnyBuild
from builder.workspace.generator.band import NpcBand
from builder.workspace.generator.npcs import Template, templates

_ROW_HEIGHT = 24


@frozen
class Source:
    key: str
    name: Text
    text: Text
    icon: str
    role: str = ""
    house: bool = False
    template: Template | None = None
    leader: AnyBuild | None = None
    """A character whose followers are wanted."""


ANYONE = Source("", msg("Anyone"), msg("A mix of all the roles."), "dice-multiple-outline")


def _groups(session: Session, band: NpcBand) -> list[tuple[Text, list[Source]]]:
    game, npcs, campaign = band.game, band.npcs, band.campaign
    roles = [
        Source(key, role.label, role.description, role.icon, key, role.house)
        for key, role in npcs.roles().items()
        if role.listed
    ]
    bestiary: dict[Text, list[Source]] = {}
    for key, entry in npcs.bestiary(band.rules).items():
        title, picture = npcs.bestiary_group(key, band.rules)
        source = Source(f"beast:{key}", entry.label, entry.description, picture, key, entry.house)
        bestiary.setdefault(title, []).append(source)
    saved = [
        Source(
            f"template:{each.campaign_id}/{each.key}",
            each.build.character.name,
            msg("A template: {summary}. Unlock a part to let it vary.", summary=each.build.summary),
            "content-copy",
            template=each,
        )
        for each in templates(session.library, game, campaign)
    ]
    known = [
        *([session.editor.build] if session.editor else []),
        *(session.library.campaigns.party(campaign.id) if campaign else []),
    ]
    seats = {
        build.character.id: Source(f"seat:{build.character.id}", build.character.name, label, "castle", leader=build)
        for build in known
        if build.game is game and (label := npcs.retinue_label(build.character, build.rules))
    }
    return [
        (msg("Roles"), [ANYONE, *roles]),
        (msg("Templates"), saved),
        (next((source.text for source in seats.values()), ""), list(seats.values())),
        *bestiary.items(),
    ]


class _Headings(QStyledItemDelegate):
    """A heading is a row that cannot be chosen, yet should not look switched off."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text, colour("muted"))


class SourceList(NarrowList):
    picked = Signal()

    def __init__(self) -> None:
        super().__init__(tr("Roles, bestiary and templates"), "flat")
        self.setItemDelegate(_Headings(self))
        self.setIconSize(QSize(18, 18))
        self._rows: list[Source | None] = []
        self.currentRowChanged.connect(lambda: self.picked.emit())

    @property
    def source(self) -> Source:
        return (self._rows[self.currentRow()] if self.currentRow() >= 0 else None) or ANYONE

    def fill(self, session: Session, band: NpcBand, key: str) -> None:
        """List what there is now, and select the source with this key if it is still there."""
        with QSignalBlocker(self):
            self.clear()
            self._rows = []
            for title, sources in _groups(session, band):
                if sources:
                    header = QListWidgetItem(str(title), self)
                    header.setFlags(Qt.ItemFlag.NoItemFlags)
                    header.setFont(sans(0.9, bold=True))
                    header.setSizeHint(QSize(0, _ROW_HEIGHT))
                    self._rows += [None, *sources]
                for source in sources:
                    item = QListWidgetItem(icon(source.icon, "muted"), " ".join(str(source.name).split()), self)
                    item.setToolTip(tooltip(source.text, title=source.name))
                    item.setSizeHint(QSize(0, _ROW_HEIGHT))
            self.setCurrentRow(next((at for at, each in enumerate(self._rows) if each and each.key == key), 1))

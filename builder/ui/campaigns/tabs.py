"""A page of tabs beside the choice of the campaign in hand."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QTabWidget, QWidget

from builder.ui.campaigns.bar import CampaignBar
from builder.ui.icons import icon
from builder.ui.pages import PagePlan
from builder.ui.session import Session
from builder.ui.slices import Slices, importing, paint_later
from builder.ui.widgets.labels import caption
from builder.ui.widgets.layout import column, frame


class CampaignTabs(QTabWidget):
    """Each section is made when it is first shown. The one last in view is remembered as a `setting`."""

    def __init__(self, session: Session, name: str, plans: Sequence[PagePlan], setting: str) -> None:
        super().__init__()
        self._session, self._plans = session, plans
        self._sections: dict[str, QWidget] = {}
        self.tabBar().setAccessibleName(name)
        self.campaigns = CampaignBar(session)
        self.setCornerWidget(self.campaigns)
        for plan in plans:
            self.addTab(frame(column()), icon(plan.icon, "muted"), caption(plan.title))
        last = session.setting(setting)
        self.setCurrentIndex(next((place for place, plan in enumerate(plans) if plan.id == last), 0))
        self.currentChanged.connect(session.withdraw_undo)
        self._turning = Slices(self)
        self.currentChanged.connect(lambda: self._turning.begin(self._make_current()))
        self.currentChanged.connect(lambda place: session.remember(setting, plans[place].id))
        self._turning.begin(self._make_current())

    def show_section(self, section_id: str) -> QWidget:
        self.setCurrentIndex([plan.id for plan in self._plans].index(section_id))
        self._turning.finish()
        return self._sections[section_id]

    def _make_current(self) -> Iterator[object]:
        plan, holder = self._plans[self.currentIndex()], self.currentWidget().layout()
        if plan.id not in self._sections:
            yield from importing(plan.widget)
            section = self._sections[plan.id] = plan.make(self._session)
            section.setParent(self.currentWidget())
            section.hide()
            yield section
        if holder is not None and not holder.count():
            paint_later(self._sections[plan.id])
            holder.addWidget(self._sections[plan.id])
            self._sections[plan.id].show()  # At once, so that whoever asked for it finds it filled.

"""The window's pages. Each is imported and made when first shown, so that none slows the start."""

from pkgutil import resolve_name

from PySide6.QtWidgets import QWidget

from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg
from builder.ui.session import Session


@frozen
class PagePlan:
    """A page of the window, a section of the GM page or a room of the sandbox, before it is first shown."""

    id: str
    title: Text
    icon: str
    widget: str
    """Its class, as "module:Name", which takes the session; a room takes its page."""
    about_the_character: bool = False
    """Whether it shows the open character, with the library and the inspector beside it, or takes the whole width."""

    def make(self, owner: Session | QWidget) -> QWidget:
        page: QWidget = resolve_name(self.widget)(owner)
        return page


PAGES = (
    PagePlan(
        "build", msg("Build"), "account-edit-outline", "builder.ui.build.page:BuildPage", about_the_character=True
    ),
    PagePlan(
        "sheet", msg("Sheet"), "file-document-outline", "builder.ui.sheet.page:SheetPage", about_the_character=True
    ),
    PagePlan("sandbox", msg("Sandbox"), "sword-cross", "builder.ui.sandbox.page:SandboxPage"),
    PagePlan("armorial", msg("Armorial"), "shield-cross-outline", "builder.ui.armorial.page:ArmorialPage"),
    PagePlan("gm", msg("GM"), "crown-outline", "builder.ui.gm.page:GmPage"),
    PagePlan("play", msg("page::Play"), "dice-d20-outline", "builder.ui.play.page:PlayPage"),
)

"""How an entry is named, on paper and in the window. The rules need these at start-up, and none of a sheet's parts."""

from builder.core.frozen import frozen
from builder.core.text.messages import Text, msg


@frozen
class Citation:
    """Where in a printed book something stands. Either part may be empty."""

    book: str
    page: str

    @property
    def brief(self) -> Text:
        """For a badge: the page, or else the start of the title."""
        return Citation("", self.page).words or (self.book if len(self.book) <= 16 else f"{self.book[:15]}…")

    @property
    def words(self) -> Text:
        page = msg("p.\u00a0{page}", page=self.page) if self.page else ""
        return msg("{book}, {page}", book=self.book, page=page) if self.book and self.page else self.book or page


@frozen
class Named:
    """A name in bold, with a lesser word beside it (a Polish term, descriptors) and the mark of house content."""

    name: Text
    aside: Text = ""
    house: bool = False
    plain: bool = False
    """Whether the name is ordinary text, and not bold."""
    citation: Citation | None = None

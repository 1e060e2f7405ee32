"""Rows and columns: what `table` shows, and what every chart holds."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any

from dicelib.core.errors import DiceError, shown
from dicelib.core.inputs import is_from
from dicelib.show.texts import is_number, number_text

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class Table:
    """`index` names the rows, and `names` the columns. It shows itself when it ends a cell."""

    index: list[Any]
    names: list[Any]
    columns: list[list[Any]]
    row_heading: str = ""
    column_heading: str = ""
    # A DataFrame's own index and columns, which can hold more than lists do, such as levels.
    pandas_axes: list[Any] = field(default_factory=list, compare=False)

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """Each row's name, followed by its values."""
        return zip(self.index, *self.columns, strict=True)

    def to_dict(self) -> dict[Any, dict[Any, Any]]:
        columns = [dict(zip(self.index, column, strict=True)) for column in self.columns]
        return dict(zip(self.names, columns, strict=True))

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        index, names = self.pandas_axes or [
            pd.Index(self.index, name=self.row_heading or None),
            pd.Index(self.names, name=self.column_heading or None),
        ]
        return pd.DataFrame([values for _, *values in self.rows()], index, names)

    def texts(self) -> list[list[str]]:
        """Every cell as text, with the columns' names first."""
        rows = [(self.row_heading, *self.names), *self.rows()]
        return [["" if cell is None else number_text(cell) for cell in row] for row in rows]

    def __repr__(self) -> str:
        rows = self.texts()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        return "\n".join(filter(None, [self.column_heading, *lines]))

    def _repr_html_(self) -> str:
        return html_of(self.texts(), self.column_heading)


def html_of(texts: list[list[str]], heading: str) -> str:
    """The first row and the first column are names. `heading` stands over the columns."""
    head, *body = ([escape(text) for text in row] for row in texts)
    names = "".join(f"<th>{text}</th>" if text else "<td></td>" for text in head)
    span = f'colspan="{len(head) - 1}" style="text-align:center"'
    top = f"<tr><td></td><th {span}>{escape(heading)}</th></tr>" if heading else ""
    rows = "".join(
        f"<tr><th>{name}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
        for name, *cells in body
    )
    parts = f"<thead>{top}<tr>{names}</tr></thead><tbody>{rows}</tbody>"
    return without_math(f'<table class="dataframe">{parts}</table>')


def without_math(html: str) -> str:
    """Keep MathJax away, which would take $a_b$ for math."""
    return f'<div class="mathjax_ignore tex2jax_ignore">{html}</div>'


def table(data: Any, *, rows: str = "", columns: str = "", by_row: bool = False) -> Table:
    """A table to look at. `data` maps each column's name to a dict of its values by row.

    `rows` and `columns` say what the rows and the columns stand for. With `by_row`, `data` maps
    each row's name to its values instead.
    """
    try:
        found = table_of(data)
    except (TypeError, ValueError):
        raise DiceError(
            "data must be a dict of columns, each a dict or a list of the same length, "
            f"not {shown(data)}."
        ) from None
    if by_row:
        found = Table(found.names, found.index, [values for _, *values in found.rows()])
    return Table(found.index, found.names, found.columns, str(rows), str(columns))


def is_keyed(value: object) -> bool:
    return isinstance(value, Mapping) or is_from("pandas", "Series", value)


def table_of(data: Any, sort: bool = True) -> Table:
    """A dict, a Series or a DataFrame as a table. One with single values is one column.

    When dicts differ in their keys, `sort` puts numbered rows in order, not as they first appear.
    """
    if isinstance(data, Table):
        return data
    if isinstance(data, Mapping) and any(is_from("pandas", "Series", c) for c in data.values()):
        import pandas as pd

        data = pd.DataFrame(dict(data))
    if is_from("pandas", "Series", data):
        data = data.to_frame("value")
    if is_from("pandas", "DataFrame", data):
        columns = data.to_numpy(dtype=object, na_value=None).T.tolist()
        down, across = (str(axis.name or "") for axis in data.axes)
        axes = [axis.copy() for axis in data.axes]
        return Table(list(data.index), list(data.columns), columns, down, across, axes)
    if not isinstance(data, Mapping):
        raise TypeError
    keys = [list(column.keys()) for column in data.values() if is_keyed(column)]
    keys = keys or [list(range(len(c))) for c in data.values() if isinstance(c, list)]
    if not keys:
        return Table(list(data), ["value"], [list(data.values())])
    index = keys[0]
    if any(each != index for each in keys):
        index = list(dict.fromkeys(key for each in keys for key in each))
        if sort and all(map(is_number, index)):
            index.sort()
    return Table(index, list(data), [_column(column, index) for column in data.values()])


def _column(values: Any, index: list[Any]) -> list[Any]:
    """A value for each row. A row that the column lacks gets None, and a lone value is repeated."""
    if isinstance(values, Mapping):
        return list(map(dict(values.items()).get, index))
    if isinstance(values, Collection) and not isinstance(values, str):
        return [value for _, value in zip(index, values, strict=True)]
    return [values] * len(index)

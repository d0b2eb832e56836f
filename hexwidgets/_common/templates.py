"""HTML from Jinja templates. Every value is escaped, unless it is already `Markup`."""

from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, /, **values: object) -> Markup:
    """Fill in a template, which is named by its path inside the package."""
    return Markup(_environment().get_template(template).render(values))


@cache
def _environment() -> "Environment":
    import jinja2  # Slow to import, and most programs write no page.

    return jinja2.Environment(
        loader=jinja2.PackageLoader("hexwidgets", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )

"""HTML from Jinja templates. Every value is escaped, unless it is already `Markup`.

All pages share the look in theme.css, the pieces in macros.html and the shell in document.html.
"""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, /, **values: object) -> Markup:
    """Fill in a template, which is named by its path inside the package."""
    return Markup(_environment().get_template(template).render(values))


def document(title: str, body: list[Markup], stylesheet: str, kind: str, reload: int = 0) -> str:
    """A whole HTML file, which needs no network. It reloads every `reload` seconds, unless 0.

    `kind` is the class of its root. It is dark if the system is, unless that is "hexp-paper".
    """
    shell = _environment().get_template("_common/document.html")
    return shell.render(title=title, body=body, style=style(stylesheet), kind=kind, reload=reload)


@cache
def style(stylesheet: str) -> Markup:
    """A style element with the theme and a page's own sheet, which is named like a template."""
    paths = "_common/theme.css", stylesheet
    css = "".join(files("hexwidgets").joinpath(path).read_text("utf-8") for path in paths)
    return Markup("<style>{}</style>").format(Markup(css))


@cache
def _environment() -> "Environment":
    import jinja2  # Slow to import, and most programs write no page.

    return jinja2.Environment(
        loader=jinja2.PackageLoader("hexwidgets", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )

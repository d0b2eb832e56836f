"""What the teacher's pages and the students' share: headers, the guard on forms, and the shell."""

from typing import Any

from markupsafe import Markup
from tornado.web import HTTPError, RequestHandler

from hexwidgets._common.templates import document, render
from hexwidgets._common.words import count_of
from hexwidgets.lessons.classroom import insights
from hexwidgets.lessons.classroom.report import STYLESHEET, hexagon
from hexwidgets.teach.school import Desk, School

STUDENT_COOKIE = "hexwidgets-student"
_SCRIPT = Markup(
    '<link rel="icon" href="data:,"><link rel="stylesheet" href="/static/teach/pages.css">'
    '<script type="module" src="/static/teach/page.js"></script>'
)
# No other site may frame a page, or give it a script, a style or a font.
_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; connect-src 'self' ws: blob:; "
    "img-src * blob: data:; frame-src *; frame-ancestors 'none'"
)


class PageHandler(RequestHandler):
    """A page with a panel, which posts its forms and its polls to the page's own address.

    page.js describes the answer to a post.
    """

    offline = ""  # What the page says while its polls fail.

    @property
    def school(self) -> School:
        school: School = self.settings["school"]
        return school

    @property
    def form(self) -> dict[str, str]:
        return {name: self.get_body_argument(name) for name in self.request.body_arguments}

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")  # Back must show nothing after signing out.
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("Referrer-Policy", "same-origin")

    def prepare(self) -> None:
        here = f"{self.request.protocol}://{self.request.host}"
        if self.request.method != "GET" and self.request.headers.get("Origin") != here:
            raise HTTPError(403, "a form came from another site")

    def sign_in(self, desk: Desk) -> None:
        """Give this browser a student's cookie, which page.js deletes when they sign out."""
        if not desk.taught.credentials[desk.key].is_fresh:
            desk.taught.renew(desk.key, code=False)
        self.set_cookie(STUDENT_COOKIE, desk.taught.credentials[desk.key].cookie, samesite="Lax")

    def fill(self, template: str, **values: Any) -> Markup:
        helpers = {"count_of": count_of, "hexagon": hexagon, "insights": insights}
        return render(f"teach/{template}.html", **helpers, **values)

    def write_page(self, title: str, *body: Markup) -> None:
        self.write(document(title, [_SCRIPT, *body], STYLESHEET, "hext hexp-paper"))

    def panel(self, html: Markup, seconds: float, stamp: str = "") -> Markup:
        """Wrap the part of a page that is sent again, every so many seconds and after each form."""
        return self.fill("panel", html=html, seconds=seconds, stamp=stamp, offline=self.offline)

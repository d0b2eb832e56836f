"""The server of `hexwidgets teach`. Of Voilà's routes, it has only those of its scripts."""

import logging
import mimetypes
import secrets
from collections import defaultdict
from pathlib import Path
from typing import Any, ClassVar

from tornado.web import RequestHandler
from traitlets import Integer, Unicode, default
from voila.static_file_handler import MultiStaticFileHandler  # type: ignore[import-untyped]
from voila.utils import get_page_config  # type: ignore[import-untyped]

from hexwidgets.cli import serving
from hexwidgets.cli.sharing_server import LOOPBACK, SharingServer
from hexwidgets.teach import student_pages, teacher_pages
from hexwidgets.teach.kernels import KernelPool
from hexwidgets.teach.school import School

_UNUSED_PLUGINS = ["@voila-dashboards/voila:theme", "@voila-dashboards/voila:theme-manager"]
# Voilà looks for a file before it checks the path, which on Windows could name another computer.
_PATH = r"((?:[\w@][\w@.~-]*/)*\w[\w.~-]*)"
_ANNOUNCEMENT = """The teacher's page, which is for you alone:
    {teacher}
{students}
Your classes are kept in {folder}
Leave this running during the lesson. Ctrl+C stops it, and loses no work."""
_SHARED = "Up to {} students at once open this, and type their codes:\n    {}"
_NOT_SHARED = "Only this computer can connect. To let students in, start again with --share."


class TeachServer(SharingServer):
    """Serves the teacher's pages, and a lesson to each student who has a code."""

    folder = Unicode("classes", config=True, help="Where the classes are kept.")
    students = Integer(35, min=1, config=True, help="The most students in lessons at once.")
    aliases: ClassVar = {**SharingServer.aliases, "students": "TeachServer.students"}

    @default("port")
    def _default_port(self) -> int:
        return 8800  # Apart from the arcade's, so that the address on the slips stays the same.

    @default("log_level")
    def _default_log_level(self) -> int:
        return logging.WARNING

    @property
    def display_url(self) -> str:
        return f"{self._url('localhost')}teacher?token={self.token}"

    def initialize(self, argv: list[str] | None = None) -> None:
        super().initialize(argv)
        if not self.share and self.ip not in LOOPBACK:
            raise ValueError(f"listening on {self.ip!r} lets others in, so it needs --share")
        self.token = self.token or secrets.token_hex(24)
        # Windows takes these from its registry, where they may be wrong.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("text/css", ".css")

    def init_settings(self) -> dict[str, Any]:
        self.kernel_manager = KernelPool(self.connection_dir)  # Voilà shuts it down at the end.
        self.school = School(Path(self.folder).absolute(), self.kernel_manager, self.students)
        self.voila_configuration.extension_denylist = ["@jupyter-notebook/lab-extension"]
        mathjax = {"mathjax_url": None, "mathjax_config": None}  # Voilà's own copy, not a CDN's.
        config = get_page_config("/", mathjax, self.log, self.voila_configuration)
        config["disabledExtensions"] = _UNUSED_PLUGINS
        return {
            "school": self.school,
            "token": self.token,
            "shared": self.share,
            "links": self.links,
            "notebooks": serving.notebooks(),
            "voila_config": config,
            "scratch": self.connection_dir,
            "code_queues": defaultdict(student_pages.CodeQueue),
            "compress_response": True,
            "websocket_ping_interval": 20,
            "log_function": _log_nothing,
        }

    def init_handlers(self) -> list[tuple[Any, ...]]:
        package, pictures = Path(__file__).parents[1], serving.notebooks() / "images"
        ours = r"teach/\w+\.js|teach/pages\.css|widget/html_panel\.js"
        return [
            ("/", student_pages.StudentPage),
            ("/sign-in", student_pages.SignIn),
            (r"/api/kernels/(\w+)", student_pages.KernelModel),
            (r"/api/kernels/(\w+)/channels", student_pages.KernelSocket),
            ("/teacher/?", teacher_pages.TeacherPage),
            ("/teacher/download", teacher_pages.Download),
            (f"/static/({ours})", _StaticFile, {"paths": [package]}),
            (r"/pictures/(\w+\.webp)", _StaticFile, {"paths": [pictures]}),
            (f"/voila/static/{_PATH}", _StaticFile, {"paths": self.static_paths}),
            (f"/voila/labextensions/{_PATH}", _StaticFile, {"paths": self.labextensions_path}),
        ]

    def announce(self) -> None:
        students = _SHARED.format(self.students, self.links()[0]) if self.share else _NOT_SHARED
        facts = {"teacher": self.display_url, "students": students, "folder": self.school.folder}
        print(_ANNOUNCEMENT.format(**facts), flush=True)


class _StaticFile(MultiStaticFileHandler):  # type: ignore[misc]
    """A file that a browser checks for changes each time, so that an upgrade reaches it."""

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")


def _log_nothing(handler: RequestHandler) -> None:
    """Keep refused requests out of the teacher's terminal. Errors are logged all the same."""

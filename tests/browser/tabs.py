"""Real boards joined to the real autosave and IndexedDB, without the seconds that Jupyter takes."""

from hexwidgets.widget.linker import FOLDER
from tests.widget.page import Page

START = """async user => {
    const { Autosave } = await import("/autosave.js");
    window.autosave?.close();
    Object.assign(window, { outbox: [], failures: 0 });
    window.autosave = new Autosave(user, {
        resume: async (id, text) => void outbox.push([id, text]),
        onChange() {},
        onFailure: () => failures++,
    });
}"""
DELIVER = """async backups => {
    for (const backup of backups) autosave.receive(backup);
    await autosave.settled();
    return outbox.splice(0);
}"""
STORED = """async ([user, kind]) => {
    const { Store, versionOf } = await import("/store.js");
    const store = new Store(user, () => {});
    const entries = (await store.list(kind)).map(async entry => (
        { ...entry, version: versionOf(entry), text: (await store.read(entry.id)).text }
    ));
    store.close();
    return Promise.all(entries);
}"""


def serve_scripts(context, origin):
    def answer(route):
        name = route.request.url.rpartition("/")[2]
        kind = {"js": "javascript", "css": "css"}.get(name.rpartition(".")[2], "html")
        body = "" if kind == "html" else (FOLDER / name).read_text("utf-8")
        route.fulfill(body=body, content_type=f"text/{kind}")

    context.route(f"{origin}/*", answer)


class Tab:
    def __init__(self, context, origin, user=""):
        self.page, self.user = context.new_page(), user
        self.page.goto(f"{origin}/")

    def show(self, view):
        """Display a board, as a run of its cell or a reload of the page does."""
        self.page.evaluate(START, self.user)
        self.kernel = Page(view.widget)
        return self.sync()

    def sync(self):
        """Carry messages both ways until there are no more."""
        while True:
            backups = [each for each in self.kernel.messages if each["type"] == "StoreBackup"]
            self.kernel.messages.clear()
            resumed = self.page.evaluate(DELIVER, backups)
            if not resumed:
                return self
            for entry, text in resumed:
                piece = {"purpose": "resume", "id": entry, "first": True, "last": True}
                self.kernel.send(text.encode(), type="Piece", **piece)

    def by_hand(self, action, *arguments):
        self.page.evaluate("autosave.touch()")
        action(*arguments)
        return self.sync()

    def do(self, script):
        self.page.evaluate(script)
        return self.sync()

    def resume_from_the_list(self, place):
        return self.do(
            f"""async () => {{
                const {{ Store }} = await import("/store.js");
                const entries = await new Store("", () => {{}}).list(autosave.backup.kind);
                await autosave.resume(entries[{place}].id);
            }}"""
        )

    @property
    def offered(self):
        return self.page.evaluate("autosave.offer?.progress")

    def entries(self, kind):
        """Newest first, each with its text."""
        return self.page.evaluate(STORED, [self.user, kind])

    def stored(self, kind):
        return [entry["text"] for entry in self.entries(kind)]

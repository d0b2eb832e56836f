"""`hexwidgets teach`, as a teacher and their students see it in the browser."""

from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PATIENCE, Board
from tests.teach.clients import TOKEN


class Person:
    """Somebody with a browser of their own. `requests` are all the addresses it asked for."""

    def __init__(self, browser, port, path="", **device):
        self.address = f"http://127.0.0.1:{port}/"
        self.context = browser.new_context(**{**LAPTOP, **device})
        self.context.set_default_timeout(PATIENCE * 1000)
        self.requests, self.errors = [], []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or ""))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(self.address + path)

    def press(self, name):
        self.page.locator("#panel").get_by_role("button", name=name).first.click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()


class Teacher(Person):
    def __init__(self, browser, port, **device):
        super().__init__(browser, port, f"teacher?token={TOKEN}", **device)

    def add_class(self, name, students):
        """Add a class, and return the codes on its slips."""
        self.page.get_by_label("Name of the class").fill(name)
        self.page.get_by_label("Type the students' names").fill("\n".join(students))
        self.press("Add the class")
        self.follow("Print slips")
        self.sees("Slips to cut out")
        return self.page.locator(".hext-code").all_inner_texts()

    def start(self, title, kind="Practice"):
        self.follow("Lesson")
        self.page.get_by_role("radio", name=title).check()
        self.page.get_by_role("radio", name=kind).check()
        self.press("Start now")
        self.sees("Pause the class")

    def bring(self, title):
        self.page.locator(".hext-steps button", has_text=title).first.click()

    def card(self, name):
        return self.page.locator(".hext-card", has_text=name)


class Student(Person):
    def sign_in(self, code):
        self.page.get_by_label("Type the code").fill(code)
        self.page.keyboard.press("Enter")

    def is_on(self, title):
        expect(self.page.locator("#step :is(h1, h2)")).to_contain_text(title)
        return self

    def board(self):
        return Board(self.page).settle()

    def answer(self, text):
        board = self.board()
        board.root.get_by_role("textbox").fill(str(text))
        return board.press("Enter")

"""A whole lesson of `hexwidgets teach`, with a teacher and three students."""

import openpyxl
import pytest
from playwright.sync_api import expect

from hexwidgets.lessons import Workbook
from tests.browser.classes import Student, Teacher
from tests.browser.pages import PHONE, eventually
from tests.browser.servers import free_port
from tests.teach.clients import teach

pytestmark = pytest.mark.integration

NAMES = "Ada Quill", "Bo Reed", "Cy Marsh"
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}
NOTE_THE_SOCKET = """WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); window.socket = this; }
}"""
STORED = """async () => {
    let count = localStorage.length + sessionStorage.length + document.cookie.length;
    const done = asked => new Promise(resolve => asked.onsuccess = () => resolve(asked.result));
    for (const { name } of await indexedDB.databases()) {
        const database = await done(indexedDB.open(name));
        for (const table of database.objectStoreNames)
            count += await done(database.transaction(table).objectStore(table).count());
    }
    return count;
}"""


def test_a_lesson_goes_on_through_a_restart_of_the_server(browser, tmp_path):
    port = free_port()
    with teach(tmp_path, port) as server:
        teacher = Teacher(browser, port)
        codes = teacher.add_class("9B", NAMES)
        students = ada, bo, cy = [Student(browser, port, **each) for each in ({}, PHONE, TABLET)]
        ada.page.add_init_script(NOTE_THE_SOCKET)
        ada.sign_in(codes[0].lower())
        ada.sees("You are in")
        teacher.start("Distance")
        seed = int(teacher.page.locator("[name=seed]").first.input_value())
        right = [Workbook("distance", n, seed).questions["count_steps"].answer for n in NAMES]
        bo.sign_in(codes[1])
        cy.sign_in(codes[2].replace(" ", ""))

        ada.is_on("Distance").press("Next step")
        expect(ada.is_on("Count the steps").answer(right[0]).status).to_contain_text("Right")
        expect(ada.page.locator(".hext-stars")).to_have_text("1")
        teacher.bring("Count the steps")
        bo.page.set_viewport_size({"width": 390, "height": 600})
        box = bo.is_on("Count the steps").board().root.get_by_role("textbox")
        box.fill("98")
        box.evaluate("box => box.scrollIntoView(false)")  # So feedback comes under the pager.
        bo.page.keyboard.press("Enter")
        note, pager = bo.page.get_by_text("2 tries left"), bo.page.locator(".hext-pager")
        eventually(lambda: note.bounding_box()["y"] + 10 < pager.bounding_box()["y"])
        bo.answer(99).root.get_by_role("textbox").fill("half")
        cy.is_on("Count the steps").press("Ask for help")
        expect(teacher.card("Ada Quill").locator(".hexr-first")).to_have_count(1)
        expect(teacher.card("Bo Reed")).to_contain_text("Stuck")
        expect(teacher.card("Cy Marsh")).to_contain_text("Asks for help")
        teacher.page.get_by_text("Pause the class").click(position={"x": 20, "y": 10})
        teacher.sees("Carry on")
        teacher.page.mouse.down(click_count=2)  # The slow second half of a double click.
        teacher.page.mouse.up(click_count=2)
        for student in students:
            student.sees("Paused")
            expect(student.page.locator(".hexw")).to_have_count(0)
        server.kill()
        ada.sees("is not answering")

    with teach(tmp_path, port):
        teacher.press("Carry on")
        bo.is_on("Count the steps").sees("1 try left")
        expect(bo.board().root.get_by_role("textbox")).to_have_value("half")
        expect(bo.answer(right[1]).status).to_contain_text("Right")
        expect(ada.is_on("Count the steps").board().status).to_contain_text("Right")
        ada.press("Why that many is enough")
        expect(ada.page.locator("#step mjx-container").first).to_be_visible()
        ada.press("explain it")
        ada.is_on("explain it").board().use("Next")
        ada.board().root.get_by_role("textbox").fill("Each step changes")
        with ada.page.expect_navigation():
            ada.page.evaluate("socket.close(4000)")  # As when a lid is closed.
        ada.is_on("explain it").board().root.get_by_role("textbox").press("End")
        ada.page.keyboard.type(" two of them.")
        ada.press("Next step")
        ada.is_on("rings")

        # Cy moves to Ada's laptop, which keeps nothing of hers.
        ada.press("Sign out")
        ada.sees("Join your class")
        assert ada.page.evaluate(STORED) == 0 and not ada.context.cookies()
        ada.page.go_back()
        ada.sees("Join your class")
        ada.sign_in(codes[2])
        ada.is_on("Count the steps").answer(right[2])
        cy.sees("open somewhere else")
        cy.follow("Carry on here")
        expect(cy.is_on("Count the steps").board().status).to_contain_text("Right")

        teacher.press("End the lesson")
        teacher.sees("Each step changes two of them.")
        teacher.follow("Bo Reed")
        teacher.page.get_by_text("Total, comment or extension").click()
        teacher.page.get_by_label("Comment").first.fill("Count with your finger.")
        teacher.page.keyboard.press("Enter")
        bo.sees("Count with your finger.")
        cy.sees("Your marks and feedback")
        assert "finger" not in cy.page.content() and "Bo Reed" not in cy.page.content()
        with teacher.page.expect_download() as download:
            teacher.follow("Download the gradebook")
        download.value.save_as(file := tmp_path / "downloaded.xlsx")
        rows = {row[0]: row[1] for row in openpyxl.load_workbook(file).active.values}
        assert [rows[name] for name in NAMES] == [1, 1, 1]

        for person in teacher, *students:
            elsewhere = [url for url in person.requests if url.startswith("http")]
            assert not [url for url in elsewhere if not url.startswith(person.address)]
            assert not [
                error for error in person.errors if "blob:" in error or "/static/teach" in error
            ]

    bo.sees("is not answering")
    bo.press("Sign out")
    eventually(lambda: not bo.context.cookies())
    for person in teacher, *students:
        person.context.close()
    assert "Traceback" not in (tmp_path / "server.log").read_text()

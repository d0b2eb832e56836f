"""The HTML panel's forms, while the kernel changes the page around them."""

from playwright.sync_api import expect

from tests.browser.pages import eventually

CELL = '''\
from hexwidgets.widget.html_panel import HtmlPanel
FORM = """<form><input type="hidden" name="who" value="Ada"><input name="comment" aria-label="Say">
<button name="mark" value="1">Right</button><button name="mark" value="0">Wrong</button></form>"""
requests = []
panel = HtmlPanel(f"<p>Before</p>{FORM}", requests.append)
panel
'''


def test_a_form_keeps_its_text_through_a_redraw_and_sends_it(lab):
    lab.run_cells(CELL)
    panel = lab.page.locator(".hexp-panel")
    panel.get_by_label("Say").click()
    lab.page.keyboard.type("Say ")
    panel.get_by_label("Say").evaluate("box => box.dataset.extension = 'was here'")
    lab.run("panel.html = f'<p>After</p>{FORM}'")
    expect(panel).to_contain_text("After")
    lab.page.keyboard.type("why.\n")
    panel.get_by_role("button", name="Wrong").press("Enter")
    eventually(lambda: len(lab.value("requests")) == 2)
    fields = {"who": "Ada", "comment": "Say why."}
    assert lab.value("requests") == [fields | {"mark": "1"}, fields | {"mark": "0"}]

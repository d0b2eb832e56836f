"""The cues, rendered by the browser's own audio engine and measured; and the switch."""

import numpy as np
import pytest

from hexwidgets.drawing.animation import CUES
from tests.browser.pages import at
from tests.browser.servers import free_port
from tests.browser.tabs import serve_scripts

RATE = 22050
RENDER = f"""async cues => {{
    const {{ scheduleCue }} = await import("/cues.js");
    const context = new OfflineAudioContext(1, {2.2 * RATE}, {RATE});
    for (const [name, pitch, start] of cues) scheduleCue(context, name, pitch, start);
    return JSON.stringify([...(await context.startRendering()).getChannelData(0)]);
}}"""
LISTEN = """() => {
    window.tones = 0;
    window.realStart ??= OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { tones++; realStart.call(this, when) };
}"""


@pytest.fixture(scope="module")
def render(browser):
    context, origin = browser.new_context(), f"http://127.0.0.1:{free_port()}"
    serve_scripts(context, origin)
    page = context.new_page()
    page.goto(f"{origin}/")
    yield lambda *cues: np.fromstring(page.evaluate(RENDER, cues)[1:-1], sep=",")
    context.close()


def spectrum(wave):
    return np.fft.rfftfreq(len(wave), 1 / RATE), np.abs(np.fft.rfft(wave)) ** 2


@pytest.mark.parametrize("name", [*CUES, "win", "end"])
def test_a_cue_is_soft_prompt_and_free_of_clicks(render, name):
    wave = render([name, 0, 0.05])
    assert 0.08 < np.abs(wave).max() < 0.3
    heard = np.flatnonzero(np.abs(wave) > 0.005) / RATE
    assert 0.05 <= heard[0] < 0.055 and not wave[-1000:].any()
    # A click spreads over all frequencies, and no tone reaches this high.
    frequencies, power = spectrum(wave)
    assert power[frequencies > 5000].sum() < 1e-6 * power.sum()


def test_five_steps_of_pitch_are_an_octave(render):
    spectra = (spectrum(render(["place", pitch, 0])) for pitch in (0, 5))
    peaks = [frequencies[power.argmax()] for frequencies, power in spectra]
    assert peaks == pytest.approx([392, 784], abs=2)


def test_a_notebook_is_silent_until_asked_and_one_switch_serves_all_boards(lab):
    board = lab.show("game = stack.new(seed=1, queue=[1, 2, 3]); game", "stack.new()")
    lab.page.evaluate(LISTEN)
    board.settle().click(at((-2, 3)))
    assert lab.page.evaluate("tones") == 0
    board.use("Sound")
    lab.page.wait_for_function("tones > 0")
    lab.page.wait_for_function(
        "document.querySelectorAll('[aria-label=Sound][aria-pressed=true]').length === 2"
    )
    lab.run_cell(0)
    board = lab.board()
    lab.page.evaluate(LISTEN)
    board.click(at((-2, 3)))
    assert lab.page.evaluate("tones") == 2  # The note of a placing, and its overtone.
    board.use("Sound").click(at((2, 1)))
    assert lab.page.evaluate("tones") == 2

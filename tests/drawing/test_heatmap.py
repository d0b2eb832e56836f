import math

import numpy as np
import pytest
from matplotlib import colormaps

import hexwidgets as hw
from hexwidgets.drawing.shapes import Text

GRAYS = "black", "white"


def color_at(picture, point):
    image = picture.to_image(400)
    x, y = picture.bounds.fit(*image.size).to_pixel(point)
    return image.getpixel((round(x), round(y)))


def colors(values, **options):
    picture = hw.Picture().heatmap(
        {(0, r): v for r, v in enumerate(values)}, label=False, **options
    )
    return [color_at(picture, picture.layout.to_pixel((0, r))) for r in range(len(values))]


def test_the_limits_fix_the_ends_of_the_scale():
    assert colors([-5, 2, 50], cmap=GRAYS, vmin=0, vmax=10) == [(0,) * 3, (51,) * 3, (255,) * 3]
    assert colors([1, 2], cmap=GRAYS, vmin=5) == [(0, 0, 0)] * 2


@pytest.mark.parametrize("cmap", ["magma", colormaps["magma"]])
def test_matplotlibs_color_maps_give_its_colors(cmap):
    expected = colormaps["magma"](np.array([0, 0.25, 1]), bytes=True)[:, :3]
    assert np.allclose(colors([0, 1, 4], cmap=cmap), expected, atol=1)


def test_missing_values_are_blank_and_leave_the_scale_alone():
    shown = colors([math.nan, 1, None, 2, np.float32("nan")], cmap=["red", "blue"])
    assert shown[1::2] == [(255, 0, 0), (0, 0, 255)] and shown[::2] == [(255, 255, 255)] * 3
    hw.Picture().heatmap({(0, 0): math.nan}, colorbar=True, legend=True).to_svg()


def test_the_bar_has_each_numbers_color_beside_it():
    values = {cell: cell.q for cell in hw.rectangle(24, 20)}
    picture = hw.Picture().heatmap(values, cmap=GRAYS, vmax=25.5, label=False, colorbar="Depth")
    title, *ticks = (shape for shape in picture.shapes if isinstance(shape, Text))
    assert [text.text for text in (title, *ticks)] == ["Depth", "0", "5", "10", "15", "20", "25"]
    for tick in ticks[1:]:
        x = ticks[0].center[0] - 1.4 * tick.size
        assert color_at(picture, (x, tick.center[1]))[0] == pytest.approx(
            10 * int(tick.text), abs=4
        )


def test_a_legend_has_a_swatch_for_each_name():
    names = {1: "Hill", 0: "Lake"}
    picture = hw.Picture().heatmap({(0, 0): 0, (0, 1): 1}, cmap=["blue", "red"], legend=names)
    texts = [shape for shape in picture.shapes if isinstance(shape, Text)][:2]
    x = texts[1].bounds.left - texts[1].size
    swatches = {text.text: color_at(picture, (x, text.center[1])) for text in texts}
    assert swatches == {"Hill": (255, 0, 0), "Lake": (0, 0, 255)}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"cmap": "magam"}, "magam"),
        ({"cmap": ["red"]}, "two or more colors"),
        ({"vmin": 3, "vmax": 1}, "vmin must not be more"),
        ({"vmax": math.nan}, "vmax must be"),
        ({"legend": True}, "at most 20 entries, not 30"),
    ],
)
def test_bad_options_are_refused_and_add_nothing(options, words):
    picture = hw.Picture()
    with pytest.raises((ValueError, TypeError), match=words):
        picture.heatmap({(0, r): r for r in range(30)}, **options)
    assert picture.shapes == []

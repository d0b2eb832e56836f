from xml.etree import ElementTree

import pytest
from PIL import Image, ImageOps

from hexwidgets.drawing import Picture, Rect, pillow

WHITE, RED, BLUE = (255, 255, 255), (255, 0, 0), (0, 0, 255)


@pytest.fixture
def picture():
    """At a width of 100, a unit is 10 pixels."""
    return Picture(window=Rect(0, 0, 10, 10))


@pytest.fixture
def flag():
    image = Image.new("RGB", (20, 20), RED)
    image.paste(BLUE, (10, 0, 20, 20))
    return image


def elements(picture, tag):
    return [n.attrib for n in ElementTree.fromstring(picture.to_svg(100)).findall(f".//{{*}}{tag}")]


def colors(picture, *pixels):
    return list(map(picture.to_image(100).getpixel, pixels))


def test_a_polygon(picture):
    picture.polygon([(1, 1), (9, 1), (1, 9)], "red", "blue", width=0.6)
    assert elements(picture, "polygon") == [
        {"points": "10,10 90,10 10,90", "fill": "#ff0000", "stroke": "#0000ff", "stroke-width": "6"}
    ]
    assert colors(picture, (30, 30), (10, 50), (80, 80)) == [RED, BLUE, WHITE]


def test_a_rings_stroke_straddles_its_radius(picture):
    picture.circle((5, 5), 3, None, "blue", width=1)
    assert elements(picture, "circle")[0]["r"] == "30"
    assert colors(picture, (50, 50), (77, 50), (83, 50), (88, 50)) == [WHITE, BLUE, BLUE, WHITE]


def test_a_translucent_line_is_no_darker_at_its_joint(picture):
    picture.line([(1, 1), (5, 5), (9, 1)], "black", width=1, opacity=0.5)
    assert colors(picture, (30, 30), (50, 50)) == [(127, 127, 127)] * 2
    assert elements(picture, "polyline")[0]["stroke"] == "#00000080"


def test_an_arrow_ends_at_its_last_point(picture):
    picture.line([(1, 5), (9, 5)], "red", width=0.5, arrow=True)
    assert elements(picture, "polygon")[0]["points"].startswith("90,50 ")
    assert colors(picture, (76, 55), (50, 55), (93, 50)) == [RED, WHITE, WHITE]


def test_text_is_centred(picture):
    left, top, right, bottom = ImageOps.invert(
        picture.text((5, 5), "HH", size=3).to_image(100)
    ).getbbox()
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((50, 50), abs=2)
    assert elements(picture, "text")[0]["font-size"] == "30"


def test_a_sprite_turns_clockwise_and_is_clipped(picture, flag):
    picture.sprite(flag, (5, 5), 8, angle=90, clip=[(0, 0), (6, 0), (6, 10), (0, 10)])
    assert colors(picture, (40, 25), (40, 75), (75, 75)) == [RED, BLUE, WHITE]
    assert elements(picture, "use")[0]["transform"] == "translate(50 50) rotate(90) scale(4)"
    assert len(elements(picture, "clipPath")) == 1


def test_an_image_is_embedded_once(picture, flag):
    picture.sprite(flag, (2, 2), 2).sprite(flag, (7, 7), 2)
    assert (len(elements(picture, "image")), len(elements(picture, "use"))) == (1, 2)


def test_shapes_out_of_sight_leave_the_image_blank(picture, flag):
    picture.line([(50, 50), (60, 60)]).text((-90, 5), "far").sprite(flag, (5, 99), 2)
    assert picture.to_image(100).getcolors() == [(10_000, WHITE)]


def test_no_side_is_ever_huge():
    tall = Picture().line([(0, 0), (0, 5000)])
    assert tall.to_image(4000).height == 4096


@pytest.mark.parametrize("bold", [False, True])
def test_signs_and_accents_are_drawn_on_a_machine_with_no_fonts(monkeypatch, bold):
    monkeypatch.setattr(pillow, "_FONT_FILES", {bold: ("absent.ttf",)})
    monkeypatch.setattr(pillow, "_font", pillow._font.__wrapped__)
    missing = "\U0010fffd"
    letters = f"×′√→°·−éŁőΩЖ{missing}"
    drawn = {
        Picture(window=Rect(-1, -1, 1, 1))
        .text((0, 0), letter, size=1, bold=bold)
        .to_image(40)
        .tobytes()
        for letter in letters
    }
    assert len(drawn) == len(letters)

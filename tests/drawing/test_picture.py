import math
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import hexwidgets as hw
from hexwidgets.drawing.colors import INK, PAPER, channels
from hexwidgets.drawing.shapes import Path, Text

BOARD = hw.hexagon(2)


def texts(picture):
    return [shape for shape in picture.shapes if isinstance(shape, Text)]


def lines(picture):
    return [shape for shape in picture.shapes if isinstance(shape, Path) and not shape.closed]


def color_at(picture, place):
    image = picture.to_image(300)
    x, y = picture.bounds.fit(*image.size).to_pixel(picture.layout.to_pixel(place))
    return image.getpixel((int(x), int(y)))


def test_a_fill_may_be_a_value_a_function_or_a_mapping():
    picture = hw.Picture().cells(BOARD, lambda cell: "red" if cell.q else "blue")
    picture.cells(BOARD, {(1, 0): "lime"})
    colors = [color_at(picture, cell) for cell in [(0, 1), (-1, 0), (1, 0)]]
    assert colors == [(0, 0, 255), (255, 0, 0), (0, 255, 0)]


def test_labels_stay_on_top_in_one_size_and_an_ink_that_shows():
    picture = hw.Picture().cells([(0, 0), (-1, -1)], label=str).cells([(0, 0)], "black")
    picture.cells([(0, 0)], "white", opacity=0.1)
    first, second = picture.shapes[-2:]
    assert (first.text, first.color, second.color) == ("0,0", PAPER, INK)
    assert first.size == second.size


@given(st.text())
def test_any_label_gives_well_formed_svg_with_no_new_element(label):
    svg = hw.Picture().cells([(0, 0)], label=label).to_svg()
    tags = {node.tag.split("}")[1] for node in ElementTree.fromstring(svg.encode()).iter()}
    assert tags <= {"svg", "g", "polygon", "text"}


def test_markup_in_a_label_stays_text():
    label = '</text><script>alert("&amp;")</script> $x$'
    svg = ElementTree.fromstring(hw.Picture().cells([(0, 0)], label=label).to_svg())
    assert [node.text for node in svg.findall(".//{*}text")] == [label]


def test_a_heat_map_darkens_with_the_value():
    values = {(q, 0): q for q in range(6)}
    picture = hw.Picture().heatmap(values, label=False)
    greys = [
        Image.new("RGB", (1, 1), color_at(picture, c)).convert("L").getpixel((0, 0)) for c in values
    ]
    assert greys == sorted(set(greys), reverse=True)


def test_a_heat_maps_numbers_are_short():
    picture = hw.Picture().heatmap({(0, 0): 12345, (1, 0): 2 / 3, (2, 0): -0.0, (3, 0): 7.0})
    assert [text.text for text in texts(picture)] == ["12345", "0.667", "0", "7"]
    assert len(hw.Picture().heatmap({(0, 0): 1, (1, 0): 1}).drawn_cells) == 2


def test_a_path_runs_through_centres_but_not_through_labels():
    picture = hw.Picture().cells([(1, 0)], label="x").path([(0, 0), (1, 0), (1, 1)], arrow=False)
    there, onward = lines(picture)
    label = picture.layout.to_pixel((1, 0))
    assert (there.points[0], onward.points[1]) == ((0, 0), picture.layout.to_pixel((1, 1)))
    assert min(math.dist(point, label) for point in there.points + onward.points) > 0.4


def test_corners_edges_and_arrows_are_where_they_belong():
    corner, edge = hw.Corner.of((0, 0), 0), hw.Edge.of((0, 0), 3)
    picture = hw.Picture("pointy").cells(BOARD).corners([corner], "red").edges({edge}, "blue")
    picture.arrow((-2, 2), (0, 2), "lime")
    colors = [color_at(picture, place) for place in (corner, edge, (-1, 2))]
    assert colors == [(255, 0, 0), (0, 0, 255), (0, 255, 0)]


def test_axes_are_named_beyond_the_board():
    picture = hw.Picture().cells(BOARD).axes()
    places = {text.text: picture.layout.to_hex(*text.center) for text in texts(picture)}
    assert places == {"+q": (3, 0), "+r": (0, 3)}


def test_a_copy_goes_its_own_way():
    picture = hw.Picture().cells(BOARD, label=str)
    before = picture.to_svg()
    assert picture.copy().cells([(0, 0), (5, 5)], "red", label="!").to_svg() != before
    assert picture.to_svg() == before


def test_a_set_draws_the_same_in_any_order():
    cells, backwards = hw.hexagon(4), hw.hexagon(4)[::-1]
    assert hw.Picture().cells(set(cells)).to_svg() == hw.Picture().cells(set(backwards)).to_svg()


@pytest.mark.parametrize("size", [0.01, 1, 500])
def test_it_sizes_itself_whatever_the_layouts_units(size):
    def width(radius):
        picture = hw.Picture(hw.Layout("pointy", size)).cells(hw.hexagon(radius))
        return int(ElementTree.fromstring(picture._repr_svg_()).get("width"))

    assert (width(1), width(12)) == (175, 640)


def test_it_grows_to_keep_long_labels_readable():
    svg = ElementTree.fromstring(hw.Picture().cells(BOARD, label="a long one").to_svg())
    assert float(svg.find(".//{*}text").get("font-size")) == pytest.approx(14, abs=0.2)


def test_saving(tmp_path):
    picture = hw.Picture(background="navy").cells(BOARD)
    picture.save(tmp_path / "a.SVG")
    picture.save(tmp_path / "a.png", width=200)
    assert (tmp_path / "a.SVG").read_text() == picture.to_svg()
    with Image.open(tmp_path / "a.png") as image:
        assert (image.width, image.getpixel((0, 0))) == (200, channels("navy")[:3])
    with pytest.raises(ValueError, match=r"\.svg or \.png.*plot"):
        picture.save(tmp_path / "a.pdf")


@pytest.mark.parametrize(
    ("add", "complaint"),
    [
        (lambda p: p.cells((1, 2)), "not the one cell"),
        (lambda p: p.cells(BOARD, lambda cell: "red" if cell.q < 1 else "reddish"), "not a colour"),
        (lambda p: p.heatmap({(0, 0): math.inf}), "finite"),
        (lambda p: p.heatmap([1, 2]), "must be a mapping.*map_from_array"),
        (lambda p: p.path(None), "no way"),
        (lambda p: p.path({(0, 0), (1, 0)}), "in order"),
        (lambda p: p.edges([(0, 0)]), "of type Edge"),
        (lambda p: p.circle((0, math.inf), 1), "finite"),
        (lambda p: p.circle((0, 0), -1), "radius"),
    ],
)
def test_bad_input_is_named_and_adds_nothing(add, complaint):
    picture = hw.Picture()
    with pytest.raises((TypeError, ValueError), match=complaint):
        add(picture)
    assert (picture.shapes, picture.drawn_cells) == ([], ())

import io
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageChops, ImageFilter

import hexwidgets as hw
from hexwidgets.drawing import Rect

PHOTO = Image.new("RGBA", (80, 40), "red")
PHOTO.paste("blue", (0, 0, 40, 20))


def plotted(picture, pixels):
    figure = Figure((2, 2), dpi=pixels / 2)
    picture.plot(figure.add_axes((0, 0, 1, 1)))
    figure.savefig(png := io.BytesIO(), format="png")
    return Image.open(png).convert("RGB")


@pytest.mark.parametrize("pixels", [160, 320])
@pytest.mark.parametrize(
    "draw",
    [
        lambda p: p.cells(hw.hexagon(1), "gold", "navy", width=0.3),
        lambda p: p.line([(-2, -2), (2, 0), (0, 2)], "navy", width=0.4, arrow=True),
        lambda p: p.circle((1, -1), 1.2, "#00800080", "red", width=0.5),
        lambda p: p.sprite(PHOTO, (0.5, 0), 4, angle=70, opacity=0.7).circle((0, 0), 1, "black"),
        lambda p: p.sprite(PHOTO, (0, 0), 8, angle=200, clip=[(-2, -2), (2, 0), (-1, 2)]),
        lambda p: p.sprite(PHOTO, (9, 9), 1, clip=[(-2, -2), (2, 0), (-1, 2)]),
    ],
)
def test_matplotlib_draws_what_pillow_does(draw, pixels):
    picture = draw(hw.Picture(background="#ddeeff", window=Rect(-3, -3, 3, 3)))
    blur = ImageFilter.GaussianBlur(pixels / 40)
    images = plotted(picture, pixels), picture.to_image(pixels)
    difference = ImageChops.difference(*(image.filter(blur) for image in images))
    assert np.max(difference) < 30


def test_text_is_plain_centered_and_has_its_halo():
    picture = (
        hw.Picture(window=Rect(-3, -3, 3, 3)).text((0, 0), " ").text((0, 0), r"$\no{$", "white")
    )
    picture.text((1, -1), "HH", "blue", size=2, halo="red")
    red, _, blue = np.moveaxis(np.asarray(plotted(picture, 240)) > 128, 2, 0)
    letters, halo = np.argwhere(blue & ~red), np.argwhere(red & ~blue)
    assert letters.mean(axis=0) == pytest.approx((80, 160), abs=3)
    assert (halo.min(axis=0) < letters.min(axis=0) - 5).all()


def test_a_pdf_has_no_images_but_the_parts_of_sprites_that_show():
    noise = Image.effect_noise((600, 600), 80)
    picture = hw.Picture().heatmap({c: c.q for c in hw.hexagon(2)}, cmap="magma", colorbar=True)
    sizes = []
    for _ in range(2):
        figure = Figure()
        picture.plot(figure.subplots())
        figure.savefig(pdf := io.BytesIO(), format="pdf")
        sizes.append((b"/Subtype /Image" in pdf.getvalue(), pdf.tell() < 100_000))
        picture.sprite(noise, (0, 0), 20, clip=picture.layout.polygon((0, 0)))
    assert sizes == [(False, True), (True, True)]


def test_a_grid_of_axes_is_refused():
    with pytest.raises(TypeError, match="one Matplotlib Axes"):
        hw.Picture().plot(Figure().subplots(2))


def test_only_plots_need_matplotlib():
    program = (
        "import sys; sys.modules['matplotlib'] = None; import hexwidgets as hw\n"
        "print(hw.Picture().heatmap({(0, 0): 7}, cmap=['red', 'blue'], colorbar=True))\n"
        "hw.Picture().plot()"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "7\n" and "pip install matplotlib" in run.stderr

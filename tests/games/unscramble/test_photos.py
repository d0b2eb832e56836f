import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms, ImageFile, ImageOps

from hexwidgets.games.unscramble.photos import MAX_PIXELS, load_image

pytestmark = pytest.mark.filterwarnings("error")

FORMATS = ["JPEG", "PNG", "GIF", "BMP", "PPM", "WEBP", "TIFF", "AVIF", "HEIF"]
QUARTERS = np.array([[(220, 30, 30), (30, 200, 30)], [(30, 30, 220), (240, 240, 60)]], np.uint8)
WHITE = (255, 255, 255)


def flag(size=(96, 64)):
    return Image.fromarray(QUARTERS).resize(size, Image.Resampling.NEAREST)


def is_flag(image):
    quarters = np.asarray(image.resize((2, 2), Image.Resampling.NEAREST), dtype=int)
    return image.mode == "RGB" and np.abs(quarters - QUARTERS).max() < 16


def encoded(image, kind, **options):
    file = io.BytesIO()
    if kind == "HEIF":
        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def pixels(image):
    return [tuple(pixel) for pixel in np.asarray(image).reshape(-1, 3).tolist()]


def grays(image):
    return [pixel[0] for pixel in pixels(image)]


def orientation_tag(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif.tobytes()


def stored_flag(orientation):
    """The pixels that a camera stores with this tag, for a viewer to show the flag upright."""
    image = flag()
    image.info["exif"] = orientation_tag({6: 8, 8: 6}.get(orientation, orientation))
    return Image.fromarray(np.asarray(ImageOps.exif_transpose(image)))


def png_claiming(width, height):
    data = encoded(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def display_p3_profile():
    """A minimal ICC profile with the P3 primaries (adapted to D50) and a gamma of 2.2."""

    def xyz(*values):
        return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(65536 * value) for value in values))

    gamma = b"curv\0\0\0\0" + struct.pack(">IHH", 1, round(2.2 * 256), 0)
    tags = {
        b"wtpt": xyz(0.9642, 1, 0.8249),
        b"rXYZ": xyz(0.5151, 0.2412, -0.0011),
        b"gXYZ": xyz(0.2920, 0.6922, 0.0419),
        b"bXYZ": xyz(0.1571, 0.0666, 0.7841),
        **dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), gamma),
    }
    start, table, body = 132 + 12 * len(tags), b"", b""
    for name, data in tags.items():
        table += name + struct.pack(">II", start + len(body), len(data))
        body += data
    header = struct.pack(">I4xI12s12x4s", start + len(body), 0x02100000, b"mntrRGB XYZ ", b"acsp")
    return header.ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_loads(kind):
    image = load_image(encoded(flag(), kind))
    assert image.size == (96, 64)
    assert is_flag(image)


def test_every_kind_of_source_gives_the_same_image(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    data, path = encoded(flag(), "PNG"), tmp_path / "my café.jpg"
    path.write_bytes(data)
    just_written = io.BytesIO()
    just_written.write(data)
    typed = [f' "{path}"\n', f"'{path}' ", f"“{path}”", "~/my café.jpg", "~/my\\ café.jpg"]
    buffers = [data, bytearray(data), memoryview(data), just_written]
    with path.open("rb") as file:
        for source in (path, str(path), *typed, *buffers, file, flag(), np.asarray(flag())):
            assert load_image(source).tobytes() == flag().tobytes(), source
        assert not file.closed


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
def test_photos_come_upright(kind, orientation):
    data = encoded(stored_flag(orientation), kind, exif=orientation_tag(orientation))
    whole, small = load_image(data), load_image(data, 30)
    assert (whole.size, small.size) == ((96, 64), (30, 20))
    assert is_flag(whole)
    assert is_flag(small)
    assert is_flag(load_image(whole))


def test_a_pillow_image_is_turned_upright_but_not_changed():
    source = Image.open(io.BytesIO(encoded(stored_flag(6), "JPEG", exif=orientation_tag(6))))
    assert is_flag(load_image(source, 16))
    assert (source.size, source.getexif()[0x0112]) == ((64, 96), 6)


def test_the_result_shares_nothing_with_its_source():
    source = flag()
    source.info["comment"] = "mine"
    result = load_image(source)
    result.paste("black", (0, 0, 96, 64))
    assert is_flag(source)
    assert (source.info, result.info) == ({"comment": "mine"}, {})


@pytest.mark.parametrize(
    "options",
    [{"exif": b"Exif\0\0MM\0*\0\0\0\x08\xff\xff"}, {"exif": b"Exif\0\0?"}, {"icc_profile": b"?"}],
)
def test_damaged_metadata_is_ignored(options):
    assert is_flag(load_image(encoded(flag(), "JPEG", **options)))


@pytest.mark.parametrize(
    ("size", "longest", "shrunk"),
    [
        ((800, 600), 100, (100, 75)),
        ((601, 803), 90, (67, 90)),
        ((800, 600), 400, (400, 300)),
        ((40, 30), 100, (40, 30)),
        ((900, 1), 100, (100, 1)),
    ],
)
@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_photos_shrink_and_never_grow(kind, size, longest, shrunk):
    assert load_image(encoded(flag(size), kind), longest).size == shrunk


def test_a_large_jpeg_is_never_decoded_at_full_size(monkeypatch):
    data, allocated, allocate = encoded(flag((1600, 1200)), "JPEG"), [], Image.core.new
    monkeypatch.setattr(
        Image.core, "new", lambda mode, size: allocated.append(size) or allocate(mode, size)
    )
    assert is_flag(load_image(data, 190))
    assert max(allocated) == (200, 150)


@pytest.mark.parametrize("mode", ["CMYK", "YCbCr", "HSV", "P", "RGBA", "RGBa", "RGBX", "PA"])
def test_every_color_mode_becomes_rgb(mode):
    source = {"P": flag().quantize(), "PA": flag().quantize(), "RGBa": flag().convert("RGBA")}
    assert is_flag(load_image(source.get(mode, flag()).convert(mode)))


def test_a_cmyk_jpeg_is_not_inverted():
    assert is_flag(load_image(encoded(flag().convert("CMYK"), "JPEG")))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "HEIF"])
def test_a_phone_profile_is_converted_to_srgb(kind):
    source = Image.new("RGB", (16, 16), (200, 100, 50))
    image = load_image(encoded(source, kind, icc_profile=display_p3_profile()))
    # By the P3-to-sRGB matrix, in linear light.
    assert image.getpixel((8, 8)) == pytest.approx((216, 93, 27), abs=5)


def test_transparency_goes_on_white():
    rgba = Image.fromarray(np.array([[(9, 9, 9, 0), (0, 0, 0, 128), (200, 0, 0, 255)]], np.uint8))
    assert pixels(load_image(encoded(rgba, "PNG"))) == [WHITE, (127, 127, 127), (200, 0, 0)]
    assert grays(load_image(encoded(rgba.convert("LA"), "PNG"))) == [255, 127, 60]


@pytest.mark.parametrize(
    ("mode", "kind", "key"), [("P", "GIF", 0), ("L", "PNG", 0), ("RGB", "PNG", (0, 0, 0))]
)
def test_a_transparent_color_goes_on_white(mode, kind, key):
    source = Image.fromarray(np.array([[0, 80]], np.uint8)).convert(mode)
    assert grays(load_image(encoded(source, kind, transparency=key))) == [255, 80]


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "TIFF"])
def test_an_animation_gives_its_first_frame(kind):
    later = [Image.new("RGB", (96, 64))]
    assert is_flag(load_image(encoded(flag(), kind, save_all=True, append_images=later)))


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "PPM"])
@pytest.mark.parametrize(
    ("stored", "shown"),
    [([0, 25700, 65535], [0, 100, 255]), ([300, 400, 700], [0, 64, 255])],
)
def test_sixteen_bit_gray_keeps_its_tones(kind, stored, shown):
    source = Image.fromarray(np.array([stored], np.uint16))
    assert grays(load_image(encoded(source, kind))) == shown


def test_sixteen_bit_gray_may_have_a_transparent_value():
    source = Image.fromarray(np.array([[257, 25700]], np.uint16))
    assert grays(load_image(encoded(source, "PNG", transparency=257))) == [255, 100]


@pytest.mark.parametrize(
    ("values", "dtype", "shown"),
    [
        ([0, 1], "u1", [0, 1]),
        ([False, True], "?", [0, 255]),
        ([0, 1], "i8", [0, 255]),
        ([10, 200], "i8", [10, 200]),
        ([2570, 51400], ">u2", [10, 200]),
        ([-500, 0, 2000], "i2", [0, 51, 255]),
        ([0.2, 0.8], "f2", [51, 204]),
        ([-0.02, 0.2, 1.03], "f4", [0, 51, 255]),
        ([10, 200], "f8", [10, 200]),
        ([-1, -0.6, 1], "f8", [0, 51, 255]),
        ([np.nan, 0.2, np.inf], "f8", [0, 51, 255]),
    ],
)
def test_arrays_are_read_by_their_range(values, dtype, shown):
    array = np.array([values], dtype)
    array.flags.writeable = False
    for shaped in (array, array[..., None], np.dstack([array] * 3)):
        assert grays(load_image(shaped)) == shown


@pytest.mark.parametrize(("white", "dtype"), [(1, "f4"), (255, "i4"), (65535, "u2")])
def test_an_array_may_have_opacity(white, dtype):
    array = np.array([[(1, 0, 0, 1), (0, 0, 0, 0.2)]]) * white
    assert pixels(load_image(array.astype(dtype))) == [(255, 0, 0), (204, 204, 204)]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_cut_short_is_refused(kind):
    noise = np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8)
    data = encoded(Image.fromarray(noise), kind)
    for length in (3, 20, 100, len(data) // 2, len(data) * 9 // 10):
        with pytest.raises(ValueError, match=r"^the file (is not an image|cannot be read)"):
            load_image(data[:length], 20)


def test_a_refusal_gives_the_decoders_reason_and_a_remedy():
    data = encoded(flag(), "BMP")
    with pytest.raises(ValueError, match=r"cannot be read: image file is truncated.*saved as JPEG"):
        load_image(data[:-1000])


def test_a_lab_tiff_gives_its_colors():
    # Mid gray and an orange, by the formulas for CIE Lab under D50. Pillow adds 128 to a and b.
    bands = [Image.frombytes("L", (2, 1), bytes(b)) for b in ([137, 138], [128, 166], [128, 174])]
    colors = pixels(load_image(encoded(Image.merge("LAB", bands), "TIFF")))
    assert np.abs(np.array(colors) - [(128, 128, 128), (200, 100, 50)]).max() <= 4


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        (b"", ValueError, "empty"),
        (b"Dear diary, today I", ValueError, "not an image"),
        (b"\0\0\0\x18ftypmp42" + bytes(40), ValueError, "cannot be read"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n%%EOF\n", ValueError, "not an image"),
        ("  ", ValueError, "empty"),
        (".", ValueError, "folder"),
        ("https://example.com/cat.jpg", ValueError, "URL"),
        ("no-such-cat.jpg", FileNotFoundError, "no-such-cat.jpg"),
        ("~no-such-user/cat.jpg", FileNotFoundError, "cat.jpg"),
        pytest.param("x" * 5000, FileNotFoundError, "no file", id="long"),
        (None, TypeError, "not None"),
        (7, TypeError, "not 7"),
        (io.StringIO("text"), TypeError, "binary"),
        (Image.new("RGB", (0, 5)), ValueError, "empty"),
        (np.zeros((0, 5)), ValueError, "empty"),
        (np.zeros(5), ValueError, "shape"),
        (np.zeros((3, 8, 8)), ValueError, "shape"),
        (np.zeros((2, 2), complex), TypeError, "complex"),
    ],
)
def test_what_is_no_image_is_refused_with_the_cause(source, error, words):
    with pytest.raises(error, match=words):
        load_image(source)


def test_a_message_names_the_file(tmp_path):
    (tmp_path / "notes.jpg").write_text("Dear diary")
    with pytest.raises(ValueError, match=r"'notes\.jpg' is not an image"):
        load_image(tmp_path / "notes.jpg")


@pytest.mark.parametrize(
    "source",
    [
        png_claiming(12_001, 10_000),
        png_claiming(90_000, 90_000),
        np.broadcast_to(0, (12_001, 10_000)),
    ],
    ids=["past our limit", "past Pillow's limit", "array"],
)
def test_too_many_pixels_are_refused_before_decoding(source):
    with pytest.raises(ValueError, match=f"too large.*{MAX_PIXELS:,}"):
        load_image(source)


def test_longest_must_be_positive():
    with pytest.raises(ValueError, match="longest"):
        load_image(flag(), 0)


def test_pillow_is_left_as_it_was():
    before = Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES
    load_image(encoded(flag(), "HEIF"))
    assert before == (Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES)
    assert "HEIF" not in Image.OPEN


def test_the_heif_decoder_is_not_imported_until_needed():
    code = "import sys, hexwidgets.games.unscramble.photos; print('pillow_heif' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_photos_load_without_the_heif_decoder_or_colour_management(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    (tmp_path / "a.jpg").write_bytes(encoded(flag(), "JPEG", icc_profile=profile))
    (tmp_path / "b.heic").write_bytes(encoded(flag(), "HEIF"))
    (tmp_path / "c.tif").write_bytes(encoded(flag().convert("LAB"), "TIFF"))
    code = """
import sys
sys.modules.update(dict.fromkeys(["pillow_heif", "PIL._imagingcms", "psutil"]))
from hexwidgets import lessons
from hexwidgets.games import unscramble
for name in "a.jpg", "b.heic", "c.tif":
    try:
        print(unscramble.load_image(name).size)
    except ValueError as error:
        print(error)
"""
    output = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=tmp_path)
    jpeg, heic, lab = output.splitlines()
    assert jpeg == "(96, 64)"
    assert heic.startswith("'b.heic' cannot be read") and "pillow_heif" in heic
    assert lab.startswith("'c.tif' cannot be read")

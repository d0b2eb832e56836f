"""Time and memory to load a photo, paint a built-in picture and find look-alike tiles.

Run `python benchmarks/photos.py` on Linux. Loading is compared with the plain Pillow way: decode
everything, turn it upright, then shrink it.
"""

import multiprocessing
import re
import tempfile
import timeit
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageOps
from tqdm import tqdm

from hexwidgets.games.unscramble import gallery
from hexwidgets.games.unscramble.lookalikes import find_lookalikes
from hexwidgets.games.unscramble.photos import load_image
from hexwidgets.grid import Layout, rectangle

LONGEST = 1600
PHOTOS = {"12 MP.jpg": (4032, 3024), "48 MP.jpg": (8064, 6048), "12 MP.heic": (4032, 3024)}


def write_photo(path: Path, size: tuple[int, int]) -> None:
    """A stand-in for a phone's photo: detailed, grainy and stored on its side."""
    scene = gallery.paint("harbor", (1008, 756)).resize(size)
    grain = np.random.default_rng(0).integers(0, 256, size[::-1], dtype=np.uint8)
    photo = Image.blend(scene, Image.fromarray(grain).convert("RGB"), 0.04)
    exif = Image.Exif()
    exif[0x0112] = 6
    if path.suffix == ".heic":
        photo.save(path, quality=50, exif=exif.tobytes(), enc_params={"preset": "ultrafast"})
    else:
        photo.save(path, quality=92, exif=exif)


def plain_pillow(path: Path, longest: int) -> Image.Image:
    pillow_heif.register_heif_opener()
    image = ImageOps.exif_transpose(Image.open(path))
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    return image


def best_seconds(work) -> float:
    return min(timeit.repeat(work, number=1, repeat=3))


def peak_megabytes() -> float:
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def measure(load, path: Path) -> tuple[float, float]:
    before = peak_megabytes()
    load(path, LONGEST)
    megabytes = peak_megabytes() - before
    return best_seconds(partial(load, path, LONGEST)), megabytes


def measure_alone(load, path: Path) -> tuple[float, float]:
    """Seconds and extra megabytes, in a new process because a peak never falls."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, load, path).result()


def main() -> None:
    pillow_heif.register_heif_opener()
    with tempfile.TemporaryDirectory() as folder:
        for name, size in tqdm(PHOTOS.items(), "Photos", leave=False):
            path = Path(folder, name)
            write_photo(path, size)
            seconds, megabytes = measure_alone(load_image, path)
            plain_seconds, plain_megabytes = measure_alone(plain_pillow, path)
            tqdm.write(
                f"{name}: {1000 * seconds:.0f} ms and {megabytes:.0f} MB; plain Pillow takes "
                f"{1000 * plain_seconds:.0f} ms ({plain_seconds / seconds:.1f}x) and "
                f"{plain_megabytes:.0f} MB ({plain_megabytes / megabytes:.1f}x)"
            )
    for name in tqdm(gallery.NAMES, "Pictures", leave=False):
        seconds = best_seconds(partial(gallery.paint, name, (860, 1400)))
        tqdm.write(f"{name} at 860 x 1400: {seconds:.2f} s")
    image = gallery.paint(gallery.NAMES[0], (1400, 1600))
    for side in tqdm((10, 40), "Look-alikes", leave=False):
        radius = image.width / (1.5 * side + 0.5)
        centers = Layout("flat", size=radius).to_pixels(np.array(rectangle(side, side))) + radius
        seconds = best_seconds(partial(find_lookalikes, image, centers.tolist(), radius))
        tqdm.write(f"look-alikes among {side * side:,} tiles: {1000 * seconds:.0f} ms")


if __name__ == "__main__":
    main()

"""Find the tiles that a player cannot tell apart, such as two tiles of clear sky.

Each tile is blurred to about what the eye takes in, and sampled on a small hex lattice. A sixth
of a turn maps that lattice on to itself, so turning a tile only reorders its samples.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

_RINGS = 5  # How many rings of samples lie round a tile's centre.
_REACH = 0.84  # The outer ring's radius, in tile radii. Its blur must stay inside the tile.

# Two views look alike when they differ by no more than this, in grey levels out of 255, both
# overall (root mean square) and at the worst spot. One small bird is enough to tell skies apart.
_OVERALL = 7.0
_WORST_SPOT = 22.0

# From RGB to brightness and two colour differences, as in JPEG.
_TO_YCBCR = ((0.299, 0.587, 0.114), (-0.169, -0.331, 0.5), (0.5, -0.419, -0.081))

_NEAREST = 12  # How many views that are alike overall are then compared spot by spot.
_BATCH = 256  # How many tiles are compared with all the others at once, to bound the memory.

_Samples = NDArray[np.float32]


def find_lookalikes(
    image: Image.Image, centers: Sequence[tuple[float, float]], radius: float
) -> frozenset[int]:
    """The indices of the tiles that look like another tile at any turn, or like themselves turned.

    `image` is RGB. Tiles are flat-top hexes at `centers`, `radius` pixels from centre to corner.

    >>> sky = Image.new("RGB", (120, 40), "skyblue")
    >>> sky.paste("black", (62, 10, 72, 14))
    >>> sorted(find_lookalikes(sky, [(20, 20), (60, 20), (100, 20)], 20))
    [0, 2]
    """
    views = _views(image, centers, radius)
    found = np.asarray(_alike(views[:, :1], views[:, 1:]).any(axis=1))
    undecided = np.flatnonzero(~found)
    for start in range(0, len(undecided), _BATCH):
        tiles = undecided[start : start + _BATCH]
        found[tiles] = _have_twins(views, tiles)
    return frozenset(np.flatnonzero(found).tolist())


def _views(image: Image.Image, centers: Sequence[tuple[float, float]], radius: float) -> _Samples:
    """Sample each tile at each of its six turns. Indexed by tile, turn, sample and channel."""
    spacing = radius * _REACH / _RINGS
    sixths = np.exp(1j * np.pi / 3 * np.arange(6))
    wedge = np.array(
        [a + b * sixths[1] for a in range(1, _RINGS + 1) for b in range(_RINGS - a + 1)]
    )
    middles = np.array([complex(x, y) for x, y in centers])
    wedges = _sample(image, middles[:, None, None] + spacing * sixths[:, None] * wedge, spacing)
    turns = [np.roll(wedges, turn, axis=1).reshape(len(middles), -1, 3) for turn in range(6)]
    return np.stack(turns, axis=1)


def _sample(image: Image.Image, points: NDArray[np.complex128], spacing: float) -> _Samples:
    """The colour around each point, averaged over about `spacing` pixels."""
    # Two pixels to a spacing keep the blur round, so that it does not depend on the turn.
    shrink = max(1, math.floor(spacing / 2))
    small = image.reduce(shrink)
    pixels = np.asarray(small.filter(ImageFilter.GaussianBlur(0.4 * spacing / shrink)))
    x = np.clip(points.real / shrink - 0.5, 0, small.width - 1)
    y = np.clip(points.imag / shrink - 0.5, 0, small.height - 1)
    left, top = x.astype(int), y.astype(int)
    right, bottom = np.minimum(left + 1, small.width - 1), np.minimum(top + 1, small.height - 1)
    across, down = (x - left)[..., None], (y - top)[..., None]
    upper = pixels[top, left] * (1 - across) + pixels[top, right] * across
    lower = pixels[bottom, left] * (1 - across) + pixels[bottom, right] * across
    colors = upper * (1 - down) + lower * down - 128
    return np.asarray(colors @ np.transpose(_TO_YCBCR), dtype=np.float32)


def _alike(these: _Samples, those: _Samples) -> NDArray[np.bool_]:
    """Whether each pair of views looks the same, both overall and at the worst spot."""
    difference = these - those
    squares = np.einsum("...c,...c->...", difference, difference)
    return np.asarray(
        (squares.mean(axis=-1) <= _OVERALL**2) & (squares.max(axis=-1) <= _WORST_SPOT**2)
    )


def _have_twins(views: _Samples, tiles: NDArray[np.intp]) -> NDArray[np.bool_]:
    """For each of `tiles`, whether it looks like some view of another tile."""
    every = views.reshape(-1, *views.shape[2:])
    rows = every.reshape(len(every), -1)
    lengths = np.einsum("ij,ij->i", rows, rows)
    # |a - b|^2 = |a|^2 + |b|^2 - 2 a.b, so one matrix product compares every pair.
    distances = -2 * rows[6 * tiles] @ rows.T
    distances += lengths
    distances += lengths[6 * tiles, None]
    near = distances <= _OVERALL**2 * views.shape[2]
    near.reshape(len(tiles), -1, 6)[np.arange(len(tiles)), tiles] = False
    twins = np.zeros(len(tiles), dtype=bool)
    for row in np.flatnonzero(near.any(axis=1)):
        candidates = np.flatnonzero(near[row])
        nearest = candidates[np.argsort(distances[row, candidates])[:_NEAREST]]
        twins[row] = _alike(views[tiles[row], 0], every[nearest]).any()
    return twins

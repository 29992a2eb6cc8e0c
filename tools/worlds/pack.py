"""Writes assets/worlds from a folder of published maps and heights, which docs/credits.md lists.

    pip install -r tools/requirements.txt
    python tools/worlds/pack.py FOLDER

FOLDER has `maps` and `elevation`. All are equirectangular, with longitude 0 in the middle. A height
is a 16-bit level less 32,768, in metres. src/system/terrain/survey.rs reads the heights, and
describes their format.
"""

import csv
import itertools
import math
import struct
import sys
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

Levels = NDArray[np.int64]

OUT = Path(__file__).parents[2] / "assets/worlds"
BAND_ROWS = 24
SEA_LEVEL = 0
LARGEST_BASIN_CELLS = 100_000
CASPIAN_M = -28
LOWEST_POLDER_M = -6
ICE_SHELF_M = 40
# The width and the JPEG quality of each map that is made smaller. The rest are copied.
REDUCED = {
    "earth_day_5400": ("earth", 4096, 86),
    "earth_clouds": ("earth_clouds", 2048, 62),
    "moon_4096": ("moon", 4096, 68),
    "enceladus": ("enceladus", 1536, 60),
    "mercury": ("mercury", 2048, 55),
    "venus_surface": ("venus_surface", 1024, 65),
    "pluto": ("pluto", 2048, 70),
    "io": ("io", 2048, 70),
}
# A map this wide is cut into zones of latitude, which are decoded only where they are needed.
ZONED_WIDTH = 4096
ZONE_ROWS = 128
OVERVIEW_WIDTH = 1024
OVERVIEW_QUALITY = 88
GREY = {"moon", "enceladus", "mercury", "earth_clouds", "venus_surface"}


def pack_maps(folder: Path) -> None:
    for path in sorted(folder.glob("*.jpg")):
        if path.stem not in REDUCED:
            (OUT / "maps" / path.name).write_bytes(path.read_bytes())
            continue
        name, width, quality = REDUCED[path.stem]
        picture = Image.open(path).convert("L" if name in GREY else "RGB")
        if width == ZONED_WIDTH:
            whole = resized(picture, width)
            for zone, top in enumerate(range(0, whole.height, ZONE_ROWS)):
                rows = whole.crop((0, top, width, top + ZONE_ROWS))
                rows.save(OUT / "maps" / f"{name}_zone_{zone}.jpg", quality=quality, optimize=True)
            width, quality = OVERVIEW_WIDTH, OVERVIEW_QUALITY
        resized(picture, width).save(OUT / "maps" / f"{name}.jpg", quality=quality, optimize=True)


def pack_mars(photograph: Path, heights: Levels) -> None:
    """Its map is hazy. The volcanoes stand above most of the dust, and look dark from orbit."""
    picture = Image.open(photograph)
    levels = np.asarray(picture, dtype=np.float64)
    lightness = np.log(levels.mean(axis=2))
    # A band-pass filter, since finer detail is mostly the JPEG's blocks.
    fine, broad = (ndimage.gaussian_filter(lightness, px, mode=["nearest", "wrap"]) for px in (1, 12))
    detail = 1.1 * (fine - broad)
    heights_km = ndimage.zoom(heights / 1000, picture.height / len(heights), order=1)
    summits = np.clip((heights_km - 7) / 9, 0, 1)
    gain = np.exp(0.2 * np.tanh(detail / 0.2)) * (1 - 0.24 * summits)
    graded = np.clip(levels * gain[..., np.newaxis], 0, 255).astype(np.uint8)
    Image.fromarray(graded).save(OUT / "maps/mars.jpg", quality=85, optimize=True)


def resized(picture: Image.Image, width: int) -> Image.Image:
    return picture.resize((width, width // 2), Image.Resampling.LANCZOS)


def metres(path: Path) -> Levels:
    return np.asarray(Image.open(path), dtype=np.int64) - 32768


def find_land(heights: Levels, photograph: Path) -> tuple[Levels, NDArray[np.bool_]]:
    """Some land is below sea level and some straits are above it, so the picture has a say.

    The heights that it returns have the ice shelves' tops, and not the sea floor under them.
    """
    size = (heights.shape[1], heights.shape[0])
    picture = Image.open(photograph).resize(size, Image.Resampling.BOX)
    red, green, blue = np.moveaxis(np.asarray(picture, dtype=np.int64), 2, 0)
    looks_wet = (red < 110) & (blue > red + 8) & (blue > 0.8 * green)
    basins, _ = ndimage.label(heights <= 0)
    is_enclosed = np.bincount(basins.ravel())[basins] < LARGEST_BASIN_CELLS
    is_depression = is_enclosed & ((heights > CASPIAN_M) | (red > 110))
    is_ice = blue > 200
    is_dry = (heights > LOWEST_POLDER_M) | is_depression | is_ice
    tops = np.where(is_ice & (heights < 0) & ~is_enclosed, ICE_SHELF_M, heights)
    return tops, np.where(looks_wet, heights > 60, is_dry)


def raise_cities(heights: Levels, land: NDArray[np.bool_]) -> None:
    """A cell is 9 km wide, and many a port would be at sea."""
    with (OUT / "../sky/surface_features.csv").open(encoding="utf-8") as table:
        cities = [row for row in csv.DictReader(table) if row["kind"] == "city"]
    for city in cities:
        y = (90 - float(city["lat_deg"])) / 180 * land.shape[0] - 0.5
        x = (180 + float(city["lon_east_deg"])) / 360 * land.shape[1] - 0.5
        cells = itertools.product([int(y), int(y) + 1], [int(x), int(x) + 1])
        weights = {cell: (1 - abs(y - cell[0])) * (1 - abs(x - cell[1])) for cell in cells}
        for cell in sorted(weights, key=weights.__getitem__, reverse=True):
            if not land[cell] and sum(weights[it] * land[it] for it in weights) < 0.75:
                land[cell], heights[cell] = True, max(heights[cell], 5)


def thinned(levels: Levels, index: int) -> Levels:
    """A row, with its cells merged until they are at least half as wide as they are tall."""
    rows, width = levels.shape
    girth = width * math.sin(math.pi * (index + 0.5) / rows)
    counts = [count for count in range(1, width + 1) if width % count == 0]
    count = 1 if index in (0, rows - 1) else max(n for n in counts if n <= 2 * girth)
    cells = levels[index].reshape(count, -1)
    merged = np.rint(cells.sum(axis=1) / np.maximum((cells > SEA_LEVEL).sum(axis=1), 1))
    return np.where((cells > SEA_LEVEL).mean(axis=1) >= 0.5, merged, SEA_LEVEL).astype(np.int64)


def varints(values: Levels) -> bytes:
    """Zigzag LEB128."""
    out = bytearray()
    for value in np.where(values < 0, -2 * values - 1, 2 * values).tolist():
        while value >= 128:
            out.append(value & 127 | 128)
            value >>= 7
        out.append(value)
    return bytes(out)


def band(rows: list[Levels]) -> bytes:
    out = bytearray()
    for index, row in enumerate(rows):
        is_under_like = index > 0 and len(rows[index - 1]) == len(row)
        rise = row - rows[index - 1] if is_under_like else row
        out += varints(np.concatenate([[len(row)], np.diff(rise, prepend=0)]))
    packers = [zlib.compressobj(9, wbits=-15, strategy=way) for way in (zlib.Z_FILTERED, zlib.Z_RLE)]
    return min((packer.compress(out) + packer.flush() for packer in packers), key=len)


def pack_heights(name: str, heights: Levels, step_m: int, land: NDArray[np.bool_] | bool) -> None:
    steps = np.rint(heights / step_m).astype(np.int64)
    lowest = int(steps.min(where=land, initial=0)) - 1
    levels = np.where(land, steps - lowest, SEA_LEVEL)
    rows = [thinned(levels, index) for index in range(len(levels))]
    bands = [band(rows[top : top + BAND_ROWS]) for top in range(0, len(rows), BAND_ROWS)]
    header = [len(rows), step_m, lowest, *map(len, bands)]
    packed = struct.pack(f"<{len(header)}i", *header) + b"".join(bands)
    (OUT / "heights" / f"{name}.bin").write_bytes(packed)


def main(folder: Path) -> None:
    pack_maps(folder / "maps")
    earth = metres(folder / "elevation/earth_4320x2160.png")
    earth, land = find_land(earth, folder / "maps/earth_day_5400.jpg")
    raise_cities(earth, land)
    pack_heights("earth", earth, 1, land)
    pack_heights("moon", metres(folder / "elevation/moon_2880x1440.png"), 25, True)
    # Its true detail is half of the file's.
    mars = metres(folder / "elevation/mars_2880x1440.png").reshape(720, 2, 1440, 2)
    mars = mars.sum(axis=(1, 3)) // 4
    pack_heights("mars", mars, 5, True)
    pack_mars(folder / "maps/mars.jpg", mars)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Makes moon.jpg from the Clementine mosaic: python3 mend_moon.py MOSAIC. It needs numpy and Pillow."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

mosaic = Image.open(sys.argv[1]).convert("L")
grey = np.asarray(mosaic, float)

# Gaps are black. Each is filled from its rim inward.
seen = np.asarray(mosaic.filter(ImageFilter.MinFilter(5))) > 28
for _ in range(40):
    shifts = [(by, axis) for by in (-1, 1) for axis in (0, 1)]
    count = sum(np.roll(seen, *shift).astype(float) for shift in shifts)
    total = sum(np.roll(grey * seen, *shift) for shift in shifts)
    grey = np.where(seen, grey, total / np.maximum(count, 1))
    seen = count + seen > 0

# Toward the poles the mosaic shows shadows, not the ground's own brightness.
latitude = np.abs(np.linspace(90, -90, len(grey)))[:, None]
median = np.median(grey[np.broadcast_to(latitude < 60, grey.shape)])
trust = np.clip((76 - latitude) / 18, 0, 1)
mended = np.clip(np.rint(128 * (1 + (grey / median - 1) * trust)), 0, 255)
Image.fromarray(mended.astype("u1")).save(Path(__file__).with_name("moon.jpg"), quality=82, optimize=True)

"""Which part of the world is on the screen. The projection is Mercator, so that shapes keep their angles."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]
"""Rows of x and y."""
Numbers = NDArray[np.intp]
_METRES_A_DEGREE = 111_320
_WIDEST, _CLOSEST = 1.0, 2e6
_SMALLEST_FIT = 0.02


def project(degrees: ArrayLike) -> Points:
    longitude, latitude = np.asarray(degrees, float).reshape(-1, 2).T
    return np.array([longitude, np.degrees(np.arcsinh(np.tan(np.radians(np.clip(latitude, -85, 85)))))]).T


def unproject(points: Points) -> Points:
    return np.column_stack([points[:, 0], np.degrees(np.arctan(np.sinh(np.radians(np.clip(points[:, 1], -180, 180)))))])


@dataclass
class View:
    x: float = 0
    y: float = 20
    scale: float = 2
    """Pixels to a degree of longitude."""
    width: int = 1
    height: int = 1

    def to_screen(self, points: Points) -> Points:
        """A column at a time, which numpy does several times faster than rows of two."""
        x, y = points.T
        return np.array([(x - self.x) * self.scale + self.width / 2, (self.y - y) * self.scale + self.height / 2]).T

    def from_screen(self, pixels: ArrayLike) -> Points:
        offsets = np.asarray(pixels, float).reshape(-1, 2) - (self.width / 2, self.height / 2)
        points: Points = offsets / (self.scale, -self.scale) + (self.x, self.y)
        return points

    def holds(self, pixels: Points) -> NDArray[Any]:
        x, y = pixels.T
        return np.asarray((x >= 0) & (x < self.width) & (y >= 0) & (y < self.height))

    def visible(self, points: Points) -> tuple[Points, Numbers]:
        """The pixels of the points that are in view, and their places among `points`."""
        pixels = self.to_screen(points)
        numbers = np.flatnonzero(self.holds(pixels))
        return pixels.T.take(numbers, 1).T, numbers

    def fit(self, low: Points, high: Points) -> None:
        self.x, self.y = (low + high) / 2
        scales = (self.width, self.height) / np.maximum(high - low, _SMALLEST_FIT)
        self.scale = max(0.8 * scales.min(), _WIDEST)

    def pan(self, right: float, down: float) -> None:
        self.x = float(np.clip(self.x - right / self.scale, -180, 180))
        self.y = float(np.clip(self.y + down / self.scale, -170, 170))

    def zoom(self, factor: float, x: float, y: float) -> None:
        """The place under the pixel stays there."""
        place = self.from_screen((x, y))
        self.scale = min(max(self.scale * factor, _WIDEST), _CLOSEST)
        self.pan(*((x, y) - self.to_screen(place)[0]))

    @property
    def metres_a_pixel(self) -> float:
        return float(_METRES_A_DEGREE / np.cosh(np.radians(self.y)) / self.scale)

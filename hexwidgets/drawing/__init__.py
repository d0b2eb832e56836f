"""Pictures as lists of shapes, and the painters that put them on a canvas, an image or an SVG."""

from hexwidgets.drawing.animation import Animation
from hexwidgets.drawing.camera import Point, Rect
from hexwidgets.drawing.picture import Picture

__all__ = ["Animation", "Picture", "Point", "Rect"]

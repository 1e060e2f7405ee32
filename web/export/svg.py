"""A matplotlib figure as two small SVG files: one for light paper, and one for dark.

On dark paper, grays and pale tints swap light for dark. Strong colors stay, since lessons name
them, and so do the colors of any words that are written on them.
"""

import colorsys
import io
import re
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

SVG = "http://www.w3.org/2000/svg"
ElementTree.register_namespace("", SVG)

_PAPER, _INK = np.array(to_rgb("#16191e")), np.array(to_rgb("#e4e3de"))  # as in css/base.css
_ON_COLOR, _ON_PAPER = "on-color", "on-paper"  # what a piece of text is written on
_WHOLE = "whole"


def svg_of(figure: Figure) -> tuple[bytes, bytes, tuple[float, float]]:
    """The light file, the dark one, and their size in inches. Margins are cut off."""
    pixels = pixels_of(figure)
    figure.set_layout_engine("none")  # everything now stays where it is
    _mark_backdrops(words_of(figure), pixels)
    rows, columns = np.nonzero((pixels < 1).any(axis=2))
    used = Bbox.unit()
    if len(rows):
        used = Bbox([[columns.min(), rows.min()], [columns.max(), rows.max()]])
    inches = used.transformed(figure.dpi_scale_trans.inverted()).padded(0.08)
    file = io.BytesIO()
    figure.set_gid(f"{_WHOLE}-0")
    with rc_context({"svg.hashsalt": "", "svg.fonttype": "path"}):  # the same bytes every time
        figure.savefig(file, format="svg", bbox_inches=inches, facecolor="none")
    light, dark = (ElementTree.fromstring(file.getvalue()) for _ in range(2))
    _darken(dark)
    return _small(light), _small(dark), (inches.width, inches.height)


def words_of(figure: Figure) -> list[Text]:
    """The labels that are drawn. Axes that are switched off still have ticks, which are not."""
    off = [axis for axes in figure.axes if not axes.axison for axis in (axes.xaxis, axes.yaxis)]
    unseen = {text for axis in off for text in axis.findobj(Text)}
    texts = [text for text in figure.findobj(Text) if text not in unseen]
    return [text for text in texts if text.get_visible() and text.get_text()]


def pixels_of(figure: Figure) -> np.ndarray:
    """Red, green and blue from 0 to 1, with the bottom row first, as in matplotlib's places."""
    figure.set(dpi=72, facecolor="white")
    canvas: Any = FigureCanvasAgg(figure)  # matplotlib gives its methods no types
    canvas.draw()
    pixels: np.ndarray = np.asarray(canvas.buffer_rgba(), dtype=float)[::-1, :, :3] / 255
    return pixels


def _mark_backdrops(texts: list[Text], pixels: np.ndarray) -> None:
    """Most of the pixels in a text's box are those of whatever it is written on."""
    for number, text in enumerate(texts):
        left, bottom, right, top = np.maximum(text.get_window_extent().extents, 0).astype(int)
        box = pixels[bottom : top + 1, left : right + 1].reshape(-1, 3)
        colors, counts = np.unique(box, axis=0, return_counts=True)
        on_color = len(box) and _is_strong(colors[counts.argmax()])
        text.set_gid(f"{_ON_COLOR if on_color else _ON_PAPER}-{number}")


def _is_strong(color: np.ndarray) -> bool:
    """Neither a gray nor a pale tint."""
    return bool(np.ptp(color) > 0.12 and colorsys.rgb_to_hls(*color)[1] < 0.7)


def _dark(code: str, backdrop: str) -> str:
    """The color that takes the place of `code` on dark paper."""
    if backdrop == _ON_COLOR:
        return code
    color = np.array(to_rgb(code))
    hue, lightness, saturation = colorsys.rgb_to_hls(*color)
    if _is_strong(color):
        least = 0.55 if backdrop == _ON_PAPER else 0.27  # words need more contrast than shapes
        return code if lightness >= least else to_hex(colorsys.hls_to_rgb(hue, least, 0.65))
    if np.ptp(color) > 0.12:
        return to_hex(colorsys.hls_to_rgb(hue, 1.08 - lightness, saturation / 2))
    return to_hex(tuple(_PAPER + (_INK - _PAPER) * (1 - lightness) ** 0.75))


def _darken(node: Element, backdrop: str = "") -> None:
    name = node.get("id", "").rpartition("-")[0]
    if name in (_ON_COLOR, _ON_PAPER):
        backdrop = name
    if name in (_ON_COLOR, _ON_PAPER, _WHOLE):
        node.set("style", "fill: #000000")  # matplotlib leaves black unsaid
    if style := node.get("style"):
        node.set("style", re.sub(r"#[0-9a-f]{6}\b", lambda code: _dark(code[0], backdrop), style))
    for child in node:
        _darken(child, backdrop)


def _small(root: Element) -> bytes:
    """The file with no date, a class for each style, and places to a tenth of a point."""
    root.remove(root[0])
    classes: dict[str, str] = {}
    for node in root.iter():
        node.tail, node.text = None, (node.text or "").strip()
        style = node.attrib.pop("style", "")
        if clip := node.attrib.pop("clip-path", ""):
            style = f"clip-path: {clip}; {style}"
        if style:
            node.set("class", classes.setdefault(style, f"s{len(classes)}"))
        if link := node.attrib.pop("{http://www.w3.org/1999/xlink}href", ""):
            node.set("href", link)
            if letter := re.fullmatch(r"translate\((\S+) 0\)", node.get("transform", "")):
                del node.attrib["transform"]
                node.set("x", letter[1])
        for key in {"d", "x", "y"} & node.attrib.keys():
            short = re.sub(r"\d+\.\d+", lambda place: f"{float(place[0]):.1f}", node.attrib[key])
            node.set(key, re.sub(r"\s*([A-Za-z])\s*", r"\1", short))
    for number, group in enumerate(root.findall(".//{*}g")):
        group.attrib.pop("id", None)
        if len(group) > 50 and all("x" in dot.attrib for dot in group):
            _join_dots(group, f"dots{number}")
    rules = "".join(f".{name}{{{style}}}" for style, name in classes.items())
    ElementTree.SubElement(root, f"{{{SVG}}}style").text = rules
    return bytes(ElementTree.tostring(root))


def _join_dots(group: Element, name: str) -> None:
    """Many dots that look alike become the markers along one unseen line."""
    if len({(dot.get("href"), dot.get("class")) for dot in group}) > 1:
        return
    places = " ".join(f"{dot.attrib.pop('x')} {dot.attrib.pop('y')}" for dot in group)
    marker = Element(f"{{{SVG}}}marker", id=name, overflow="visible", markerUnits="userSpaceOnUse")
    marker.append(group[0])
    style = f"fill: none; marker: url(#{name})"
    group[:] = [marker, Element(f"{{{SVG}}}polyline", points=places, style=style)]

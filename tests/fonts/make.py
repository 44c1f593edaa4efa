#!/usr/bin/env python3
"""Draws the typefaces of boxes in this folder, whose pixels the tests work out by formula.

Each has 1,000 units to the em, all above the baseline. Needs: pip install fonttools pillow
"""
import io
from pathlib import Path

from fontTools import varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables import otTables as ot
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

HERE = Path(__file__).parent
Box = tuple[int, int, int, int]


def font(glyphs: dict[str, tuple[int, list[Box]]], characters: dict[int, str]) -> FontBuilder:
    """Each glyph is an advance, and boxes by their left, bottom, right and top."""
    glyphs = {".notdef": (500, []), **glyphs}
    outlines = {}
    for name, (_, boxes) in glyphs.items():
        pen = TTGlyphPen(None)
        for left, bottom, right, top in boxes:
            pen.moveTo((left, bottom))
            for corner in (left, top), (right, top), (right, bottom):
                pen.lineTo(corner)
            pen.closePath()
        outlines[name] = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(characters)
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics({name: (advance, boxes[0][0] if boxes else 0) for name, (advance, boxes) in glyphs.items()})
    builder.setupHorizontalHeader(ascent=1000, descent=0)
    builder.setupNameTable({"familyName": "Boxes", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.updateHead(created=3_600_000_000, modified=3_600_000_000)
    return builder


def variable() -> TTFont:
    """Its default is Thin. A stem is a quarter of the weight wide, and `II` closes by a tenth of it."""
    space = DesignSpaceDocument()
    space.addAxisDescriptor(name="weight", tag="wght", minimum=100, default=100, maximum=900)
    space.addAxisDescriptor(name="width", tag="wdth", minimum=50, default=100, maximum=100)
    for weight, width in (100, 100), (900, 100), (100, 50):
        stem = (125, 0, 125 + weight // 4, 700)
        glyphs = {"I": (5 * width, [stem]), "L": (700, [stem, (125, 0, 600, 200)])}
        master = font({**glyphs, "one": (300, [stem]), "one.tnum": (600, [stem])}, {73: "I", 76: "L", 49: "one"})
        master.addOpenTypeFeatures(
            f"feature kern {{ pos I I {-weight // 10}; }} kern; feature tnum {{ sub one by one.tnum; }} tnum;"
        )
        space.addSourceDescriptor(font=master.font, location={"weight": weight, "width": width})
    return varLib.build(space)[0]


def symbol() -> TTFont:
    """As in Wingdings, its one character is listed only at U+F041."""
    made = font({"box": (1000, [(0, 0, 1000, 1000)])}, {0xF041: "box"}).font
    made["cmap"].tables = [table for table in made["cmap"].tables if table.platformID == 3]
    made["cmap"].tables[0].platEncID = 0
    return made


SHAPES = {"all": (1000, [(0, 0, 1000, 1000)]), "top": (1000, [(0, 500, 1000, 1000)])}


def colr() -> TTFont:
    """`A` is layers of version 0. `B`, `C` and `D` are gradients, and `E` a moved, multiplied layer.

    `F` is `A` with its top layer in the text's colour.
    """
    builder = font({**SHAPES, **{name: SHAPES["all"] for name in "ABCDEF"}}, {ord(name): name for name in "ABCDEF"})
    red, blue, yellow, cyan = range(4)
    builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1), (1, 1, 0, 1), (0, 1, 1, 1)]])
    kind, line = ot.PaintFormat, {"ColorStop": [(0, red), (1, blue)]}
    linear = {"Format": kind.PaintLinearGradient, "ColorLine": line, "x0": 0, "y0": 0, "x1": 0, "y1": 1000, "x2": 1000, "y2": 0}
    radial = {"Format": kind.PaintRadialGradient, "ColorLine": line, "x0": 0, "y0": 0, "r0": 0, "x1": 0, "y1": 0, "r1": 1000}
    sweep = {"Format": kind.PaintSweepGradient, "ColorLine": line, "centerX": 0, "centerY": 0, "startAngle": 0, "endAngle": 90}
    moved = {"Format": kind.PaintTranslate, "Paint": (kind.PaintGlyph, (kind.PaintSolid, cyan), "top"), "dx": 0, "dy": -500}
    under = (kind.PaintGlyph, (kind.PaintSolid, yellow), "all")
    gradients = {name: (kind.PaintGlyph, paint, "all") for name, paint in zip("BCD", [linear, radial, sweep])}
    layers = {"A": [("all", blue), ("top", red)], "F": [("all", blue), ("top", 0xFFFF)]}
    builder.setupCOLR({**layers, **gradients, "E": (kind.PaintComposite, moved, "multiply", under)})
    return builder.font


def sbix() -> TTFont:
    """`A` is a picture of the em, red over blue."""
    made = font({"A": (1000, [])}, {65: "A"}).font
    picture, file = Image.new("RGBA", (80, 80), "blue"), io.BytesIO()
    picture.paste("red", (0, 0, 80, 40))
    picture.save(file, "png")
    strike = Strike(ppem=80)
    strike.glyphs["A"] = Glyph(glyphName="A", graphicType="png ", imageData=file.getvalue())
    made["sbix"] = newTable("sbix")
    made["sbix"].strikes = {80: strike}
    return made


for make in variable, symbol, colr, sbix:
    made = make()
    made.recalcTimestamp = False
    made.save(HERE / f"boxes-{make.__name__}.ttf")

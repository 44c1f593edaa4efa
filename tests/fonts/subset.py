#!/usr/bin/env python3
"""Cuts the typefaces in this folder from Debian's fonts-dejavu-core, fonts-noto-cjk,
fonts-noto-core and fonts-noto-color-emoji.

Needs fontTools: pip install fonttools
"""
import json
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

HERE = Path(__file__).parent
DEJAVU = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
NOTO = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
NOTO_SIMPLIFIED_CHINESE = 2
LATIN = "".join(map(chr, range(32, 127))) + "é…×"
CHINESE = "勇者，欢迎来到龙之谷！你准备好了吗？（按任意键继续。）金币生命暴击等级中国获得传说剑AVTo"


def cut(path: str, text: str, face: int = 0, drop: tuple[str, ...] = ()) -> TTFont:
    options = subset.Options(hinting=False, desubroutinize=True, layout_features=["kern"])
    options.notdef_outline = True
    options.legacy_kern = "GPOS" in drop
    options.drop_tables += ["FFTM", "MATH", "BASE", "GSUB", "vhea", "vmtx", "VORG", *drop]
    font = TTFont(path, fontNumber=face, recalcTimestamp=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    return font


cut(DEJAVU, LATIN).save(HERE / "dejavu-sans.ttf")
cut(NOTO, CHINESE, NOTO_SIMPLIFIED_CHINESE).save(HERE / "noto-sans-cjk.otf")
pair = TTCollection()
pair.fonts = [cut(DEJAVU, "AVTo", drop=("GPOS",)), cut(NOTO, "中", NOTO_SIMPLIFIED_CHINESE)]
pair.save(HERE / "pair.ttc")


def cut_for_shaping(name: str, text: str) -> TTFont:
    options = subset.Options(hinting=False, layout_features=["*"], notdef_outline=True)
    font = TTFont(f"/usr/share/fonts/truetype/noto/{name}.ttf", recalcTimestamp=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    return font


SCENE = json.loads((HERE / "../../docs/scenes/font-scripts.json").read_text("utf-8"))
SHOWN = "".join(node.get("text", "") for node in SCENE["nodes"])
ARABIC = "".join(map(chr, [*range(0x621, 0x653), *range(0x660, 0x66A), *range(0xFE80, 0xFEFD)])) + "،؛؟"
# The shaper splits some vowels into characters that the text does not have.
for script, text in [("Arabic", ARABIC), ("Hebrew", ""), ("Devanagari", ""), ("Thai", "\u0e4d"), ("Khmer", "\u17c1")]:
    cut_for_shaping(f"NotoSans{script}-Regular", SHOWN + text).save(HERE / f"noto-sans-{script.lower()}.ttf")
cut_for_shaping("NotoSans-Regular", SHOWN + LATIN).save(HERE / "noto-sans.ttf")
cut_for_shaping("NotoColorEmoji", SHOWN).save(HERE / "noto-color-emoji.ttf")

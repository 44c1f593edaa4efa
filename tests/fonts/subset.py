#!/usr/bin/env python3
"""Cuts the typefaces in this folder from Debian's fonts-dejavu-core and fonts-noto-cjk.

Needs fontTools: pip install fonttools
"""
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

#!/usr/bin/env python3
"""Cuts the typefaces that the demo's chat falls back on. Each keeps its alphabet, so that a player can type."""
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ASSETS = Path(__file__).parent / "../crates/quadrille-cli/assets"
SHOWN = [ord(character) for character in (ASSETS / "chat.txt").read_text("utf-8") if not character.isascii()]
FONTS: dict[str, tuple[str, list[int]]] = {
    "european": ("NotoSans-Bold", [*range(0xA1, 0x180), *range(0x386, 0x3CF), *range(0x400, 0x460)]),
    "arabic": ("NotoSansArabic-Bold", [0x60C, 0x61F, *range(0x621, 0x653)]),
    "hebrew": ("NotoSansHebrew-Bold", [*range(0x5D0, 0x5EB)]),
    "thai": ("NotoSansThai-Bold", [*range(0xE01, 0xE5A)]),
    "devanagari": ("NotoSansDevanagari-Bold", []),
    "emoji": ("NotoColorEmoji", []),
}

for name, (source, alphabet) in FONTS.items():
    font = TTFont(f"/usr/share/fonts/truetype/noto/{source}.ttf", recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(hinting=False))
    subsetter.populate(unicodes=alphabet + SHOWN)
    subsetter.subset(font)
    font.save(ASSETS / f"{name}.ttf")

#!/bin/sh
# Makes the files that the CLI embeds. Needs Debian's librsvg2-bin, optipng, python3-fonttools,
# fonts-noto-cjk, fonts-noto-core and fonts-noto-color-emoji.
set -eu
cd "$(dirname "$0")/.."
cli=crates/quadrille-cli

for picture in atlas backdrop; do
    rsvg-convert "art/$picture.svg" -o "$cli/assets/$picture.png"
    optipng -quiet "$cli/assets/$picture.png"
done

art/chat_fonts.py

# Face 2 is Simplified Chinese.
cargo run -- font pack /usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc --face 2 \
    --size 32 --page-size 256 --set ascii --chars "$(cat "$cli"/src/demo/*.rs)" -o "$cli/assets/sans.fnt"

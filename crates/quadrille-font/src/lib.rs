//! Reads and writes BMFont descriptors: text, XML, JSON and binary, channel-packed or not.
//!
//! ```
//! use quadrille_font::{Channels, Font, Syntax};
//!
//! let font = Font::parse(br#"
//!     common lineHeight=14 base=11 scaleW=64 scaleH=64 pages=1 packed=1
//!     page id=0 file="hud_0.png"
//!     char id=65 x=0 y=0 width=6 height=9 xoffset=0 yoffset=2 xadvance=7 page=0 chnl=4
//!     char id=86 x=0 y=0 width=6 height=9 xoffset=0 yoffset=2 xadvance=7 page=0 chnl=2
//!     kerning first=65 second=86 amount=-1
//! "#)?;
//!
//! let (a, v) = (font.glyph('A').unwrap(), font.glyph('V').unwrap());
//! assert_eq!((a.channels, v.channels), (Channels::RED, Channels::GREEN));
//! assert_eq!(font.kerning(a, v), -1.0);
//!
//! assert_eq!(Font::parse(&font.to_bytes(Syntax::Binary)?)?, font);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod charset;
mod error;
mod font;
mod pairs;
mod read;
mod records;
mod syntax;
mod write;

pub use error::{ParseError, Place, WriteError};
pub use font::{Descriptor, Font};
pub use records::{
    ChannelContent, Channels, Common, DistanceField, FieldKind, Glyph, Info, Kerning,
};
pub use syntax::Syntax;

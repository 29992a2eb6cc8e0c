//! `.p8.png`: a byte in the low bits of each pixel.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, Limits};

use super::{Contents, ParseError, ROM_BYTES, compression};
use crate::arcade::disk::CART_PICTURE_SIZE;

pub const NOT_ORIGINAL: &str = "this picture holds no cart: one that was resized or saved again has lost it, so get the original";
const CART_BYTES: usize = 0x8000;
/// Early versions of the console appended this to carts that run at 60 frames a second, so that still
/// older ones could run them.
const SHIM: &[u8] = b"if(_update60)_update=function()";

pub fn read(file: &[u8]) -> Result<Contents, ParseError> {
    let broken = |error| ParseError(0, format!("the picture is damaged or cut off ({error})"));
    let decoder = PngDecoder::with_limits(Cursor::new(file), Limits::default()).map_err(broken)?;
    if decoder.dimensions() != CART_PICTURE_SIZE {
        return Err(ParseError(0, NOT_ORIGINAL.to_owned()));
    }
    let picture = DynamicImage::from_decoder(decoder).map_err(broken)?.into_rgba8();
    // A cart has zeros in it, and a zero byte needs a pixel that is not quite opaque.
    if picture.pixels().all(|pixel| pixel[3] == u8::MAX) {
        return Err(ParseError(0, NOT_ORIGINAL.to_owned()));
    }
    let byte =
        |[r, g, b, a]: [u8; 4]| [a, r, g, b].iter().fold(0, |byte, part| byte << 2 | part & 3);
    let bytes: Vec<u8> = picture.pixels().take(CART_BYTES).map(|pixel| byte(pixel.0)).collect();
    let (rom, packed) = bytes.split_first_chunk::<ROM_BYTES>().expect("the size is checked");
    let mut code = compression::unpack(packed)
        .ok_or_else(|| ParseError(0, "the code in the picture is damaged".to_owned()))?;
    if let Some(start) = memchr::memmem::rfind(&code, SHIM)
        && code[start..].trim_ascii_end().ends_with(b"_update60()end")
    {
        code.truncate(start);
    }
    Ok(Contents { rom: Box::new(*rom), code, first_line: 1 })
}

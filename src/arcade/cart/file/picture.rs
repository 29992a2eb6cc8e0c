//! `.p8.png`: a byte in the low bits of each pixel.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{DynamicImage, ImageDecoder, Limits};

use super::{Cart, Contents, Label, ParseError, ROM_BYTES, VERSION, compression};
use crate::arcade::disk::CART_PICTURE_SIZE;
use crate::arcade::screen::Picture;

pub const NOT_ORIGINAL: &str = "this picture holds no cart: one that was resized or saved again has lost it, so get the original";
pub const LABEL_CORNER: [u32; 2] = [16, 24];
/// The version follows these.
const CART_BYTES: usize = 0x8000;
const MOST_CHARACTERS: usize = 0xffff;
/// Early versions of the console appended this to carts that run at 60 frames a second, so that still
/// older ones could run them.
const SHIM: &[u8] = b"if(_update60)_update=function()";

pub(super) fn read(file: &[u8]) -> Result<Contents, ParseError> {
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
    let bytes: Vec<u8> = picture.pixels().map(|pixel| byte(pixel.0)).collect();
    let (rom, packed) =
        bytes[..CART_BYTES].split_first_chunk::<ROM_BYTES>().expect("the size is checked");
    let mut code = compression::unpack(packed)
        .ok_or_else(|| ParseError(0, "the code in the picture is damaged".to_owned()))?;
    if let Some(start) = memchr::memmem::rfind(&code, SHIM)
        && code[start..].trim_ascii_end().ends_with(b"_update60()end")
    {
        code.truncate(start);
    }
    let label = Some(Label::cut_from(&picture, LABEL_CORNER));
    let version = Some(bytes[CART_BYTES]).filter(|&version| version > 0).unwrap_or(VERSION);
    Ok(Contents { rom: Box::new(*rom), code, first_line: 1, label, version })
}

/// Hides a cart in its art. The error says by how much the code does not fit.
pub fn write(cart: &Cart, mut art: Picture) -> Result<Vec<u8>, String> {
    let check = |size: usize, most: usize, what: &str| match size.saturating_sub(most) {
        0 => Ok(()),
        over => Err(format!(
            "its code is {size} {what}, which is {over} over the {most} that a .p8.png holds"
        )),
    };
    check(cart.code.len(), MOST_CHARACTERS, "characters")?;
    if cart.code.contains(&0) {
        return Err(
            "its code has a zero byte, which a .p8.png cannot hold: write it as \\0".to_owned()
        );
    }
    let mut bytes = [&cart.rom[..], &compression::pack(&cart.code)].concat();
    check(bytes.len() - ROM_BYTES, CART_BYTES - ROM_BYTES, "bytes when compressed")?;
    bytes.resize(CART_BYTES, 0);
    bytes.push(cart.version);
    for (pixel, byte) in art.pixels_mut().zip(bytes.into_iter().chain(std::iter::repeat(0))) {
        for (channel, shift) in pixel.0.iter_mut().zip([4, 2, 0, 6]) {
            *channel = *channel & !3 | byte >> shift & 3;
        }
    }
    let mut file = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut file, CompressionType::Best, FilterType::Adaptive);
    art.write_with_encoder(encoder).expect("it is in memory");
    Ok(file)
}

//! The forms of TIFF that `image` refuses or misreads: palette, grey with alpha, float grey and
//! premultiplied alpha.

use std::io::{Cursor, Read, Seek};

use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer, Rgb};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, ExtraSamples, PhotometricInterpretation, Tag};
use tiff::{ColorType, TiffError};

use super::{PictureError, check_size, one_line};

impl From<TiffError> for PictureError {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(error) => error.into(),
            TiffError::UnsupportedError(_) => Self::Unsupported(one_line(error)),
            _ => Self::Damaged(one_line(error)),
        }
    }
}

/// BigTIFF, whose signature `image` does not know.
pub fn is_big(start: &[u8]) -> bool {
    start.starts_with(b"II+\0") || start.starts_with(b"MM\0+")
}

/// `usual` decodes and turns the forms that `image` knows.
pub fn decode<R: Read + Seek>(
    mut source: R,
    usual: impl FnOnce(R) -> Result<DynamicImage, PictureError>,
) -> Result<DynamicImage, PictureError> {
    let mut decoder = Decoder::new(&mut source)?.with_limits(Limits::unlimited());
    check_size(decoder.dimensions()?)?;
    let mut first_of = |tag| {
        let values = decoder.find_tag_unsigned_vec::<u16>(tag);
        values.map(|values| values?.first().copied())
    };
    let orientation =
        first_of(Tag::Orientation)?.and_then(|exif| Orientation::from_exif(exif as u8));
    let is_premultiplied =
        first_of(Tag::ExtraSamples)? == Some(ExtraSamples::AssociatedAlpha.to_u16());
    let has_palette = first_of(Tag::PhotometricInterpretation)?
        == Some(PhotometricInterpretation::RGBPalette.to_u16());

    let unusual =
        if has_palette { Some(from_palette(&mut decoder)?) } else { from_grey(&mut decoder)? };
    let image = if let Some(mut image) = unusual {
        image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
        image
    } else {
        source.rewind()?;
        usual(source)?
    };
    Ok(if is_premultiplied { with_straight_alpha(image) } else { image })
}

fn from_grey(
    decoder: &mut Decoder<impl Read + Seek>,
) -> Result<Option<DynamicImage>, PictureError> {
    let has_alpha = match decoder.colortype()? {
        ColorType::Multiband { num_samples: 2, .. } => true,
        ColorType::Gray(32) => false,
        _ => return Ok(None),
    };
    let (width, height) = decoder.dimensions()?;
    let samples: Vec<u16> = match decoder.read_image()? {
        DecodingResult::U8(bytes) => bytes.into_iter().map(|byte| u16::from(byte) * 257).collect(),
        DecodingResult::U16(words) => words,
        DecodingResult::F32(floats) => {
            floats.into_iter().map(|float| (float * 65_535.0).round() as u16).collect()
        }
        _ => return Ok(None),
    };
    Ok(if has_alpha {
        ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA16)
    } else {
        ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma16)
    })
}

/// The decoder refuses a palette picture, but reads its indices once it is labelled as grey.
fn from_palette(decoder: &mut Decoder<impl Read + Seek>) -> Result<DynamicImage, PictureError> {
    let (width, height) = decoder.dimensions()?;
    let map = decoder.get_tag_u16_vec(Tag::ColorMap)?;
    let mut grey =
        Decoder::new(Cursor::new(labelled_as_grey(decoder)?))?.with_limits(Limits::unlimited());
    let (bits, samples) = match grey.colortype()? {
        ColorType::Multiband { bit_depth, num_samples } => {
            (usize::from(bit_depth), usize::from(num_samples))
        }
        other => (usize::from(other.bit_depth()), 1),
    };
    let row_bytes = (width as usize * bits * samples).div_ceil(8);
    let indices = match grey.read_image()? {
        DecodingResult::U8(bytes)
            if 8 % bits == 0
                && map.len() == 3 << bits
                && bytes.len() >= row_bytes * height as usize =>
        {
            bytes
        }
        _ => return Err(PictureError::Unsupported(format!("a TIFF palette of {bits} bits"))),
    };
    let sample = |x: u32, y: u32, which: usize| {
        let bit = (x as usize * samples + which) * bits;
        usize::from(indices[y as usize * row_bytes + bit / 8]) >> (8 - bits - bit % 8)
            & ((1 << bits) - 1)
    };
    // Writers widen a byte either by 256 or by 257, and both leave it as the high one.
    let colour =
        |x, y| Rgb([0, 1, 2].map(|channel| (map[(channel << bits) + sample(x, y, 0)] >> 8) as u8));
    Ok(DynamicImage::ImageRgba8(ImageBuffer::from_fn(width, height, |x, y| {
        let Rgb([red, green, blue]) = colour(x, y);
        let alpha = if samples > 1 { sample(x, y, 1) * 255 / ((1 << bits) - 1) } else { 255 };
        [red, green, blue, alpha as u8].into()
    })))
}

fn labelled_as_grey(decoder: &mut Decoder<impl Read + Seek>) -> Result<Vec<u8>, PictureError> {
    let directory = decoder.ifd_pointer().map_or(0, |pointer| pointer.0 as usize);
    let encode = match decoder.byte_order() {
        ByteOrder::LittleEndian => u16::to_le_bytes,
        ByteOrder::BigEndian => u16::to_be_bytes,
    };
    let mut bytes = Vec::new();
    decoder.inner().rewind()?;
    decoder.inner().read_to_end(&mut bytes)?;
    // A directory is a count and then entries, each a tag, a type, a count and a value.
    let (count_bytes, entry_bytes, value_at) =
        if is_big(&bytes) { (8, 20, 12) } else { (2, 12, 8) };
    let tag = encode(Tag::PhotometricInterpretation.to_u16());
    let entries = bytes.get_mut(directory + count_bytes..).unwrap_or_default();
    if let Some(entry) = entries.chunks_exact_mut(entry_bytes).find(|entry| entry.starts_with(&tag))
    {
        entry[value_at..value_at + 2]
            .copy_from_slice(&encode(PhotometricInterpretation::BlackIsZero.to_u16()));
    }
    Ok(bytes)
}

fn with_straight_alpha(image: DynamicImage) -> DynamicImage {
    let mut image = image.into_rgba16();
    for image::Rgba([colour @ .., alpha]) in image.pixels_mut() {
        *colour = colour
            .map(|value| (u32::from(value) * 65_535 / u32::from(*alpha).max(1)).min(65_535) as u16);
    }
    image.into()
}

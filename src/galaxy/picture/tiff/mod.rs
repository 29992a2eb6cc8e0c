//! The forms of TIFF that `image` refuses or misreads: palette, YCbCr, extra channels, unusual depths,
//! tiled planes and premultiplied alpha.

mod form;
mod samples;

use std::io::{Read, Seek};

use form::Form;
use glam::{DVec3, UVec2};
use image::{DynamicImage, ImageBuffer, Luma, Rgba};
use samples::Samples;
use tiff::TiffError;
use tiff::decoder::ifd::Value;
use tiff::decoder::{Decoder, Limits};
use tiff::tags::{ExtraSamples, PhotometricInterpretation as Colours, Tag};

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
    let form = Form::of(&mut decoder)?;
    let image = if decoder.colortype().is_ok_and(|colour| form.is_usual(colour)) {
        source.rewind()?;
        usual(source)
    } else {
        from_samples(&mut decoder, &form)
    };
    match image {
        Ok(image) if form.extra == Some(ExtraSamples::AssociatedAlpha) => {
            Ok(with_straight_alpha(image))
        }
        // The decoder's own message would mean nothing to the user.
        Err(PictureError::Unsupported(_)) => Err(form.unsupported()),
        other => other,
    }
}

fn from_samples(
    decoder: &mut Decoder<impl Read + Seek>,
    form: &Form,
) -> Result<DynamicImage, PictureError> {
    let colours = match form.colours {
        Some(Colours::BlackIsZero | Colours::WhiteIsZero | Colours::RGBPalette) => 1,
        Some(Colours::RGB) => 3,
        Some(Colours::YCbCr) if (form.bits, form.channels) == (8, 3) => 3,
        Some(Colours::CMYK) => 4,
        _ => return Err(form.unsupported()),
    };
    if form.channels < colours {
        return Err(form.unsupported());
    }
    let ((width, height), samples) = (decoder.dimensions()?, Samples::read(decoder, form)?);
    let rgba = |colour: &dyn Fn(UVec2) -> [u16; 3]| {
        DynamicImage::from(ImageBuffer::from_fn(width, height, |x, y| {
            let ([red, green, blue], alpha) = (colour(UVec2::new(x, y)), form.alpha_after(colours));
            Rgba([
                red,
                green,
                blue,
                alpha.map_or(u16::MAX, |alpha| samples.get(UVec2::new(x, y), alpha)),
            ])
        }))
    };
    let three = |pixel| [0, 1, 2].map(|channel| samples.get(pixel, channel));
    let inversion = if form.colours == Some(Colours::WhiteIsZero) { u16::MAX } else { 0 };
    let grey = |pixel| samples.get(pixel, 0) ^ inversion;
    let mut image = match form.colours {
        Some(Colours::RGB) => rgba(&three),
        Some(Colours::CMYK) => rgba(&|pixel| {
            let paper = |ink: u16| u32::from(u16::MAX - ink);
            three(pixel).map(|ink| (paper(ink) * paper(samples.get(pixel, 3)) / 65_535) as u16)
        }),
        Some(Colours::YCbCr) => {
            let to_rgb = ycbcr_to_rgb(decoder)?;
            rgba(&|pixel| to_rgb(three(pixel)))
        }
        Some(Colours::RGBPalette) => {
            let map = decoder.get_tag_u16_vec(Tag::ColorMap)?;
            if form.bits > 16 || map.len() != 3 << form.bits {
                return Err(form.unsupported());
            }
            // Writers widen a byte either by 256 or by 257, and both leave it as the high one.
            let entry = |channel: usize, index: u16| {
                (map[(channel << form.bits) + usize::from(index)] >> 8) * 257
            };
            rgba(&|pixel| {
                [0, 1, 2].map(|channel| entry(channel, samples.get(pixel, 0) >> (16 - form.bits)))
            })
        }
        _ if form.alpha_after(colours).is_some() => rgba(&|pixel| [grey(pixel); 3]),
        _ => ImageBuffer::from_fn(width, height, |x, y| Luma([grey(UVec2::new(x, y))])).into(),
    };
    image.apply_orientation(form.orientation);
    Ok(image)
}

/// By section 21 of TIFF 6.0: Rec. 601 at full range, unless the file gives other figures.
fn ycbcr_to_rgb<R: Read + Seek>(
    decoder: &mut Decoder<R>,
) -> Result<impl Fn([u16; 3]) -> [u16; 3] + use<R>, TiffError> {
    const COEFFICIENTS: Tag = Tag::Unknown(529);
    const REFERENCE_BLACK_WHITE: Tag = Tag::Unknown(532);
    let mut rationals = |tag| {
        let ratio = |value| match value {
            Value::Rational(over, under) => Some(f64::from(over) / f64::from(under)),
            _ => None,
        };
        decoder.find_tag(tag).map(|value| match value {
            Some(Value::List(values)) => values.into_iter().filter_map(ratio).collect(),
            _ => Vec::new(),
        })
    };
    let [red, green, blue] = rationals(COEFFICIENTS)?.try_into().unwrap_or([0.299, 0.587, 0.114]);
    let ends: [f64; 6] = rationals(REFERENCE_BLACK_WHITE)?
        .try_into()
        .unwrap_or([0.0, 255.0, 128.0, 255.0, 128.0, 255.0]);
    let [black, white] = [0, 1].map(|end| DVec3::new(ends[end], ends[2 + end], ends[4 + end]));
    Ok(move |samples: [u16; 3]| {
        let codes = DVec3::from(samples.map(f64::from)) / 257.0;
        let [luma, cb, cr] =
            ((codes - black) * DVec3::new(255.0, 127.0, 127.0) / (white - black)).into();
        let (r, b) = (luma + cr * (2.0 - 2.0 * red), luma + cb * (2.0 - 2.0 * blue));
        [r, (luma - red * r - blue * b) / green, b]
            .map(|value| u16::from(value.round() as u8) * 257)
    })
}

fn with_straight_alpha(image: DynamicImage) -> DynamicImage {
    let mut image = image.into_rgba16();
    for Rgba([colour @ .., alpha]) in image.pixels_mut() {
        *colour = colour
            .map(|value| (u32::from(value) * 65_535 / u32::from(*alpha).max(1)).min(65_535) as u16);
    }
    image.into()
}

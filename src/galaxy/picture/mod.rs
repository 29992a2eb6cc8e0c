//! From a picture file's bytes to densities.

mod tiff;

use std::io::{self, BufRead, Seek};
use std::sync::LazyLock;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::{Cells, DensityMap, MAX_SIDE};

/// Rec. 709's shares of red, green and blue in luminance, out of 65,536.
const LUMINANCE: [u64; 3] = [13_933, 46_871, 4_732];
/// Paper in a scan or a photograph is seldom pure white: this is about 70% grey.
const PAPER_DENSITY: u32 = DensityMap::WHITE / 100 * 45;

/// The linear light of each 16-bit sRGB value, with white as [`DensityMap::WHITE`].
static LINEAR: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let decode = |value: f64| match value {
        ..=0.04045 => value / 12.92,
        _ => libm::pow((value + 0.055) / 1.055, 2.4),
    };
    let white = f64::from(DensityMap::WHITE);
    (0..=u16::MAX)
        .map(|value| (decode(f64::from(value) / 65_535.0) * white).round() as u32)
        .collect()
});

/// Why a file gave no picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents it")]
pub enum PictureError {
    #[error("it is not a PNG, JPEG, WebP, BMP, GIF or TIFF picture")]
    NotAPicture,
    #[error("the picture is {width} x {height} px, and each side must be 1 to {MAX_SIDE}")]
    Size { width: u32, height: u32 },
    #[error("the file is cut off before the picture ends")]
    CutOff,
    #[error("the picture is in a form that cannot be read ({0}): save it as a PNG")]
    Unsupported(String),
    #[error("the picture is damaged or cut off: {0}")]
    Damaged(String),
    #[error(transparent)]
    Read(io::Error),
}

impl From<io::Error> for PictureError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::CutOff } else { Self::Read(error) }
    }
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => error.into(),
            ImageError::Unsupported(_) | ImageError::Limits(_) => {
                Self::Unsupported(one_line(error))
            }
            _ => Self::Damaged(one_line(error)),
        }
    }
}

fn one_line(error: impl ToString) -> String {
    error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A decoded picture, the right way up. Colour profiles are ignored.
#[derive(Clone, Debug)]
pub struct Picture(DynamicImage);

impl Picture {
    /// Decodes PNG, JPEG, WebP, BMP, GIF or TIFF, told apart by content, and turns it as its EXIF
    /// data says. One that is too large is refused from its header.
    pub fn decode(mut source: impl BufRead + Seek) -> Result<Self, PictureError> {
        let format = ImageReader::new(&mut source).with_guessed_format()?.format();
        let format = format.or(tiff::is_big(source.fill_buf()?).then_some(ImageFormat::Tiff));
        let format =
            format.filter(ImageFormat::reading_enabled).ok_or(PictureError::NotAPicture)?;
        if format == ImageFormat::Jpeg {
            find_end_of_jpeg(&mut source)?;
            source.rewind()?;
        }
        let mut image = match format {
            ImageFormat::Tiff => tiff::decode(source, |source| decode_as(format, source))?,
            _ => decode_as(format, source)?,
        };
        if matches!(image, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_)) {
            image = image.into_rgba16().into();
        }
        Ok(Self(image))
    }

    /// Whether a file that starts so is worth reading to its end.
    #[cfg(feature = "viewer")]
    pub(crate) fn could_start_with(start: &[u8]) -> bool {
        image::guess_format(start).is_ok() || tiff::is_big(start)
    }

    /// Makes it its own negative, for ink on paper. Transparent parts stay empty.
    pub fn invert(&mut self) {
        self.0.invert();
    }

    /// The pixels.
    pub fn image(&self) -> &DynamicImage {
        &self.0
    }

    /// Each pixel's linear-light luminance times its alpha.
    pub fn densities(&self) -> DensityMap {
        let channels = usize::from(self.0.color().channel_count());
        let densities = match (self.0.as_flat_samples_u8(), self.0.as_flat_samples_u16()) {
            (Some(bytes), _) => densities(bytes.samples, channels, |value| u16::from(value) * 257),
            (_, Some(words)) => densities(words.samples, channels, |value| value),
            _ => unreachable!("decoding leaves 8 or 16 bits a sample"),
        };
        DensityMap::new(self.0.width(), self.0.height(), densities)
            .expect("decoding checks the size")
    }

    /// As [`Picture::densities`]. A grey picture's pixels are reused, so that needs no more memory.
    pub fn into_densities(self) -> DensityMap {
        let (columns, rows) = (self.0.width(), self.0.height());
        let cells = match self.0 {
            DynamicImage::ImageLuma8(grey) => Cells::Indexed8 {
                levels: grey.into_raw(),
                table: Box::new(std::array::from_fn(|level| LINEAR[level * 257])),
            },
            DynamicImage::ImageLuma16(grey) => Cells::Indexed16 {
                levels: grey.into_raw(),
                table: LINEAR.clone().try_into().expect("it has a density for each level"),
            },
            other => return Self(other).densities(),
        };
        DensityMap::from_cells(columns, rows, cells).expect("decoding checks the size")
    }
}

fn decode_as(
    format: ImageFormat,
    source: impl BufRead + Seek,
) -> Result<DynamicImage, PictureError> {
    let mut reader = ImageReader::with_format(source, format);
    let mut limits = image::Limits::default();
    // Enough for the largest picture allowed, with four float channels.
    limits.max_alloc = Some(u64::from(MAX_SIDE).pow(2) * 17);
    reader.limits(limits);

    let mut decoder = reader.into_decoder()?;
    check_size(decoder.dimensions())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn check_size((width, height): (u32, u32)) -> Result<(), PictureError> {
    let fits = width.max(height) <= MAX_SIDE && width.min(height) > 0;
    fits.then_some(()).ok_or(PictureError::Size { width, height })
}

impl DensityMap {
    /// Whether most of the edge is as light as paper, which suggests that the picture is a drawing
    /// and wants inverting.
    pub fn has_white_border(&self) -> bool {
        let [columns, rows] = self.size();
        let top_and_bottom = (0..columns).flat_map(|x| [self.get(x, 0), self.get(x, rows - 1)]);
        let sides = (0..rows).flat_map(|y| [self.get(0, y), self.get(columns - 1, y)]);
        let light = top_and_bottom.chain(sides).filter(|&density| density >= PAPER_DENSITY).count();
        light > (columns + rows) as usize * 3 / 2
    }
}

fn densities<T: Copy>(samples: &[T], channels: usize, widen: impl Fn(T) -> u16) -> Vec<u32> {
    let linear_of = LINEAR.as_slice();
    let linear = |sample: T| u64::from(linear_of[usize::from(widen(sample))]);
    let density = |pixel: &[T]| {
        let luminance = match *pixel {
            [r, g, b, ..] => {
                (LUMINANCE[0] * linear(r) + LUMINANCE[1] * linear(g) + LUMINANCE[2] * linear(b))
                    >> 16
            }
            _ => linear(pixel[0]),
        };
        match *pixel {
            [_, alpha] | [_, _, _, alpha] => luminance * u64::from(widen(alpha)) / 65_535,
            _ => luminance,
        }
    };
    samples.chunks_exact(channels).map(|pixel| density(pixel) as u32).collect()
}

/// Walks a JPEG's markers to the last one. The decoder fills the rest of a cut-off file with grey,
/// which would become stars.
fn find_end_of_jpeg(source: &mut (impl BufRead + Seek)) -> io::Result<()> {
    const MARKER: u8 = 0xff;
    const END_OF_IMAGE: u8 = 0xd9;
    loop {
        source.skip_until(MARKER)?;
        let mut code = [MARKER];
        while code == [MARKER] {
            source.read_exact(&mut code)?;
        }
        match code[0] {
            END_OF_IMAGE => return Ok(()),
            // A stuffed byte, a restart or the start: none has a length.
            0x00 | 0x01 | 0xd0..=0xd8 => {}
            // Skipped whole, since a segment may hold a thumbnail with an end of its own.
            _ => {
                let mut length = [0; 2];
                source.read_exact(&mut length)?;
                source.seek_relative(u16::from_be_bytes(length).saturating_sub(2).into())?;
            }
        }
    }
}

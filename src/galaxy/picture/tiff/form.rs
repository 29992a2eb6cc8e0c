//! How a TIFF stores its pixels.

use std::io::{Read, Seek};

use image::metadata::Orientation;
use tiff::decoder::{ChunkType, Decoder};
use tiff::tags::{
    CompressionMethod, ExtraSamples, PhotometricInterpretation as Colours, SampleFormat, Tag,
};
use tiff::{ColorType, TiffError};

use super::PictureError;

pub(super) struct Form {
    pub colours: Option<Colours>,
    pub channels: u16,
    pub bits: u16,
    pub samples: SampleFormat,
    /// What the first channel after the colours is.
    pub extra: Option<ExtraSamples>,
    pub orientation: Orientation,
    pub is_planar: bool,
    is_tiled: bool,
    has_predictor: bool,
    compression: CompressionMethod,
}

impl Form {
    pub fn of(decoder: &mut Decoder<impl Read + Seek>) -> Result<Self, TiffError> {
        let is_tiled = decoder.get_chunk_type() == ChunkType::Tile;
        let mut tag = |tag| {
            let values = decoder.find_tag_unsigned_vec::<u16>(tag);
            values.map(|values| values?.first().copied())
        };
        let extra = |code| ExtraSamples::from_u16(code).unwrap_or(ExtraSamples::Unspecified);
        let orientation =
            tag(Tag::Orientation)?.and_then(|exif| Orientation::from_exif(exif as u8));
        Ok(Self {
            colours: tag(Tag::PhotometricInterpretation)?.and_then(Colours::from_u16),
            channels: tag(Tag::SamplesPerPixel)?.unwrap_or(1),
            bits: tag(Tag::BitsPerSample)?.unwrap_or(1),
            samples: SampleFormat::from_u16_exhaustive(tag(Tag::SampleFormat)?.unwrap_or(1)),
            extra: tag(Tag::ExtraSamples)?.map(extra),
            orientation: orientation.unwrap_or(Orientation::NoTransforms),
            is_planar: tag(Tag::PlanarConfiguration)? == Some(2),
            is_tiled,
            has_predictor: tag(Tag::Predictor)?.is_some_and(|predictor| predictor != 1),
            compression: CompressionMethod::from_u16_exhaustive(
                tag(Tag::Compression)?.unwrap_or(1),
            ),
        })
    }

    /// Whether `image` reads it rightly.
    pub fn is_usual(&self, colour: ColorType) -> bool {
        let drops_channels = colour.num_samples() < self.channels;
        match (self.samples, colour) {
            // `tiff` 0.11 panics on the first when it reads a whole picture, and garbles the second.
            _ if self.is_planar && self.is_tiled => false,
            _ if drops_channels && (self.is_planar || self.is_tiled || self.has_predictor) => false,
            (SampleFormat::Uint, ColorType::CMYK(8 | 16)) => !self.is_planar,
            (
                SampleFormat::Uint,
                ColorType::Gray(1 | 8 | 16) | ColorType::RGB(8 | 16) | ColorType::RGBA(8 | 16),
            )
            | (SampleFormat::IEEEFP, ColorType::RGB(32) | ColorType::RGBA(32)) => true,
            _ => false,
        }
    }

    /// The channel after so many colours, if it is alpha. One that the file calls unspecified is a mask or
    /// a spot colour. One that it says nothing of is from an old writer, and is alpha.
    pub fn alpha_after(&self, colours: u16) -> Option<u16> {
        (self.channels > colours && self.extra != Some(ExtraSamples::Unspecified))
            .then_some(colours)
    }

    pub fn unsupported(&self) -> PictureError {
        let samples = match self.samples {
            SampleFormat::Uint => "",
            SampleFormat::Int => "signed ",
            SampleFormat::IEEEFP => "floating-point ",
            _ => "untyped ",
        };
        let colours = match self.colours {
            Some(Colours::BlackIsZero | Colours::WhiteIsZero) => "grey",
            Some(Colours::RGB) => "RGB",
            Some(Colours::RGBPalette) => "palette",
            Some(Colours::CMYK) => "CMYK",
            Some(Colours::YCbCr) => "YCbCr",
            Some(Colours::CIELab | Colours::IccLab | Colours::ItuLab) => "Lab",
            _ => "unknown",
        };
        let compression = match self.compression {
            CompressionMethod::None => "no".to_owned(),
            CompressionMethod::JPEG => "old-style JPEG".to_owned(),
            CompressionMethod::ModernJPEG => "JPEG".to_owned(),
            CompressionMethod::Unknown(code) => format!("type {code}"),
            method => format!("{method:?}"),
        };
        PictureError::Unsupported(format!(
            "{}-bit {samples}{colours} TIFF with {compression} compression",
            self.bits
        ))
    }
}

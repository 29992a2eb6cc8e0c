//! A TIFF's samples as they are stored, whatever they mean.

use std::io::{Cursor, Read, Seek};

use glam::UVec2;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, PhotometricInterpretation, SampleFormat, Tag};

use super::{Form, PictureError, is_big};

pub(super) struct Samples {
    /// Strips or tiles, row by row and then plane by plane, each with the samples in one of its rows.
    chunks: Vec<(DecodingResult, usize)>,
    chunk_size: UVec2,
    /// How many chunks cover one plane, across and down.
    grid: UVec2,
    channels_per_plane: u16,
    bits: usize,
}

impl Samples {
    pub fn read(
        decoder: &mut Decoder<impl Read + Seek>,
        form: &Form,
    ) -> Result<Self, PictureError> {
        let is_unsigned = matches!(form.samples, SampleFormat::Uint | SampleFormat::IEEEFP);
        if !is_unsigned || !form.bits.is_power_of_two() {
            return Err(form.unsupported());
        }
        // Labelled as grey, every channel of every form comes through unchanged. Only YCbCr's label says
        // how its samples are laid out.
        if form.colours == Some(PhotometricInterpretation::YCbCr) {
            return Self::read_chunks(decoder, form);
        }
        let grey = Decoder::new(Cursor::new(labelled_as_grey(decoder)?))?;
        Self::read_chunks(&mut grey.with_limits(Limits::unlimited()), form)
    }

    fn read_chunks(
        decoder: &mut Decoder<impl Read + Seek>,
        form: &Form,
    ) -> Result<Self, PictureError> {
        let (size, chunk_size) =
            (UVec2::from(decoder.dimensions()?), UVec2::from(decoder.chunk_dimensions()));
        let grid = UVec2::new(size.x.div_ceil(chunk_size.x), size.y.div_ceil(chunk_size.y));
        let [planes, channels_per_plane] =
            if form.is_planar { [form.channels, 1] } else { [1, form.channels] };
        let bits = usize::from(form.bits);
        let chunk = |index| {
            let values = decoder.read_chunk(index)?;
            let columns = decoder.chunk_data_dimensions(index).0 as usize;
            // Each row starts on a whole byte.
            Ok((
                values,
                (columns * usize::from(channels_per_plane) * bits).next_multiple_of(8) / bits,
            ))
        };
        let chunks = (0..grid.element_product().saturating_mul(planes.into())).map(chunk);
        Ok(Self {
            chunks: chunks.collect::<Result<_, PictureError>>()?,
            chunk_size,
            grid,
            channels_per_plane,
            bits,
        })
    }

    /// Scaled to 16 bits.
    pub fn get(&self, pixel: UVec2, channel: u16) -> u16 {
        let (cell, within) = (pixel / self.chunk_size, pixel % self.chunk_size);
        let plane = u32::from(channel / self.channels_per_plane);
        let (values, row_samples) =
            &self.chunks[((plane * self.grid.y + cell.y) * self.grid.x + cell.x) as usize];
        let column = within.x as usize * usize::from(self.channels_per_plane);
        let place = within.y as usize * row_samples
            + column
            + usize::from(channel % self.channels_per_plane);
        let of_float = |float: f32| (float * 65_535.0).round() as u16;
        match values {
            DecodingResult::U8(bytes) => {
                let (bit, most) = (place * self.bits, (1 << self.bits) - 1);
                (u16::from(bytes[bit / 8]) >> (8 - self.bits - bit % 8) & most) * (u16::MAX / most)
            }
            DecodingResult::U16(words) => words[place],
            DecodingResult::U32(words) => (words[place] >> 16) as u16,
            DecodingResult::U64(words) => (words[place] >> 48) as u16,
            DecodingResult::F16(floats) => of_float(floats[place].to_f32()),
            DecodingResult::F32(floats) => of_float(floats[place]),
            DecodingResult::F64(floats) => of_float(floats[place] as f32),
            _ => unreachable!("signed samples are refused"),
        }
    }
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

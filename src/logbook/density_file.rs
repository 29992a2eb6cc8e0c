//! Densities as a PNG, with one little-endian `u32` in each RGBA pixel. A map of 256 levels is written
//! with a palette, which decodes to the same pixels.
//!
//! Reading and writing go a row at a time, since the largest map's pixels would take 1 GB.

use std::io::{BufRead, Seek, Write};
use std::iter::Peekable;

use anyhow::{Result, bail};
use png::{BitDepth, ColorType};
use rustc_hash::FxHashMap;

use crate::galaxy::{Cells, DensityMap, MAX_SIDE};

const CHUNK_BYTES: usize = 1 << 20;

pub(super) fn write(file: &mut dyn Write, densities: &DensityMap) -> Result<()> {
    let [columns, rows] = densities.size();
    let mut encoder = png::Encoder::new(file, columns, rows);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_color(ColorType::Rgba);
    if let Cells::Indexed8 { table, .. } = densities.cells() {
        let pixels = table.map(u32::to_le_bytes);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(pixels.map(|[red, green, blue, _]| [red, green, blue]).concat());
        encoder.set_trns(pixels.map(|[.., alpha]| alpha).to_vec());
    }
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(CHUNK_BYTES)?;
    match densities.cells() {
        Cells::Indexed8 { levels, .. } => stream.write_all(levels)?,
        _ => (0..rows).try_for_each(|y| {
            let row: Vec<_> = (0..columns).map(|x| densities.get(x, y).to_le_bytes()).collect();
            stream.write_all(row.as_flattened())
        })?,
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

pub(super) fn read(file: impl BufRead + Seek) -> Result<DensityMap> {
    let mut reader = png::Decoder::new(file).read_info()?;
    let info = reader.info().clone();
    let count = info.width as usize * info.height as usize;
    let is_ours = info.width.max(info.height) <= MAX_SIDE
        && info.bit_depth == BitDepth::Eight
        && !info.interlaced;
    let cells = match (info.color_type, info.palette.zip(info.trns)) {
        (ColorType::Indexed, Some((colours, alphas))) if is_ours => {
            let pixels = colours.as_chunks().0.iter().zip(alphas.iter());
            let table = pixels
                .map(|(&[red, green, blue], &alpha)| u32::from_le_bytes([red, green, blue, alpha]));
            let mut levels = vec![0; count];
            reader.next_frame(&mut levels)?;
            Cells::Indexed8 { levels, table: padded(table.collect()) }
        }
        (ColorType::Rgba, _) if is_ours => {
            let mut outcome = Ok(());
            let rows = std::iter::from_fn(|| {
                let row = reader.next_row().map_err(|error| outcome = Err(error)).ok()??;
                Some(
                    row.data()
                        .as_chunks()
                        .0
                        .iter()
                        .copied()
                        .map(u32::from_le_bytes)
                        .collect::<Vec<_>>(),
                )
            });
            let cells = packed(rows.fuse().flatten().peekable(), count);
            outcome.map(|()| cells)?
        }
        _ => bail!("it holds no densities"),
    };
    Ok(DensityMap::from_cells(info.width, info.height, cells)?)
}

/// Stores the densities in the narrowest type of cell that can tell them all apart.
fn packed(mut densities: Peekable<impl Iterator<Item = u32>>, count: usize) -> Cells {
    let (mut palette, mut bytes) = (Palette::default(), Vec::with_capacity(count));
    if palette.index_all(&mut densities, &mut bytes) {
        return Cells::Indexed8 { levels: bytes, table: padded(palette.table) };
    }
    let mut words = Vec::with_capacity(count);
    words.extend(bytes.into_iter().map(u16::from));
    if palette.index_all(&mut densities, &mut words) {
        return Cells::Indexed16 { levels: words, table: padded(palette.table) };
    }
    let mut plain = Vec::with_capacity(count);
    plain.extend(words.into_iter().map(|level| palette.table[usize::from(level)]));
    plain.extend(densities);
    Cells::Plain(plain)
}

#[derive(Default)]
struct Palette {
    table: Vec<u32>,
    levels: FxHashMap<u32, usize>,
}

impl Palette {
    /// Appends each density's index in the palette. Stops, and returns false, at an index too large for `T`.
    fn index_all<T: TryFrom<usize>>(
        &mut self,
        densities: &mut Peekable<impl Iterator<Item = u32>>,
        levels: &mut Vec<T>,
    ) -> bool {
        while let Some(&density) = densities.peek() {
            let level = *self.levels.entry(density).or_insert_with(|| {
                self.table.push(density);
                self.table.len() - 1
            });
            let Ok(level) = T::try_from(level) else { return false };
            levels.push(level);
            densities.next();
        }
        true
    }
}

fn padded<const N: usize>(mut table: Vec<u32>) -> Box<[u32; N]> {
    table.resize(N, 0);
    table.try_into().expect("it was resized to fit")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_reads_back_the_same_in_the_narrowest_cells_and_as_any_png_reader_sees_it() {
        let plain = |levels: u32| {
            let cells = (0..90_000).map(|cell| DensityMap::WHITE - cell % levels * 100);
            DensityMap::new(300, 300, cells.collect()).unwrap()
        };
        let table = std::array::from_fn(|level| DensityMap::WHITE >> (level % 25));
        let indexed =
            DensityMap::indexed(300, 300, (0..90_000).map(|cell| cell as u8).collect(), table);
        let maps = [
            (indexed.unwrap(), 1),
            (plain(256), 1),
            (plain(257), 2),
            (plain(65_536), 2),
            (plain(65_537), 4),
        ];
        for (map, bytes) in maps {
            let mut file = Vec::new();
            write(&mut file, &map).unwrap();
            let again = read(std::io::Cursor::new(&file)).unwrap();
            for (x, y, pixel) in
                image::load_from_memory(&file).unwrap().into_rgba8().enumerate_pixels()
            {
                assert_eq!([u32::from_le_bytes(pixel.0), again.get(x, y)], [map.get(x, y); 2]);
            }
            let cell_bytes = match again.cells() {
                Cells::Indexed8 { .. } => 1,
                Cells::Indexed16 { .. } => 2,
                Cells::Plain(_) => 4,
            };
            assert_eq!(cell_bytes, bytes);
        }
    }
}

//! Text by characters and by the cells that they take.

use mlua::{LuaString, Result};

use super::{Device, Text, Whole};
use crate::arcade::screen::font::Glyph;

fn cells(character: char) -> i64 {
    Glyph::of(character).cells.into()
}

pub(super) fn define(device: &Device<'_>) -> Result<()> {
    fn add<R: mlua::IntoLua + 'static>(
        device: &Device<'_>,
        name: &str,
        function: fn(&str) -> R,
    ) -> Result<()> {
        device.add(name, move |hardware, Text(text)| {
            hardware.meter.charge(text.len() as u64)?;
            Ok(function(&text))
        })
    }
    add(device, "len", |text| text.chars().count())?;
    add(device, "lower", str::to_lowercase)?;
    add(device, "upper", str::to_uppercase)?;
    add(device, "reverse", |text| text.chars().rev().collect::<String>())?;
    add(device, "wlen", |text| text.chars().map(cells).sum::<i64>())?;
    add(device, "charWidth", |text| text.chars().next().map_or(0, cells))?;

    device.add("sub", |hardware, (Text(text), Whole(first), Whole(last))| {
        hardware.meter.charge(text.len() as u64 / 4)?;
        let length = text.chars().count() as i64;
        let from_start = |place: i64| if place < 0 { length + place + 1 } else { place };
        let (first, last) = (from_start(first).max(1), from_start(last).max(0));
        Ok(text.chars().take(last as usize).skip(first as usize - 1).collect::<String>())
    })?;
    // How many bytes from an offset fit in some cells, and the cells that they take. It reads no
    // further, so a long text is wrapped in linear time.
    device.add("fit", |_, (text, offset, Whole(room)): (LuaString, usize, Whole)| {
        const MOST_BYTES_A_CELL: usize = 4;
        let text = text.as_bytes();
        let rest = text.get(offset..).unwrap_or_default();
        let rest = &rest[..rest.len().min((room.max(0) as usize + 1) * MOST_BYTES_A_CELL)];
        let pieces = rest.utf8_chunks().flat_map(|chunk| {
            let valid =
                chunk.valid().chars().map(|character| (character.len_utf8(), cells(character)));
            valid.chain((!chunk.invalid().is_empty()).then_some((chunk.invalid().len(), 1)))
        });
        let totals = pieces.scan((0, 0), |total, (bytes, cells)| {
            *total = (total.0 + bytes, total.1 + cells);
            Some(*total)
        });
        Ok(totals.take_while(|&(_, cells)| cells <= room).last().unwrap_or((0, 0)))
    })
}

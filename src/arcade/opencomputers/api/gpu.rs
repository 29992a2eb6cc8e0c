//! OpenComputers' `gpu` and `screen` components. Coordinates start at 1.

use glam::I64Vec2;
use mlua::{Error, Result};

use super::{Device, Text, Whole, or_message, require};
use crate::arcade::opencomputers::gpu::VIDEO_MEMORY;
use crate::arcade::opencomputers::hardware::Hardware;
use crate::arcade::screen::text::LARGEST_SIZE;
use crate::arcade::screen::{Cell, Ink, Page};

const NO_SUCH_BUFFER: &str = "invalid buffer index";

impl Hardware {
    fn page(&self, index: i64) -> Result<&Page> {
        let screen = (index == 0).then_some(&self.display.text.page);
        screen
            .or(self.gpu.buffers.get(&index).map(|(page, _)| page))
            .ok_or_else(|| Error::runtime(NO_SUCH_BUFFER))
    }

    fn page_mut(&mut self, index: i64) -> Result<&mut Page> {
        match index {
            0 => Ok(&mut self.display_mut().text.page),
            _ => self
                .gpu
                .buffers
                .get_mut(&index)
                .map(|(page, _)| page)
                .ok_or_else(|| Error::runtime(NO_SUCH_BUFFER)),
        }
    }

    fn blit(
        &mut self,
        [from, to]: [i64; 2],
        corner: I64Vec2,
        size: I64Vec2,
        offset: I64Vec2,
    ) -> Result<bool> {
        let cells = self.page(from)?.cut(corner, size, offset);
        self.meter.charge(cells.len() as u64)?;
        // A copy onto itself would blank a wide character that its left edge cuts.
        if from != to || offset != I64Vec2::ZERO {
            self.page_mut(to)?.paste(cells);
        }
        Ok(true)
    }

    /// An ink's colour, and its palette index if it has one.
    fn describe(&self, ink: Ink) -> (u32, Option<u8>) {
        (self.display.text.rgb(ink), if let Ink::Palette(index) = ink { Some(index) } else { None })
    }
}

fn pair(Whole(x): Whole, Whole(y): Whole) -> I64Vec2 {
    I64Vec2::new(x, y)
}

fn palette_index(Whole(index): Whole) -> Result<u8> {
    require((0..16).contains(&index), "invalid palette index").map(|()| index as u8)
}

fn rgb(colour: f64) -> u32 {
    colour as i64 as u32 & 0xff_ffff
}

pub(super) fn define(device: &Device<'_>) -> Result<()> {
    define_drawing(device)?;
    define_colours(device)?;
    define_sizes(device)?;
    define_buffers(device)
}

fn define_drawing(device: &Device<'_>) -> Result<()> {
    device.add("get", |hardware, (x, y)| {
        let cell = hardware.page(hardware.gpu.active)?.get(pair(x, y) - 1);
        let cell = cell.ok_or_else(|| Error::runtime("index out of bounds"))?;
        let [front, back] = [cell.foreground, cell.background].map(|ink| hardware.describe(ink));
        Ok((cell.character.to_string(), front.0, back.0, front.1, back.1))
    })?;
    device.add("set", |hardware, (x, y, Text(text), is_vertical)| {
        hardware.meter.charge(text.len() as u64)?;
        let (active, pen) = (hardware.gpu.active, *hardware.gpu.active_pen());
        hardware.page_mut(active)?.write(pair(x, y) - 1, &text, pen, is_vertical);
        Ok(true)
    })?;
    device.add("fill", |hardware, (x, y, width, height, Text(text))| {
        let character = text.parse().map_err(|_| Error::runtime("invalid fill value"))?;
        let size = pair(width, height);
        hardware.meter.charge(size.clamp(I64Vec2::ZERO, LARGEST_SIZE).element_product() as u64)?;
        let (active, pen) = (hardware.gpu.active, *hardware.gpu.active_pen());
        hardware.page_mut(active)?.fill(pair(x, y) - 1, size, Cell { character, ..pen });
        Ok(true)
    })?;
    device.add("copy", |hardware, (x, y, width, height, right, down)| {
        hardware.blit(
            [hardware.gpu.active; 2],
            pair(x, y) - 1,
            pair(width, height),
            pair(right, down),
        )
    })
}

fn define_colours(device: &Device<'_>) -> Result<()> {
    type Layer = fn(&mut Cell) -> &mut Ink;
    let layers: [(&str, Layer); 2] =
        [("Foreground", |pen| &mut pen.foreground), ("Background", |pen| &mut pen.background)];
    for (name, layer) in layers {
        device.add(&format!("get{name}"), move |hardware, ()| {
            Ok(match *layer(hardware.gpu.active_pen()) {
                Ink::Rgb(rgb) => (rgb, false),
                Ink::Palette(index) => (index.into(), true),
            })
        })?;
        device.add(&format!("set{name}"), move |hardware, (colour, is_index): (f64, bool)| {
            require(!is_index || hardware.display.text.depth > 1, "color palette not supported")?;
            let ink = if is_index {
                Ink::Palette(palette_index(Whole(colour as i64))?)
            } else {
                Ink::Rgb(rgb(colour))
            };
            let old = std::mem::replace(layer(hardware.gpu.active_pen()), ink);
            Ok(hardware.describe(old))
        })?;
    }
    device.add("getPaletteColor", |hardware, index| {
        Ok(hardware.display.text.rgb(Ink::Palette(palette_index(index)?)))
    })?;
    device.add("setPaletteColor", |hardware, (index, colour)| {
        let entry = &mut hardware.display_mut().text.palette[usize::from(palette_index(index)?)];
        Ok(std::mem::replace(entry, rgb(colour)))
    })?;
    device.add("maxDepth", |_, ()| Ok(8))?;
    device.add("getDepth", |hardware, ()| Ok(hardware.display.text.depth))?;
    device.add("setDepth", |hardware, Whole(depth)| {
        require(matches!(depth, 1 | 4 | 8), "unsupported depth")?;
        Ok(std::mem::replace(&mut hardware.display_mut().text.depth, depth as u8) != depth as u8)
    })
}

fn define_sizes(device: &Device<'_>) -> Result<()> {
    let fits = |size: I64Vec2, most: I64Vec2| size.min_element() > 0 && size.cmple(most).all();
    let both = |size: I64Vec2| (size.x, size.y);
    device.add("maxResolution", move |_, ()| Ok(both(LARGEST_SIZE)))?;
    device.add("getResolution", move |hardware, ()| {
        Ok(both(hardware.page(hardware.gpu.active)?.size()))
    })?;
    device.add("setResolution", move |hardware, (width, height)| {
        let size = pair(width, height);
        require(fits(size, LARGEST_SIZE), "unsupported resolution")?;
        hardware.meter.charge(size.element_product() as u64)?;
        // A buffer keeps the size that it was given.
        if hardware.gpu.active != 0 {
            return Ok(false);
        }
        let screen = &mut hardware.display_mut().text;
        let is_new = screen.page.size() != size;
        screen.page.resize(size);
        screen.viewport = size;
        Ok(is_new)
    })?;
    device.add("getViewport", move |hardware, ()| Ok(both(hardware.display.text.viewport)))?;
    device.add("setViewport", move |hardware, (width, height)| {
        let (size, screen) = (pair(width, height), &mut hardware.display_mut().text);
        require(fits(size, screen.page.size()), "unsupported viewport size")?;
        Ok(std::mem::replace(&mut screen.viewport, size) != size)
    })
}

fn define_buffers(device: &Device<'_>) -> Result<()> {
    let or_active = |hardware: &Hardware, index: Option<Whole>| {
        index.map_or(hardware.gpu.active, |index| index.0)
    };
    device.add("totalMemory", |_, ()| Ok(VIDEO_MEMORY))?;
    device.add("freeMemory", |hardware, ()| Ok(hardware.gpu.free_memory()))?;
    device.add("buffers", |hardware, ()| {
        Ok(hardware.gpu.buffers.keys().copied().collect::<Vec<_>>())
    })?;
    device.add("getActiveBuffer", |hardware, ()| Ok(hardware.gpu.active))?;
    device.add("setActiveBuffer", |hardware, Whole(index)| {
        let known = hardware.page(index).map(|_| index).or(Err(NO_SUCH_BUFFER));
        Ok(or_message(known.map(|index| std::mem::replace(&mut hardware.gpu.active, index))))
    })?;
    device.add("allocateBuffer", |hardware, (width, height): (Option<Whole>, Option<Whole>)| {
        let size =
            pair(width.unwrap_or(Whole(LARGEST_SIZE.x)), height.unwrap_or(Whole(LARGEST_SIZE.y)));
        require(size.min_element() > 0, "invalid page dimensions: must be greater than zero")?;
        let gpu = &mut hardware.gpu;
        if size.element_product() > gpu.free_memory() {
            return Ok((None, Some("not enough video memory")));
        }
        let index = (1..).find(|index| !gpu.buffers.contains_key(index));
        gpu.buffers.extend(index.map(|index| (index, (Page::new(size), Cell::BLANK))));
        hardware.meter.charge(VIDEO_MEMORY as u64)?;
        Ok((index, None))
    })?;
    device.add("freeBuffer", move |hardware, index| {
        let index = or_active(hardware, index);
        if hardware.gpu.active == index {
            hardware.gpu.active = 0;
        }
        Ok(hardware.gpu.buffers.remove(&index).is_some())
    })?;
    device.add("freeAllBuffers", |hardware, ()| {
        hardware.gpu.active = 0;
        Ok(std::mem::take(&mut hardware.gpu.buffers).len())
    })?;
    device.add("getBufferSize", move |hardware, index| {
        let size = hardware.page(or_active(hardware, index)).ok().map(Page::size);
        Ok((size.map(|size| size.x), size.map(|size| size.y)))
    })?;
    device.add("bitblt", move |hardware, arguments: mlua::Variadic<Option<Whole>>| {
        let given = |place: usize, usual: i64| {
            arguments.get(place).copied().flatten().map_or(usual, |whole| whole.0)
        };
        let given_pair = |place: usize, usual: I64Vec2| {
            I64Vec2::new(given(place, usual.x), given(place + 1, usual.y))
        };
        let (to, from) = (given(0, 0), given(5, hardware.gpu.active));
        let (target, source) = (given_pair(1, I64Vec2::ONE), given_pair(6, I64Vec2::ONE));
        hardware.blit(
            [from, to],
            source - 1,
            given_pair(3, hardware.page(to)?.size()),
            target - source,
        )
    })
}

pub(super) fn define_screen(device: &Device<'_>) -> Result<()> {
    device.add("isOn", |hardware, ()| Ok(!hardware.display.is_off))?;
    device.add("turnOn", |hardware, ()| {
        Ok(std::mem::replace(&mut hardware.display_mut().is_off, false))
    })?;
    device.add("turnOff", |hardware, ()| {
        Ok(!std::mem::replace(&mut hardware.display_mut().is_off, true))
    })?;
    device.add("isPrecise", |hardware, ()| Ok(hardware.display.is_precise))?;
    device.add("setPrecise", |hardware, is_precise| {
        Ok(std::mem::replace(&mut hardware.display.is_precise, is_precise))
    })
}

//! The pixel screen. Coordinates start at 0, and are rounded down.

use glam::{DVec2, I64Vec2};
use mlua::{Error, LuaString, Result};

use super::{Device, Text, Whole, require};
use crate::arcade::opencomputers::canvas::{Canvas, LARGEST_SIDE};
use crate::arcade::opencomputers::hardware::Hardware;

const MOST_SCALE: i64 = 64;
/// Filling is far cheaper than setting pixels one by one.
const FILLED_PER_INSTRUCTION: u64 = 32;

fn place(x: f64, y: f64) -> I64Vec2 {
    DVec2::new(x, y).floor().as_ivec2().as_i64vec2()
}

fn checked_scale(Whole(scale): Whole) -> Result<i64> {
    require((1..=MOST_SCALE).contains(&scale), &format!("the scale must be 1 to {MOST_SCALE}"))
        .map(|()| scale)
}

/// `shape` returns its cost, which counts against the instruction limit.
fn draw(hardware: &mut Hardware, shape: impl FnOnce(&mut Canvas) -> u64) -> Result<()> {
    let canvas = hardware.display_mut().canvas.as_mut();
    let cost = shape(canvas.ok_or_else(|| Error::runtime("call pixels.open first"))?);
    hardware.meter.charge(cost)
}

pub(super) fn define(device: &Device<'_>) -> Result<()> {
    device.add("open", |hardware, (Whole(width), Whole(height))| {
        let size = I64Vec2::new(width, height);
        let fits = size.min_element() > 0 && size.max_element() <= i64::from(LARGEST_SIDE);
        require(fits, &format!("each side must be 1 to {LARGEST_SIDE} pixels"))?;
        hardware.display_mut().canvas = Some(Canvas::new(size.as_uvec2()));
        hardware.meter.charge(size.element_product() as u64 / 4)
    })?;
    device.add("close", |hardware, ()| Ok(hardware.display_mut().canvas.take().is_some()))?;
    device.add("size", |hardware, ()| {
        let size = hardware.display.canvas.as_ref().map_or(I64Vec2::ZERO, Canvas::size);
        Ok((size.x, size.y))
    })?;
    device.add("get", |hardware, (x, y)| {
        Ok(hardware.display.canvas.as_ref().and_then(|canvas| canvas.get(place(x, y))))
    })?;
    device.add("rect", |hardware, (x, y, width, height, Whole(rgb))| {
        draw(hardware, |canvas| {
            canvas.rect(place(x, y), place(width, height), rgb as u32) / FILLED_PER_INSTRUCTION
        })
    })?;
    device.add("line", |hardware, (x0, y0, x1, y1, Whole(rgb))| {
        draw(hardware, |canvas| canvas.line(place(x0, y0), place(x1, y1), rgb as u32))
    })?;
    device.add("text", |hardware, (x, y, Text(text), Whole(rgb), scale)| {
        let scale = checked_scale(scale)?;
        draw(hardware, |canvas| {
            canvas.text(place(x, y), &text, rgb as u32, scale) / 2 + text.len() as u64
        })
    })?;
    device.add(
        "sprite",
        |hardware,
         (x, y, Whole(width), data, scale, is_mirrored): (_, _, _, LuaString, _, bool)| {
            let (scale, data) = (checked_scale(scale)?, data.as_bytes());
            // Opacity, red, green and blue.
            let (pixels, _) = data.as_chunks::<4>();
            let size = I64Vec2::new(width, pixels.len() as i64 / width.max(1));
            let colour_at = |at: I64Vec2| {
                let column = if is_mirrored { width - 1 - at.x } else { at.x };
                let pixel = pixels[(at.y * width + column) as usize];
                (pixel[0] != 0).then_some(u32::from_be_bytes(pixel))
            };
            draw(hardware, |canvas| canvas.stamp(place(x, y), size, scale, colour_at) / 2)
        },
    )
}

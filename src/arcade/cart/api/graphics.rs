//! Drawing.

use glam::{BVec2, IVec2};

use super::state::{on_screen, point, set_colour};
use super::{Call, Functions};
use crate::arcade::cart::at::{self, option};
use crate::arcade::cart::console::memory::SIDE;
use crate::arcade::cart::console::pen::Pen;
use crate::arcade::cart::console::sprites::{Texture, sprite_corner};
use crate::arcade::cart::lua::fixed::ONE;
use crate::arcade::cart::lua::{Outcome, Reply, Value, describe};

pub const ALL: Functions = &[
    ("cls", |call| {
        let colour = call.whole(0) as u8;
        call.hardware.memory.clear_screen(colour);
        draw(call, None, |pen| pen.work += 8192)
    }),
    ("pset", |call| {
        let point = on_screen(call, 0);
        draw(call, Some(2), |pen| pen.plot(point.x, point.y))
    }),
    ("line", line),
    ("rect", |call| rectangle(call, false)),
    ("rectfill", |call| rectangle(call, true)),
    ("rrect", |call| rounded(call, false)),
    ("rrectfill", |call| rounded(call, true)),
    ("circ", |call| circle(call, false)),
    ("circfill", |call| circle(call, true)),
    ("oval", |call| oval(call, false)),
    ("ovalfill", |call| oval(call, true)),
    ("spr", sprite),
    ("sspr", stretched),
    ("map", map),
    ("mapdraw", map),
    ("tline", textured_line),
    ("print", print),
];

/// `colour` is the index of the optional colour argument.
#[inline]
fn draw(call: &mut Call<'_>, colour: Option<usize>, act: impl FnOnce(&mut Pen<'_>)) -> Outcome {
    let is_inverted = colour.is_some_and(|index| set_colour(call, index));
    call.hardware.has_acted = true;
    let mut pen = Pen::new(&mut call.hardware.memory);
    pen.is_inverted = is_inverted;
    act(&mut pen);
    let work = pen.work;
    call.pay(2 + work / 16);
    Ok(Reply::Nothing)
}

/// With fewer than four numbers it goes on from the last line's end.
fn line(call: &mut Call<'_>) -> Outcome {
    let memory = &call.hardware.memory;
    let (camera, has_end) = (memory.point(at::CAMERA), memory[at::HAS_NO_LINE_END] == 0);
    let (from, end) = match call.arguments.len() {
        0 | 1 => {
            set_colour(call, 0);
            call.hardware.memory[at::HAS_NO_LINE_END] = 1;
            return Ok(Reply::Nothing);
        }
        2 | 3 => (has_end.then(|| memory.point(at::LINE_END)), 0),
        _ => (Some(point(call, 0)), 2),
    };
    let to = point(call, end);
    call.hardware.memory.set_point(at::LINE_END, to);
    call.hardware.memory[at::HAS_NO_LINE_END] = 0;
    draw(call, Some(end + 2), |pen| {
        from.into_iter().for_each(|from| pen.line(from - camera, to - camera));
    })
}

fn rectangle(call: &mut Call<'_>, is_filled: bool) -> Outcome {
    let corners = [on_screen(call, 0), on_screen(call, 2)];
    draw(call, Some(4), |pen| pen.rectangle(corners, 0, is_filled))
}

fn rounded(call: &mut Call<'_>, is_filled: bool) -> Outcome {
    let (corner, size) = (on_screen(call, 0), point(call, 2));
    let radius = call.whole(4).min(size.min_element() / 2 - 1);
    let radius = if radius > 0 { radius + 1 } else { 0 };
    draw(call, Some(5), |pen| {
        if size.min_element() > 0 {
            pen.rectangle([corner, corner + size - 1], radius, is_filled);
        }
    })
}

fn circle(call: &mut Call<'_>, is_filled: bool) -> Outcome {
    let (centre, radius) = (on_screen(call, 0), call.given(2).unwrap_or(4 * ONE));
    let is_even = call.hardware.memory.has(option::HALF_RADII) && radius & (ONE / 2) != 0;
    draw(call, Some(3), |pen| {
        if radius >= 0 {
            pen.circle(centre, radius >> 16, is_even, is_filled);
        } else if pen.is_inverted && is_filled {
            pen.rows.clone().for_each(|y| pen.span(0, SIDE, y));
        }
    })
}

fn oval(call: &mut Call<'_>, is_filled: bool) -> Outcome {
    let corners = [on_screen(call, 0), on_screen(call, 2)];
    draw(call, Some(4), |pen| pen.oval(corners, is_filled))
}

fn sprite(call: &mut Call<'_>) -> Outcome {
    let Ok(sprite) = u8::try_from(call.whole(0)) else { return Ok(Reply::Nothing) };
    let size = IVec2::from([3, 4].map(|index| call.given(index).unwrap_or(ONE) >> 13));
    let (corner, flips) = (on_screen(call, 1), BVec2::new(call.flag(5), call.flag(6)));
    draw(call, None, |pen| pen.blit([sprite_corner(sprite), size], [corner, size], flips))
}

/// A negative size flips it, and draws it on the other side of its corner.
fn stretched(call: &mut Call<'_>) -> Outcome {
    let (source, source_size) = (point(call, 0), point(call, 2));
    let size = IVec2::new(call.whole_or(6, source_size.x), call.whole_or(7, source_size.y));
    let corner = on_screen(call, 4) + size.min(IVec2::ZERO);
    let flips = BVec2::new(call.flag(8), call.flag(9)) ^ size.cmplt(IVec2::ZERO);
    draw(call, None, |pen| {
        if source_size.min_element() > 0 && source_size.max_element() <= SIDE {
            pen.blit([source, source_size], [corner, size.abs()], flips);
        }
    })
}

fn map(call: &mut Call<'_>) -> Outcome {
    let (_, whole) = call.hardware.memory.map_layout();
    let [width, height] = [4, 5].map(|index| call.whole_unless_nil(index));
    let area = [point(call, 0), IVec2::new(width.unwrap_or(whole.x), height.unwrap_or(whole.y))];
    let (corner, layers) = (on_screen(call, 2), call.whole(6) as u8);
    draw(call, None, |pen| pen.map(area, corner, layers))
}

/// With one number it sets the precision.
fn textured_line(call: &mut Call<'_>) -> Outcome {
    if call.arguments.len() == 1 {
        call.hardware.texture_bits = call.whole(0).clamp(0, 16);
        return Ok(Reply::Nothing);
    }
    let bits = call.hardware.texture_bits;
    let start = IVec2::new(call.number(4), call.number(5));
    let step = IVec2::new(call.given(6).unwrap_or(1 << bits), call.number(7));
    let (from, to) = (on_screen(call, 0), on_screen(call, 2));
    let texture = Texture { start, step, bits, layers: call.whole(8) as u8 };
    draw(call, None, |pen| pen.textured_line(from, to, &texture))
}

fn print(call: &mut Call<'_>) -> Outcome {
    let Some(&value) = call.arguments.first() else { return Ok(Reply::Nothing) };
    let place = (call.arguments.len() > 2).then(|| point(call, 1));
    set_colour(call, if place.is_some() { 3 } else { 1 });
    let (reach, work) = call.hardware.print(&describe(call.heap, value, 0), place);
    call.hardware.has_acted = true;
    call.pay(4 + work / 16);
    if call.hardware.flips.is_empty() {
        call.reply_many(reach.to_array().map(Value::whole))
    } else {
        Ok(Reply::Pause)
    }
}

//! What stands round a chart: its title, grid references, legend and scale, and its index.

use egui::{Rect, pos2};
use glam::Vec2;

use super::drawing::{BLACK, GREY, Ink, Page, Shape, Stroke, Text, WHITE, darker, point};
use super::round_length;
use crate::render::Typesetter;
use crate::state::format::rounded;

const SIDE_PT: f32 = 36.0;
const HEAD_PT: f32 = 66.0;
/// For the grid references and the scale, above the legend; and the margin below it.
const SCALE_PT: f32 = 42.0;
const FOOT_PT: f32 = 22.0;
const ROW_PT: f32 = 13.0;
const SYMBOL_PT: f32 = 22.0;
const MOST_ROWS: usize = 12;
const INDEX_COLUMN_PT: f32 = 170.0;
const INDEX_ROW_PT: f32 = 10.5;

#[derive(Clone, Copy)]
pub enum Symbol {
    Area(Ink),
    Line(Stroke),
    Capital,
    Star(Ink),
}

#[derive(Default)]
pub struct Legend(Vec<(Symbol, Text)>);

impl Legend {
    pub fn add(&mut self, typesetter: &mut Typesetter, symbol: Symbol, meaning: &str) {
        self.0.push((symbol, Text::new(typesetter, meaning, 7.5, BLACK).within(380.0)));
    }

    /// Each item's left edge and row.
    fn flow(&self, width: f32) -> impl Iterator<Item = (f32, usize)> {
        let places = self.0.iter().scan((0.0, 0), move |(x, row), (symbol, text)| {
            let wide = symbol_width(*symbol) + text.width;
            (*x, *row) = if *x + wide > width && *x > 0.0 { (0.0, *row + 1) } else { (*x, *row) };
            Some((std::mem::replace(x, *x + wide + 11.0), *row))
        });
        places.take_while(|&(_, row)| row < MOST_ROWS)
    }

    fn below_pt(&self, frame_width: f32) -> f32 {
        SCALE_PT
            + FOOT_PT
            + ROW_PT * self.flow(frame_width).last().map_or(0, |(_, row)| row + 1) as f32
    }

    pub fn frame_of(&self, page: Vec2) -> Rect {
        let below = self.below_pt(page.x - 2.0 * SIDE_PT);
        Rect::from_min_max(pos2(SIDE_PT, HEAD_PT), pos2(page.x - SIDE_PT, page.y - below))
    }

    /// The inverse of [`Self::frame_of`].
    pub fn page_round(&self, frame: Vec2) -> Vec2 {
        frame + Vec2::new(2.0 * SIDE_PT, HEAD_PT + self.below_pt(frame.x))
    }

    pub fn draw_margins(
        &self,
        typesetter: &mut Typesetter,
        page: &mut Page,
        heading: (&str, &str),
        (pt_per_ly, square_ly): (f32, f64),
    ) {
        let (frame, rule) = (page.frame, Stroke::solid(BLACK, 0.8));
        page.over.push(Shape::rect(frame, None, Some(rule)));
        draw_heading(typesetter, page, heading);

        let (start, length_ly) =
            (point(frame.left_bottom()) + Vec2::Y * 28.0, round_length((110.0 / pt_per_ly).into()));
        let end = start + Vec2::X * length_ly as f32 * pt_per_ly;
        page.over.push(Shape::line([start - Vec2::Y * 3.5, start, end, end - Vec2::Y * 3.5], rule));
        page.over.push(
            Text::new(typesetter, &format!("{} ly", rounded(length_ly)), 7.5, BLACK)
                .at(end + Vec2::new(5.0, -1.5), 0.0),
        );
        let key =
            format!("Squares of {} ly. After each name is its height in ly.", rounded(square_ly));
        page.over.push(
            Text::new(typesetter, &key, 7.5, GREY).at(Vec2::new(frame.right(), start.y - 1.5), 1.0),
        );

        for ((symbol, text), (x, row)) in self.0.iter().zip(self.flow(frame.width())) {
            let left =
                point(frame.left_bottom()) + Vec2::new(x, SCALE_PT + (row as f32 + 0.3) * ROW_PT);
            let dot = |radius, fill, width| Shape::Circle {
                centre: left + Vec2::X * 4.0,
                radius,
                fill: Some(fill),
                stroke: Some(Stroke::solid(BLACK, width)),
            };
            match *symbol {
                Symbol::Area(ink) => {
                    let swatch = Rect::from_min_size(
                        pos2(left.x, left.y - 4.0),
                        egui::vec2(SYMBOL_PT - 5.0, 8.0),
                    );
                    page.over.push(Shape::rect(
                        swatch,
                        Some((ink, 0.2)),
                        Some(Stroke::solid(darker(ink, 0.85), 1.0)),
                    ));
                }
                Symbol::Line(stroke) => {
                    page.over.push(Shape::line([left, left + Vec2::X * (SYMBOL_PT - 4.0)], stroke));
                }
                Symbol::Capital => page.over.extend([dot(4.0, WHITE, 0.9), dot(2.0, WHITE, 0.45)]),
                Symbol::Star(ink) => page.over.push(dot(2.6, ink, 0.45)),
            }
            page.over.push(text.clone().at(left + Vec2::X * symbol_width(*symbol), 0.0));
        }
    }
}

fn symbol_width(symbol: Symbol) -> f32 {
    if matches!(symbol, Symbol::Area(_) | Symbol::Line(_)) { SYMBOL_PT } else { SYMBOL_PT / 2.0 }
}

fn draw_heading(typesetter: &mut Typesetter, page: &mut Page, (title, caption): (&str, &str)) {
    let caption = Text::new(typesetter, caption, 9.0, GREY);
    let title = Text::new(typesetter, title, 19.0, BLACK)
        .within(page.size.x - 2.0 * SIDE_PT - caption.width - 12.0);
    page.over.push(title.at(Vec2::new(SIDE_PT, 34.0), 0.0));
    page.over.extend(
        (caption.width > 0.0).then(|| caption.at(Vec2::new(page.size.x - SIDE_PT, 37.5), 1.0)),
    );
}

/// On both sides of the frame, for the part of a column or a row that is within it.
pub fn grid_label(
    typesetter: &mut Typesetter,
    frame: Rect,
    axis: usize,
    [start, end]: [f32; 2],
    name: &str,
) -> Vec<Shape> {
    let (start, end) = (start.max(frame.min[axis]), end.min(frame.max[axis]));
    let sides = [frame.min[1 - axis] - 8.0, frame.max[1 - axis] + 8.0]
        .into_iter()
        .filter(|_| end - start > 12.0);
    let at = |side: f32| {
        if axis == 0 {
            Vec2::new(start.midpoint(end), side)
        } else {
            Vec2::new(side, start.midpoint(end))
        }
    };
    sides.map(|side| Text::new(typesetter, name, 7.5, GREY).at(at(side), 0.5)).collect()
}

/// Pages of names in columns, each with where to find it.
pub fn index(
    typesetter: &mut Typesetter,
    size: Vec2,
    title: &str,
    names: Vec<(Text, String)>,
) -> Vec<Page> {
    let room = size - Vec2::new(2.0 * SIDE_PT, HEAD_PT + FOOT_PT + 8.0);
    let (columns, rows) = ((room.x / INDEX_COLUMN_PT) as usize, (room.y / INDEX_ROW_PT) as usize);
    let column_pt = (room.x + 18.0) / columns as f32;
    let page = |names: &[(Text, String)]| {
        let mut page = Page { size, frame: Rect::ZERO, map: Vec::new(), over: Vec::new() };
        draw_heading(typesetter, &mut page, (title, "Index"));
        let rows = names.len().div_ceil(columns);
        for (place, (name, reference)) in names.iter().enumerate() {
            let left = Vec2::new(
                SIDE_PT + (place / rows) as f32 * column_pt,
                HEAD_PT + (place % rows) as f32 * INDEX_ROW_PT,
            );
            let reference = Text::new(typesetter, reference, 7.0, GREY);
            page.over.push(name.clone().within(column_pt - 22.0 - reference.width).at(left, 0.0));
            page.over.push(reference.at(left + Vec2::X * (column_pt - 18.0), 1.0));
        }
        page
    };
    names.chunks(columns * rows).map(page).collect()
}

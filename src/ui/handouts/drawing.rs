//! A page as plain shapes, which SVG and PDF both write. Lengths are in points from the top left.

use egui::Rect;
use glam::Vec2;

use crate::render::Typesetter;

/// sRGB.
pub type Ink = [u8; 3];

pub const BLACK: Ink = [20, 24, 32];
pub const GREY: Ink = [96, 104, 118];
pub const FAINT: Ink = [208, 214, 222];
pub const WHITE: Ink = [255; 3];

pub struct Page {
    pub size: Vec2,
    /// The map is cut off at it.
    pub frame: Rect,
    pub map: Vec<Shape>,
    /// Over the map, and round it.
    pub over: Vec<Shape>,
}

pub enum Shape {
    /// Filled by the even-odd rule. A fill has an opacity.
    Path {
        rings: Vec<Vec<Vec2>>,
        fill: Option<(Ink, f32)>,
        stroke: Option<Stroke>,
    },
    Circle {
        centre: Vec2,
        radius: f32,
        fill: Option<Ink>,
        stroke: Option<Stroke>,
    },
    /// From the start of its baseline.
    Text {
        at: Vec2,
        text: Text,
    },
}

#[derive(Clone, Copy)]
pub struct Stroke {
    pub ink: Ink,
    pub width: f32,
    /// The lengths of a dash and a gap, or none.
    pub dashes: &'static [f32],
}

#[derive(Clone)]
pub struct Text {
    pub words: String,
    pub size: f32,
    pub width: f32,
    pub ink: Ink,
}

impl Stroke {
    pub const fn solid(ink: Ink, width: f32) -> Self {
        Self { ink, width, dashes: &[] }
    }
}

impl Shape {
    pub fn line(points: impl Into<Vec<Vec2>>, stroke: Stroke) -> Self {
        Self::Path { rings: vec![points.into()], fill: None, stroke: Some(stroke) }
    }

    pub fn rect(rect: Rect, fill: Option<(Ink, f32)>, stroke: Option<Stroke>) -> Self {
        let corners = [
            rect.left_top(),
            rect.right_top(),
            rect.right_bottom(),
            rect.left_bottom(),
            rect.left_top(),
        ];
        Self::Path { rings: vec![corners.map(point).into()], fill, stroke }
    }
}

impl Text {
    pub fn new(typesetter: &mut Typesetter, words: &str, size: f32, ink: Ink) -> Self {
        let words = super::one_line(words);
        let ems: f32 =
            typesetter.glyphs(&words.as_str().into()).iter().map(|glyph| glyph.advance).sum();
        Self { words, size, width: ems * size, ink }
    }

    /// Smaller, if it must be to fit.
    pub fn within(self, width: f32) -> Self {
        let share = (width / self.width).min(1.0);
        Self { size: share * self.size, width: share * self.width, ..self }
    }

    /// With the middle of its capitals' height at a point. `align` is 0 to start there, and 1 to end there.
    pub fn at(self, point: Vec2, align: f32) -> Shape {
        Shape::Text { at: point + Vec2::new(-align * self.width, 0.36 * self.size), text: self }
    }
}

pub fn point(position: egui::Pos2) -> Vec2 {
    Vec2::new(position.x, position.y)
}

pub fn position(point: Vec2) -> egui::Pos2 {
    egui::pos2(point.x, point.y)
}

pub fn darker(ink: Ink, share: f32) -> Ink {
    ink.map(|channel| (f32::from(channel) * share) as u8)
}

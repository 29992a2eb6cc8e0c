//! Draws a chart's pages, once they are laid out.

use egui::Rect;
use glam::{Vec2, Vec3Swizzles};

use super::{Chart, Layout, Tile, ink_of};
use crate::ui::handouts::column_name;
use crate::ui::handouts::drawing::{
    BLACK, FAINT, GREY, Page, Shape, Stroke, Text, WHITE, darker, point, position,
};
use crate::ui::handouts::furniture::{self};
use crate::ui::handouts::placement::{Placed, Placer};

impl Chart<'_> {
    /// With its borders, grid, lanes and margins, but no star.
    pub(super) fn blank(&mut self, size: Vec2, tile: Tile, caption: &str) -> Page {
        let mut page = Page { size, frame: tile.frame, map: Vec::new(), over: Vec::new() };
        for border in &self.borders {
            let rings = border
                .outlines
                .iter()
                .flatten()
                .map(|ring| ring.iter().map(|&at| tile.point(at)).collect::<Vec<_>>());
            let is_on_page = |ring: &Vec<Vec2>| {
                tile.frame.intersects(
                    ring.iter()
                        .fold(Rect::NOTHING, |all, &at| all.union(Rect::from_pos(position(at)))),
                )
            };
            let stroke = Some(Stroke::solid(darker(border.ink, 0.85), 1.0));
            page.map.push(Shape::Path {
                rings: rings.filter(is_on_page).collect(),
                fill: Some((border.ink, 0.13)),
                stroke,
            });
        }
        let square_ly = self.region.square_ly as f32;
        for (axis, across) in [(0, Vec2::X), (1, Vec2::Y)] {
            for step in 0..=(self.size_ly[axis] / square_ly).round() as u32 {
                let start_ly = across * step as f32 * square_ly;
                page.map.push(Shape::line(
                    [start_ly, start_ly + (1.0 - across) * self.size_ly].map(|at| tile.point(at)),
                    Stroke::solid(FAINT, 0.4),
                ));
                let name =
                    if axis == 0 { column_name(step).to_string() } else { (step + 1).to_string() };
                let span = [start_ly, (start_ly + across * square_ly).min(self.size_ly)]
                    .map(|at| tile.point(at)[axis]);
                page.over.extend(furniture::grid_label(
                    self.typesetter,
                    tile.frame,
                    axis,
                    span,
                    &name,
                ));
            }
        }
        page.map.extend(self.lanes_on(tile).map(|(ends, stroke)| Shape::line(ends, stroke)));
        self.legend.draw_margins(
            self.typesetter,
            &mut page,
            (&self.region.title, caption),
            (tile.pt_per_ly, self.region.square_ly),
        );
        page
    }

    pub(super) fn draw(
        &mut self,
        size: Vec2,
        (tile, entries, placed, mut placer): Layout,
        caption: &str,
    ) -> Page {
        let mut page = self.blank(size, tile, caption);
        let mut symbols = Vec::new();
        for (entry, Placed { rect, has_leader }) in
            entries.iter().map(|&at| &self.entries[at]).zip(placed)
        {
            let centre = tile.point(self.place_of(entry.star.position_ly.xz()));
            if has_leader {
                page.map.push(Shape::line(
                    [centre, point(rect.clamp(position(centre)))],
                    Stroke::solid(GREY, 0.35),
                ));
            }
            page.over.extend(placer.is_crossed(rect).then(|| backing(rect)));
            page.over.push(entry.name.clone().at(point(rect.left_center()), 0.0));
            page.over
                .push(entry.height.clone().at(point(rect.right_center()) + Vec2::Y * 0.4, 1.0));
            let ring = Some(Stroke::solid(darker(entry.faction.unwrap_or(BLACK), 0.75), 1.0));
            symbols.extend(entry.is_capital.then_some(Shape::Circle {
                centre,
                radius: entry.radius + 1.9,
                fill: Some(WHITE),
                stroke: ring,
            }));
            symbols.push(Shape::Circle {
                centre,
                radius: entry.radius,
                fill: Some(ink_of(&entry.star)),
                stroke: Some(Stroke::solid(BLACK, 0.45)),
            });
        }
        page.over.extend(symbols);
        self.name_borders(&mut page, tile, &mut placer);
        page
    }

    fn name_borders(&self, page: &mut Page, tile: Tile, placer: &mut Placer) {
        for border in &self.borders {
            let places = border
                .heart
                .iter()
                .flat_map(|&at| [0.0, 14.0, -14.0].map(|down| tile.point(at) + Vec2::Y * down));
            let rect = placer.take_first(Vec2::new(border.name.width + 4.0, 14.0), places);
            page.over.extend(rect.filter(|&rect| placer.is_crossed(rect)).map(backing));
            page.over.extend(rect.map(|rect| border.name.clone().at(point(rect.center()), 0.5)));
        }
    }

    /// The whole region, with each page's part of it.
    pub(super) fn draw_key(&mut self, size: Vec2, whole: Tile, layouts: &[Layout]) -> Page {
        let (mut page, mut placer) =
            (self.blank(size, whole, "Key to the pages"), Placer::new(whole.frame));
        page.map.extend(self.entries.iter().map(|entry| {
            let centre = whole.point(self.place_of(entry.star.position_ly.xz()));
            Shape::Circle {
                centre,
                radius: 0.6 * entry.radius,
                fill: Some(ink_of(&entry.star)),
                stroke: Some(Stroke::solid(BLACK, 0.3)),
            }
        }));
        self.lanes_on(whole).for_each(|(ends, _)| placer.avoid_line(ends));
        self.avoid_borders(whole, &mut placer);
        for (number, (tile, ..)) in (2..).zip(layouts) {
            let min = position(whole.point(tile.corner_ly));
            let rect =
                Rect::from_min_size(min, tile.frame.size() * whole.pt_per_ly / tile.pt_per_ly)
                    .intersect(whole.frame);
            for corner in [rect.min, rect.max] {
                placer.avoid_line([corner, rect.right_top()].map(point));
                placer.avoid_line([corner, rect.left_bottom()].map(point));
            }
            let label = Text::new(
                self.typesetter,
                &number.to_string(),
                (rect.height() / 4.0).min(15.0),
                BLACK,
            );
            let size = Vec2::new(label.width, label.size);
            let centre = point(rect.min) + size / 2.0 + 4.0;
            placer.take_first(size, [centre].into_iter());
            page.over.extend([
                Shape::rect(rect, None, Some(Stroke::solid(BLACK, 0.6))),
                label.at(centre, 0.5),
            ]);
        }
        self.name_borders(&mut page, whole, &mut placer);
        page
    }
}

/// Fades the lines that run behind a name.
fn backing(rect: Rect) -> Shape {
    Shape::rect(rect.shrink2(egui::vec2(-0.5, 0.8)), Some((WHITE, 0.75)), None)
}

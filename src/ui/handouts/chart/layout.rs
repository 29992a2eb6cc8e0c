//! Chooses a chart's scale: the fewest pages, or the smallest sheet, on which every name has a place.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use egui::Rect;
use glam::{Vec2, Vec3Swizzles};

use super::{Chart, LINE_PT, Layout, Paper, Tile};
use crate::ui::handouts::drawing::Page;
use crate::ui::handouts::furniture::{self};
use crate::ui::handouts::placement::{Placer, Wanted};

/// How many pages wide a chart may be, in the order that they are tried.
const PAGES_ACROSS: [f32; 10] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 12.0, 16.0, 24.0];
const SHEET_GROWTH: f32 = 1.2;
const MOST_SHEET_STEPS: i32 = 15;
/// A larger scale is tried while more than this share of the names need leaders, or any needs a longer one.
const MOST_LEADERS: f32 = 0.2;
const LONGEST_LEADER_PT: f32 = 85.0;
const TOO_CROWDED: &str =
    "too many stars lie in one place for their names to fit: choose a smaller region";

impl Chart<'_> {
    /// Turned to suit the region.
    fn page_size(&self, paper: Paper) -> Vec2 {
        let upright = paper.size();
        if self.size_ly.x > 1.05 * self.size_ly.y {
            Vec2::new(upright.y, upright.x)
        } else {
            upright
        }
    }

    pub fn sheet(mut self, paper: Paper) -> Result<Page> {
        let page = self.page_size(paper);
        let room = self.legend.frame_of(page).size();
        let fitting = (Vec2::new(room.x, room.y) / self.size_ly).min_element();
        let lay_out = |step: i32| {
            let pt_per_ly = fitting * SHEET_GROWTH.powi(step);
            let size =
                self.legend.page_round((self.size_ly * pt_per_ly).max(Vec2::new(420.0, 120.0)));
            let tile = self.centred(self.legend.frame_of(size), Vec2::ONE, pt_per_ly);
            Some((size, self.lay_out(tile, Vec2::ONE, step == MOST_SHEET_STEPS)?))
        };
        let (size, mut layouts) = (0..=MOST_SHEET_STEPS).find_map(lay_out).context(TOO_CROWDED)?;
        Ok(self.draw(size, layouts.remove(0), ""))
    }

    pub fn pages(mut self, paper: Paper) -> Result<Vec<Page>> {
        let size = self.page_size(paper);
        let frame = self.legend.frame_of(size);
        let room = Vec2::new(frame.width(), frame.height());
        let fitting = (room / self.size_ly).min_element();
        let lay_out = |across: f32| {
            let count = (self.size_ly * fitting * across / room - 1e-3).ceil();
            self.lay_out(
                self.centred(frame, count, fitting * across),
                count,
                across == PAGES_ACROSS[PAGES_ACROSS.len() - 1],
            )
        };
        let mut layouts = PAGES_ACROSS.into_iter().find_map(lay_out).context(TOO_CROWDED)?;
        if layouts.len() == 1 {
            return Ok(vec![self.draw(size, layouts.remove(0), "")]);
        }
        let mut index = Vec::new();
        for (number, (_, entries, ..)) in (2..).zip(&layouts) {
            index.extend(entries.iter().map(|&at| &self.entries[at]).map(|it| {
                (it.name.clone(), format!("{} · p. {number}", self.region.reference(&it.star)))
            }));
        }
        index.sort_by_cached_key(|(name, _)| crate::galaxy::atlas::unaccented(&name.words));
        let mut pages =
            vec![self.draw_key(size, self.centred(frame, Vec2::ONE, fitting), &layouts)];
        pages.extend(
            (2..)
                .zip(layouts)
                .map(|(number, layout)| self.draw(size, layout, &format!("Page {number}"))),
        );
        pages.extend(furniture::index(self.typesetter, size, &self.region.title, index));
        Ok(pages)
    }

    /// The first of so many tiles, which together have the region in their middle.
    fn centred(&self, frame: Rect, count: Vec2, pt_per_ly: f32) -> Tile {
        let covered_ly = Vec2::new(frame.width(), frame.height()) * count / pt_per_ly;
        Tile { frame, corner_ly: (self.size_ly - covered_ly) / 2.0, pt_per_ly }
    }

    /// Of the tiles that have a star, row by row. None if they are too crowded, which `is_last` lets them be.
    fn lay_out(&self, first: Tile, count: Vec2, is_last: bool) -> Option<Vec<Layout>> {
        let tile_ly = Vec2::new(first.frame.width(), first.frame.height()) / first.pt_per_ly;
        let mut by_tile = BTreeMap::<_, Vec<usize>>::new();
        for (at, entry) in self.entries.iter().enumerate() {
            let cell = ((self.place_of(entry.star.position_ly.xz()) - first.corner_ly) / tile_ly)
                .min(count - 1.0)
                .as_uvec2();
            by_tile.entry((cell.y, cell.x)).or_default().push(at);
        }
        let lay_out = |((row, column), entries): ((u32, u32), Vec<usize>)| {
            let tile = Tile {
                corner_ly: first.corner_ly + Vec2::new(column as f32, row as f32) * tile_ly,
                ..first
            };
            let wanted = entries.iter().map(|&at| &self.entries[at]).map(|entry| Wanted {
                point: tile.point(self.place_of(entry.star.position_ly.xz())),
                radius: entry.radius + if entry.is_capital { 2.4 } else { 0.4 },
                size: Vec2::new(entry.name.width + 2.0 + entry.height.width, LINE_PT),
            });
            let mut placer = Placer::new(tile.frame);
            self.lanes_on(tile).for_each(|(ends, _)| placer.avoid_line(ends));
            self.avoid_borders(tile, &mut placer);
            let placed = placer.place_all(
                &wanted.collect::<Vec<_>>(),
                if is_last { 600.0 } else { LONGEST_LEADER_PT },
            )?;
            Some((tile, entries, placed, placer))
        };
        let layouts: Vec<Layout> = by_tile.into_iter().map(lay_out).collect::<Option<_>>()?;
        let leaders =
            layouts.iter().flat_map(|(_, _, placed, _)| placed).filter(|it| it.has_leader).count();
        (is_last || leaders as f32 <= 3.0 + MOST_LEADERS * self.entries.len() as f32)
            .then_some(layouts)
    }

    pub(super) fn avoid_borders(&self, tile: Tile, placer: &mut Placer) {
        let rings = self.borders.iter().flat_map(|border| border.outlines.iter().flatten());
        for pair in rings.flat_map(|ring| ring.windows(2)) {
            placer.avoid_line([tile.point(pair[0]), tile.point(pair[1])]);
        }
    }
}

//! The rectangles that labels have taken, in a hash grid, so that testing one costs the same however many there are.

use egui::Rect;
use rustc_hash::FxHashMap;

const CELL_PT: f32 = 64.0;

#[derive(Default)]
pub struct Occupancy(FxHashMap<[i32; 2], Vec<Rect>>);

impl Occupancy {
    pub fn take(&mut self, rect: Rect) {
        cells(rect).for_each(|cell| self.0.entry(cell).or_default().push(rect));
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        !cells(rect)
            .filter_map(|cell| self.0.get(&cell))
            .flatten()
            .any(|taken| taken.intersects(rect))
    }
}

fn cells(rect: Rect) -> impl Iterator<Item = [i32; 2]> {
    let span = |range: egui::Rangef| {
        (range.min / CELL_PT).floor() as i32..=(range.max / CELL_PT).floor() as i32
    };
    span(rect.y_range()).flat_map(move |y| span(rect.x_range()).map(move |x| [x, y]))
}

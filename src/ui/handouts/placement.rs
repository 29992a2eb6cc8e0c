//! Finds room for every name on a page, greedily. A name that has none beside its star gets a leader line.

use std::f32::consts::TAU;

use egui::Rect;
use glam::Vec2;

use super::drawing::{point, position};
use crate::ui::occupancy::Occupancy;

/// In the cartographers' order of preference: to the right, the left, the corners, above and below.
const SIDES: [(f32, f32); 8] =
    [(1., 0.), (-1., 0.), (1., -1.), (1., 1.), (-1., -1.), (-1., 1.), (0., -1.), (0., 1.)];
const GAP_PT: f32 = 1.2;
const LEADER_STEP_PT: f32 = 7.0;
const LEADER_DIRECTIONS: u32 = 16;

pub struct Wanted {
    pub point: Vec2,
    pub radius: f32,
    pub size: Vec2,
}

pub struct Placed {
    pub rect: Rect,
    pub has_leader: bool,
}

pub struct Placer {
    frame: Rect,
    /// By stars and names.
    taken: Occupancy,
    /// By lanes, borders and leaders, which a name crosses only if it must.
    crossed: Occupancy,
}

impl Placer {
    pub fn new(frame: Rect) -> Self {
        Self {
            frame: frame.shrink(GAP_PT),
            taken: Occupancy::default(),
            crossed: Occupancy::default(),
        }
    }

    pub fn avoid_line(&mut self, [start, end]: [Vec2; 2]) {
        let steps = (start.distance(end) / 2.0).min(3000.0) as u32 + 1;
        for point in (0..=steps).map(|step| position(start.lerp(end, step as f32 / steps as f32))) {
            if self.frame.contains(point) {
                self.crossed.take(Rect::from_center_size(point, egui::Vec2::splat(0.5)));
            }
        }
    }

    pub fn is_crossed(&self, rect: Rect) -> bool {
        !self.crossed.is_free(rect)
    }

    /// The earlier have first choice. None if any is left out, with leaders of at most that length.
    pub fn place_all(&mut self, wanted: &[Wanted], longest_leader_pt: f32) -> Option<Vec<Placed>> {
        for star in wanted {
            self.taken.take(Rect::from_center_size(
                position(star.point),
                egui::Vec2::splat(2.0 * star.radius),
            ));
        }
        let beside = |star: &Wanted| {
            let gap = |side: Vec2| {
                (star.radius + 2.0 * GAP_PT) * if side.x * side.y == 0.0 { 1.0 } else { 0.75 }
            };
            self.take_first(
                star.size,
                SIDES
                    .map(Vec2::from)
                    .into_iter()
                    .map(|side| star.point + side * (gap(side) + star.size / 2.0)),
            )
        };
        let near: Vec<Option<Rect>> = wanted.iter().map(beside).collect();
        let with_leader = |(star, near): (&Wanted, Option<Rect>)| {
            let round = |step: u32| {
                let distance = star.radius + step as f32 * LEADER_STEP_PT;
                let ways = (0..LEADER_DIRECTIONS)
                    .map(|turn| Vec2::from_angle(TAU * turn as f32 / LEADER_DIRECTIONS as f32));
                self.take_first(
                    star.size,
                    ways.map(|way| {
                        star.point
                            + way * distance
                            + (2.0 * way).clamp(-Vec2::ONE, Vec2::ONE) * star.size / 2.0
                    }),
                )
            };
            let rect =
                near.or_else(|| (1..=(longest_leader_pt / LEADER_STEP_PT) as u32).find_map(round))?;
            if near.is_none() {
                let end = point(rect.clamp(position(star.point)));
                self.avoid_line([star.point, end.move_towards(star.point, GAP_PT)]);
            }
            Some(Placed { rect, has_leader: near.is_none() })
        };
        wanted.iter().zip(near).map(with_leader).collect()
    }

    /// The first of some centres that has room, and if possible crosses no line.
    pub fn take_first(
        &mut self,
        size: Vec2,
        centres: impl Iterator<Item = Vec2> + Clone,
    ) -> Option<Rect> {
        let rects = centres
            .map(|centre| Rect::from_center_size(position(centre), egui::vec2(size.x, size.y)));
        let mut free = rects.filter(|&rect| {
            self.frame.contains_rect(rect)
                && self.taken.is_free(rect.expand2(egui::vec2(GAP_PT, 0.2)))
        });
        let rect = free.clone().find(|&rect| self.crossed.is_free(rect)).or_else(|| free.next())?;
        self.taken.take(rect);
        Some(rect)
    }
}

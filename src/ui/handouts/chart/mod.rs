//! The chart: the region from above, at the least scale that leaves room for every name.

mod layout;
mod pages;

use std::collections::{BTreeMap, HashSet};

use egui::Rect;
use glam::{DVec2, Vec2, Vec3Swizzles};

use super::Region;
use super::drawing::{BLACK, GREY, Ink, Stroke, Text, darker, point, position};
use super::furniture::{Legend, Symbol};
use super::placement::{Placed, Placer};
use crate::galaxy::{Star, StarId};
use crate::logbook::Territory;
use crate::render::{Colour, Typesetter};
use crate::ui::contours::{Field, Outline};
use crate::ui::views::atlas::lane_kinds;
use crate::universe::palette;

const NAME_PT: f32 = 7.5;
const HEIGHT_PT: f32 = 6.2;
const LINE_PT: f32 = 9.2;
/// They tell the kinds of lane apart in black and white too.
const LANE_DASHES: [&[f32]; 4] = [&[], &[5.0, 2.5], &[1.2, 2.0], &[6.0, 2.0, 1.2, 2.0]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    A3,
    Letter,
}

impl Paper {
    /// Upright.
    fn size(self) -> Vec2 {
        match self {
            Self::A4 => Vec2::new(595.28, 841.89),
            Self::A3 => Vec2::new(841.89, 1190.55),
            Self::Letter => Vec2::new(612.0, 792.0),
        }
    }
}

/// A star, with its name and its height.
struct Entry {
    star: Star,
    name: Text,
    height: Text,
    radius: f32,
    faction: Option<Ink>,
    is_capital: bool,
}

/// Outlines are in light years from the grid's corner.
struct Border {
    name: Text,
    ink: Ink,
    outlines: Vec<Outline>,
    /// Places within it, the most central first.
    heart: Vec<Vec2>,
}

/// Where the plane lies on one page.
#[derive(Clone, Copy)]
struct Tile {
    frame: Rect,
    /// From the grid's corner to the frame's.
    corner_ly: Vec2,
    pt_per_ly: f32,
}

impl Tile {
    fn point(self, place_ly: Vec2) -> Vec2 {
        point(self.frame.min) + (place_ly - self.corner_ly) * self.pt_per_ly
    }
}

/// A tile, its entries, and where their names go.
type Layout = (Tile, Vec<usize>, Vec<Placed>, Placer);

pub struct Chart<'a> {
    region: &'a Region<'a>,
    typesetter: &'a mut Typesetter,
    /// In order of their claim to a good place for a name.
    entries: Vec<Entry>,
    lanes: Vec<([Vec2; 2], Stroke)>,
    borders: Vec<Border>,
    legend: Legend,
    size_ly: Vec2,
}

impl<'a> Chart<'a> {
    pub fn new(region: &'a Region<'a>, typesetter: &'a mut Typesetter) -> Self {
        let (galaxy, size_ly) =
            (region.galaxy, (region.corners_ly[1] - region.corners_ly[0]).as_vec2());
        let entry = |(name, star): &(String, Star)| {
            let roster = galaxy.faction_of(star.id);
            let height_ly = star.position_ly.y.round() as i64;
            Entry {
                star: *star,
                name: Text::new(typesetter, name, NAME_PT, BLACK).within(300.0),
                height: Text::new(
                    typesetter,
                    &format!("{height_ly:+}").replace('-', "−").replace("+0", "0"),
                    HEIGHT_PT,
                    GREY,
                ),
                radius: (3.3 - 0.14 * star.abs_mag().unwrap_or(12.0)).clamp(1.5, 4.2),
                faction: roster.map(|roster| roster.colour),
                is_capital: roster
                    .and_then(|it| it.faction.capital)
                    .is_some_and(|id| id.is_same_star(star.id)),
            }
        };
        let mut entries: Vec<Entry> = region.stars.iter().map(entry).collect();
        let is_named =
            |star: &Star| galaxy.atlas().entry(star.id).is_some_and(|it| it.name.is_some());
        entries.sort_by(|a, b| {
            (b.is_capital, is_named(&b.star))
                .cmp(&(a.is_capital, is_named(&a.star)))
                .then(a.star.brighter_first(&b.star))
        });

        let mut chart = Self {
            region,
            typesetter,
            entries,
            lanes: Vec::new(),
            borders: Vec::new(),
            legend: Legend::default(),
            size_ly,
        };
        chart.add_borders();
        chart.add_lanes();
        chart.add_classes();
        chart
    }

    fn place_of(&self, place_ly: DVec2) -> Vec2 {
        (place_ly - self.region.corners_ly[0]).as_vec2()
    }

    /// Where two factions' reaches overlap, each place goes to the nearer.
    fn add_borders(&mut self) {
        let step_ly = self.size_ly.max_element() / 500.0;
        let blank = Field::new([Vec2::ZERO, self.size_ly], step_ly);
        let mut claims = Vec::new();
        for territory in Territory::all_in(self.region.galaxy) {
            let discs = territory.balls.iter().map(|ball| {
                (self.place_of(ball.centre_ly.xz()), (ball.radius_ly as f32).max(2.0 * step_ly))
            });
            let mut field = blank.clone();
            discs.clone().for_each(|(centre, radius)| field.add_disc(centre, radius));
            field.level();
            if self.entries.iter().any(|entry| entry.faction == Some(territory.colour)) {
                claims.push((
                    field,
                    discs.map(|(centre, _)| centre).collect::<Vec<_>>(),
                    territory,
                ));
            }
        }
        // The strongest claim and the next, at each place.
        let mut best = vec![[0.0_f64; 2]; blank.values.len()];
        for (at, &value) in claims.iter().flat_map(|(field, ..)| field.values.iter().enumerate()) {
            let [first, second] = best[at];
            best[at] = [first.max(value), second.max(first.min(value))];
        }
        for (mut field, mut heart, territory) in claims {
            for (value, [first, second]) in field.values.iter_mut().zip(&best) {
                *value -= if *value == *first { *second } else { *first };
            }
            let middle = heart.iter().sum::<Vec2>() / heart.len() as f32;
            heart.sort_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
            let name = Text::new(
                self.typesetter,
                &territory.name.to_uppercase(),
                10.5,
                darker(territory.colour, 0.75),
            );
            self.legend.add(self.typesetter, Symbol::Area(territory.colour), &territory.name);
            let is_foreign = |it: &&Entry| it.faction.is_some_and(|ink| ink != territory.colour);
            let foreign = self.entries.iter().filter(is_foreign);
            let enclaves: Vec<_> =
                foreign.map(|it| self.place_of(it.star.position_ly.xz())).collect();
            self.borders.push(Border {
                name,
                ink: territory.colour,
                outlines: field.outlines(&enclaves),
                heart,
            });
        }
    }

    /// Those that have an end on the chart.
    fn add_lanes(&mut self) {
        let charted: HashSet<StarId> = self.entries.iter().map(|entry| entry.star.id).collect();
        let (galaxy, mut used) = (self.region.galaxy, BTreeMap::new());
        let kinds = lane_kinds(galaxy);
        for (lane, ends) in
            galaxy.lanes().filter(|(_, ends)| ends.iter().any(|end| charted.contains(&end.id)))
        {
            let (place, Colour([red, green, blue, _])) = kinds[lane.kind.as_str()];
            let stroke = Stroke {
                ink: darker([red, green, blue], 0.72),
                width: 1.0,
                dashes: LANE_DASHES[place % LANE_DASHES.len()],
            };
            self.lanes.push((ends.map(|star| self.place_of(star.position_ly.xz())), stroke));
            used.insert(&lane.kind, stroke);
        }
        for (kind, stroke) in used {
            self.legend.add(
                self.typesetter,
                Symbol::Line(stroke),
                &if kind.is_empty() { "lane".to_owned() } else { format!("{kind} lane") },
            );
        }
    }

    fn add_classes(&mut self) {
        if self.entries.iter().any(|entry| entry.is_capital) {
            self.legend.add(self.typesetter, Symbol::Capital, "capital");
        }
        let mut stars: Vec<Star> = self.entries.iter().map(|entry| entry.star).collect();
        stars.sort_by(|a, b| b.physique().temperature_k.total_cmp(&a.physique().temperature_k));
        let letter = |star: &Star| match star.physique().class.letter() {
            "Q" | "X" | "L" | "T" | "Y" => star.kind.to_string(),
            letter if letter.starts_with('D') => star.kind.to_string(),
            letter => letter.to_owned(),
        };
        let mut met = HashSet::new();
        for star in stars.iter().filter(|star| met.insert(letter(star))) {
            self.legend.add(self.typesetter, Symbol::Star(ink_of(star)), &letter(star));
        }
    }

    fn lanes_on(&self, tile: Tile) -> impl Iterator<Item = ([Vec2; 2], Stroke)> {
        let lanes =
            self.lanes.iter().map(move |(ends, stroke)| (ends.map(|end| tile.point(end)), *stroke));
        lanes.filter(move |([start, end], _)| {
            tile.frame.intersects(Rect::from_two_pos(position(*start), position(*end)))
        })
    }
}

fn ink_of(star: &Star) -> Ink {
    let Colour([red, green, blue, _]) = palette::star_colour(star);
    [red, green, blue]
}

//! The chart: the region from above, at the least scale that leaves room for every name.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result};
use egui::Rect;
use glam::{DVec2, Vec2, Vec3Swizzles};

use super::drawing::{
    BLACK, FAINT, GREY, Ink, Page, Shape, Stroke, Text, WHITE, darker, point, position,
};
use super::furniture::{self, Legend, Symbol};
use super::placement::{Placed, Placer, Wanted};
use super::{Region, column_name};
use crate::galaxy::{Star, StarId};
use crate::logbook::Territory;
use crate::render::{Colour, Typesetter};
use crate::ui::contours::{Field, Outline};
use crate::ui::views::atlas::lane_kinds;
use crate::universe::palette;

const NAME_PT: f32 = 7.5;
const HEIGHT_PT: f32 = 6.2;
const LINE_PT: f32 = 9.2;
/// How many pages wide a chart may be, in the order that they are tried.
const PAGES_ACROSS: [f32; 10] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 12.0, 16.0, 24.0];
const SHEET_GROWTH: f32 = 1.2;
const MOST_SHEET_STEPS: i32 = 15;
/// A larger scale is tried while more than this share of the names need leaders, or any needs a longer one.
const MOST_LEADERS: f32 = 0.2;
const LONGEST_LEADER_PT: f32 = 85.0;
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

    fn avoid_borders(&self, tile: Tile, placer: &mut Placer) {
        let rings = self.borders.iter().flat_map(|border| border.outlines.iter().flatten());
        for pair in rings.flat_map(|ring| ring.windows(2)) {
            placer.avoid_line([tile.point(pair[0]), tile.point(pair[1])]);
        }
    }

    fn lanes_on(&self, tile: Tile) -> impl Iterator<Item = ([Vec2; 2], Stroke)> {
        let lanes =
            self.lanes.iter().map(move |(ends, stroke)| (ends.map(|end| tile.point(end)), *stroke));
        lanes.filter(move |([start, end], _)| {
            tile.frame.intersects(Rect::from_two_pos(position(*start), position(*end)))
        })
    }

    /// With its borders, grid, lanes and margins, but no star.
    fn blank(&mut self, size: Vec2, tile: Tile, caption: &str) -> Page {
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

    fn draw(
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
    fn draw_key(&mut self, size: Vec2, whole: Tile, layouts: &[Layout]) -> Page {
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

const TOO_CROWDED: &str =
    "too many stars lie in one place for their names to fit: choose a smaller region";

/// Fades the lines that run behind a name.
fn backing(rect: Rect) -> Shape {
    Shape::rect(rect.shrink2(egui::vec2(-0.5, 0.8)), Some((WHITE, 0.75)), None)
}

fn ink_of(star: &Star) -> Ink {
    let Colour([red, green, blue, _]) = palette::star_colour(star);
    [red, green, blue]
}

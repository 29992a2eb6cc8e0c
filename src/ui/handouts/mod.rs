//! What a game master prints for the table: a flat chart, and a gazetteer.
//!
//! Both are made of a galaxy that has only what may be seen, so neither knows that there are secrets.

mod chart;
mod drawing;
mod furniture;
mod gazetteer;
mod markup;
mod pdf;
mod placement;
mod svg;

use std::io::Write;

use anyhow::{Result, ensure};
pub use chart::Paper;
use glam::{DVec2, Vec3Swizzles};
pub use markup::Markup;

use crate::galaxy::atlas::unaccented;
use crate::galaxy::{Galaxy, Star};
use crate::logbook::export::Selection;
use crate::render::Typesetter;
use crate::state::format;

pub const MOST_STARS: usize = 10_000;
/// The grid has about this many squares along its longer side.
const SQUARES: f64 = 12.0;

/// Some stars, on a grid of lettered columns and numbered rows.
pub struct Region<'a> {
    galaxy: &'a Galaxy,
    title: String,
    /// Each with its usual name, in order of that.
    stars: Vec<(String, Star)>,
    /// Of the grid, in x and z.
    corners_ly: [DVec2; 2],
    square_ly: f64,
}

impl<'a> Region<'a> {
    /// `title` is for a galaxy whose atlas has none.
    pub fn new(galaxy: &'a Galaxy, selection: &Selection, title: &str) -> Result<Self> {
        let mut stars: Vec<_> = selection
            .stars(galaxy)
            .take(MOST_STARS + 1)
            .map(|star| (galaxy.usual_name(&star), star))
            .collect();
        ensure!(!stars.is_empty(), "there is no star there");
        ensure!(
            stars.len() <= MOST_STARS,
            "a handout holds at most {}: choose fewer with --near, --sectors or --written",
            format::stars(MOST_STARS as u64)
        );
        stars.sort_by_cached_key(|(name, star)| (unaccented(name), star.id));
        stars.dedup();
        let places = || stars.iter().map(|(_, star)| star.position_ly.xz());
        let (low, high) =
            (places().fold(DVec2::MAX, DVec2::min), places().fold(DVec2::MIN, DVec2::max));
        let width_ly = (high - low).max_element().max(4.0);
        let (square_ly, margin_ly) = (round_length(1.4 * width_ly / SQUARES), 0.04 * width_ly);
        let corners_ly =
            [((low - margin_ly) / square_ly).floor(), ((high + margin_ly) / square_ly).ceil()]
                .map(|it| it * square_ly);
        let own_title = Some(&*galaxy.atlas().title).filter(|title| !title.is_empty());
        Ok(Self {
            galaxy,
            title: own_title.unwrap_or(title).to_owned(),
            stars,
            corners_ly,
            square_ly,
        })
    }

    pub fn count(&self) -> usize {
        self.stars.len()
    }

    /// One sheet, as large as its names need.
    pub fn write_svg(&self, paper: Paper, out: &mut dyn Write) -> Result<()> {
        Ok(out.write_all(self.svg(paper)?.as_bytes())?)
    }

    /// On as many pages as its names need. With more than one it has a key to them, and an index.
    pub fn write_pdf(&self, paper: Paper, out: &mut dyn Write) -> Result<()> {
        let mut typesetter = Typesetter::default();
        let pages = chart::Chart::new(self, &mut typesetter).pages(paper)?;
        Ok(out.write_all(&pdf::write(&pages, &self.title, &mut typesetter))?)
    }

    fn svg(&self, paper: Paper) -> Result<String> {
        Ok(svg::write(
            &chart::Chart::new(self, &mut Typesetter::default()).sheet(paper)?,
            &self.title,
        ))
    }

    /// Such as "C7".
    fn reference(&self, star: &Star) -> String {
        let square = ((star.position_ly.xz() - self.corners_ly[0]) / self.square_ly).as_uvec2();
        format!("{}{}", column_name(square.x), square.y + 1)
    }
}

/// The grid has fewer columns than there are letters.
fn column_name(column: u32) -> char {
    ('A'..='Z').nth(column as usize).unwrap_or('Z')
}

/// The greatest of 1, 2, 5, 10, 20... that is no more.
fn round_length(most: f64) -> f64 {
    let power = 10_f64.powf(most.log10().floor());
    [5.0, 2.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&length| length <= most)
        .unwrap_or(power)
}

/// On one line, and with nothing that XML forbids.
fn one_line(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

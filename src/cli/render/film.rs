//! `tauceti render --tour`

use std::path::Path;

use anyhow::{Result, bail};
use serde_json::json;

use super::Args;
use crate::app::{self, FilmFile};
use crate::cli::quantities::number;
use crate::cli::{output, progress, report};
use crate::state::{Film, format};
use crate::ui::Reel;

/// Each stop has its own.
const VIEW_OPTIONS: [&str; 18] = [
    "at",
    "distance",
    "yaw",
    "pitch",
    "fov",
    "body",
    "date",
    "view",
    "site",
    "height",
    "heading",
    "look_at",
    "sun",
    "outside",
    "projection",
    "style",
    "name_all",
    "panels",
];
/// Of files that someone might expect a film to be written as.
const OTHER_EXTENSIONS: [&str; 13] =
    ["png", "jpg", "jpeg", "gif", "webp", "webm", "mov", "mkv", "avi", "m4v", "mpg", "mpeg", "wmv"];

#[derive(clap::Args)]
#[command(next_help_heading = "Film")]
pub struct FilmArgs {
    /// Film a tour, given by its name, a .tour file or a link
    #[arg(long, value_name = "TOUR", num_args = 1.., action = clap::ArgAction::Set, conflicts_with_all = VIEW_OPTIONS)]
    pub tour: Option<Vec<String>>,
    /// Frames a second [default: 30]
    #[arg(long, value_name = "N", requires = "tour", value_parser = number, allow_negative_numbers = true)]
    fps: Option<f64>,
    /// Only the detail of the window while it moves, which is far quicker with no GPU
    #[arg(long, requires = "tour")]
    draft: bool,
}

pub fn run(args: &Args, tour: &str) -> Result<()> {
    let mut film =
        Film::new(args.frame.size(), args.film.fps.unwrap_or(Film::USUAL_FPS), args.film.draft)?;
    film.px_per_point = args.px_per_point()?.unwrap_or(film.px_per_point);
    let (optics, quality) = (args.optics()?, args.frame.quality()?);
    let (charted, mut tour) = args.galaxy.charted_tour(tour)?;
    let file = file_for(&args.output)?;
    for overlays in tour.stops.iter_mut().map(|stop| &mut stop.overlays) {
        overlays.labels &= !args.plain;
        overlays.grid &= !args.no_grid;
        overlays.constellations |= args.constellations;
    }
    let overlays = args.chart.work_out(&charted)?;
    let (mut state, _) = app::state_of(charted.open, app::host(), charted.disclosure)?;
    overlays.lay_over(&mut state, false);
    (state.quality, state.star_budget) = (quality, args.frame.star_budget);
    state.map.options.classic_grid = args.classic;
    optics.into_iter().for_each(|action| state.adjust(action));

    let frames = app::write_film(Reel::new(state, &tour, film)?, &file, progress::bar("Filming"))?;
    let (seconds, path) = (frames as f64 / film.fps, file.path().display().to_string());
    output::say(match args.format.json {
        true => json!({ "frames": frames, "fps": film.fps, "seconds": seconds, "path": path })
            .to_string(),
        false => format!(
            "Filmed {} frames, {}, to {path}",
            format::grouped(frames),
            format::minutes_and_seconds(seconds)
        ),
    })
}

fn file_for(path: &Path) -> Result<FilmFile> {
    Ok(match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "mp4" if app::has_ffmpeg() => FilmFile::Mp4(path.to_owned()),
        "mp4" => {
            let folder = path.with_extension("");
            report(format_args!(
                "ffmpeg is not installed, so the frames go to {} as PNGs",
                folder.display()
            ));
            FilmFile::Frames(folder)
        }
        other if OTHER_EXTENSIONS.contains(&other) => {
            bail!("a film is written as FILE.mp4 or as a folder of PNGs, not as {}", path.display())
        }
        _ => FilmFile::Frames(path.to_owned()),
    })
}

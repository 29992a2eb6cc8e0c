//! `tauceti render`

mod chart;
mod cockpit;
mod film;
mod sky;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use glam::UVec2;
use serde::Serialize;

use super::choices::{PanelsArg, StyleArg};
use super::frame_args::FrameArgs;
use super::framing::Framing;
use super::galaxy_args::GalaxyArgs;
use super::ground::GroundArgs;
use super::output::{self, Format};
use super::progress;
use super::quantities::{degrees, number, stops};
use crate::app::{self, Desktop};
use crate::arcade::{Event, Terminal};
use crate::galaxy::Error;
use crate::logbook::{Logbook, Viewpoint};
use crate::state::{MapOptions, Optics, OpticsAction, Poster, format};
use crate::ui::Screen;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the picture. For a film, FILE.mp4 or a folder of PNGs
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    #[command(flatten)]
    frame: FrameArgs,
    /// Pixels a point, as on a high-DPI screen [default: 1, and more above 1920x1080]
    #[arg(long, value_name = "FACTOR", value_parser = number, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// What to draw [default: map; system if --body is given]
    #[arg(long, value_enum)]
    view: Option<Subject>,
    /// How it looks
    #[arg(long, value_enum, default_value_t = StyleArg::Screen)]
    style: StyleArg,
    /// Stops from the automatic exposure, from -10 to 10: each doubles the light
    #[arg(long, value_name = "EV", default_value = "0", value_parser = stops, allow_hyphen_values = true)]
    exposure: f64,
    /// Turn the picture clockwise, from -180 to 180
    #[arg(long, value_name = "DEG", default_value = "0", value_parser = degrees, allow_negative_numbers = true)]
    roll: f64,
    /// How much of the sky it takes in
    #[arg(long, value_enum, default_value_t = ProjectionArg::Perspective)]
    projection: ProjectionArg,
    /// Draw the constellations' lines, and name the sky's bright stars
    #[arg(long)]
    constellations: bool,
    /// Leave out labels, lanes, borders, orbit lines, the habitable zone, the compass and Sol's ring
    #[arg(long)]
    plain: bool,
    /// Name as many stars as fit [default: above 1920x1080]
    #[arg(long, conflicts_with = "plain")]
    name_all: bool,
    /// Which panels to draw over it
    #[arg(long, value_enum, default_value_t = PanelsArg::Instruments)]
    panels: PanelsArg,
    /// Pin the grid to the galactic plane
    #[arg(long)]
    classic: bool,
    /// Leave out the grid, the stalks and the rings round stars and bodies
    #[arg(long)]
    no_grid: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    framing: Framing,
    #[command(flatten)]
    chart: chart::ChartArgs,
    #[command(flatten)]
    ground: GroundArgs,
    #[command(flatten)]
    cockpit: cockpit::CockpitArgs,
    #[command(flatten)]
    film: film::FilmArgs,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ProjectionArg {
    /// What is ahead of the camera
    Perspective,
    /// The whole sky round it, by longitude and latitude, for a skybox
    #[value(alias = "equirectangular")]
    Equirect,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    /// The galaxy map
    Map,
    /// The system of the star at --at, or one of its bodies
    System,
    /// The sky and the land from a site on --body, with no ship
    Ground,
    /// The view from your ship, or from one in orbit of --body; --yaw and --pitch turn the head
    Cockpit,
    /// The ship's terminal, at its boot menu; --yaw and --pitch go round it
    Terminal,
}

#[derive(Serialize)]
struct Drawn {
    stars_drawn: u64,
    labels: Vec<DrawnLabel>,
}

#[derive(Serialize)]
struct DrawnLabel {
    text: String,
    /// x, y, width and height in pixels, from the top left.
    rect: [f32; 4],
}

pub fn run(args: Args) -> Result<()> {
    if let Some(tour) = &args.film.tour {
        return film::run(&args, &tour.join(" "));
    }
    output::check_extension(&args.output, "png")?;
    if args.projection == ProjectionArg::Equirect {
        return sky::run(&args);
    }
    let mut poster = Poster::new(args.frame.size(), args.style.into())?;
    poster.px_per_point = args.px_per_point()?.unwrap_or(poster.px_per_point);
    poster.names_all |= args.name_all;
    let optics = args.optics()?;

    let mut screen = screen(&args, poster.size_px)?;
    optics.into_iter().for_each(|action| screen.state.adjust(action));
    let mut list = pollster::block_on(screen.poster(poster));
    let far_stars = app::write_poster(
        &args.output,
        &mut list,
        &mut screen.typesetter,
        progress::bar("Drawing"),
    )?;

    let labels = list.labels.iter().map(|label| {
        let (corner, size) = (label.top_left_pt, screen.typesetter.measure(&label.text));
        DrawnLabel {
            text: label.text.to_string(),
            rect: [corner.x, corner.y, size.x, size.y].map(|pt| pt * poster.px_per_point),
        }
    });
    let labels = labels.collect();
    // The near stars are among the far ones, where there are any.
    let drawn = Drawn { labels, stars_drawn: far_stars.max(screen.stars_drawn() as u64) };
    let mut out = output::stdout();
    if args.format.json {
        output::json_line(&mut out, &drawn)?;
    } else {
        let stars = format::stars(drawn.stars_drawn);
        writeln!(
            out,
            "Drew {stars}, {} of them named, to {}",
            drawn.labels.len(),
            args.output.display()
        )?;
    }
    Ok(out.flush()?)
}

impl Args {
    fn px_per_point(&self) -> Result<Option<f32>> {
        self.scale
            .map(|scale| Ok(Error::check_range("scale", scale, 0.5, 64.0)? as f32))
            .transpose()
    }

    fn optics(&self) -> Result<[OpticsAction; 2]> {
        let checked = |what, value, range: RangeInclusive<f64>| {
            Error::check_range(what, value, *range.start(), *range.end())
        };
        Ok([
            OpticsAction::Exposure(checked(
                "exposure in stops",
                self.exposure,
                Optics::EXPOSURE_STOPS,
            )?),
            OpticsAction::Roll(checked("roll in degrees", self.roll, Optics::ROLL_DEG)?),
        ])
    }
}

fn screen(args: &Args, size_px: UVec2) -> Result<Screen> {
    let (framing, is_cockpit) = (&args.framing, matches!(args.view, Some(Subject::Cockpit)));
    let is_ground = matches!(args.view, Some(Subject::Ground));
    let is_system = is_cockpit || is_ground || matches!(args.view, Some(Subject::System));
    ensure!(
        framing.body.is_empty() || is_system || args.view.is_none(),
        "--body goes with --view system, ground or cockpit"
    );
    ensure!(is_cockpit || !args.cockpit.outside, "--outside goes with --view cockpit");
    ensure!(
        is_cockpit || is_ground || !args.ground.are_given(),
        "--site, --height, --heading and --sun go with --view ground or --view cockpit"
    );
    args.ground.check(is_ground, framing)?;
    let is_terminal = matches!(args.view, Some(Subject::Terminal));
    ensure!(
        !is_terminal || framing.fov.is_none(),
        "--fov goes with --view map, system, ground or cockpit"
    );
    let (charted, start) = framing.open(&args.galaxy)?;
    let start = if matches!(args.view, Some(Subject::Map)) { start.on_map() } else { start };
    let overlays = args.chart.work_out(&charted)?;
    let (target, of_place) = (args.ground.target(&charted)?, start.site);

    let book = charted.open.book.clone();
    let mut state = framing.unaimed_state(charted, start, is_system, size_px)?;
    state.map.options = MapOptions {
        classic_grid: args.classic,
        shows_grid: !args.no_grid,
        shows_constellations: args.constellations || state.map.options.shows_constellations,
        shows_guides: !args.plain,
        shows_labels: !args.plain,
    };
    (state.quality, state.star_budget) = (args.frame.quality()?, args.frame.star_budget);
    let frames = framing.at.is_empty() && state.map.system().is_none();
    overlays.lay_over(&mut state, frames);

    if is_ground || (args.view.is_none() && state.viewpoint().ground.is_some()) {
        crate::cli::ground::use_own_site(&mut state);
        args.ground.stand(&mut state, framing, of_place, target)?;
        return Ok(Screen::new(state, args.panels.into()));
    }
    if state.observer().is_some() {
        state.jump_to(&Viewpoint { ground: None, ..state.viewpoint() });
    }

    let mut screen = Screen::new(state, args.panels.into());
    if is_cockpit {
        wake_terminal(&mut screen);
        args.cockpit.board(&mut screen.state, &book, framing, (&args.ground, of_place))?;
        return Ok(screen);
    }
    let mut angles = framing.angles();
    if is_terminal {
        wake_terminal(&mut screen);
        screen
            .state
            .terminal
            .place(std::mem::take(&mut angles).map(Option::unwrap_or_default).into());
    }
    framing.aim(&mut screen.state, angles)?;
    Ok(screen)
}

fn wake_terminal(screen: &mut Screen) {
    let logbook = Logbook::of_user();
    match logbook.preferences() {
        Ok(preferences) => screen.state.terminal.preferences = preferences,
        Err(error) => super::report(format_args!("{error:#}")),
    }
    for event in Terminal::new(&Desktop, Box::new(logbook), screen.state.link(), Default::default())
        .take_events()
    {
        match event {
            Event::Show(sight) => screen.state.terminal.sight = Some(sight),
            Event::Warning(message) => super::report(message),
            Event::Sound(_)
            | Event::Stream(_)
            | Event::Print(_)
            | Event::Select(_)
            | Event::Export(_) => {}
        }
    }
}

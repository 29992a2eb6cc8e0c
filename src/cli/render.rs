//! `tauceti render`

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, UVec2, Vec2};
use serde::Serialize;

use super::galaxy_args::{GalaxyArgs, number};
use super::output::{self, Format};
use crate::arcade::{Event, Terminal};
use crate::galaxy::{Error, Place};
use crate::logbook::{Logbook, write_png};
use crate::render::{MAX_PICTURE_SIDE, Renderer};
use crate::system::units::{AU_KM, LY_KM};
use crate::view::system::{ClockAction, Orrery};
use crate::view::{Map, Notice, PanelSet, Screen, World, date, format};

/// In a larger picture than this, text and stars grow with it.
const LARGEST_UNSCALED: Vec2 = Vec2::new(1920.0, 1080.0);

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the picture
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// A star's full name or id, a sector's name, or a sector X,Y [default: home]
    #[arg(long, value_name = "PLACE", num_args = 1..)]
    at: Vec<String>,
    /// The camera's distance in light years, or as 5au or 20000km [default: one that suits the view]
    #[arg(long, value_name = "LY", value_parser = distance, allow_negative_numbers = true)]
    distance: Option<f64>,
    /// At 0 the camera faces the top of the picture [default: 20; 0 if --pitch is given]
    #[arg(long, value_name = "DEG", value_parser = number, allow_negative_numbers = true)]
    yaw: Option<f64>,
    /// 90 looks straight down, and -90 straight up [default: 28]
    #[arg(long, value_name = "DEG", value_parser = number, allow_negative_numbers = true)]
    pitch: Option<f64>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u64; 2],
    /// Pixels a point, as on a high-DPI screen [default: 1, and more above 1920x1080]
    #[arg(long, value_name = "FACTOR", value_parser = number, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// What to draw [default: map; system if --body is given]
    #[arg(long, value_enum)]
    view: Option<Subject>,
    /// The planet, moon or star of the system to look at [default: all of it]
    #[arg(long, value_name = "NAME", num_args = 1..)]
    body: Vec<String>,
    /// In ISO 8601, from -2999 to 3000 [default: now]
    #[arg(long, allow_hyphen_values = true)]
    date: Option<String>,
    /// Draw the constellations' lines, and name the sky's bright stars
    #[arg(long)]
    constellations: bool,
    /// Leave out labels, orbit lines and the habitable zone
    #[arg(long)]
    plain: bool,
    /// Which panels to draw over it
    #[arg(long, value_enum, default_value_t = PanelSet::Instruments)]
    panels: PanelSet,
    /// Pin the grid to the galactic plane
    #[arg(long)]
    classic: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    galaxy: GalaxyArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    /// The galaxy map
    Map,
    /// The system of the star at --at, or one of its bodies
    System,
    /// The ship's terminal, at its boot menu; --yaw and --pitch go round it
    Terminal,
}

#[derive(Serialize)]
struct Drawn {
    stars_drawn: usize,
    labels: Vec<DrawnLabel>,
}

#[derive(Serialize)]
struct DrawnLabel {
    text: String,
    /// x, y, width and height in pixels, from the top left.
    rect: [f32; 4],
}

pub fn run(args: Args) -> Result<()> {
    let size_px = checked_size(args.size)?;
    let check = |what, value: Option<f64>, least, most| {
        value.map(|value| Error::check_range(what, value, least, most)).transpose()
    };
    let distance_ly = check("distance in ly", args.distance, 1e-13, 1e7)?;
    let yaw = check("yaw in degrees", args.yaw, -1e6, 1e6)?.or(args.pitch.map(|_| 0.0));
    let pitch = check("pitch in degrees", args.pitch, -90.0, 90.0)?;
    let usual_scale = (size_px.as_vec2() / LARGEST_UNSCALED).min_element().max(1.0);
    let px_per_point =
        check("scale", args.scale, 0.5, 8.0)?.map_or(usual_scale, |scale| scale as f32);
    let is_png =
        args.output.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "the picture is a PNG, so {} should end in .png", args.output.display());

    let date = args.date.as_deref().map_or(Ok(date::now()), date::parse)?;
    let subject =
        args.view.unwrap_or(if args.body.is_empty() { Subject::Map } else { Subject::System });
    ensure!(
        args.body.is_empty() || matches!(subject, Subject::System),
        "--body goes with --view system"
    );

    let open = args.galaxy.open()?;
    let place =
        (!args.at.is_empty()).then(|| open.galaxy.find_place(&args.at.join(" "))).transpose()?;
    let (mut map, notice) = Map::open(Arc::new(World::new(open)), &Logbook::of_user(), place);
    if let Some(Notice::Failed(message)) = notice {
        super::report(message);
    }
    (map.classic_grid, map.shows_constellations, map.shows_guides) =
        (args.classic, args.constellations, !args.plain);
    map.clock.apply(ClockAction::Set(date));
    if matches!(subject, Subject::System) {
        enter_system(&mut map, place, &args.body.join(" "))?;
    }
    let mut camera = map.destination();
    camera.distance_ly = distance_ly.unwrap_or(camera.distance_ly);
    if let Some(nearest_ly) = map.system().map(Orrery::nearest_ly) {
        let nearest = format::length(nearest_ly * LY_KM * 1.005);
        ensure!(
            camera.distance_ly >= nearest_ly,
            "that is too close to the body: the distance is from its centre, and at least {nearest}"
        );
    }
    let [yaw, pitch] = [yaw, pitch].map(|degrees| degrees.map(f64::to_radians));
    let mut screen = Screen::new(map, args.panels);
    if matches!(subject, Subject::Terminal) {
        show_terminal(&mut screen, DVec2::new(yaw.unwrap_or(0.0), pitch.unwrap_or(0.0)));
    } else {
        (camera.yaw, camera.pitch) = (yaw.unwrap_or(camera.yaw), pitch.unwrap_or(camera.pitch));
    }
    screen.map.set_camera(camera);
    let mut renderer = Renderer::without_window()?;
    let mut list = screen.still(size_px, px_per_point);
    list.labels.retain(|_| !args.plain);
    write_png(&args.output, &renderer.capture(&mut list, &mut screen.typesetter)?)?;

    let labels = list.labels.iter().map(|label| {
        let (corner, size) = (label.top_left_pt, screen.typesetter.measure(&label.text));
        DrawnLabel {
            text: label.text.to_string(),
            rect: [corner.x, corner.y, size.x, size.y].map(|pt| pt * px_per_point),
        }
    });
    let drawn = Drawn { labels: labels.collect(), stars_drawn: screen.map.stars_drawn() };
    let mut out = output::stdout();
    if args.format.json {
        output::json_line(&mut out, &drawn)?;
    } else {
        let stars = format::stars(drawn.stars_drawn as u64);
        writeln!(
            out,
            "Drew {stars}, {} of them named, to {}",
            drawn.labels.len(),
            args.output.display()
        )?;
    }
    Ok(out.flush()?)
}

fn enter_system(map: &mut Map, place: Option<Place>, body: &str) -> Result<()> {
    let star = map
        .star_of(place.unwrap_or(Place::Sector(map.home)))
        .context("there is no star near that place")?;
    map.enter(star);
    let Some(orrery) = map.system().filter(|_| !body.is_empty()) else { return Ok(()) };
    let names: Vec<&str> = orrery.system.bodies.iter().map(|body| body.name.as_str()).collect();
    let found = orrery.system.find(&map.world().galaxy, body);
    map.visit(found.with_context(|| {
        format!("there is no body {body:?} at {}; there are {}", names[0], names.join(", "))
    })?);
    Ok(())
}

fn distance(text: &str) -> Result<f64, &'static str> {
    let text = text.trim().to_lowercase();
    let units = [("ly", 1.0), ("au", AU_KM / LY_KM), ("km", 1.0 / LY_KM), ("", 1.0)];
    let (digits, unit_ly) = units
        .into_iter()
        .find_map(|(name, unit_ly)| Some((text.strip_suffix(name)?, unit_ly)))
        .unwrap_or_default();
    Ok(number(digits)? * unit_ly)
}

fn show_terminal(screen: &mut Screen, angles: DVec2) {
    let logbook = Logbook::of_user();
    match logbook.preferences() {
        Ok(preferences) => screen.console.preferences = preferences,
        Err(error) => super::report(format_args!("{error:#}")),
    }
    for event in
        Terminal::new(Box::new(logbook), screen.map.link(), Default::default()).take_events()
    {
        match event {
            Event::Show(sight) => screen.console.show(sight),
            Event::Warning(message) => super::report(message),
            Event::Sound(_) | Event::Select(_) => {}
        }
    }
    screen.console.place(angles);
}

fn size(text: &str) -> Result<[u64; 2]> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .map(|(width, height)| (width.trim().parse(), height.trim().parse()));
    sides
        .and_then(|(width, height)| Some([width.ok()?, height.ok()?]))
        .context("write it as WIDTHxHEIGHT, as in 1280x720")
}

fn checked_size([width, height]: [u64; 2]) -> Result<UVec2> {
    ensure!(
        width.min(height) > 0 && width.max(height) <= MAX_PICTURE_SIDE.into(),
        "a size of {width}x{height} is out of range: each side is 1 to {MAX_PICTURE_SIDE} px"
    );
    Ok(UVec2::new(width as u32, height as u32))
}

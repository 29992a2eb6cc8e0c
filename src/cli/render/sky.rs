//! `tauceti render --projection equirect`

use anyhow::{Result, ensure};
use glam::UVec2;
use serde_json::json;

use super::{Args, Subject};
use crate::app::{self, MOST_PANORAMA_SIDE_PX};
use crate::cli::{output, progress};
use crate::state::{Camera, MapAction, State, Style, checked_size};
use crate::ui::{PanelSet, Screen};

const USUAL_SIZE: [u64; 2] = [4096, 2048];
/// From this near to its focus, the map shows the stars as they look, and not as symbols.
const IN_SKY_LY: f64 = 0.05;
/// From farther than this, it is exposed for nebulae and the galaxy, and a sky would be too dark.
const AMONG_STARS_LY: f64 = 300.0;

pub fn run(args: &Args) -> Result<()> {
    ensure!(
        !matches!(args.view, Some(Subject::Cockpit | Subject::Terminal)),
        "--projection equirect goes with --view map, system or ground"
    );
    ensure!(
        args.framing.fov.is_none() && args.roll == 0.0 && Style::from(args.style) == Style::Screen,
        "--projection equirect has the whole sky, level and in colour, so leave out --fov, --roll and --style"
    );
    let size_px = checked_size(args.frame.size.unwrap_or(USUAL_SIZE), MOST_PANORAMA_SIDE_PX)?;
    ensure!(
        2 * size_px.y <= MOST_PANORAMA_SIDE_PX,
        "the whole sky is at most {MOST_PANORAMA_SIDE_PX}x{} px",
        MOST_PANORAMA_SIDE_PX / 2
    );
    let optics = args.optics()?;
    let mut state = super::screen(args, UVec2::ONE)?.state;
    optics.into_iter().for_each(|action| state.adjust(action));
    step_into_sky(&mut state, args.framing.distance.is_some());
    let options = &mut state.map.options;
    (options.shows_grid, options.shows_guides, options.shows_labels) = (false, false, false);

    app::write_panorama(
        &args.output,
        &mut Screen::new(state, PanelSet::None),
        size_px,
        progress::bar("Drawing"),
    )?;
    output::say(match args.format.json {
        true => json!({ "size_px": size_px.to_array() }).to_string(),
        false => format!("Drew the whole sky to {}", args.output.display()),
    })
}

/// Among the map's stars, the eye goes to the place itself, unless it `stays` at the distance that was asked for.
fn step_into_sky(state: &mut State, stays: bool) {
    let (camera, map) = (state.map.camera(), &mut state.map);
    if map.system().is_none()
        && map.selected_deep_sky().is_none()
        && (IN_SKY_LY..AMONG_STARS_LY).contains(&camera.distance_ly)
    {
        let mut near = Camera { distance_ly: IN_SKY_LY, ..camera };
        near.shift(camera.forward() * if stays { IN_SKY_LY - camera.distance_ly } else { 0.0 });
        map.set_camera(near);
    }
    state.apply(MapAction::Select(None));
}

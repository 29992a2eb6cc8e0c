//! The options that choose a view, for `render`, `view` and `tour`.

use anyhow::{Context, Result, ensure};
use glam::UVec2;

use super::charted::{Charted, Destination, NO_STARS};
use super::galaxy_args::GalaxyArgs;
use super::quantities::{degrees, light_years, number};
use super::report;
use crate::app;
use crate::app::WALL_CLOCK;
use crate::galaxy::{Error, Place, Star};
use crate::logbook::Named;
use crate::state::{ClockAction, Optics, OpticsAction, State, Visit, date, format};
use crate::system::units::LY_KM;
use crate::system::{Site, System};

#[derive(clap::Args)]
#[command(next_help_heading = "View")]
pub struct Framing {
    /// A star, a body, a nebula, a constellation, a sector's name or X,Y, a saved view, or a copied place [default: home]
    #[arg(long, value_name = "PLACE", num_args = 1.., action = clap::ArgAction::Set)]
    pub at: Vec<String>,
    /// The camera's distance in light years, or as 5au or 20000km [default: one that suits the view]
    #[arg(long, value_name = "LY", value_parser = light_years, allow_negative_numbers = true)]
    pub distance: Option<f64>,
    /// At 0 the camera faces the top of the picture [default: 20; 0 if --pitch is given]
    #[arg(long, value_name = "DEG", value_parser = number, allow_negative_numbers = true)]
    yaw: Option<f64>,
    /// 90 looks straight down, and -90 straight up [default: 28]
    #[arg(long, value_name = "DEG", value_parser = number, allow_negative_numbers = true)]
    pitch: Option<f64>,
    /// The vertical field of view, from 0.01 to 150 [default: 45 across the shorter side; 60 in the cockpit and on the ground]
    #[arg(long, value_name = "DEG", value_parser = degrees, allow_negative_numbers = true)]
    pub fov: Option<f64>,
    /// The planet, moon or star of the system to look at
    #[arg(long, value_name = "NAME", num_args = 1.., action = clap::ArgAction::Set)]
    pub body: Vec<String>,
    /// In ISO 8601, from -2999 to 3000 [default: now]
    #[arg(long, allow_hyphen_values = true)]
    date: Option<String>,
}

/// Where a view starts from.
pub struct Start {
    destination: Option<Destination>,
    /// The star and the body to go on to, once the date is set.
    body: Option<(Star, usize)>,
    /// A place on that body.
    pub site: Option<Site>,
}

impl Start {
    /// Stays on the map, at the star of any body that was named.
    pub fn on_map(self) -> Self {
        Self { body: None, ..self }
    }
}

impl Framing {
    /// Checks the options first, so that a mistake is reported before any slow work.
    pub fn open(&self, galaxy: &GalaxyArgs) -> Result<(Charted, Start)> {
        let check = |what, value: Option<f64>, least, most| {
            value.map(|value| Error::check_range(what, value, least, most)).transpose()
        };
        check("distance in ly", self.distance, 1e-14, 1e7)?;
        check("yaw in degrees", self.yaw, -1e6, 1e6)?;
        check("pitch in degrees", self.pitch, -90.0, 90.0)?;
        check(
            "field of view in degrees",
            self.fov,
            *Optics::FOV_DEG.start(),
            *Optics::FOV_DEG.end(),
        )?;
        self.date.as_deref().map(|text| date::parse(text, WALL_CLOCK)).transpose()?;
        let (charted, destination) = galaxy.charted_at(&self.at)?;
        let body = match &destination {
            _ if !self.body.is_empty() => {
                let system =
                    System::of(charted.galaxy(), &star_at(&charted, destination.as_ref())?);
                Some((system.star, charted.body(&system, &self.body.join(" "))?))
            }
            Some(Destination::Named(named)) => named.body().map(|body| (body.star, body.index)),
            _ => None,
        };
        let site = match &destination {
            Some(Destination::Named(Named::Feature(on, feature))) => {
                Some(feature.site).filter(|_| body == Some((on.star, on.index)))
            }
            _ => None,
        };
        let destination = destination.map(|destination| match &destination {
            Destination::Named(named) if let Some(body) = named.body() => {
                Destination::Named(Named::Star(body.star))
            }
            _ => destination,
        });
        Ok((charted, Start { destination, body, site }))
    }

    /// `enters` asks for the system even with no body. It is framed for a picture of the shape of `size_px`.
    pub fn unaimed_state(
        &self,
        charted: Charted,
        start: Start,
        enters: bool,
        size_px: UVec2,
    ) -> Result<State> {
        // A log that cannot be read has been reported already.
        let (mut state, _) = app::state_of(charted.open, app::host(), charted.disclosure)?;
        state.clock.is_paused = true;
        start.destination.iter().for_each(|destination| destination.show_on(&mut state));
        state.outbox.notices.drain(..).for_each(|notice| report(notice.text()));
        state.set_picture_size(size_px);
        self.set_field(&mut state);
        let State { world, map, clock, .. } = &mut state;
        if let Some(date) = &self.date {
            clock.apply(ClockAction::Set(date::parse(date, WALL_CLOCK)?));
        }
        if let Some((star, body)) = start.body {
            map.enter_at(star, body, clock);
            start.site.into_iter().for_each(|site| map.go_over(site, clock.date));
        } else if enters && map.system().is_none() {
            let place =
                map.selected().map_or(Place::Sector(map.sector_in_focus().id()), Place::Star);
            let named = map.selected_deep_sky().cloned().map_or(place.into(), Named::DeepSky);
            map.enter(named.star(&world.galaxy)?, clock);
        }
        Ok(state)
    }

    /// Whether no place, body or date is given.
    pub fn is_of_nowhere(&self) -> bool {
        self.at.is_empty() && self.body.is_empty() && self.date.is_none()
    }

    /// Yaw and pitch, in radians.
    pub fn angles(&self) -> [Option<f64>; 2] {
        [self.yaw.or(self.pitch.map(|_| 0.0)), self.pitch]
            .map(|degrees| degrees.map(f64::to_radians))
    }

    /// Of the camera that is in use. Without `--fov`, a saved view keeps its own.
    pub fn set_field(&self, state: &mut State) {
        if self.fov.is_some() {
            state.adjust(OpticsAction::Field(self.fov));
        }
    }

    pub fn aim(&self, state: &mut State, [yaw, pitch]: [Option<f64>; 2]) -> Result<()> {
        // Framing may have widened it.
        self.set_field(state);
        let map = &mut state.map;
        let mut camera = map.destination();
        camera.distance_ly = self.distance.unwrap_or(camera.distance_ly);
        if let Some(nearest_ly) = map.system().map(Visit::nearest_ly) {
            ensure!(
                camera.distance_ly >= 0.999 * nearest_ly,
                "that is too close to the body: the distance is from its centre, and at least {}",
                format::length(nearest_ly * LY_KM * 1.005)
            );
        }
        (camera.yaw, camera.pitch) = (yaw.unwrap_or(camera.yaw), pitch.unwrap_or(camera.pitch));
        map.set_camera(camera);
        Ok(())
    }
}

/// The star whose system `--body` is looked for in.
fn star_at(charted: &Charted, destination: Option<&Destination>) -> Result<Star> {
    let galaxy = charted.galaxy();
    match destination {
        None => charted.home_star(),
        Some(Destination::Named(named)) => named.star(galaxy),
        Some(Destination::View(view)) => galaxy.star_at(view.place(galaxy)).context(NO_STARS),
    }
}

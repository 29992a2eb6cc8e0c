//! A site on a body, for a view from the ground and for a ship that is put down.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec2;

use crate::cli::charted::{Charted, NO_STARS};
use crate::cli::framing::Framing;
use crate::cli::quantities::{degrees, kilometres};
use crate::cli::report;
use crate::galaxy::Error;
use crate::logbook::{Logbook, Named};
use crate::state::{ClockAction, MapAction, Notice, Stance, Stand, State, sun_setting_to};
use crate::system::Site;
use crate::universe::Orrery;

#[derive(clap::Args)]
#[command(next_help_heading = "Ground and cockpit")]
pub struct GroundArgs {
    /// Where on --body: a latitude north and a longitude east in degrees, or a named place [default on the Earth's ground: your own for render, and else Greenwich]
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true)]
    site: Option<String>,
    /// This far above the site
    #[arg(long, value_name = "KM", value_parser = kilometres, allow_negative_numbers = true)]
    height: Option<f64>,
    /// The way to face there, clockwise from north
    #[arg(long, value_name = "DEG", value_parser = degrees, allow_negative_numbers = true)]
    heading: Option<f64>,
    /// From the ground, face a star, a body, a nebula or a constellation
    #[arg(long, value_name = "NAME", num_args = 1.., action = clap::ArgAction::Set)]
    look_at: Vec<String>,
    /// Move --date on to when the setting sun stands this high at the site; to noon, if it never does
    #[arg(long, value_name = "DEG", value_parser = degrees, allow_negative_numbers = true)]
    sun: Option<f64>,
}

impl GroundArgs {
    pub fn are_given(&self) -> bool {
        self.site.is_some() || self.needs_site()
    }

    pub fn has_target(&self) -> bool {
        !self.look_at.is_empty()
    }

    pub fn needs_site(&self) -> bool {
        self.height.or(self.heading).or(self.sun).is_some()
    }

    pub fn height_km(&self) -> f64 {
        self.height.unwrap_or(0.0)
    }

    /// In radians.
    pub fn heading(&self) -> f64 {
        self.heading.unwrap_or(0.0).to_radians()
    }

    pub fn check(&self, is_ground: bool, framing: &Framing) -> Result<()> {
        Error::check_range("height in km", self.height_km(), 0.0, Stance::MOST_HEIGHT_KM)?;
        Error::check_range("heading in degrees", self.heading.unwrap_or(0.0), -1e6, 1e6)?;
        Error::check_range("sun's altitude in degrees", self.sun.unwrap_or(0.0), -90.0, 90.0)?;
        ensure!(is_ground || self.look_at.is_empty(), "--look-at goes with --view ground");
        ensure!(
            self.look_at.is_empty() || (self.heading.is_none() && framing.angles() == [None; 2]),
            "--look-at chooses the direction, so leave out --heading, --yaw and --pitch"
        );
        ensure!(
            !is_ground || framing.distance.is_none(),
            "--view ground has no --distance: raise the eye with --height"
        );
        Ok(())
    }

    pub fn target(&self, charted: &Charted) -> Result<Option<Named>> {
        (!self.look_at.is_empty()).then(|| charted.named(&self.look_at.join(" "))).transpose()
    }

    /// On a body of the system that the map is in.
    pub fn site(&self, state: &State, body: usize) -> Result<Option<Site>> {
        let system = state.map.system().context(NO_STARS)?.system();
        Ok(self.site.as_deref().map(|text| system.site_named(body, text)).transpose()?)
    }

    /// Sets the clock as `--sun` asks.
    pub fn wait_for_sun(&self, state: &mut State, body: usize, site: Site) {
        let Some((visit, altitude_deg)) = state.map.system().zip(self.sun) else { return };
        let orrery = Orrery::new(Arc::clone(visit.orrery.space()), state.clock.date);
        let date = sun_setting_to(&orrery, body, site, altitude_deg);
        state.clock.apply(ClockAction::Set(date));
    }

    /// `of_place` is the site of a named place that `--at` gave. A view that was saved on the ground
    /// supplies whatever is not given.
    pub fn stand(
        &self,
        state: &mut State,
        framing: &Framing,
        of_place: Option<Site>,
        target: Option<Named>,
    ) -> Result<()> {
        let saved = state
            .observer()
            .filter(|it| it.is_below(&state.map))
            .map(|it| (it.stance(), it.bearing(), it.optics));
        let Stand { star, body, site, .. } = solid_ground(state)?;
        let site =
            self.site(state, body)?.or(of_place).or(saved.map(|it| it.0.site)).unwrap_or(site);
        self.wait_for_sun(state, body, site);
        state.stand_at_once(
            Stand { follows: target.clone(), ..Stand::at(star, body, site) },
            self.height.or(saved.map(|it| it.0.height_km)).unwrap_or(0.0),
        );
        state.apply(MapAction::Select(None));
        let notices: Vec<Notice> = std::mem::take(&mut state.outbox.notices);
        let observer = state.observer_mut().context(NO_STARS)?;
        if target.is_some() && observer.target().is_none() {
            bail!("--look-at names the body that the observer stands on");
        }
        notices.iter().for_each(|notice| report(notice.text()));

        observer.optics = saved.map_or(observer.optics, |it| it.2);
        if target.is_none() {
            let (usual, [yaw, pitch]) = (saved.map_or(DVec2::ZERO, |it| it.1), framing.angles());
            let azimuth = self.heading.map_or(usual.x, f64::to_radians) + yaw.unwrap_or(0.0);
            observer.face(DVec2::new(azimuth, pitch.map_or(usual.y, |pitch| -pitch)));
        }
        framing.set_field(state);
        Ok(())
    }
}

/// Makes it the default on the Earth. A view that is kept or copied never has it, since a link would give it away.
pub fn use_own_site(state: &mut State) {
    match Logbook::of_user().preferences() {
        Ok(preferences) => state.own_site = preferences.site(),
        Err(error) => report(format_args!("{error:#}")),
    }
}

/// The body that was named, or else the system's likeliest.
fn solid_ground(state: &State) -> Result<Stand> {
    let visit = state.map.system().context(NO_STARS)?;
    let bodies = &visit.system().bodies;
    if let Some(body) = visit.selected.map(|body| &bodies[body]).filter(|body| !body.is_landable())
    {
        bail!("{} has no ground to stand on: choose a solid world with --body", body.name);
    }
    let lack = || format!("the system of {} has no solid world to stand on", bodies[0].name);
    state.likeliest_stand().with_context(lack)
}

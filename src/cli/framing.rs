//! The options that choose a view, for `render` and `view`.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::charted::{Charted, Destination};
use super::galaxy_args::{GalaxyArgs, light_years, number};
use crate::galaxy::{Error, Galaxy, Place};
use crate::system::System;
use crate::system::units::LY_KM;
use crate::view::system::{ClockAction, Orrery};
use crate::view::{Map, World, date, format};

#[derive(clap::Args)]
#[command(next_help_heading = "View")]
pub struct Framing {
    /// A star, a sector's name or X,Y, a saved view, or a copied place [default: home]
    #[arg(long, value_name = "PLACE", num_args = 1..)]
    pub at: Vec<String>,
    /// The camera's distance in light years, or as 5au or 20000km [default: one that suits the view]
    #[arg(long, value_name = "LY", value_parser = light_years, allow_negative_numbers = true)]
    distance: Option<f64>,
    /// At 0 the camera faces the top of the picture [default: 20; 0 if --pitch is given]
    #[arg(long, value_name = "DEG", value_parser = number, allow_negative_numbers = true)]
    yaw: Option<f64>,
    /// 90 looks straight down, and -90 straight up [default: 28]
    #[arg(long, value_name = "DEG", value_parser = number, allow_negative_numbers = true)]
    pitch: Option<f64>,
    /// The planet, moon or star of the system to look at
    #[arg(long, value_name = "NAME", num_args = 1..)]
    pub body: Vec<String>,
    /// In ISO 8601, from -2999 to 3000 [default: now]
    #[arg(long, allow_hyphen_values = true)]
    date: Option<String>,
}

impl Framing {
    /// Checks the options first, so that a mistake is reported before any slow work.
    pub fn open(&self, galaxy: &GalaxyArgs) -> Result<(Charted, Option<Destination>)> {
        let check = |what, value: Option<f64>, least, most| {
            value.map(|value| Error::check_range(what, value, least, most)).transpose()
        };
        check("distance in ly", self.distance, 1e-14, 1e7)?;
        check("yaw in degrees", self.yaw, -1e6, 1e6)?;
        check("pitch in degrees", self.pitch, -90.0, 90.0)?;
        self.date.as_deref().map(date::parse).transpose()?;
        galaxy.charted_at(&self.at)
    }

    pub fn map(
        &self,
        world: Arc<World>,
        destination: Option<Destination>,
        enters: bool,
    ) -> Result<Map> {
        let mut map = self.unaimed_map(world, destination, enters)?;
        self.aim(&mut map, self.angles())?;
        Ok(map)
    }

    /// `enters` asks for the system even with no body.
    pub fn unaimed_map(
        &self,
        world: Arc<World>,
        destination: Option<Destination>,
        enters: bool,
    ) -> Result<Map> {
        // A log that cannot be read has been reported already.
        let (mut map, _) = Map::open(world);
        map.clock.is_paused = true;
        destination.iter().for_each(|destination| destination.show_on(&mut map));
        if let Some(date) = &self.date {
            map.clock.apply(ClockAction::Set(date::parse(date)?));
        }
        if !self.body.is_empty() || (enters && map.system().is_none()) {
            enter_system(&mut map, &self.body.join(" "))?;
        }
        Ok(map)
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

    pub fn aim(&self, map: &mut Map, [yaw, pitch]: [Option<f64>; 2]) -> Result<()> {
        let mut camera = map.destination();
        camera.distance_ly = self.distance.unwrap_or(camera.distance_ly);
        if let Some(nearest_ly) = map.system().map(Orrery::nearest_ly) {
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

fn enter_system(map: &mut Map, body: &str) -> Result<()> {
    let place = map.selected().map_or(Place::Sector(map.sector_in_focus().id()), Place::Star);
    map.enter(map.world().galaxy.star_at(place).context("this galaxy has no stars")?);
    let Some(orrery) = map.system().filter(|_| !body.is_empty()) else { return Ok(()) };
    map.visit(body_named(&map.world().galaxy, &orrery.system, body)?);
    Ok(())
}

pub fn body_named(galaxy: &Galaxy, system: &System, name: &str) -> Result<usize> {
    system.find(galaxy, name).with_context(|| {
        let names: Vec<&str> = system.bodies.iter().map(|body| body.name.as_str()).collect();
        format!("there is no body {name:?} at {}; there are {}", names[0], names.join(", "))
    })
}

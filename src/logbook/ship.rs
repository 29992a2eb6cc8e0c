//! A galaxy's ship, and the user's controls for it.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::document::Document;
use super::{Disclosure, GalaxyBook, Lock, Log, Logbook, NotedStar, SavedRoute};
use crate::flight::{Flight, Ship};
use crate::galaxy::Galaxy;
use crate::galaxy::atlas::Entry;
use crate::system::{Body, System};

const SHIP_FILE: &str = "ship.json";
const SEAT_FILE: &str = "pilot.lock";
const CONTROLS_FILE: &str = "controls.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedShip {
    /// The star that the ship is at. Its stamp shows whether the sector has been repainted since.
    pub star: NotedStar,
    pub ship: Ship,
    /// The route that was on the map.
    pub route: Option<SavedRoute>,
    /// At a real star, a hash of which body has which index. Release 0.1.0 stored none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layout: Option<u32>,
    /// The seed of the body that it is at, by which that is found again after the atlas has changed the system.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    body_seed: Option<u64>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct ShipFile {
    pub saved: Option<SavedShip>,
}

impl Document for ShipFile {
    const FORMAT: u32 = 1;
}

/// The right to fly a galaxy's ship, which one window has at a time. Two would each save a history of
/// their own, and one of those would be lost. The system frees it if the process dies.
pub struct PilotSeat {
    _lock: Option<Lock>,
}

/// The inputs of each control that the user has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings(pub BTreeMap<String, Vec<String>>);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Controls {
    bindings: Bindings,
}

impl Document for Controls {
    /// Format 2 can name a key by its physical position. Format 1 needs no migration.
    const FORMAT: u32 = 2;
}

impl SavedShip {
    pub fn new(galaxy: &Galaxy, flight: &Flight, route: Option<SavedRoute>) -> Self {
        Self {
            star: NotedStar::new(galaxy, &flight.space().system.star),
            ship: flight.ship().clone(),
            route,
            layout: flight.space().system.layout(galaxy),
            body_seed: Some(flight.space().body(flight.ship().body()).seed),
        }
    }

    /// None if its system no longer has the bodies that it refers to. A repainted picture or a better
    /// catalogue may have replaced them.
    pub fn resume(&self, galaxy: &Galaxy) -> Option<Flight> {
        let flight = Flight::resume(galaxy, self.ship.clone()).ok();
        let flight = flight.filter(|_| !self.star.has_changed(galaxy))?;
        let system = &flight.space().system;
        let is_authored = galaxy.atlas().entry(self.star.id).is_some_and(Entry::changes_system);
        match (self.layout, system.layout(galaxy)) {
            (None, Some(_))
                if system.star.is_real() && !is_authored && system.is_as_first_released() =>
            {
                flight.refitted()
            }
            (saved, now) => (saved == now).then_some(flight),
        }
    }

    /// For one whose system the atlas has changed. None if its body is gone.
    pub fn follow_body(&self, galaxy: &Galaxy) -> Option<Flight> {
        let star = galaxy.star(self.star.id).ok().filter(|_| !self.star.has_changed(galaxy))?;
        let bodies = System::of(galaxy, &star).bodies;
        let body = bodies.iter().position(|body| Some(body.seed) == self.body_seed)?;
        let mut flight = Flight::salvage(galaxy, &star, &self.ship);
        flight.return_to(body, &self.ship, true);
        Some(flight)
    }

    /// Whether its star or its body is missing from `shown` because it is secret.
    pub fn is_hidden_in(&self, shown: &Galaxy, log: &Log) -> bool {
        let has_it = |galaxy: &Galaxy| {
            let is_it = |body: &Body| self.body_seed.is_none_or(|seed| seed == body.seed);
            galaxy
                .star(self.star.id)
                .is_ok_and(|star| System::of(galaxy, &star).bodies.iter().any(is_it))
        };
        log.atlas.entry(self.star.id).is_some()
            && !has_it(shown)
            && has_it(&log.over(shown, Disclosure::ALL))
    }

    /// For one that cannot be resumed. None unless release 0.1.0 left it at a real planet or companion,
    /// which is still there under another index or with other figures.
    pub fn carry_over(&self, galaxy: &Galaxy) -> Option<Flight> {
        let star = galaxy.star(self.star.id).ok().filter(|_| self.layout.is_none())?;
        let (body, is_same_body) =
            System::of(galaxy, &star).successor_of_first(galaxy, self.ship.body())?;
        let mut flight = Flight::salvage(galaxy, &star, &self.ship);
        flight.return_to(body, &self.ship, is_same_body);
        Some(flight)
    }
}

impl GalaxyBook {
    pub fn ship(&self) -> Result<Option<SavedShip>> {
        Ok(self.logbook.read::<ShipFile>(&self.file(SHIP_FILE))?.saved)
    }

    /// Refused while another window is aboard. Where files cannot be locked, it is always free.
    pub fn take_pilot_seat(&self) -> Result<PilotSeat> {
        let path = self.logbook.path(&self.file(SEAT_FILE)).ok();
        match path.and_then(|path| self.logbook.store().try_lock(&path).ok()) {
            Some(None) => {
                bail!("The ship is being flown in another window. Leave the cockpit there first.")
            }
            lock => Ok(PilotSeat { _lock: lock.flatten() }),
        }
    }

    /// Refused if a window without the pilot's seat has flown it further.
    pub fn set_ship(&self, saved: SavedShip) -> Result<()> {
        let mut is_behind = false;
        self.logbook.update(&self.file(SHIP_FILE), |file: &mut ShipFile| {
            is_behind = file.saved.as_ref().is_some_and(|old| old.ship.is_later_than(&saved.ship));
            if !is_behind {
                file.saved = Some(saved);
            }
        })?;
        ensure!(
            !is_behind,
            "The ship has been flown further in another window. Go to the map and board again to take it up there."
        );
        Ok(())
    }
}

impl Logbook {
    pub fn bindings(&self) -> Result<Bindings> {
        Ok(self.read::<Controls>(CONTROLS_FILE)?.bindings)
    }

    /// None puts the control back to its default.
    pub fn bind(&self, control: String, inputs: Option<Vec<String>>) -> Result<()> {
        self.update(CONTROLS_FILE, |Controls { bindings }| match inputs {
            Some(inputs) => _ = bindings.0.insert(control, inputs),
            None => _ = bindings.0.remove(&control),
        })
    }
}

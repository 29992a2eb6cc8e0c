//! A galaxy's ship, and the user's controls for it.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::store::Document;
use super::{GalaxyBook, Logbook, NotedStar, SavedRoute};
use crate::flight::{Flight, Ship};
use crate::galaxy::Galaxy;

const SHIP_FILE: &str = "ship.json";
const SEAT_FILE: &str = "pilot.lock";
const CONTROLS_FILE: &str = "controls.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedShip {
    /// Shows if its system has been repainted since.
    pub star: NotedStar,
    pub ship: Ship,
    /// The route that was on the map.
    pub route: Option<SavedRoute>,
}

#[derive(Default, Serialize, Deserialize)]
struct Hangar {
    saved: Option<SavedShip>,
}

impl Document for Hangar {
    const FORMAT: u32 = 1;
}

/// The right to fly a galaxy's ship, which one window has at a time. Two would each save a history of
/// their own, and one of those would be lost. The system frees it if the process dies.
pub struct PilotSeat {
    _lock: Option<File>,
}

/// The inputs of each control that the user has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings(pub BTreeMap<String, Vec<String>>);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Controls {
    bindings: Bindings,
}

impl Document for Controls {
    /// Format 2 can name a key by its place. Format 1 reads as it is.
    const FORMAT: u32 = 2;
}

impl SavedShip {
    pub fn new(galaxy: &Galaxy, flight: &Flight, route: Option<SavedRoute>) -> Self {
        Self {
            star: NotedStar::new(galaxy, &flight.space().system.star),
            ship: flight.ship().clone(),
            route,
        }
    }
}

impl GalaxyBook {
    pub fn ship(&self) -> Result<Option<SavedShip>> {
        Ok(self.logbook.read::<Hangar>(&self.file(SHIP_FILE))?.saved)
    }

    /// Refused while another window is aboard. Where files cannot be locked, it is always free.
    pub fn take_pilot_seat(&self) -> Result<PilotSeat> {
        let path = self.logbook.path(&self.file(SEAT_FILE)).ok();
        let file = path.and_then(|path| {
            std::fs::create_dir_all(path.parent()?).ok()?;
            File::options().create(true).append(true).read(true).open(path).ok()
        });
        if let Some(Err(TryLockError::WouldBlock)) = file.as_ref().map(File::try_lock) {
            bail!("The ship is being flown in another window. Leave the cockpit there first.");
        }
        Ok(PilotSeat { _lock: file })
    }

    /// Refused if a window without the pilot's seat has flown it further.
    pub fn set_ship(&self, saved: SavedShip) -> Result<()> {
        let mut is_behind = false;
        self.logbook.update(&self.file(SHIP_FILE), |hangar: &mut Hangar| {
            is_behind =
                hangar.saved.as_ref().is_some_and(|old| old.ship.is_later_than(&saved.ship));
            if !is_behind {
                hangar.saved = Some(saved);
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

//! Everything that the user can ask for, however it was asked.

use glam::{DVec2, DVec3};

use super::map::Subject;
use super::system::ClockAction;
use crate::arcade::Command;
use crate::galaxy::{Place, SectorId, Star};
use crate::logbook::Preference;

#[derive(Clone)]
pub enum Action {
    Map(MapAction),
    Console(ConsoleAction),
    Panel(PanelAction),
    Request(Request),
}

#[derive(Clone, Debug, PartialEq)]
pub enum MapAction {
    /// Yaw and pitch, in radians.
    Turn(DVec2),
    /// Right, up and ahead along the plane, in camera distances.
    Pan(DVec3),
    /// Multiplies the camera's distance.
    Zoom(f64),
    Select(Option<Subject>),
    /// Steps through the labelled stars and bodies from left to right, or back.
    SelectNext {
        backwards: bool,
    },
    /// Selects a star or lists a sector, and glides there.
    GoTo(Place),
    /// Glides to a point, and in a little.
    Approach(DVec3),
    /// Glides into a star's system.
    Enter(Star),
    /// Glides to a body of the system that the camera is in.
    Visit(usize),
    /// From a moon to its planet's family, to the system, and to the map.
    BackOut,
    Clock(ClockAction),
    ToggleConstellations,
    ToggleGuides,
    GoHome,
    ShowGalaxy,
    List(Option<SectorId>),
    ToggleClassicGrid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConsoleAction {
    Open,
    Close,
    /// Goes round the terminal: yaw and pitch, in radians.
    Circle(DVec2),
    /// Faces it squarely again.
    Straighten,
    Prefer(Preference),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PanelAction {
    FocusSearch,
    ToggleHelp,
    ToggleHidden,
    CopyName,
    /// Closes the topmost thing that is open.
    Dismiss,
}

/// What only the application can do, since it touches files or the window.
#[derive(Clone)]
pub enum Request {
    Terminal(Command),
    /// The console has taken it up already, and it is to be kept.
    Save(Preference),
    SetHome(SectorId),
    Screenshot,
    InvertPicture,
    ToggleFullScreen,
}

impl From<MapAction> for Action {
    fn from(action: MapAction) -> Self {
        Self::Map(action)
    }
}

impl From<ConsoleAction> for Action {
    fn from(action: ConsoleAction) -> Self {
        Self::Console(action)
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Request(Request::Terminal(command))
    }
}

impl From<PanelAction> for Action {
    fn from(action: PanelAction) -> Self {
        Self::Panel(action)
    }
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Request(request)
    }
}

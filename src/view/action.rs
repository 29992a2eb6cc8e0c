//! Everything that the user can ask for, however it was asked.

use glam::{DVec2, DVec3};

use super::cockpit::CockpitAction;
use super::cockpit::sounds::Cue;
use super::map::Subject;
use super::navigator::NavigatorAction;
use super::panels::Tab;
use super::system::ClockAction;
use crate::arcade::Command;
use crate::galaxy::{Place, SectorId, Star};
use crate::logbook::{Edit, GalaxySource, PlaceLink, Preference, Viewpoint};

#[derive(Clone)]
pub enum Action {
    Map(MapAction),
    Navigator(NavigatorAction),
    Console(ConsoleAction),
    Cockpit(CockpitAction),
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
    /// The same, in any system.
    VisitIn(Star, usize),
    /// Glides to a view that was saved or shared.
    Show(Viewpoint),
    /// Glides until the whole route is in view.
    ShowRoute,
    /// Back to the place before, or forward again.
    Retrace {
        is_back: bool,
    },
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

impl MapAction {
    /// Whether the place that it leaves is one to come back to.
    pub(super) fn goes_somewhere(&self) -> bool {
        matches!(
            self,
            Self::GoTo(_)
                | Self::Approach(_)
                | Self::Enter(_)
                | Self::Visit(_)
                | Self::VisitIn(..)
                | Self::Show(_)
                | Self::ShowRoute
                | Self::BackOut
                | Self::GoHome
                | Self::ShowGalaxy
        )
    }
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
    CopyPlace,
    ToggleTab(Tab),
    /// Opens the star's bookmark and name for editing.
    Annotate(Star),
    RouteTo(Star),
    /// Closes the topmost thing that is open.
    Dismiss,
}

/// What only the application can do, since it touches files or the window.
#[derive(Clone)]
pub enum Request {
    Terminal(Command),
    /// The console has taken it up already, and it is to be kept.
    Save(Preference),
    Edit(Edit),
    Edits(Vec<Edit>),
    /// A place in the open painting has been copied, so that painting must be kept.
    PinPainting,
    /// A control's inputs are to be kept, or with none forgotten.
    Bind(String, Option<Vec<String>>),
    SaveShip,
    Play(Cue),
    /// A galaxy that was kept.
    Open(GalaxySource),
    /// A place in another galaxy.
    Follow(Box<PlaceLink>),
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

impl From<CockpitAction> for Action {
    fn from(action: CockpitAction) -> Self {
        Self::Cockpit(action)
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

impl From<NavigatorAction> for Action {
    fn from(action: NavigatorAction) -> Self {
        Self::Navigator(action)
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Request(Request::Edit(edit))
    }
}

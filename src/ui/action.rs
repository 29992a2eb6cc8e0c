//! Everything that the user can ask for, however it was asked.

use crate::arcade::Command;
use crate::galaxy::Star;
use crate::logbook::{Edit, PlaceLink};
use crate::state::{
    AtlasAction, BindingAction, CockpitAction, Control, MapAction, NavigatorAction, ObserverAction,
    OpticsAction, Request, SightsAction, State, TerminalAction, TourAction,
};

#[derive(Clone)]
pub enum Action {
    Map(MapAction),
    Navigator(NavigatorAction),
    Atlas(AtlasAction),
    Observer(ObserverAction),
    Terminal(TerminalAction),
    Cockpit(CockpitAction),
    /// For the camera that is in use.
    Optics(OpticsAction),
    Binding(BindingAction),
    Tour(TourAction),
    Sights(SightsAction),
    TogglePhotoMode,
    /// It shows at once, where a [`Request::Edit`] shows once it is saved.
    Edit(Edit),
    Panel(PanelAction),
    /// Steps through the labelled stars and bodies from left to right, or back.
    SelectNext {
        backwards: bool,
    },
    Request(Request),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PanelAction {
    FocusSearch,
    ToggleHelp,
    ToggleHidden,
    ToggleCamera,
    CopyName,
    CopyPlace,
    ToggleTab(Tab),
    OpenTab(Tab),
    /// Opens the star's bookmark and name for editing.
    Annotate(Star),
    RouteTo(Star),
    /// Closes the topmost thing that is open.
    Dismiss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Route,
    Find,
    Log,
    Export,
    Atlas,
    Sights,
    /// It is not on the strip: the time bar and the search box open it.
    Eclipses,
}

impl Action {
    /// Goes to its place, or plays its tour, in whichever galaxy that is.
    pub fn to_open(link: PlaceLink, state: &State) -> Self {
        match link.tour {
            _ if link.fingerprint != state.world.fingerprint => {
                Request::Follow(Box::new(link)).into()
            }
            Some(tour) => TourAction::Play(tour, 0).into(),
            None => MapAction::Show(link.view).into(),
        }
    }

    /// None for a control that is held rather than pressed.
    pub(super) fn of_control(control: Control) -> Option<Self> {
        Some(match control {
            Control::Terminal => TerminalAction::Open.into(),
            Control::Hide => PanelAction::ToggleHidden.into(),
            Control::Optics => PanelAction::ToggleCamera.into(),
            Control::Narrower => OpticsAction::Narrower.into(),
            Control::Wider => OpticsAction::Wider.into(),
            Control::Darker => OpticsAction::Darker.into(),
            Control::Brighter => OpticsAction::Brighter.into(),
            Control::UsualOptics => OpticsAction::Reset.into(),
            _ if control as usize > Control::Brake as usize => CockpitAction::Press(control).into(),
            _ => return None,
        })
    }

    /// Whether its result may depend on a star that a browser's first map lacks.
    pub(super) fn needs_catalogue(&self) -> bool {
        use MapAction::{GoHome, Pan, ShowGalaxy, Turn, Zoom};
        match self {
            Self::Map(action) => {
                !matches!(action, Turn(_) | Pan(_) | Zoom(_) | GoHome | ShowGalaxy)
            }
            Self::Navigator(_) | Self::Atlas(_) | Self::Observer(_) | Self::Cockpit(_) => true,
            Self::Tour(_) | Self::Sights(SightsAction::Survey | SightsAction::Surprise) => true,
            other => matches!(other, Self::Request(Request::Export(_))),
        }
    }

    /// Whether it comes in every frame of play, and changes nothing that a panel shows.
    pub(super) fn is_routine(&self) -> bool {
        matches!(self, Self::Request(Request::Terminal(_)) | Self::Cockpit(CockpitAction::Steer(_)))
    }
}

impl From<MapAction> for Action {
    fn from(action: MapAction) -> Self {
        Self::Map(action)
    }
}

impl From<NavigatorAction> for Action {
    fn from(action: NavigatorAction) -> Self {
        Self::Navigator(action)
    }
}

impl From<AtlasAction> for Action {
    fn from(action: AtlasAction) -> Self {
        Self::Atlas(action)
    }
}

impl From<ObserverAction> for Action {
    fn from(action: ObserverAction) -> Self {
        Self::Observer(action)
    }
}

impl From<TerminalAction> for Action {
    fn from(action: TerminalAction) -> Self {
        Self::Terminal(action)
    }
}

impl From<CockpitAction> for Action {
    fn from(action: CockpitAction) -> Self {
        Self::Cockpit(action)
    }
}

impl From<OpticsAction> for Action {
    fn from(action: OpticsAction) -> Self {
        Self::Optics(action)
    }
}

impl From<TourAction> for Action {
    fn from(action: TourAction) -> Self {
        Self::Tour(action)
    }
}

impl From<SightsAction> for Action {
    fn from(action: SightsAction) -> Self {
        Self::Sights(action)
    }
}

impl From<BindingAction> for Action {
    fn from(action: BindingAction) -> Self {
        Self::Binding(action)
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

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Request(Request::Terminal(command))
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Request(Request::Edit(edit))
    }
}

//! What the user can ask of the map.

use glam::{DVec2, DVec3};

use crate::galaxy::{DeepSkyId, Place, SectorId, Star};
use crate::logbook::{Named, Viewpoint};
use crate::state::clock::ClockAction;
use crate::system::Site;
use crate::universe::Subject;

#[derive(Clone, Debug, PartialEq)]
pub enum MapAction {
    /// Yaw and pitch, in radians.
    Turn(DVec2),
    /// Right, up and ahead along the plane, in camera distances.
    Pan(DVec3),
    /// Multiplies the camera's distance.
    Zoom(f64),
    Select(Option<Subject>),
    /// Selects a body, and a site on it.
    Pick(usize, Site),
    /// Selects a star or lists a sector, and glides there.
    GoTo(Place),
    /// Selects a nebula or a cluster, and glides to where it is best seen.
    GoToDeepSky(DeepSkyId),
    /// Glides to where anything is best seen.
    GoToNamed(Box<Named>),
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
    ToggleLabels,
    GoHome,
    ShowGalaxy,
    List(Option<SectorId>),
    ToggleGrid,
    ToggleClassicGrid,
}

impl MapAction {
    /// Whether the place that it leaves is one to come back to.
    pub fn goes_somewhere(&self) -> bool {
        matches!(
            self,
            Self::GoTo(_)
                | Self::GoToDeepSky(_)
                | Self::GoToNamed(_)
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

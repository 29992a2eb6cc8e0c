//! What the user has chosen: the clock, the selection, the route, the log, the ship, and the cameras.
//!
//! Only actions and the passing of time change it. It draws nothing and does no I/O: whatever needs a
//! file, a window or a speaker goes into the [`Outbox`] for the host.

mod author;
mod chart;
mod clock;
mod cockpit;
mod controls;
pub mod date;
mod explorer;
mod film;
pub mod format;
mod host;
mod keyboard;
mod map;
mod names;
mod navigator;
mod observer;
mod optics;
mod outbox;
mod photo;
mod poster;
mod search;
mod ship;
mod sights;
pub mod sounds;
mod terminal;
pub mod tour;

use std::sync::Arc;

pub use author::{AtlasAction, Author, Gesture, Tool};
pub use chart::{Chart, Finds, PlannedRoute};
pub use clock::{Clock, ClockAction};
pub use cockpit::{Alarm, Cockpit, CockpitAction, Reading, WARP_STEPS, Warp};
pub use controls::{BindingAction, CONTROLS, Control, Controls};
pub use film::Film;
use glam::{DQuat, DVec2, UVec2};
pub use host::{Host, NoRoute, WallClock, Worker};
pub use keyboard::{Layout, Press, Shortcut, Shortcuts};
pub use map::{Camera, Map, MapAction, MapOptions, Visit};
pub use names::Names;
pub use navigator::{Navigator, NavigatorAction};
pub use observer::{
    Aim, Horizon, Observer, ObserverAction, Stance, Stand, is_earth, sun_setting_to,
};
pub use optics::{Optics, OpticsAction};
pub use outbox::{ExportOrder, Handout, Notice, Outbox, Request};
pub use poster::{MAX_POSTER_SIDE, Poster, Style, checked_size};
pub use search::{Hit, Matches};
pub use sights::{Sight, Sights, SightsAction, Suggestion, built_in_tours, with_article};
pub use terminal::{TerminalAction, TerminalView};
pub use tour::{Playing, TourAction};

use self::cockpit::Pilot;
use crate::arcade::MapLink;
use crate::flight::Flight;
use crate::galaxy::{Place, SectorId};
use crate::logbook::{Disclosure, KeptGalaxy, Named, PlaceLink, SavedShip, Trail, Viewpoint};
use crate::system::Site;
use crate::universe::curves::smoothstep;
use crate::universe::{Quality, Tick, World};

pub struct State {
    pub world: Arc<World>,
    pub host: Host,
    pub quality: Quality,
    /// As in [`Shot`](crate::universe::Shot).
    pub star_budget: Option<u64>,
    /// The date that the map shows. The ship has its own.
    pub clock: Clock,
    pub map: Map,
    /// From the moment that the map sets out for a site until it has the camera back.
    observer: Option<Observer>,
    /// While it plays, it has both those cameras.
    tour: Option<Playing>,
    /// In photo mode, what the map showed before.
    before_photo: Option<MapOptions>,
    picture_px: UVec2,
    pub sights: Sights,
    /// On the Earth.
    pub own_site: Option<Site>,
    pub navigator: Navigator,
    pub author: Author,
    /// None until it is first boarded.
    pub ship: Option<Flight>,
    /// In place of that, while it is somewhere that is secret and not shown.
    secret_ship: Option<SavedShip>,
    pub cockpit: Cockpit,
    pub controls: Controls,
    pub terminal: TerminalView,
    /// The user's galaxies.
    pub library: Vec<KeptGalaxy>,
    /// Where the host puts exports, as the user would know it.
    pub export_folder: Option<String>,
    pub outbox: Outbox,
}

impl State {
    /// With the map looking at home.
    pub fn new(world: Arc<World>, host: Host, home: SectorId) -> Self {
        Self {
            quality: Quality::default(),
            star_budget: None,
            clock: Clock::new(host.wall),
            map: Map::new(Arc::clone(&world), home),
            observer: None,
            tour: None,
            before_photo: None,
            picture_px: UVec2::ONE,
            sights: Sights::default(),
            own_site: None,
            navigator: Navigator::new(Arc::clone(&world), Arc::clone(&host.worker)),
            author: Author::default(),
            ship: None,
            secret_ship: None,
            cockpit: Cockpit::default(),
            controls: Controls::default(),
            terminal: TerminalView::default(),
            library: Vec::new(),
            export_folder: None,
            outbox: Outbox::default(),
            world,
            host,
        }
    }

    /// Takes over, from the state of the galaxy before, what belongs to no galaxy.
    pub fn inherit(&mut self, old: Self) {
        (self.controls, self.terminal) = (old.controls, old.terminal);
        self.own_site = old.own_site;
        self.controls.listening = None;
        self.navigator.exporting = old.navigator.exporting;
        self.operate(TerminalAction::Close);
    }

    /// The same view of the map, with only so much of the log, for a poster.
    pub fn copy_of_map(&self, disclosure: Disclosure) -> Self {
        let mut copy = Self::new(Arc::clone(&self.world), self.host.clone(), self.map.home);
        (copy.map.options, copy.map.optics) = (self.map.options, self.map.optics);
        copy.navigator.chart = self.chart().clone();
        (copy.author.log, copy.author.disclosure) =
            (Arc::clone(&self.author.log), self.author.disclosure);
        copy.author.has_secrets = self.author.has_secrets;
        copy.jump_to(&self.viewpoint());
        copy.observer.iter_mut().for_each(|observer| observer.optics = *self.optics());
        copy.disclose(disclosure);
        copy.map.finish_glide();
        copy
    }

    pub fn chart(&self) -> &Chart {
        &self.navigator.chart
    }

    pub fn names(&self) -> Names<'_> {
        Names::new(&self.world.galaxy, &self.map)
    }

    /// What is being played or looked at, for the window's frame.
    pub fn title(&self) -> String {
        let names = self.names();
        let flying = self.ship.as_ref().and_then(|flight| self.cockpit.title(flight, &names));
        let standing = self.observer().map(|observer| {
            let (system, Stance { body, site, .. }) =
                (observer.orrery().system(), observer.stance());
            format!("On {} at {site}", names.body(system, body))
        });
        self.terminal.title().or(flying).or(standing).unwrap_or_else(|| {
            let selected = self.map.selection().map(|subject| names.name(subject, true));
            let system =
                self.map.system().map(|visit| format!("{} system", names.body(visit.system(), 0)));
            let sector =
                self.map.listed_sector().map(|id| self.world.galaxy.place_name(&Place::Sector(id)));
            selected.or(system).or(sector).map(|name| name + " - ").unwrap_or_default()
                + &self.world.title
        })
    }

    /// What the terminal's programs may know of the map.
    pub fn link(&self) -> MapLink {
        MapLink {
            galaxy: Arc::clone(&self.world.galaxy),
            sector: self.map.sector_in_focus().id(),
            selection: self.map.selected(),
        }
    }

    /// Where the map's camera, or the observer's, will come to rest.
    pub fn viewpoint(&self) -> Viewpoint {
        let ground = self.ground_view();
        let following = ground.and(self.observer()).and_then(Observer::following).map(Box::new);
        Viewpoint { ground, following, ..self.map.viewpoint(self.clock.date) }
    }

    pub fn trail(&self) -> Trail {
        let mut trail = self.map.trail();
        trail.here.iter_mut().for_each(|here| here.ground = self.ground_view());
        trail
    }

    pub fn place_link(&self, view: Viewpoint) -> PlaceLink {
        PlaceLink {
            source: self.world.source.clone(),
            fingerprint: self.world.fingerprint,
            view,
            tour: None,
        }
    }

    /// With no glide.
    pub fn jump_to(&mut self, view: &Viewpoint) {
        if self.is_secret(view) {
            return;
        }
        self.outbox.notices.extend(self.map.show(view, &mut self.clock));
        self.descend_to(view.ground);
        self.finish_glide();
    }

    /// With no glide. It plays any tour that the link has.
    pub fn open_link(&mut self, link: &PlaceLink) {
        self.end_tour();
        self.jump_to(&link.view);
        link.tour.iter().for_each(|tour| self.start_tour(tour));
    }

    /// With no glide, and from the usual angle.
    pub fn start_at(&mut self, named: &Named) {
        if !matches!(named, Named::DeepSky(_)) {
            self.map.start_at(named.place());
        }
        if !matches!(named, Named::Star(_) | Named::Sector(_)) {
            self.map.go_to_named(named, &mut self.clock);
            self.map.finish_glide();
        }
    }

    fn is_secret(&self, view: &Viewpoint) -> bool {
        self.author.log.hides_view(&self.world.galaxy, view)
    }

    pub fn apply(&mut self, action: MapAction) {
        if let MapAction::Retrace { is_back } = action {
            let (log, galaxy) = (&self.author.log, &self.world.galaxy);
            self.map.skip_steps(is_back, |view| log.hides_view(galaxy, view));
        }
        let Some(action) = self.intercept(action) else { return };
        let ground = if let MapAction::Show(view) = &action { view.ground } else { None };
        let notice = self.map.apply(action, &mut self.clock, &self.navigator.chart);
        self.outbox.notices.extend(notice);
        if ground.is_some() {
            self.descend_to(ground);
        }
    }

    /// Of the camera that is in use.
    pub fn optics(&self) -> &Optics {
        match self.observer() {
            _ if self.cockpit.is_boarded() => &self.cockpit.optics,
            Some(observer) => &observer.optics,
            None => &self.map.optics,
        }
    }

    pub fn adjust(&mut self, action: OpticsAction) {
        if self.cockpit.is_boarded() {
            self.cockpit.optics.apply(action);
        } else if let Some(observer) = self.observer_mut() {
            observer.optics.apply(action);
        } else {
            self.map.optics.apply(action);
        }
    }

    /// What a vertical field of view takes in depends on the picture's shape.
    pub fn set_picture_size(&mut self, size_px: UVec2) {
        self.picture_px = size_px;
        self.map.optics.set_picture_size(size_px);
        self.cockpit.optics.set_picture_size(size_px);
        self.observer.iter_mut().for_each(|observer| observer.optics.set_picture_size(size_px));
    }

    /// Of the picture. It eases to 1 as the terminal comes forward, whose pixels are exact only in a
    /// moderate field.
    pub fn magnification(&self) -> f64 {
        let share = smoothstep(1.0, 0.0, self.terminal.presence() as f32);
        self.optics().magnification().powf(share.into())
    }

    /// Of the map's or the observer's camera, were it level.
    pub fn level_orientation(&self) -> DQuat {
        match self.observer() {
            Some(observer) => observer.horizon().orientation(DVec2::new(observer.bearing().x, 0.0)),
            None => Camera { pitch: 0.0, ..self.map.camera() }.pose().orientation,
        }
    }

    pub fn operate(&mut self, action: TerminalAction) {
        let link = self.link();
        let turn = self.terminal.apply(action, link, &mut self.outbox);
        self.map.turn(turn);
    }

    pub fn fly(&mut self, action: CockpitAction) {
        let was_boarded = self.cockpit.is_boarded();
        match action {
            CockpitAction::Board
            | CockpitAction::Bring
            | CockpitAction::JumpTo(_)
            | CockpitAction::LandAt(..)
                if !was_boarded =>
            {
                let is_first = self.cockpit.on_boarding.replace(action).is_none();
                self.outbox.requests.extend(is_first.then_some(Request::Board));
            }
            CockpitAction::Press(Control::Jump) => {
                let star = self.next_jump();
                self.pilot().into_iter().for_each(|mut pilot| pilot.press_jump(star));
            }
            _ => self.pilot().into_iter().for_each(|mut pilot| pilot.apply(action)),
        }
        self.log_feats();
        if was_boarded && !self.cockpit.is_boarded() {
            self.controls.listening = None;
            self.show_ship();
        }
    }

    /// Equal from frame to frame while the map's or the observer's camera rests.
    pub fn aim(&self) -> Aim {
        self.observer().map_or(Aim::Map(self.map.camera()), Observer::aim)
    }

    pub fn advance(&mut self, tick: &mut Tick) {
        if self.navigator.collect(&mut self.outbox) {
            self.apply(MapAction::ShowRoute);
        }
        self.advance_sights();
        if self.cockpit.is_boarded() {
            self.pilot().into_iter().for_each(|mut pilot| pilot.advance(tick));
            self.log_feats();
        } else if !self.advance_tour(tick) {
            self.map.advance(tick, &mut self.clock);
            self.advance_observer(tick);
            let is_running = self.map.system().is_some() && !self.clock.is_paused;
            tick.animate_if(is_running && !self.is_sky_creeping());
        }
        self.map.turn(self.terminal.advance(tick));
    }

    fn pilot(&mut self) -> Option<Pilot<'_>> {
        Some(Pilot {
            flight: self.ship.as_mut()?,
            cockpit: &mut self.cockpit,
            galaxy: &self.world.galaxy,
            names: Names::new(&self.world.galaxy, &self.map),
            controls: &self.controls,
            outbox: &mut self.outbox,
        })
    }
}

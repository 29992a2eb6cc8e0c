//! What the state asks of the host, and tells the user.

use std::sync::Arc;

use super::film::Film;
use super::poster::Poster;
use super::sounds::Cue;
use crate::arcade::Command;
use crate::logbook::export::{FileFormat, Selection};
use crate::logbook::{Disclosure, Edit, GalaxySource, PlaceLink, Preference, Tour};

/// It is emptied in every frame.
#[derive(Default)]
pub struct Outbox {
    pub requests: Vec<Request>,
    pub notices: Vec<Notice>,
}

impl Outbox {
    pub fn play(&mut self, cue: Cue) {
        self.requests.push(Request::Play(cue));
    }

    /// Says why the ship will not do what was asked.
    pub fn decline(&mut self, text: String) {
        self.play(Cue::Refused);
        self.notices.push(Notice::Refused(text));
    }
}

/// What only the host can do, since it touches files or the window.
#[derive(Clone)]
pub enum Request {
    Terminal(Command),
    /// A preference that is already in force is to be stored.
    Save(Preference),
    Edit(Edit),
    Edits(Vec<Edit>),
    /// A place in the open painting has been copied, so that painting must be kept.
    PinPainting,
    /// A control's inputs are to be kept, or with none forgotten.
    Bind(String, Option<Vec<String>>),
    /// The pilot's seat is to be taken. The host answers with `State::board` or `refuse_boarding`.
    Board,
    SaveShip,
    Export(ExportOrder),
    Play(Cue),
    /// A galaxy that was kept.
    Open(GalaxySource),
    /// A link that has a tour, as a file among the exports.
    SaveTour(Box<PlaceLink>),
    /// A place in another galaxy.
    Follow(Box<PlaceLink>),
    /// A picture, a disk or a saved logbook is to be chosen and opened.
    PickFile,
    /// All of it, as one file among the exports.
    SaveLogbook,
    /// The atlas as TOML, among the exports.
    SaveAtlas(Disclosure),
    /// The galaxy with its atlas, the same.
    ShareGalaxy(Disclosure),
    Screenshot,
    InvertPicture,
    ToggleFullScreen,
}

#[derive(Clone)]
pub enum ExportOrder {
    /// With whether it lists their bodies.
    Stars(Selection, (FileFormat, bool), Disclosure),
    Poster(Poster, Disclosure),
    /// Of some stars. Only a host that `makes_handouts` is asked.
    Handout(Handout, Selection, Disclosure),
    /// The same.
    Film(Arc<Tour>, Film),
}

#[derive(Clone, Copy)]
pub enum Handout {
    Chart,
    Gazetteer,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// Goes by itself.
    Done(String),
    /// Goes by itself, but is bad news.
    Refused(String),
    /// Stays until another replaces it.
    Working(String),
    /// Stays until it is dismissed.
    Failed(String),
    /// Offers to invert the picture.
    WhiteBorder,
}

impl Notice {
    pub fn text(&self) -> &str {
        match self {
            Self::Done(text) | Self::Refused(text) | Self::Working(text) | Self::Failed(text) => {
                text
            }
            Self::WhiteBorder => {
                "This picture has a white border, and white is full of stars. If it is ink on paper, invert it (--invert)."
            }
        }
    }
}

impl From<anyhow::Error> for Notice {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(format!("{error:#}"))
    }
}

//! Opening the galaxy that the user asked for: the built-in one, a picture, or one that was kept.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use xxhash_rust::xxh3::xxh3_128;

use super::names::{MOST_NAME_LETTERS, find_named};
use super::shelf::BUILT_IN;
use super::{GalaxyBook, KeptGalaxy, Logbook, Painting, painting};
use crate::galaxy::{Error, Galaxy, Picture, SectorId, Settings, fold_typed, milky_way};

const MILKY_WAY: &str = "Milky Way";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GalaxySource {
    /// A file, or the name of a kept galaxy. The built-in Milky Way if there is none.
    pub picture: Option<PathBuf>,
    pub invert: bool,
    pub settings: Settings,
}

pub struct OpenGalaxy {
    pub source: GalaxySource,
    pub galaxy: Galaxy,
    pub painting: Painting,
    pub book: GalaxyBook,
    /// It looks like ink on paper, and was not inverted.
    pub wants_inverting: bool,
    /// A hash of the picture's file.
    pub(super) file: String,
    pub(super) is_from_shelf: bool,
    /// With other files of the logbook, which were met on the way.
    pub problems: Vec<anyhow::Error>,
}

impl OpenGalaxy {
    /// Home until the user chooses another.
    pub fn default_home(&self) -> SectorId {
        if self.galaxy.has_real_stars() {
            milky_way::SOL_SECTOR
        } else {
            self.galaxy.suggested_home()
        }
    }

    /// What to call it.
    pub fn title(&self) -> String {
        self.book.name.clone().unwrap_or_else(|| self.source.title())
    }
}

impl GalaxySource {
    /// Writes nothing: see [`OpenGalaxy::keep`].
    pub fn open(mut self, logbook: &Logbook) -> Result<OpenGalaxy> {
        self.settings.check()?;
        self.picture
            .take_if(|path| !path.is_file() && Self::names_milky_way(&path.to_string_lossy()));
        let Some(path) = self.picture.clone() else { return self.open_milky_way(logbook) };
        let (shelf, problems) = logbook.galaxies();
        Ok(OpenGalaxy { problems, ..self.open_path(&path, &shelf, logbook)? })
    }

    fn open_path(self, path: &Path, shelf: &[KeptGalaxy], logbook: &Logbook) -> Result<OpenGalaxy> {
        if !path.is_file() {
            let by_path = shelf.iter().filter(|kept| kept.was_at(path));
            let by_name = find_named(shelf, &path.to_string_lossy(), |kept| &kept.name);
            let known: Vec<&KeptGalaxy> = by_name.into_iter().chain(by_path).collect();
            let exact = known.iter().find(|kept| kept.has_options_of(&self));
            if let Some(kept) = exact.or(known.first()) {
                ensure!(
                    exact.is_some() || self.options().is_empty(),
                    "{:?} is kept with other options: leave them out, or give the picture's file",
                    kept.name
                );
                return kept.open(logbook, None);
            }
        }

        let cannot_open = || format!("cannot open {}", path.display());
        let bytes = read_picture(path).with_context(cannot_open)?;
        let file = format!("{:032x}", xxh3_128(&bytes));
        let likeness = |kept: &&KeptGalaxy| (kept.has_file(&file), kept.was_at(path));
        let alike = shelf
            .iter()
            .filter(|kept| kept.has_options_of(&self) && likeness(kept) != (false, false));
        let book = alike
            .rev()
            .max_by_key(likeness)
            .map_or_else(|| GalaxyBook::fresh(logbook, &self, &file), |kept| kept.book(logbook));
        if book.painting_folder(&file).is_ok_and(|folder| painting::is_kept_in(&folder)) {
            return self.open_kept(book, file);
        }
        let picture = Picture::decode(Cursor::new(bytes)).with_context(cannot_open)?;
        self.open_picture(picture, book, file)
    }

    /// What to call it until it is kept.
    pub fn title(&self) -> String {
        let name = self.picture.as_deref().and_then(Path::file_name);
        name.map_or(MILKY_WAY.to_owned(), |name| name.display().to_string())
    }

    /// As they are typed on the command line.
    pub fn options(&self) -> String {
        let Settings { seed, width_ly, thickness_ly, stars } = self.settings;
        let options = [
            self.invert.then(|| "--invert".to_owned()),
            (seed != 0).then(|| format!("--seed {seed}")),
            width_ly.map(|ly| format!("--width-ly {ly}")),
            thickness_ly.map(|ly| format!("--thickness-ly {ly}")),
            stars.map(|stars| format!("--stars {stars}")),
        ];
        options.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn is_plain_milky_way(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn names_milky_way(name: &str) -> bool {
        fold_typed(name).replace([' ', '-'], "") == "milkyway"
    }

    pub(super) fn suggested_name(&self) -> String {
        let stem =
            self.picture.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
        let letters =
            stem.as_deref().unwrap_or(MILKY_WAY).chars().filter(|letter| !letter.is_control());
        letters.take(MOST_NAME_LETTERS - 10).collect()
    }

    fn open_milky_way(self, logbook: &Logbook) -> Result<OpenGalaxy> {
        let galaxy = if self.invert {
            milky_way::galaxy_from(milky_way::densities().inverted(), &self.settings)?
        } else {
            milky_way::galaxy(&self.settings)?
        };
        Ok(OpenGalaxy {
            galaxy,
            painting: Painting::MilkyWay { is_inverted: self.invert },
            book: GalaxyBook::fresh(logbook, &self, BUILT_IN),
            wants_inverting: false,
            is_from_shelf: false,
            problems: Vec::new(),
            file: BUILT_IN.to_owned(),
            source: self,
        })
    }

    fn open_kept(self, book: GalaxyBook, file: String) -> Result<OpenGalaxy> {
        let folder = book.painting_folder(&file)?;
        let galaxy = Galaxy::new(painting::kept_densities(&folder)?, &self.settings)?;
        Ok(OpenGalaxy {
            source: self,
            galaxy,
            painting: Painting::Kept(folder),
            book,
            wants_inverting: false,
            is_from_shelf: false,
            problems: Vec::new(),
            file,
        })
    }

    fn open_picture(
        self,
        mut picture: Picture,
        book: GalaxyBook,
        file: String,
    ) -> Result<OpenGalaxy> {
        if self.invert {
            picture.invert();
        }
        let densities = picture.densities();
        let wants_inverting = !self.invert && densities.has_white_border();
        let galaxy = Galaxy::new(densities, &self.settings).map_err(|error| match error {
            Error::AllBlack if !self.invert && picture.image().color().has_alpha() => {
                anyhow!("{error}; for black ink, add --invert")
            }
            _ => error.into(),
        });
        let galaxy = galaxy.with_context(|| {
            let inverted = if self.invert { ", inverted" } else { "" };
            format!("cannot make a galaxy of {}{inverted}", self.title())
        })?;
        Ok(OpenGalaxy {
            source: self,
            galaxy,
            painting: Painting::Decoded(picture),
            book,
            wants_inverting,
            is_from_shelf: false,
            problems: Vec::new(),
            file,
        })
    }
}

impl KeptGalaxy {
    /// As it was last opened, or in its painting with a fingerprint. The picture need not be there.
    pub(super) fn open(&self, logbook: &Logbook, fingerprint: Option<&str>) -> Result<OpenGalaxy> {
        let painting = self
            .paintings()
            .iter()
            .rfind(|painting| fingerprint.is_none_or(|wanted| wanted == painting.fingerprint));
        let (file, book) =
            (painting.context("no such painting is kept")?.file.clone(), self.book(logbook));
        let open = if file == BUILT_IN {
            self.source().open_milky_way(logbook)
        } else {
            self.source().open_kept(book.clone(), file)
        };
        Ok(OpenGalaxy { book, is_from_shelf: true, ..open? })
    }
}

/// Only the start of a file that is no picture, which is enough for the decoder to refuse it.
fn read_picture(path: &Path) -> Result<Vec<u8>> {
    ensure!(!path.is_dir(), "it is a folder, not a picture");
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(4096).read_to_end(&mut bytes)?;
    if image::guess_format(&bytes).is_ok() {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

//! Opening the galaxy that the user asked for: the built-in one, a picture, or one that was kept.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use xxhash_rust::xxh3::xxh3_128;

use super::library::{BUILT_IN, KeptPainting};
use super::names::find_named;
use super::shared::SharedFile;
use super::{
    GalaxyBook, KeptGalaxy, Loaded, Log, Logbook, Painting, PictureFiles, document, painting,
};
use crate::galaxy::atlas::Atlas;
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
    /// With no atlas.
    pub galaxy: Galaxy,
    pub painting: Painting,
    pub book: GalaxyBook,
    /// It looks like ink on paper, and was not inverted.
    pub wants_inverting: bool,
    pub(super) is_from_library: bool,
    /// Of the shared file that it was opened from.
    pub(super) edition: Option<Atlas>,
    /// Messages that the user has yet to see.
    pub warnings: Vec<String>,
}

impl OpenGalaxy {
    fn new(source: GalaxySource, galaxy: Galaxy, painting: Painting, book: GalaxyBook) -> Self {
        let warnings = Vec::new();
        Self {
            source,
            galaxy: painting.seed_nebulae(galaxy),
            painting,
            book,
            wants_inverting: false,
            is_from_library: false,
            edition: None,
            warnings,
        }
    }

    /// Adds warnings about other files of the logbook, which failed to load while this one was opened.
    pub(super) fn with_problems(mut self, problems: &[anyhow::Error]) -> Self {
        self.warnings.extend(problems.iter().map(|problem| format!("{problem:#}")));
        self
    }

    /// As it will be once the galaxy is kept.
    pub fn log(&self) -> Result<Loaded<Log>> {
        let mut loaded = self.book.log(&self.galaxy)?;
        self.edition.iter().for_each(|edition| loaded.contents.take_edition(edition));
        Ok(loaded)
    }

    /// Home until the user chooses another.
    pub fn default_home(&self) -> SectorId {
        if self.galaxy.has_real_stars() {
            milky_way::SOL_SECTOR
        } else {
            self.galaxy.suggested_home()
        }
    }

    /// Its name in the library, or else the name of its picture.
    pub fn title(&self) -> String {
        self.book.name.clone().unwrap_or_else(|| self.source.title())
    }
}

impl GalaxySource {
    /// Writes nothing: see [`OpenGalaxy::keep`].
    pub fn open(mut self, logbook: &Logbook) -> Result<OpenGalaxy> {
        self.settings.check()?;
        self.picture.take_if(|path| {
            !logbook.pictures().is_file(path) && Self::names_milky_way(&path.to_string_lossy())
        });
        let Some(path) = self.picture.clone() else { return self.open_milky_way(logbook) };
        let (library, problems) = logbook.galaxies();
        Ok(self.open_path(&path, &library, logbook)?.with_problems(&problems))
    }

    fn open_path(
        self,
        path: &Path,
        library: &[KeptGalaxy],
        logbook: &Logbook,
    ) -> Result<OpenGalaxy> {
        if !logbook.pictures().is_file(path) {
            let by_path = library.iter().filter(|kept| kept.was_at(logbook, path));
            let by_name = find_named(library, &path.to_string_lossy(), |kept| &kept.name);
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
        let file = PictureFile::read(logbook.pictures(), path).with_context(cannot_open)?;
        if SharedFile::could_start_with(&file.bytes) {
            return self.open_shared(&file, library, logbook).with_context(cannot_open);
        }
        let hash = file.hash.clone();
        let known_book =
            self.find_by_hash(logbook, library, &hash).map(|kept| kept.book(logbook, &hash));
        if let Some(book) = &known_book
            && book.painting_folder().is_ok_and(|folder| folder.is_complete())
        {
            drop(file);
            return self.open_kept(book.clone());
        }
        let picture = file.decode(self.invert).with_context(cannot_open)?;
        let fresh = KeptGalaxy::new(&self, &hash, library).book(logbook, &hash);
        let mut open =
            self.open_picture(picture, known_book.unwrap_or(GalaxyBook { name: None, ..fresh }))?;
        if !open.is_kept() {
            open.recognise_repainting(path, library);
        }
        Ok(open)
    }

    /// It has a log of its own, even on the machine that it was shared from.
    fn open_shared(
        self,
        file: &PictureFile,
        library: &[KeptGalaxy],
        logbook: &Logbook,
    ) -> Result<OpenGalaxy> {
        let shared: SharedFile = document::from_bytes(&file.bytes)?;
        let (source, painting) = (shared.source(&self), shared.painting()?);
        ensure!(
            self == source || self.options().is_empty(),
            "a shared galaxy has its own options: leave them out"
        );
        let known = source
            .find_by_hash(logbook, library, &file.hash)
            .map(|kept| kept.book(logbook, &file.hash));
        let fresh = KeptGalaxy::new(&source, &file.hash, library).book(logbook, &file.hash);
        let book = known.unwrap_or(GalaxyBook { name: None, ..fresh });
        let galaxy = match painting.densities() {
            Some(densities) => Galaxy::new(densities.clone(), &source.settings)?,
            None => source.clone().open_milky_way(logbook)?.galaxy,
        };
        shared.atlas.check()?;
        let mut open = OpenGalaxy {
            edition: Some(shared.atlas),
            ..OpenGalaxy::new(source, galaxy, painting, book)
        };
        if let Some(path) = self.picture.filter(|_| !open.is_kept()) {
            open.recognise_repainting(&path, library);
        }
        Ok(open)
    }

    /// What to call it until it is kept.
    pub fn title(&self) -> String {
        let name = self.picture.as_deref().and_then(Path::file_name);
        name.map_or(MILKY_WAY.to_owned(), |name| name.display().to_string())
    }

    /// Its options, as they are typed on the command line.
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

    fn open_milky_way(self, logbook: &Logbook) -> Result<OpenGalaxy> {
        let galaxy = if self.invert {
            milky_way::galaxy_from(milky_way::densities().inverted(), &self.settings)?
        } else {
            milky_way::galaxy(&self.settings)?
        };
        let painting = Painting::MilkyWay { is_inverted: self.invert };
        let book = GalaxyBook::fresh(logbook, &self, BUILT_IN);
        Ok(OpenGalaxy::new(self, galaxy, painting, book))
    }

    fn open_kept(self, book: GalaxyBook) -> Result<OpenGalaxy> {
        let folder = book.painting_folder()?;
        let densities = folder.densities()?;
        let galaxy = Galaxy::new(densities.clone(), &self.settings)?;
        Ok(OpenGalaxy::new(self, galaxy, Painting::Kept { densities, folder }, book))
    }

    fn open_picture(self, picture: Picture, book: GalaxyBook) -> Result<OpenGalaxy> {
        let has_alpha = picture.image().color().has_alpha();
        let glow = painting::glow_of(&picture).into();
        let densities = picture.into_densities();
        let wants_inverting = !self.invert && densities.has_white_border();
        let galaxy = Galaxy::new(densities.clone(), &self.settings).map_err(|error| match error {
            Error::AllBlack if !self.invert && has_alpha => {
                anyhow!("{error}; for black ink, add --invert")
            }
            _ => error.into(),
        });
        let galaxy = galaxy.with_context(|| {
            let inverted = if self.invert { ", inverted" } else { "" };
            format!("cannot make a galaxy of {}{inverted}", self.title())
        })?;
        let open = OpenGalaxy::new(self, galaxy, Painting::Decoded { densities, glow }, book);
        Ok(OpenGalaxy { wants_inverting, ..open })
    }
}

impl GalaxyBook {
    /// Its open painting, from the library.
    pub fn reopen(&self, source: &GalaxySource) -> Result<OpenGalaxy> {
        let (library, _) = self.logbook.galaxies();
        let Some(kept) = library.iter().find(|kept| kept.folder == self.folder) else {
            return source.clone().open(&self.logbook);
        };
        let painting = kept.paintings.iter().find(|painting| painting.hash == self.painting);
        kept.open(&self.logbook, painting.map(|painting| painting.fingerprint.as_str()))
    }
}

impl KeptGalaxy {
    /// Opens the painting with this fingerprint, or the latest if none is given. The picture's own file
    /// is not needed.
    pub(super) fn open(&self, logbook: &Logbook, fingerprint: Option<&str>) -> Result<OpenGalaxy> {
        let is_wanted = |painting: &&KeptPainting| {
            fingerprint.is_none_or(|wanted| wanted == painting.fingerprint)
        };
        let painting =
            self.paintings.iter().rfind(is_wanted).context("no such painting is kept")?;
        let book = self.book(logbook, &painting.hash);
        let open = if painting.hash == BUILT_IN || painting.is_built_in {
            self.source().open_milky_way(logbook)
        } else {
            self.source().open_kept(book.clone())
        };
        Ok(OpenGalaxy { book, is_from_library: true, ..open? })
    }
}

pub(super) struct PictureFile {
    bytes: Vec<u8>,
    pub hash: String,
}

impl PictureFile {
    /// If the file is not a picture, reads only its start, which is enough for the decoder to refuse it.
    pub fn read(pictures: &dyn PictureFiles, path: &Path) -> Result<Self> {
        let (mut file, mut bytes) = (pictures.open(path)?, Vec::new());
        file.by_ref().take(4096).read_to_end(&mut bytes)?;
        if Picture::could_start_with(&bytes) || SharedFile::could_start_with(&bytes) {
            file.read_to_end(&mut bytes)?;
        }
        Ok(Self { hash: format!("{:032x}", xxh3_128(&bytes)), bytes })
    }

    pub fn decode(self, invert: bool) -> Result<Picture> {
        let mut picture = Picture::decode(Cursor::new(self.bytes))?;
        if invert {
            picture.invert();
        }
        Ok(picture)
    }
}

//! Opening the galaxy that the user asked for.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::galaxy::{Error, Galaxy, Picture, SectorId, Settings, milky_way};

#[derive(Clone, Debug, Default)]
pub struct GalaxySource {
    /// The built-in Milky Way if there is none.
    pub picture: Option<PathBuf>,
    pub invert: bool,
    pub settings: Settings,
}

pub struct OpenGalaxy {
    pub source: GalaxySource,
    pub galaxy: Galaxy,
    /// The user's picture, inverted if that was asked for.
    pub picture: Option<Picture>,
    /// It looks like ink on paper, and was not inverted.
    pub wants_inverting: bool,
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
}

impl GalaxySource {
    pub fn open(self) -> Result<OpenGalaxy> {
        self.settings.check()?;
        let Some(path) = &self.picture else {
            let galaxy = if self.invert {
                milky_way::galaxy_from(milky_way::densities().inverted(), &self.settings)?
            } else {
                milky_way::galaxy(&self.settings)?
            };
            return Ok(OpenGalaxy { source: self, galaxy, picture: None, wants_inverting: false });
        };

        let mut picture =
            decode(path).with_context(|| format!("cannot open {}", path.display()))?;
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
            format!("cannot make a galaxy of {}{inverted}", path.display())
        })?;
        Ok(OpenGalaxy { source: self, galaxy, picture: Some(picture), wants_inverting })
    }

    /// What to call the galaxy.
    pub fn title(&self) -> String {
        match self.picture.as_deref().and_then(Path::file_name) {
            Some(name) => name.display().to_string(),
            None => "Milky Way".to_owned(),
        }
    }
}

fn decode(path: &Path) -> Result<Picture> {
    ensure!(!path.is_dir(), "it is a folder, not a picture");
    Ok(Picture::decode(BufReader::new(File::open(path)?))?)
}

//! A galaxy with its atlas as one file, for others to open. It holds the densities and not the picture, so
//! it gives the very same stars whatever decoders a machine has.

use std::io::{Cursor, Write};

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use image::codecs::png::PngEncoder;
use serde::{Deserialize, Serialize};

use super::document::{self, Document};
use super::{Change, GalaxySource, Log, OpenGalaxy, Painting, density_file};
use crate::galaxy::Settings;
use crate::galaxy::atlas::Atlas;

pub const SHARED_EXTENSION: &str = "tauceti";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct SharedFile {
    /// It comes first, so that the file can be told from a picture by its start.
    shared_galaxy: Options,
    pub atlas: Atlas,
    /// The densities and the glow, as PNGs in base64. None for the Milky Way.
    painting: Option<[String; 2]>,
}

#[derive(Default, Serialize, Deserialize)]
struct Options {
    invert: bool,
    settings: Settings,
}

impl Document for SharedFile {
    const FORMAT: u32 = 1;

    fn is_large(&self) -> bool {
        true
    }
}

impl SharedFile {
    pub fn could_start_with(bytes: &[u8]) -> bool {
        memchr::memmem::find(&bytes[..bytes.len().min(64)], br#""shared_galaxy""#).is_some()
    }

    pub fn source(&self, picture: &GalaxySource) -> GalaxySource {
        let Options { invert, settings } = self.shared_galaxy;
        GalaxySource { picture: picture.picture.clone(), invert, settings }
    }

    pub fn painting(&self) -> Result<Painting> {
        let Some([densities, glow]) = &self.painting else {
            return Ok(Painting::MilkyWay { is_inverted: self.shared_galaxy.invert });
        };
        let densities = density_file::read(Cursor::new(BASE64.decode(densities)?))?;
        let glow =
            image::load_from_memory_with_format(&BASE64.decode(glow)?, image::ImageFormat::Png)?;
        Ok(Painting::Decoded { densities, glow: glow.into() })
    }
}

impl OpenGalaxy {
    /// `atlas` must hold only what may be seen.
    pub fn share(&self, atlas: Atlas, out: &mut dyn Write) -> Result<()> {
        let encoded = |densities| {
            let (mut densities_png, mut glow_png) = (Vec::new(), Vec::new());
            density_file::write(&mut densities_png, densities)?;
            self.painting.for_glow()?.write_with_encoder(PngEncoder::new(&mut glow_png))?;
            anyhow::Ok([densities_png, glow_png].map(|png| BASE64.encode(png)))
        };
        let file = SharedFile {
            shared_galaxy: Options { invert: self.source.invert, settings: self.source.settings },
            atlas: atlas.for_others(&self.galaxy),
            painting: self.painting.densities().map(encoded).transpose()?,
        };
        out.write_all(&document::to_bytes(&file)?).context("cannot write the galaxy")
    }
}

impl Log {
    /// Takes in what has changed since the shared file's last edition, and keeps what was written here.
    pub(super) fn take_edition(&mut self, edition: &Atlas) {
        let last = self.shared.replace(edition.clone()).unwrap_or_default();
        Change::between(&last, edition).apply_to(&mut self.atlas);
    }
}

//! Writes and reads the files that a user takes away or brings.

use std::path::PathBuf;
use std::sync::Arc;

use super::{IoQueue, Outcome};
use crate::app::common::loading::Settings;
use crate::arcade::CartFile;
use crate::galaxy::atlas::Atlas;
use crate::logbook::{PlaceLink, SHARED_EXTENSION, TOUR_EXTENSION, to_toml};
use crate::state::Notice;

impl IoQueue {
    /// `atlas` has only what may be seen.
    pub fn save_atlas(&mut self, atlas: Atlas, is_with_galaxy: bool) {
        let (painted, source) = (Arc::clone(&self.painted), self.source.clone());
        self.enqueue_in_book(move |book| {
            let saved = match is_with_galaxy {
                true => book.logbook.write_export("galaxy", SHARED_EXTENSION, |file| {
                    book.reopen(&source)?.share(atlas, file)
                }),
                false => book.logbook.write_export("atlas", "toml", |file| {
                    Ok(file.write_all(to_toml(atlas, &painted)?.as_bytes())?)
                }),
            };
            Some(Outcome::Saved(saved.map(|path| Some(format!("Saved {}", path.display())))))
        });
    }

    pub fn save_screenshot(&mut self, picture: image::RgbImage) {
        self.enqueue(move |logbook| {
            let saved = logbook.save_screenshot(&picture);
            Some(Outcome::Saved(saved.map(|path| Some(format!("Saved {}", path.display())))))
        });
    }

    pub fn save_cart(&mut self, CartFile { stem, format, bytes, remark }: CartFile) {
        self.enqueue(move |logbook| {
            let remark = remark.map(|remark| format!(". Note that {remark}")).unwrap_or_default();
            let saved =
                logbook.write_export(&stem, format.extension(), |file| Ok(file.write_all(&bytes)?));
            Some(Outcome::Saved(
                saved.map(|path| Some(format!("Saved {}{remark}", path.display()))),
            ))
        });
    }

    pub fn save_tour(&mut self, link: PlaceLink) {
        self.pin_painting();
        self.enqueue(move |logbook| {
            let text = link.tour_text()?;
            let saved = logbook
                .write_export("tour", TOUR_EXTENSION, |file| Ok(file.write_all(text.as_bytes())?));
            Some(Outcome::Saved(saved.map(|path| Some(format!("Saved {}", path.display())))))
        });
    }

    pub fn open_tour(&mut self, path: PathBuf) {
        self.enqueue(move |logbook| {
            Some(Outcome::TourRead(logbook.read_tour(&path).map(Box::new)))
        });
    }

    pub fn save_logbook(&mut self) {
        self.enqueue(|logbook| {
            let saved = logbook.write_export("logbook", "json", |file| logbook.save_archive(file));
            let news = |path: PathBuf| {
                format!("Saved {}, with your private notes and secrets", path.display())
            };
            Some(Outcome::Saved(saved.map(news).map(Some)))
        });
    }

    pub fn load_logbook(&mut self, path: PathBuf) {
        self.enqueue(move |logbook| {
            let news = match logbook.load_archive(&path) {
                Ok(clashes) if clashes.is_empty() => {
                    Notice::Done(format!("Loaded {}", path.display()))
                }
                Ok(clashes) => {
                    Notice::Failed(format!("Loaded {}, but {}", path.display(), clashes.join("; ")))
                }
                Err(error) => error.into(),
            };
            Some(Outcome::Merged {
                news,
                library: logbook.galaxies().0,
                settings: Box::new(Settings::read(logbook)),
            })
        });
    }
}

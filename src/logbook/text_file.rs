//! A text file of the user's, in whatever encoding and with whatever line ends it was saved.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::de::DeserializeOwned;

use super::Logbook;

impl Logbook {
    pub(super) fn read_at_most(&self, path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.pictures().open(path)?.take(most_bytes + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= most_bytes, "it is over {} MB", most_bytes >> 20);
        Ok(bytes)
    }

    pub(super) fn read_text(&self, path: &Path, most_bytes: u64) -> Result<String> {
        let bytes = self.read_at_most(path, most_bytes)?;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        if str::from_utf8(&bytes).is_err() {
            detector.feed(&bytes, true);
        }
        let text = detector.guess(None, Utf8Detection::Allow).decode(&bytes).0;
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }
}

/// An error names its line.
pub(super) fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        anyhow!("line {line}: {}", error.message().trim().replace('\n', "; "))
    })
}

/// From 1, of an offset in bytes.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count()
}

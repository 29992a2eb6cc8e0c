//! The options that say how much of the log may leave in an export or a picture.

use crate::logbook::Disclosure;

#[derive(clap::Args)]
pub struct DisclosureArgs {
    /// Include your private notes and bookmarks
    #[arg(long, conflicts_with = "no_notes")]
    notes: bool,
    /// Leave out your own names, texts, factions and lanes too
    #[arg(long)]
    no_notes: bool,
}

impl DisclosureArgs {
    pub fn or(&self, usual: Disclosure) -> Disclosure {
        match (self.notes, self.no_notes) {
            (true, _) => Disclosure::NOTES,
            (_, true) => Disclosure::NOTHING,
            _ => usual,
        }
    }
}

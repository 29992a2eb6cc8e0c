//! What `cstore` wrote. The real console writes it into the cart's file, so it moves with that file
//! and survives edits. Here the file is never written: it is recognised in the same way as a disk,
//! and edits to it are merged with what was stored.
//!
//! | Entry | Holds |
//! | --- | --- |
//! | `known/KEY` | What the file is recognised by, as JSON |
//! | `stored/KEY` | Its ROM after `cstore` |
//! | `base/KEY` | The ROM that the file itself had then |
//! | `rom/NAME`, `rom/HASH` | The ROM of a cart with no file, or of one that is not yet known |
//! | `page/GAME/NAME/HASH` | The ROM of a cart in an exported page |

use std::collections::BTreeMap;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Storage;
use crate::arcade::cart::file::{Cart, Rom};
use crate::arcade::disk::sketch::{Sketch, shingles};
use crate::arcade::disk::{Claim, Identity, KnownGames, Origin};
use crate::arcade::saves::{Change, Overlay};

const KNOWN: &str = "known/";

pub struct Roms {
    known: KnownGames,
    /// By the name that a cart was read under. Found once, since the file may move while it runs.
    slots: BTreeMap<String, Slot>,
}

/// Where one cart's ROM is kept.
#[derive(Clone)]
pub struct Slot {
    pub entry: String,
    /// Its key among the known files, and the ROM in the file.
    file: Option<(String, Rom)>,
}

impl Roms {
    pub(super) fn new(kept: &Overlay) -> Self {
        let games = kept.iter().filter_map(|(entry, change)| {
            let (key, Change::File(json)) = (entry.strip_prefix(KNOWN)?, change) else {
                return None;
            };
            Some((key.to_owned(), serde_json::from_slice(json).ok()?))
        });
        Self { known: KnownGames { games: games.collect() }, slots: BTreeMap::new() }
    }
}

impl Storage {
    /// Where a cart's ROM is kept, and what it holds now.
    pub fn rom(&mut self, cart: &Cart) -> (Slot, Rom) {
        let slot = self.roms.slots.get(&cart.name).cloned().unwrap_or_else(|| self.find_slot(cart));
        self.roms.slots.insert(cart.name.clone(), slot.clone());
        let rom = self.stored_rom(&slot.entry).unwrap_or_else(|| cart.rom.clone());
        (slot, rom)
    }

    /// The same by name. With no such file there is a ROM only if one has been stored.
    pub fn named_rom(&mut self, name: &str) -> Result<(Slot, Option<Rom>), String> {
        if let Some((slot, rom)) = self.cart(name)?.map(|cart| self.rom(&cart)) {
            return Ok((slot, Some(rom)));
        }
        let entry = format!("rom/{}", name.to_lowercase().trim_end_matches(".p8"));
        let rom = self.stored_rom(&entry);
        Ok((Slot { entry, file: None }, rom))
    }

    pub fn store_rom(&mut self, slot: &Slot, rom: &Rom) -> Result<(), String> {
        let is_first = self.get(&slot.entry).is_none();
        self.set(&slot.entry, &rom[..])?;
        if let Some((key, base)) = slot.file.as_ref().filter(|_| is_first) {
            self.note_file(key, base);
        }
        Ok(())
    }

    /// Recognises a cart's file, and brings any ROM that it has stored up to date with its edits.
    fn find_slot(&mut self, cart: &Cart) -> Slot {
        if self.disk.is_in_page {
            // A page has no earlier ROM to merge with, so a new export with other art starts afresh.
            let (game, name) = (&self.disk.program, cart.name.to_lowercase());
            let (name, art) = (name.trim_end_matches(".p8"), xxh3_64(&cart.rom[..]));
            return Slot { entry: format!("page/{game}/{name}/{art:016x}"), file: None };
        }
        let by_contents = format!("rom/{:016x}", xxh3_64(&[&cart.rom[..], &cart.code].concat()));
        let Some(path) = self.disk.neighbour_path(&cart.name) else {
            return Slot { entry: by_contents, file: None };
        };
        let host = self.disk.host;
        let Claim { key, origin } =
            self.roms.known.claim(Identity::new(&path, &path, sketch(cart), host), host);
        let rom = match origin {
            Origin::Known => self.merged(&key, cart),
            Origin::HeirOf(old) => self.merged(&old, cart).inspect(|_| self.note_known(&old)),
            Origin::New { .. } => self.stored_rom(&by_contents),
        };
        let entry = format!("stored/{key}");
        if let Some(rom) = rom {
            self.put(&entry, &rom[..]);
            self.note_file(&key, &cart.rom);
        }
        Slot { entry, file: Some((key, cart.rom.clone())) }
    }

    /// A three-way merge: what was stored, except for the bytes that have since been edited in the
    /// file.
    fn merged(&self, key: &str, cart: &Cart) -> Option<Rom> {
        let mut rom = self.stored_rom(&format!("stored/{key}"))?;
        let base = self.stored_rom(&format!("base/{key}"))?;
        for (byte, (old, new)) in rom.iter_mut().zip(base.iter().zip(cart.rom.iter())) {
            if old != new {
                *byte = *new;
            }
        }
        Some(rom)
    }

    fn note_file(&mut self, key: &str, base: &Rom) {
        self.put(&format!("base/{key}"), &base[..]);
        self.note_known(key);
    }

    fn note_known(&mut self, key: &str) {
        let json = serde_json::to_vec(&self.roms.known.games[key]).expect("it is plain data");
        self.put(&format!("{KNOWN}{key}"), &json);
    }

    fn stored_rom(&self, entry: &str) -> Option<Rom> {
        Some(Box::new(*self.get(entry)?.first_chunk()?))
    }
}

/// Of its code, and of each piece of its ROM that is not blank. All carts share one feature, so that a
/// blank one is like itself.
fn sketch(cart: &Cart) -> Sketch {
    const PIECE_BYTES: usize = 16;
    let blank = Cart::blank(String::new()).rom;
    let pieces = (0..).zip(cart.rom.chunks(PIECE_BYTES).zip(blank.chunks(PIECE_BYTES)));
    let drawn = pieces.filter(|(_, (piece, blank))| piece != blank);
    let hashes = drawn.map(|(place, (piece, _))| xxh3_64_with_seed(piece, place) as u32);
    hashes.chain(shingles(&cart.code)).chain([0]).collect()
}

//! What carts keep: `cartdata`, and ROM that `cstore` changed. Neither touches a cart's file.

use super::file::{Cart, Rom};
use crate::arcade::{Change, Changes, Disk, Overlay};

/// For each insertion, so that a runaway cannot fill the logbook.
const MOST_NEW_ENTRIES: usize = 64;

pub struct Storage {
    pub disk: Disk,
    kept: Overlay,
    pub changes: Changes,
    new_entries: usize,
}

impl Storage {
    pub fn new(disk: Disk, kept: Overlay) -> Self {
        Self { disk, kept, changes: Changes::new(), new_entries: 0 }
    }

    pub fn get(&self, key: &str) -> Option<&[u8]> {
        match self.kept.get(key)? {
            Change::File(bytes) => Some(bytes),
            Change::Folder | Change::Removed => None,
        }
    }

    pub fn set(&mut self, key: &str, bytes: &[u8]) -> Result<(), String> {
        match self.get(key) {
            Some(old) if old == bytes => return Ok(()),
            Some(_) => {}
            None if self.new_entries < MOST_NEW_ENTRIES => self.new_entries += 1,
            None => {
                return Err(format!("a cart can start only {MOST_NEW_ENTRIES} saves at a time"));
            }
        }
        self.kept.insert(key.to_owned(), Change::File(bytes.to_vec()));
        self.changes.insert(key.to_owned(), self.kept.get(key).cloned());
        Ok(())
    }

    /// A cart from the same folder, whose name may lack its ending. None if there is no such file.
    pub fn cart(&mut self, name: &str) -> Result<Option<Cart>, String> {
        let names = [".p8", ".p8.png", "", ".png"].map(|ending| format!("{name}{ending}"));
        let found = names.iter().find(|name| self.disk.beside(name).is_ok());
        found.map(|name| Cart::read(&mut self.disk, name)).transpose()
    }

    /// Where a cart's ROM is kept, and what it holds now. As on the console, a new version of the cart
    /// starts afresh.
    pub fn rom(&self, cart: &Cart) -> (String, Rom) {
        let hash = xxhash_rust::xxh3::xxh3_64(&[&cart.rom[..], &cart.code].concat());
        let key = format!("rom/{hash:016x}");
        let rom = self.stored_rom(&key).unwrap_or_else(|| cart.rom.clone());
        (key, rom)
    }

    /// The same by name. With no such file there is a ROM only if one has been stored.
    pub fn named_rom(&mut self, name: &str) -> Result<(String, Option<Rom>), String> {
        if let Some((key, rom)) = self.cart(name)?.map(|cart| self.rom(&cart)) {
            return Ok((key, Some(rom)));
        }
        let key = format!("rom/{}", name.to_lowercase().trim_end_matches(".p8"));
        let rom = self.stored_rom(&key);
        Ok((key, rom))
    }

    fn stored_rom(&self, key: &str) -> Option<Rom> {
        Some(Box::new(*self.get(key)?.first_chunk()?))
    }
}

//! What carts keep: `cartdata`, and ROM that `cstore` changed. Neither touches a cart's file.

mod roms;

use roms::Roms;
pub use roms::Slot;

use super::file::Cart;
use crate::arcade::disk::Disk;
use crate::arcade::saves::{Change, Changes, Overlay};

/// The new saves that a cart may create each time it is inserted, so that a loop cannot fill the
/// logbook.
const MOST_NEW_ENTRIES: usize = 64;

pub struct Storage {
    pub disk: Disk,
    kept: Overlay,
    pub changes: Changes,
    new_entries: usize,
    roms: Roms,
}

impl Storage {
    pub fn new(disk: Disk, kept: Overlay) -> Self {
        Self { roms: Roms::new(&kept), disk, kept, changes: Changes::new(), new_entries: 0 }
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
        self.put(key, bytes);
        Ok(())
    }

    fn put(&mut self, key: &str, bytes: &[u8]) {
        self.kept.insert(key.to_owned(), Change::File(bytes.to_vec()));
        self.changes.insert(key.to_owned(), self.kept.get(key).cloned());
    }

    pub fn cart(&mut self, name: &str) -> Result<Option<Cart>, String> {
        Cart::find(&mut self.disk, name)
    }
}

//! The user's pictures, read from the file system.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::logbook::PictureFiles;

pub struct LocalPictures;

impl PictureFiles for LocalPictures {
    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Read>> {
        ensure!(!path.is_dir(), "it is a folder, not a picture");
        Ok(Box::new(File::open(path)?))
    }

    /// Only the folder is resolved, so the answer stays the same after the file has gone.
    fn canonical(&self, path: &Path) -> PathBuf {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let resolve = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        resolve().unwrap_or(path)
    }
}

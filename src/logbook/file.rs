//! Writing files so that a failure leaves the old one as it was.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use image::RgbImage;
use image::codecs::png::PngEncoder;

/// Writes beside the file and then renames, so that readers see all of it or none. On Linux the draft
/// has a name only for the moment before that, so a process that is killed seldom leaves one behind.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        write(&mut buffered)?;
        anyhow::Ok(buffered.flush()?)
    };
    let replace = || {
        // Renaming over a link, a pipe or a device would replace it rather than write to it.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return fill(&File::create(path)?);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        anyhow::ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let draft = AtomicWriteFile::open(&path)?;
        fill(draft.as_file())?;
        Ok(draft.commit()?)
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_png(path: &Path, picture: &RgbImage) -> Result<()> {
    write_whole(path, |file| Ok(picture.write_with_encoder(PngEncoder::new(file))?))
}

/// The drafts of [`write_whole`] in a folder, each with the name that it was to take. Only for our own
/// folders: elsewhere a file such as `.notes.backup` could be the user's.
pub(super) fn drafts_in(folder: &Path) -> impl Iterator<Item = (PathBuf, String)> + use<> {
    /// `atomic-write-file` names a draft `.NAME.` and this many random letters and digits.
    const RANDOM_LETTERS: usize = 6;
    folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| {
        let file_name = entry.file_name();
        let (name, random) = file_name.to_str()?.strip_prefix('.')?.rsplit_once('.')?;
        let is_draft =
            random.len() == RANDOM_LETTERS && random.chars().all(|c| c.is_ascii_alphanumeric());
        is_draft.then(|| (entry.path(), name.to_owned()))
    })
}

//! Atomic replacement: fill a temporary file beside the target, and rename it over the target.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use atomic_write_file::AtomicWriteFile;

use crate::logbook::{Fill, TemporaryFile};

/// On Linux the temporary file has no name until just before the rename, so a process that is killed
/// seldom leaves one behind.
pub fn replace(path: &Path, fill: Fill<'_>) -> Result<()> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        fill(&mut buffered)?;
        anyhow::Ok(buffered.flush()?)
    };
    // Renaming over a link, a pipe or a device would replace it rather than write to it.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fill(&File::create(path)?);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    let temporary = AtomicWriteFile::open(&path)?;
    fill(temporary.as_file())?;
    Ok(temporary.commit()?)
}

/// They are known by name alone, so this is only for our own folders: elsewhere a file such as
/// `.notes.backup` could be the user's.
pub fn temporary_files(folder: &Path) -> Vec<TemporaryFile> {
    /// `atomic-write-file` names one `.TARGET.` and this many random letters and digits.
    const RANDOM_LETTERS: usize = 6;
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let files = entries.filter_map(|entry| {
        let name = entry.file_name();
        let (target, random) = name.to_str()?.strip_prefix('.')?.rsplit_once('.')?;
        let is_temporary =
            random.len() == RANDOM_LETTERS && random.chars().all(|c| c.is_ascii_alphanumeric());
        is_temporary.then(|| TemporaryFile { path: entry.path(), target: target.to_owned() })
    });
    files.collect()
}

//! Recognises a game that has been played before, even after it is edited, moved or renamed.
//!
//! Nothing may be written in a game's folder to mark it. The file system's own id follows a rename, and
//! tells a copy from its original. It does not survive a move to another drive, a restored backup or
//! many editors' saves, so the code is compared too.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::kind::could_be_disk;
use super::sketch::{Overlap, Sketch};
use crate::arcade::host::{FileId, FileSystem, Host};

/// With fewer features than this, any edit can change them all.
const FEWEST_TELLING_FEATURES: usize = 20;
// The share of code in common that makes it the same game. The less else agrees, the more it takes.
const PERCENT_IN_SAME_FILE: usize = 20;
const PERCENT_AT_SAME_PATH: usize = 50;
const PERCENT_ELSEWHERE: usize = 70;

/// Times are in nanoseconds since 1970.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Identity {
    path: String,
    is_folder: bool,
    /// None where the file system keeps no birth times.
    file: Option<FileId>,
    /// When the file that starts it was last changed.
    edited_ns: Option<u64>,
    /// None if all that is known is the path that its saves are under.
    code: Option<Sketch>,
    seen_ns: u64,
}

/// What shows that a game is one seen before, from the weakest evidence to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    /// It has the file name of a missing game whose code was never recorded.
    Name,
    /// It has the code of a game that is missing from another path.
    Code,
    CodeAndPath,
    /// It is the same file or folder, or an editor's new version of it.
    File,
}

impl Identity {
    /// `program` is the file that starts it.
    pub(in crate::arcade) fn new(
        path: &Path,
        program: &Path,
        code: Sketch,
        host: &dyn Host,
    ) -> Self {
        Self {
            is_folder: host.is_folder(path),
            file: file_id(path, host),
            edited_ns: host.metadata(program).and_then(|file| file.modified_ns),
            code: Some(code),
            ..Self::of_path(path, host.unix_time())
        }
    }

    /// For a game that cannot be read now. `seen` is the Unix time at which it was last played.
    pub fn of_path(path: &Path, seen: Duration) -> Self {
        Self {
            path: path.display().to_string(),
            is_folder: false,
            file: None,
            edited_ns: None,
            code: None,
            seen_ns: seen.as_nanos() as u64,
        }
    }

    pub fn path(&self) -> &Path {
        Path::new(&self.path)
    }

    pub(super) fn seen_ns(&self) -> u64 {
        self.seen_ns
    }

    /// Whether this game may still be at its path. Only a folder's id is compared, since an editor's
    /// save gives a lone file a new one.
    pub(super) fn may_be_in_place(&self, files: &dyn FileSystem) -> bool {
        let is_replaced = self.is_folder && self.file != file_id(self.path(), files);
        files.exists(self.path()) && !is_replaced
    }

    /// The evidence that this is the same game as `old`, if there is any.
    pub(super) fn evidence(&self, old: &Self, files: &dyn FileSystem) -> Option<Evidence> {
        let is_same_path = self.path == old.path;
        let Some((code, old_code)) = self.code.as_ref().zip(old.code.as_ref()) else {
            let was_there = self.file.is_some_and(|file| file.born_ns <= old.seen_ns);
            return match is_same_path {
                true => Some(Evidence::File),
                false => (was_there && self.has_name_of(old)).then_some(Evidence::Name),
            };
        };
        let Overlap { shared, smaller, larger } = code.overlap(old_code);
        let shares = |percent: usize, of: usize| match of {
            // An untouched starter has no code of its own, but a move keeps its time.
            0 => larger == 0 && self.edited_ns == old.edited_ns,
            _ => shared * 100 >= percent * of,
        };
        if self.file.is_some() && self.file == old.file {
            let is_alike =
                smaller < FEWEST_TELLING_FEATURES || shares(PERCENT_IN_SAME_FILE, smaller);
            let is_hard_link = !is_same_path && self.is_other_file(old.path(), old, files);
            return (is_alike && !is_hard_link).then_some(Evidence::File);
        }
        let evidence = if is_same_path && shares(PERCENT_AT_SAME_PATH, smaller) {
            let is_new_version = !self.is_folder && code != old_code;
            // Some file systems number their inodes afresh each time that they are mounted.
            let is_renumbered = self.born_ns() == old.born_ns() && self.edited_ns == old.edited_ns;
            let has_ids = self.file.is_some() || old.file.is_some();
            if is_new_version || is_renumbered || !has_ids {
                Evidence::File
            } else {
                Evidence::CodeAndPath
            }
        } else if shares(PERCENT_ELSEWHERE, larger) && !self.existed_beside(old) {
            Evidence::Code
        } else {
            return None;
        };
        (!self.finds_renamed(old, files)).then_some(evidence)
    }

    pub(super) fn has_name_of(&self, other: &Self) -> bool {
        self.path().file_name() == other.path().file_name()
    }

    pub(super) fn shares_code_with(&self, other: &Self) -> bool {
        self.code
            .as_ref()
            .zip(other.code.as_ref())
            .is_some_and(|(own, other)| own.overlap(other).shared > 0)
    }

    fn born_ns(&self) -> Option<u64> {
        self.file.map(|file| file.born_ns)
    }

    /// Whether this already existed when `old` was last played. If so, it is not `old` after a move.
    fn existed_beside(&self, old: &Self) -> bool {
        // These systems may carry a birth time to another drive.
        let is_carried = cfg!(any(windows, target_os = "macos")) && self.born_ns() == old.born_ns();
        self.born_ns().is_some_and(|born_ns| born_ns < old.seen_ns) && !is_carried
    }

    /// Whether `old` still exists, in the folder that held it or the one that holds this.
    fn finds_renamed(&self, old: &Self, files: &dyn FileSystem) -> bool {
        let folders = [old, self].into_iter().filter_map(|game| game.path().parent());
        let mut paths = folders.flat_map(|folder| files.list(folder));
        paths.any(|path| self.is_other_file(&path, old, files) && could_be_disk(&path, files))
    }

    /// Whether `path` is the file of `old`, and not just a link to this game or another spelling of its path.
    fn is_other_file(&self, path: &Path, old: &Self, files: &dyn FileSystem) -> bool {
        old.file.is_some()
            && file_id(path, files) == old.file
            && files.canonicalize(path).is_ok_and(|real| real != self.path())
    }
}

fn file_id(path: &Path, files: &dyn FileSystem) -> Option<FileId> {
    files.metadata(path)?.id
}

//! Which of the host's files can be disks.

use std::path::Path;

use crate::arcade::host::FileSystem;

/// Of every `.p8.png`, in pixels.
pub const CART_PICTURE_SIZE: (u32, u32) = (160, 205);

pub fn could_be_disk(path: &Path, files: &dyn FileSystem) -> bool {
    files.is_folder(path) || is_lua_file(path, files) || is_cart_file(path, files)
}

pub fn is_lua_file(path: &Path, files: &dyn FileSystem) -> bool {
    has_extension(path, "lua") && files.is_file(path)
}

/// By its name or, since downloads get renamed, by being a PNG of a cart's size.
pub fn is_cart_file(path: &Path, files: &dyn FileSystem) -> bool {
    let is_picture =
        || has_extension(path, "png") && files.png_size(path) == Some(CART_PICTURE_SIZE);
    files.is_file(path) && (is_cart_name(&path.to_string_lossy()) || is_picture())
}

/// Browsers add ".txt" to a download.
pub fn is_cart_name(name: &str) -> bool {
    [".p8", ".p8.png", ".p8.txt"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

//! Reads and writes carts: `.p8` text with its includes, and `.p8.png` pictures.

mod compression;
mod label;
pub mod picture;
pub mod text;

use std::path::Path;

pub use label::{LABEL_SIDE, Label};

use super::p8scii;
use crate::arcade::disk::{Disk, is_cart_name};
use crate::arcade::screen::Picture;

/// Sprites, map, flags, music and sounds, laid out as in memory.
pub const ROM_BYTES: usize = 0x4300;
pub type Rom = Box<[u8; ROM_BYTES]>;

/// The real console's limit is 64 KB, but sources are often larger and are minified before they reach
/// it.
const MOST_CODE_BYTES: usize = 1 << 20;
const MOST_FILE_BYTES: usize = 4 << 20;
const MOST_INCLUDES: usize = 256;
/// The console 0.2.7 writes this version, and it stands in where a file gives none.
const VERSION: u8 = 43;
const TAB_BREAK: &[u8] = b"-->8";

#[derive(Clone)]
pub struct Cart {
    pub name: String,
    pub rom: Rom,
    /// In P8SCII.
    pub code: Vec<u8>,
    pub label: Option<Label>,
    /// Of the format. The console reads it to keep old carts working.
    version: u8,
    /// In order, and the first is for line 1.
    line_map: Vec<LineMapping>,
}

/// Maps the code from `code_line` on to the lines of `file` from `file_line` on.
#[derive(Clone)]
struct LineMapping {
    code_line: u32,
    file: String,
    file_line: u32,
}

/// One file's part of a cart.
struct Contents {
    rom: Rom,
    code: Vec<u8>,
    first_line: u32,
    label: Option<Label>,
    version: u8,
}

impl Contents {
    fn of_code(code: Vec<u8>) -> Self {
        Self { rom: text::blank_rom(), code, first_line: 1, label: None, version: VERSION }
    }
}

/// Why a file cannot be read, and in which line, or 0 for none.
struct ParseError(u32, String);

impl Cart {
    pub fn blank(name: String) -> Self {
        let Contents { rom, code, label, version, .. } = Contents::of_code(Vec::new());
        Self { name, rom, code, label, version, line_map: Vec::new() }
    }

    /// The error starts with the file, and any line.
    pub fn read(disk: &mut Disk, name: &str) -> Result<Self, String> {
        let Contents { rom, code, first_line, label, version } =
            cart_contents(name, disk.read_neighbour(name)?)?;
        let mut cart = Self { rom, label, version, ..Self::blank(name.to_owned()) };
        let (mut lines, mut includes) = (0, 0);
        cart.begin(lines, name, first_line);
        for (number, line) in (first_line..).zip(code.split_inclusive(|&letter| letter == b'\n')) {
            let here = |problem: String| ParseError(number, problem).describe(name);
            if let Some(target) = include_target(line) {
                includes += 1;
                if includes > MOST_INCLUDES {
                    return Err(here(format!("more than {MOST_INCLUDES} files are included")));
                }
                let (file, code, first_line) = included(disk, name, &target)
                    .map_err(|problem| here(format!("cannot include {problem}")))?;
                if code.split(|&letter| letter == b'\n').any(|line| include_target(line).is_some())
                {
                    return Err(here(format!(
                        "{file} has an #include of its own, and they do not nest"
                    )));
                }
                cart.begin(lines, &file, first_line);
                cart.code.extend(code.iter().chain(b"\n"));
                lines += 1 + memchr::memchr_iter(b'\n', &code).count() as u32;
                cart.begin(lines, name, number + 1);
            } else {
                cart.code.extend(line);
                lines += 1;
            }
            if cart.code.len() > MOST_CODE_BYTES {
                return Err(here(format!("the code is over {} MB", MOST_CODE_BYTES >> 20)));
            }
        }
        Ok(cart)
    }

    /// A cart from the disk's folder, whose name may lack its extension. None if there is no such file.
    pub fn find(disk: &mut Disk, name: &str) -> Result<Option<Self>, String> {
        let names = [".p8", ".p8.png", "", ".png"].map(|ending| format!("{name}{ending}"));
        let found = names.iter().find(|name| disk.read_neighbour(name).is_ok());
        found.map(|name| Self::read(disk, name)).transpose()
    }

    /// "game.p8:12", or for line 0 just the cart.
    pub fn locate(&self, line: u32) -> String {
        match self.line_map.iter().rfind(|mapping| mapping.code_line <= line) {
            Some(from) => format!("{}:{}", from.file, from.file_line + (line - from.code_line)),
            None => self.name.clone(),
        }
    }

    fn begin(&mut self, lines_before: u32, file: &str, file_line: u32) {
        self.line_map.push(LineMapping {
            code_line: lines_before + 1,
            file: file.to_owned(),
            file_line,
        });
    }
}

/// A cart's label or, if it has none, its sprite sheet. None if the disk is no cart that can be read.
pub fn label_of(disk: &mut Disk) -> Option<Picture> {
    let name = disk.is_cart.then(|| disk.program.clone())?;
    let Contents { rom, label, .. } =
        cart_contents(&name, disk.read_neighbour(&name).ok()?).ok()?;
    let sprite = |x: u32, y: u32| rom[(y * LABEL_SIDE + x) as usize / 2] >> (x % 2 * 4) & 15;
    Some(label.unwrap_or_else(|| Label::from_fn(sprite)).picture())
}

impl ParseError {
    fn describe(self, file: &str) -> String {
        match self {
            Self(0, problem) => format!("{file}: {problem}"),
            Self(line, problem) => format!("{file}:{line}: {problem}"),
        }
    }
}

fn cart_contents(name: &str, bytes: &[u8]) -> Result<Contents, String> {
    let contents = match bytes {
        _ if bytes.len() > MOST_FILE_BYTES => {
            Err(ParseError(0, format!("it is over {} MB, which no cart is", MOST_FILE_BYTES >> 20)))
        }
        [0x89, b'P', b'N', b'G', ..] => picture::read(bytes),
        _ if name.to_lowercase().ends_with(".png") => {
            Err(ParseError(0, picture::NOT_ORIGINAL.to_owned()))
        }
        _ => text::read(bytes),
    };
    contents.map_err(|error| error.describe(name))
}

fn include_target(line: &[u8]) -> Option<String> {
    let (word, rest) = line.trim_ascii().split_at_checked("#include ".len())?;
    word.trim_ascii_end().eq_ignore_ascii_case(b"#include").then(|| {
        // The name is UTF-8, unless some of its characters were converted to P8SCII.
        let rest = String::from_utf8(rest.to_vec()).unwrap_or_else(|_| p8scii::decode(rest));
        // A comment may follow, but a name may have two dashes before its extension.
        let comment =
            ["--", " //"].iter().flat_map(|mark| rest.match_indices(mark)).map(|(start, _)| start);
        let name = &rest
            [..comment.filter(|&start| rest[..start].contains('.')).min().unwrap_or(rest.len())];
        name.trim().trim_matches(['"', '\'']).to_owned()
    })
}

/// The file that "name" or "name.p8:tab" means, the code, and the line that it starts on.
fn included(disk: &mut Disk, cart: &str, target: &str) -> Result<(String, Vec<u8>, u32), String> {
    let tabbed = target
        .rsplit_once(':')
        .and_then(|(name, tab)| Some((name, usize::from_str_radix(tab, 16).ok()?)));
    let name = Path::new(cart).with_file_name(tabbed.map_or(target, |(name, _)| name));
    let name = name.display().to_string();
    let bytes = disk.read_neighbour(&name)?;
    let Contents { code, mut first_line, .. } = if is_cart_name(&name) && !text::is_bare_code(bytes)
    {
        cart_contents(&name, bytes)?
    } else {
        text::read_code(&bytes[..bytes.len().min(MOST_FILE_BYTES)])
    };
    let Some((_, tab)) = tabbed else { return Ok((name, code, first_line)) };
    let lines: Vec<&[u8]> = code.split(|&letter| letter == b'\n').collect();
    let mut tabs = lines.split(|line| line.trim_ascii() == TAB_BREAK);
    first_line += tabs.by_ref().take(tab).map(|lines| lines.len() as u32 + 1).sum::<u32>();
    let code = tabs.next().ok_or(format!("{name}: it has no tab {tab}"))?.join(&b'\n');
    Ok((name, code, first_line))
}

//! `.p8`: a heading, the code, and sections of hexadecimal rows.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Cart, Contents, Label, MOST_FILE_BYTES, ParseError, ROM_BYTES, Rom, VERSION};
use crate::arcade::cart::at;
use crate::arcade::cart::p8scii;

const TITLE: &[u8] = b"pico-8 cartridge";
const LABEL_HEADING: &str = "__label__";

struct Section {
    heading: &'static [u8],
    start: u16,
    rows: usize,
    row_digits: usize,
    row_bytes: usize,
    /// From a row's digits to its bytes, and back to its text.
    pack: fn(&[u8], &mut [u8]),
    spell: fn(&[u8]) -> String,
}

#[rustfmt::skip]
const SECTIONS: [Section; 5] = [
    Section { heading: b"__gfx__", start: 0, rows: 128, row_digits: 128, row_bytes: 64, pack: pixels, spell: spell_pixels },
    Section { heading: b"__gff__", start: at::FLAGS, rows: 2, row_digits: 256, row_bytes: 128, pack: bytes, spell: spell_bytes },
    Section { heading: b"__map__", start: at::MAP, rows: 32, row_digits: 256, row_bytes: 128, pack: bytes, spell: spell_bytes },
    Section { heading: b"__sfx__", start: at::SFX, rows: 64, row_digits: 168, row_bytes: 68, pack: sound, spell: spell_sound },
    Section { heading: b"__music__", start: at::MUSIC, rows: 64, row_digits: 10, row_bytes: 4, pack: pattern, spell: spell_pattern },
];

pub(super) fn read(file: &[u8]) -> Result<Contents, ParseError> {
    let text = plain(file);
    let lines: Vec<(u32, &[u8])> = (1..).zip(text.split(|&letter| letter == b'\n')).collect();
    if !lines.iter().any(|(_, line)| is_heading(line)) {
        let is_titled = text.trim_ascii().starts_with(TITLE);
        let cause = if is_titled { "it is cut off" } else { "it is not a cart" };
        return Err(ParseError(0, format!("{cause}: it has no __lua__ line")));
    }

    let version = lines.iter().take(2).find_map(|(_, line)| line.strip_prefix(b"version "));
    let version = version.and_then(|digits| str::from_utf8(digits.trim_ascii()).ok()?.parse().ok());
    let mut contents =
        Contents { version: version.unwrap_or(VERSION), ..Contents::of_code(Vec::new()) };
    for part in lines.chunk_by(|_, (_, line)| !is_heading(line)) {
        let ((number, heading), rows) = (part[0], &part[1..]);
        let heading = heading.trim_ascii_end();
        if heading == b"__lua__" {
            let code: Vec<&[u8]> = rows.iter().map(|&(_, line)| line).collect();
            (contents.code, contents.first_line) = (p8scii::encode(code.join(&b'\n')), number + 1);
        } else if heading == LABEL_HEADING.as_bytes() {
            let letter = |x: u32, y: u32| rows.get(y as usize)?.1.get(x as usize).copied();
            let colour =
                |x, y| letter(x, y).and_then(|it| char::from(it).to_digit(32)).unwrap_or(0);
            contents.label = Some(Label::from_fn(|x, y| colour(x, y) as u8));
        } else if let Some(section) = SECTIONS.iter().find(|known| known.heading == heading) {
            section.read(rows, lines.len() as u32, &mut contents.rom)?;
        }
    }
    Ok(contents)
}

/// The error says why the code cannot be held as text.
pub fn write(cart: &Cart) -> Result<String, String> {
    let code = p8scii::decode(&cart.code).replace("\r\n", "\n");
    if code.contains('\r') {
        return Err("its code has a lone carriage return, which text cannot hold: write it as \\r"
            .to_owned());
    }
    if let Some(line) = code.lines().find(|line| is_heading(line.as_bytes())) {
        return Err(format!("its code has the line {line}, which would start a section of a .p8"));
    }
    let (version, code) = (cart.version, code.trim_end_matches('\n'));
    let mut text =
        format!("pico-8 cartridge // http://www.pico-8.com\nversion {version}\n__lua__\n{code}\n");
    let mut add = |heading: &str, rows: Vec<String>| {
        if !rows.is_empty() {
            text += &format!("{heading}\n{}\n", rows.join("\n"));
        }
    };
    for section in &SECTIONS {
        add(&String::from_utf8_lossy(section.heading), section.write(&cart.rom));
    }
    let digit = |&colour: &u8| char::from_digit(colour.into(), 32).expect("there are 32 colours");
    let label = cart.label.iter().flat_map(Label::rows).map(|row| row.iter().map(digit).collect());
    add(LABEL_HEADING, label.collect());
    Ok(text)
}

fn is_heading(line: &[u8]) -> bool {
    let name = line.trim_ascii_end().strip_prefix(b"__").and_then(|rest| rest.strip_suffix(b"__"));
    name.is_some_and(|name| {
        name.starts_with(b"meta:") || (name.len() > 2 && name.iter().all(u8::is_ascii_lowercase))
    })
}

/// People keep code to include in `.p8` files with no heading.
pub fn is_bare_code(file: &[u8]) -> bool {
    let text = plain(&file[..file.len().min(MOST_FILE_BYTES)]);
    let mut lines = text.split(|&letter| letter == b'\n').map(<[u8]>::trim_ascii);
    !file.starts_with(b"\x89PNG")
        && !lines.any(|line| line.starts_with(TITLE) || line == b"__lua__")
}

/// A file of nothing but code.
pub(super) fn read_code(file: &[u8]) -> Contents {
    Contents::of_code(p8scii::encode(plain(file)))
}

/// Silent patterns, and sounds at the editor's first speed.
pub fn blank_rom() -> Rom {
    let mut rom = Box::new([0; ROM_BYTES]);
    let (patterns, sounds) = rom[at::MUSIC.into()..].split_at_mut((at::SFX - at::MUSIC).into());
    patterns.chunks_mut(4).for_each(|pattern| pattern.copy_from_slice(&[0x41, 0x42, 0x43, 0x44]));
    sounds.chunks_mut(68).for_each(|sound| sound[65] = 16);
    rom
}

/// With no BOM, and lines that end in line feeds.
fn plain(file: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    let mut decoder =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    decoder.read_to_end(&mut text).expect("it is in memory");
    let lines = text.split(|&letter| letter == b'\n');
    let lines = lines
        .flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&letter| letter == b'\r'));
    lines.collect::<Vec<_>>().join(&b'\n')
}

impl Section {
    /// Without the blank rows at its end.
    fn write(&self, rom: &Rom) -> Vec<String> {
        let blank = blank_rom();
        let [own, blank] = [rom, &blank]
            .map(|rom| rom[self.start.into()..].chunks(self.row_bytes).take(self.rows));
        let last = own.clone().zip(blank).rposition(|(row, blank)| row != blank);
        own.take(last.map_or(0, |last| last + 1)).map(self.spell).collect()
    }

    fn read(&self, rows: &[(u32, &[u8])], last_line: u32, rom: &mut Rom) -> Result<(), ParseError> {
        let name = String::from_utf8_lossy(self.heading);
        let rows = rows.iter().filter(|(_, row)| !row.trim_ascii().is_empty());
        let places = rom[self.start.into()..].chunks_mut(self.row_bytes).take(self.rows);
        let mut was_whole = false;
        for (&(number, row), place) in rows.zip(places) {
            let digit = |&letter: &u8| char::from(letter).to_digit(16).map(|digit| digit as u8);
            let digits = row.iter().filter(|letter| !letter.is_ascii_whitespace()).map(digit);
            let mut digits: Vec<u8> = digits.collect::<Option<_>>().ok_or_else(|| {
                ParseError(number, format!("this row of {name} is not hexadecimal"))
            })?;
            // A short row is allowed if it ends in a newline. Without one, the file was cut off.
            let is_whole = digits.len() >= self.row_digits;
            if number == last_line && was_whole && !is_whole {
                return Err(ParseError(number, format!("the file is cut off in a row of {name}")));
            }
            was_whole = is_whole;
            digits.resize(self.row_digits, 0);
            (self.pack)(&digits, place);
        }
        Ok(())
    }
}

fn bytes(digits: &[u8], place: &mut [u8]) {
    place.iter_mut().zip(digits.chunks(2)).for_each(|(byte, pair)| *byte = pair[0] << 4 | pair[1]);
}

fn pixels(digits: &[u8], place: &mut [u8]) {
    place.iter_mut().zip(digits.chunks(2)).for_each(|(byte, pair)| *byte = pair[1] << 4 | pair[0]);
}

/// Four settings, and then each note's pitch, instrument, volume and effect.
fn sound(digits: &[u8], place: &mut [u8]) {
    bytes(&digits[..8], &mut place[64..]);
    for (place, note) in place.chunks_mut(2).zip(digits[8..].chunks(5)) {
        let [high, low, instrument, volume, effect] = [0, 1, 2, 3, 4].map(|at| u16::from(note[at]));
        let fields = (instrument & 7) << 6 | (volume & 7) << 9 | (effect & 7) << 12;
        let word = (high << 4 | low) & 63 | fields | (instrument & 8) << 12;
        place.copy_from_slice(&word.to_le_bytes());
    }
}

/// Flags, which go in the top bits, and then each channel's sound.
fn pattern(digits: &[u8], place: &mut [u8]) {
    bytes(&digits[2..], place);
    for (channel, byte) in place.iter_mut().enumerate() {
        *byte = *byte & 0x7f | (digits[1] >> channel & 1) << 7;
    }
}

fn spell_bytes(place: &[u8]) -> String {
    place.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn spell_pixels(place: &[u8]) -> String {
    place.iter().map(|byte| format!("{:02x}", byte.rotate_left(4))).collect()
}

fn spell_sound(place: &[u8]) -> String {
    let note = |&pair: &[u8; 2]| {
        let word = u16::from_le_bytes(pair);
        let instrument = word >> 6 & 7 | word >> 12 & 8;
        format!("{:02x}{instrument:x}{:x}{:x}", word & 63, word >> 9 & 7, word >> 12 & 7)
    };
    spell_bytes(&place[64..]) + &place[..64].as_chunks().0.iter().map(note).collect::<String>()
}

fn spell_pattern(place: &[u8]) -> String {
    let flags = place.iter().rfold(0, |flags, byte| flags << 1 | byte >> 7);
    let sounds: Vec<u8> = place.iter().map(|byte| byte & 0x7f).collect();
    format!("{flags:02x} {}", spell_bytes(&sounds))
}

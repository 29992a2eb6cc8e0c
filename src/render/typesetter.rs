//! Shapes labels and caches them. It needs no GPU, so a view can lay labels out by their true
//! sizes.

use std::sync::Arc;

use glam::Vec2;
use glyphon::{Attrs, Buffer, FontSystem, Metrics, Shaping, fontdb};
use rustc_hash::FxHashMap;

use super::system_fonts;

/// Inter Medium, cut down to Latin, Greek and Cyrillic. Built in, so that pictures are the same
/// everywhere. The system's fonts are scanned only for a letter that it lacks.
pub const FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-Medium.otf");

const FAMILY: &str = "Inter for Tau Ceti";
const METRICS: Metrics = Metrics::new(12.5, 16.0);
/// Many screens' worth. Past this, the cache is emptied and the labels in use are shaped again.
const MAX_CACHED: usize = 4096;

pub type FontId = fontdb::ID;

pub struct Glyph {
    pub font: FontId,
    pub id: u16,
    /// From the start of the baseline, with y up.
    pub offset: Vec2,
    pub advance: f32,
    /// What it stands for.
    pub text: String,
}

pub struct Typesetter {
    pub(super) fonts: FontSystem,
    pub(super) shaped: FxHashMap<Arc<str>, Buffer>,
    has_system_fonts: bool,
}

impl Default for Typesetter {
    fn default() -> Self {
        let mut database = fontdb::Database::new();
        database.push_face_info(own_face());
        Self { fonts: font_system(database), shaped: FxHashMap::default(), has_system_fonts: false }
    }
}

impl Typesetter {
    /// The size of a label, in points.
    pub fn measure(&mut self, text: &Arc<str>) -> Vec2 {
        let width = self.shape(text).layout_runs().map(|run| run.line_w).fold(0.0, f32::max);
        Vec2::new(width, METRICS.line_height)
    }

    /// A line's glyphs from left to right, for a vector format. Lengths are in ems.
    pub fn glyphs(&mut self, text: &Arc<str>) -> Vec<Glyph> {
        let glyph = |it: &glyphon::LayoutGlyph| Glyph {
            font: it.font_id,
            id: it.glyph_id,
            offset: Vec2::new(it.x, -it.y) / it.font_size + Vec2::new(it.x_offset, it.y_offset),
            advance: it.w / it.font_size,
            text: text.get(it.start..it.end).unwrap_or_default().to_owned(),
        };
        self.trim();
        self.shape(text).layout_runs().flat_map(|run| run.glyphs).map(glyph).collect()
    }

    /// Gives `read` a font's file, and the index of its face there.
    pub fn with_font<T>(&self, font: FontId, read: impl FnOnce(&[u8], u32) -> T) -> Option<T> {
        self.fonts.db().with_face_data(font, read)
    }

    pub(super) fn shape(&mut self, text: &Arc<str>) -> &Buffer {
        self.shaped.entry(Arc::clone(text)).or_insert_with(|| {
            let buffer = shaped(&mut self.fonts, text);
            let lacks_glyphs =
                buffer.layout_runs().flat_map(|run| run.glyphs).any(|glyph| glyph.glyph_id == 0);
            if !lacks_glyphs || std::mem::replace(&mut self.has_system_fonts, true) {
                return buffer;
            }
            for face in system_fonts::scan().db().faces() {
                self.fonts.db_mut().push_face_info(face.clone());
            }
            shaped(&mut self.fonts, text)
        })
    }

    pub(super) fn trim(&mut self) {
        if self.shaped.len() > MAX_CACHED {
            self.shaped.clear();
        }
    }
}

pub(super) fn font_system(database: fontdb::Database) -> FontSystem {
    FontSystem::new_with_locale_and_db("en".to_owned(), database)
}

pub(super) fn shaped(fonts: &mut FontSystem, text: &str) -> Buffer {
    let mut buffer = Buffer::new(fonts, METRICS);
    buffer.set_text(
        text,
        &Attrs::new().family(glyphon::Family::Name(FAMILY)),
        Shaping::Advanced,
        None,
    );
    buffer.shape_until_scroll(fonts, false);
    buffer
}

/// Listed as regular, since other scripts fall back only to fonts of the same weight.
pub(super) fn own_face() -> fontdb::FaceInfo {
    fontdb::FaceInfo {
        id: fontdb::ID::dummy(),
        source: fontdb::Source::Binary(Arc::new(FONT)),
        index: 0,
        families: vec![(FAMILY.to_owned(), fontdb::Language::English_UnitedStates)],
        post_script_name: FAMILY.to_owned(),
        style: fontdb::Style::Normal,
        weight: fontdb::Weight::NORMAL,
        stretch: fontdb::Stretch::Normal,
        monospaced: false,
    }
}

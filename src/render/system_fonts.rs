//! The system's fonts, for the scripts that ours lacks. The host says how to find them, and they are
//! scanned when first needed. With no host, there is only the built-in font.

use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use glam::{IVec2, UVec2};
use glyphon::{FontSystem, SwashCache, SwashContent, fontdb};

use super::typesetter::{font_system, own_face, shaped};

static SCAN: OnceLock<fn() -> FontSystem> = OnceLock::new();

static FONTS: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| {
    let mut fonts = scan();
    // Shaping panics without a font, and a bare system has none.
    fonts.db_mut().push_face_info(own_face());
    Mutex::new(fonts)
});

/// A host calls this once, before any text is shaped.
pub fn set_system_fonts(scan: fn() -> FontSystem) {
    _ = SCAN.set(scan);
}

pub(super) fn scan() -> FontSystem {
    SCAN.get().map_or_else(|| font_system(fontdb::Database::new()), |scan| scan())
}

pub struct SystemFont {
    pub name: String,
    pub file: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// Of the face in the file.
    pub index: u32,
}

impl SystemFont {
    /// The one that labels would use for the start of some text.
    pub fn for_text(text: &str) -> Option<Self> {
        let mut fonts = FONTS.lock().ok()?;
        let buffer = shaped(&mut fonts, text);
        let glyph =
            buffer.layout_runs().flat_map(|run| run.glyphs).find(|glyph| glyph.glyph_id != 0)?;
        let face = fonts.db().face(glyph.font_id)?;
        // Shaping has mapped the file into memory.
        let fontdb::Source::SharedFile(_, file) = &face.source else { return None };
        Some(Self {
            name: face.post_script_name.clone(),
            file: Arc::clone(file),
            index: face.index,
        })
    }
}

/// An emoji, from one of the fonts that hold pictures and not outlines.
pub struct ColourGlyph {
    pub size_px: UVec2,
    pub rgba: Vec<u8>,
    /// From its origin on the baseline.
    pub top_left_px: IVec2,
    pub advance_px: f32,
}

impl ColourGlyph {
    pub fn for_text(text: &str, font_size_px: f32) -> Option<Self> {
        let mut fonts = FONTS.lock().ok()?;
        let buffer = shaped(&mut fonts, text);
        let glyph = buffer.layout_runs().next()?.glyphs.first()?;
        let scale = font_size_px / glyph.font_size;
        let image = SwashCache::new()
            .get_image_uncached(&mut fonts, glyph.physical((0.0, 0.0), scale).cache_key)?;
        (image.content == SwashContent::Color).then(|| Self {
            size_px: UVec2::new(image.placement.width, image.placement.height),
            top_left_px: IVec2::new(image.placement.left, -image.placement.top),
            advance_px: glyph.w * scale,
            rgba: image.data,
        })
    }
}

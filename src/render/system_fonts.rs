//! The system's fonts, for the scripts that ours lacks. They are scanned when first needed.

use std::sync::{Arc, LazyLock, Mutex};

use glyphon::{FontSystem, fontdb};

use super::typesetter::shaped;

static FONTS: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| Mutex::new(FontSystem::new()));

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

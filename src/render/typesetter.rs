//! Shapes labels and remembers them. It needs no GPU, so a view can lay labels out by their true
//! sizes.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use glyphon::{Attrs, Buffer, FontSystem, Metrics, Shaping, fontdb};

/// Inter Medium, cut down to Latin, Greek and Cyrillic. Built in, so that pictures are the same
/// everywhere and no time goes on scanning the system's fonts.
pub const FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-Medium.otf");

const METRICS: Metrics = Metrics::new(12.5, 16.0);
/// Many screens' worth. Past this, all are forgotten and those in use shaped again.
const MOST_REMEMBERED: usize = 4096;

pub struct Typesetter {
    pub(super) fonts: FontSystem,
    pub(super) shaped: HashMap<Arc<str>, Buffer>,
}

impl Default for Typesetter {
    fn default() -> Self {
        let mut database = fontdb::Database::new();
        database.load_font_source(fontdb::Source::Binary(Arc::new(FONT)));
        database.set_sans_serif_family("Inter");
        Self {
            fonts: FontSystem::new_with_locale_and_db("en".to_owned(), database),
            shaped: HashMap::new(),
        }
    }
}

impl Typesetter {
    /// The size of a label, in points.
    pub fn measure(&mut self, text: &Arc<str>) -> Vec2 {
        let width = self.shape(text).layout_runs().map(|run| run.line_w).fold(0.0, f32::max);
        Vec2::new(width, METRICS.line_height)
    }

    pub(super) fn shape(&mut self, text: &Arc<str>) -> &Buffer {
        self.shaped.entry(Arc::clone(text)).or_insert_with(|| {
            let mut buffer = Buffer::new(&mut self.fonts, METRICS);
            let attributes = Attrs::new().weight(glyphon::Weight::MEDIUM);
            buffer.set_text(text, &attributes, Shaping::Advanced, None);
            buffer.shape_until_scroll(&mut self.fonts, false);
            buffer
        })
    }

    pub(super) fn trim(&mut self) {
        if self.shaped.len() > MOST_REMEMBERED {
            self.shaped.clear();
        }
    }
}

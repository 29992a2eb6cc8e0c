//! The panels' font, and the system's for what it lacks.

use std::sync::Arc;

use egui::epaint::text::{FallbackRequest, FontInsert, FontPriority, has_emoji_presentation};
use egui::{
    ColorImage, FontFamily, GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph,
};

use crate::render::{ColourGlyph, FONT, SystemFont};

pub fn install(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::empty();
    fonts.font_data.insert("Inter".to_owned(), Arc::new(egui::FontData::from_static(FONT)));
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["Inter".to_owned()]);
    }
    context.set_fonts(fonts);
    context.add_font_provider(Arc::new(system_font));
    context.add_glyph_rasterizer(
        GlyphRasterizer::new("emoji", emoji).with_priority(FontPriority::Highest),
    );
}

fn system_font(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    let font = SystemFont::for_text(request.cluster)?;
    Some(FontInsert::new(&font.name, egui::FontData::from_blob(font.file, font.index), Vec::new()))
}

/// egui draws only outlines.
fn emoji(request: &GlyphRasterizerRequest<'_>) -> Option<RasterizedGlyph> {
    let glyph = has_emoji_presentation(request.cluster)
        .then(|| ColourGlyph::for_text(request.cluster, request.font_size_px))??;
    let image = ColorImage::from_rgba_unmultiplied(
        glyph.size_px.to_array().map(|side| side as usize),
        &glyph.rgba,
    );
    let bitmap = GlyphBitmap {
        image,
        offset_px: glyph.top_left_px.as_vec2().to_array().into(),
        is_color: true,
    };
    Some(RasterizedGlyph { bitmap, advance_px: glyph.advance_px })
}

//! Pages as PDF. Text is set in subsets of the fonts that shaped it, and can be searched and copied.

use std::collections::BTreeMap;

use glam::Vec2;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;

use super::drawing::{Ink, Page, Shape, Stroke, Text};
use crate::render::{FontId, Typesetter};

const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// A font's lengths are in thousandths of an em.
const PER_EM: f32 = 1000.0;
/// Of a Bézier curve's handles, for a quarter of a unit circle.
const KAPPA: f32 = 0.552_284_8;
const COMPRESSION_LEVEL: u8 = 6;

struct Font {
    id: FontId,
    remapper: GlyphRemapper,
    /// By a glyph's new id: its width, and what it stands for.
    glyphs: BTreeMap<u16, (f32, String)>,
}

struct Painter<'a> {
    typesetter: &'a mut Typesetter,
    fonts: Vec<Font>,
    opacities: Vec<f32>,
}

pub fn write(pages: &[Page], title: &str, typesetter: &mut Typesetter) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info, resources] = [(); 4].map(|()| next.bump());
    let mut painter = Painter { typesetter, fonts: Vec::new(), opacities: Vec::new() };
    let mut kids = Vec::new();
    for page in pages {
        let [id, contents] = [(); 2].map(|()| next.bump());
        let mut writer = pdf.page(id);
        writer
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, page.size.x, page.size.y))
            .contents(contents);
        writer.pair(Name(b"Resources"), resources);
        writer.finish();
        pdf.stream(contents, &compress_to_vec_zlib(&painter.page(page), COMPRESSION_LEVEL))
            .filter(Filter::FlateDecode);
        kids.push(id);
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("Tau Ceti"));

    let fonts: Vec<Ref> = painter
        .fonts
        .iter()
        .zip(b'A'..)
        .map(|(font, tag)| font.embed(&mut pdf, &mut next, painter.typesetter, tag))
        .collect();
    let states: Vec<Ref> = painter.opacities.iter().map(|_| next.bump()).collect();
    for (&id, &opacity) in states.iter().zip(&painter.opacities) {
        pdf.ext_graphics(id).non_stroking_alpha(opacity);
    }
    let mut shared = pdf.indirect(resources).dict();
    for (kind, letter, ids) in [(Name(b"Font"), 'F', fonts), (Name(b"ExtGState"), 'G', states)] {
        let mut named = shared.insert(kind).dict();
        ids.into_iter().enumerate().for_each(|(place, id)| {
            _ = named.pair(Name(format!("{letter}{place}").as_bytes()), id);
        });
    }
    shared.finish();
    pdf.finish()
}

impl Painter<'_> {
    fn page(&mut self, Page { size, frame, map, over }: &Page) -> Vec<u8> {
        let mut content = Content::new();
        // From here on y runs down.
        content
            .transform([1.0, 0.0, 0.0, -1.0, 0.0, size.y])
            .set_line_join(LineJoinStyle::RoundJoin);
        content
            .save_state()
            .rect(frame.left(), frame.top(), frame.width(), frame.height())
            .clip_nonzero()
            .end_path();
        map.iter().for_each(|shape| self.shape(&mut content, shape));
        content.restore_state();
        over.iter().for_each(|shape| self.shape(&mut content, shape));
        content.finish().into_vec()
    }

    fn shape(&mut self, content: &mut Content, shape: &Shape) {
        let (fill, stroke) = match shape {
            Shape::Text { at, text } => return self.text(content, *at, text),
            Shape::Path { rings, .. } if rings.is_empty() => return,
            Shape::Path { fill, stroke, .. } => (*fill, *stroke),
            Shape::Circle { fill, stroke, .. } => (fill.map(|ink| (ink, 1.0)), *stroke),
        };
        content.save_state();
        if let Some((ink, opacity)) = fill {
            let place = place_in(&mut self.opacities, |&it| it == opacity, || opacity);
            let [red, green, blue] = shares(ink);
            content
                .set_parameters(Name(format!("G{place}").as_bytes()))
                .set_fill_rgb(red, green, blue);
        }
        if let Some(Stroke { ink, width, dashes }) = stroke {
            let [red, green, blue] = shares(ink);
            content
                .set_stroke_rgb(red, green, blue)
                .set_line_width(width)
                .set_dash_pattern(dashes.iter().copied(), 0.0);
        }
        trace(content, shape);
        match (fill, stroke) {
            (Some(_), Some(_)) => content.fill_even_odd_and_stroke(),
            (Some(_), None) => content.fill_even_odd(),
            _ => content.stroke(),
        };
        content.restore_state();
    }

    /// Each glyph is put where shaping put it.
    fn text(&mut self, content: &mut Content, at: Vec2, text: &Text) {
        let ([red, green, blue], mut current) = (shares(text.ink), None);
        content.set_fill_rgb(red, green, blue).begin_text();
        for glyph in self.typesetter.glyphs(&text.words.as_str().into()) {
            let fresh =
                || Font { id: glyph.font, remapper: GlyphRemapper::new(), glyphs: BTreeMap::new() };
            let place = place_in(&mut self.fonts, |font| font.id == glyph.font, fresh);
            if current.replace(place) != Some(place) {
                content.set_font(Name(format!("F{place}").as_bytes()), text.size);
            }
            let (font, origin) =
                (&mut self.fonts[place], at + glyph.offset * Vec2::new(1.0, -1.0) * text.size);
            let id = font.remapper.remap(glyph.id);
            font.glyphs.entry(id).or_insert((glyph.advance * PER_EM, glyph.text));
            content
                .set_text_matrix([1.0, 0.0, 0.0, -1.0, origin.x, origin.y])
                .show(Str(&id.to_be_bytes()));
        }
        content.end_text();
    }
}

fn trace(content: &mut Content, shape: &Shape) {
    match shape {
        Shape::Path { rings, .. } => {
            for (place, at) in rings.iter().flat_map(|ring| ring.iter().enumerate()) {
                let at = (*at * 100.0).round() / 100.0;
                _ = if place == 0 {
                    content.move_to(at.x, at.y)
                } else {
                    content.line_to(at.x, at.y)
                };
            }
        }
        Shape::Circle { centre, radius, .. } => {
            content.move_to(centre.x + radius, centre.y);
            for from in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
                let to = from.perp();
                let [first, second, end] =
                    [from + KAPPA * to, to + KAPPA * from, to].map(|way| centre + way * radius);
                content.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
            }
            content.close_path();
        }
        Shape::Text { .. } => {}
    }
}

impl Font {
    /// `tag` tells its subset from the others'. One that cannot be subset, such as an emoji's, is left to the viewer.
    fn embed(&self, pdf: &mut Pdf, next: &mut Ref, typesetter: &Typesetter, tag: u8) -> Ref {
        let [font, descendant, descriptor, to_unicode, file] = [(); 5].map(|()| next.bump());
        let subset = typesetter
            .with_font(self.id, |data, index| subsetter::subset(data, index, &self.remapper).ok())
            .flatten();
        let is_cff = subset.as_ref().is_some_and(|subset| subset.starts_with(b"OTTO"));
        let name = [b"CHART", &[tag][..], b"+Text"].concat();
        let name = Name(&name);
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);

        let mut cid = pdf.cid_font(descendant);
        cid.subtype(if is_cff { CidFontType::Type0 } else { CidFontType::Type2 });
        cid.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if !is_cff {
            cid.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let (mut widths, mut cmap) = (cid.widths(), UnicodeCmap::new(Name(b"Custom"), IDENTITY));
        for (&id, (width, text)) in &self.glyphs {
            widths.same(id, id, *width);
            cmap.pair_with_multiple(id, text.chars());
        }
        widths.finish();
        cid.finish();
        pdf.cmap(to_unicode, &cmap.finish());

        let mut about = pdf.font_descriptor(descriptor);
        about
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-500.0, -400.0, 2000.0, 1200.0))
            .italic_angle(0.0);
        about.ascent(900.0).descent(-220.0).cap_height(730.0).stem_v(90.0);
        let Some(subset) = subset else { return font };
        _ = if is_cff { about.font_file3(file) } else { about.font_file2(file) };
        about.finish();
        let packed = compress_to_vec_zlib(&subset, COMPRESSION_LEVEL);
        let mut stream = pdf.stream(file, &packed);
        stream.filter(Filter::FlateDecode);
        _ = if is_cff {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"))
        } else {
            stream.pair(Name(b"Length1"), subset.len() as i32)
        };
        font
    }
}

/// It is added if it is not there.
fn place_in<T>(list: &mut Vec<T>, is_it: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> usize {
    list.iter().position(is_it).unwrap_or_else(|| {
        list.push(make());
        list.len() - 1
    })
}

fn shares(ink: Ink) -> [f32; 3] {
    ink.map(|channel| f32::from(channel) / 255.0)
}

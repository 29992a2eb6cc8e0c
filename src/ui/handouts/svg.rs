//! A page as SVG. Its font is in the file, and each text states its width, so no viewer makes names overlap.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use html_escape::encode_text;

use super::drawing::{Ink, Page, Shape, Stroke};
use crate::render::FONT;

pub fn write(Page { size, frame, map, over }: &Page, title: &str) -> String {
    let [map, over] = [map, over].map(|shapes| shapes.iter().map(element).collect::<String>());
    let (width, height, font) = (size.x, size.y, BASE64.encode(FONT));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.1}pt" height="{height:.1}pt" viewBox="0 0 {width:.1} {height:.1}" font-family="Chart, Inter, Helvetica, Arial, sans-serif" stroke-linejoin="round">
<title>{}</title>
<style>@font-face {{ font-family: Chart; src: url(data:font/otf;base64,{font}) }}</style>
<rect width="100%" height="100%" fill="#fff"/>
<clipPath id="frame"><rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}"/></clipPath>
<g clip-path="url(#frame)">
{map}</g>
{over}</svg>
"##,
        encode_text(&super::one_line(title)),
        frame.left(),
        frame.top(),
        frame.width(),
        frame.height(),
    )
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Path { rings, fill, stroke } => {
            let ring = |ring: &Vec<glam::Vec2>| {
                ring.iter()
                    .fold("M".to_owned(), |path, at| path + &format!("{:.1} {:.1} ", at.x, at.y))
            };
            let fill = fill.map_or("fill=\"none\"".to_owned(), |(ink, opacity)| {
                format!(r#"fill="{}" fill-opacity="{opacity}" fill-rule="evenodd""#, hex(ink))
            });
            format!(
                "<path d=\"{}\" {fill}{}/>\n",
                rings.iter().map(ring).collect::<String>(),
                stroked(*stroke)
            )
        }
        Shape::Circle { centre, radius, fill, stroke } => {
            let fill = fill.map_or("none".to_owned(), hex);
            format!(
                "<circle cx=\"{:.2}\" cy=\"{:.2}\" r=\"{radius:.2}\" fill=\"{fill}\"{}/>\n",
                centre.x,
                centre.y,
                stroked(*stroke)
            )
        }
        Shape::Text { at, text } => format!(
            "<text x=\"{:.2}\" y=\"{:.2}\" font-size=\"{:.2}\" textLength=\"{:.2}\" lengthAdjust=\"spacingAndGlyphs\" fill=\"{}\">{}</text>\n",
            at.x,
            at.y,
            text.size,
            text.width,
            hex(text.ink),
            encode_text(&text.words),
        ),
    }
}

fn stroked(stroke: Option<Stroke>) -> String {
    let Some(Stroke { ink, width, dashes }) = stroke else { return String::new() };
    let dashes: Vec<String> = dashes.iter().map(f32::to_string).collect();
    let dashes = if dashes.is_empty() {
        String::new()
    } else {
        format!(r#" stroke-dasharray="{}""#, dashes.join(" "))
    };
    format!(r#" stroke="{}" stroke-width="{width}"{dashes}"#, hex(ink))
}

pub fn hex([red, green, blue]: Ink) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

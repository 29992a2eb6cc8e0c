//! The pieces of a document, in HTML or in Markdown. Text enters only through [`Markup::text`], which escapes it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use html_escape::encode_safe;

const STYLE: &str = include_str!("gazetteer.css");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    Html,
    Markdown,
}

/// Markup that is safe to write as it is.
#[derive(Clone, Default)]
pub struct Marked(String);

impl Marked {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// Without the empty ones. The separator is our own, and so is not escaped.
    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &'static str) -> Self {
        Self(
            parts
                .into_iter()
                .map(|part| part.0)
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(separator),
        )
    }
}

impl Markup {
    fn choose(self, html: impl FnOnce() -> String, markdown: impl FnOnce() -> String) -> Marked {
        Marked(if self == Self::Html { html() } else { markdown() })
    }

    pub fn text(self, text: &str) -> Marked {
        let line = |line: &str| {
            let line = super::one_line(line);
            self.choose(
                || encode_safe(&line).replace("&#x2F;", "/"),
                || escape_markdown(line.trim()),
            )
        };
        Marked(text.trim().lines().map(|text| line(text).0).collect::<Vec<_>>().join("<br>"))
    }

    /// `anchor` is our own.
    pub fn link(self, anchor: &str, Marked(text): Marked) -> Marked {
        self.choose(
            || format!("<a href=\"#{anchor}\">{text}</a>"),
            || format!("[{text}](#{anchor})"),
        )
    }

    /// HTML styles it by its class, and Markdown puts `mark` round it.
    pub fn styled(self, class: &'static str, mark: &'static str, Marked(text): Marked) -> Marked {
        if text.is_empty() {
            return Marked::default();
        }
        self.choose(
            || format!("<span class=\"{class}\">{text}</span>"),
            || format!("{mark}{text}{mark}"),
        )
    }

    /// A spot of colour, which Markdown does without.
    pub fn swatch(self, colour: [u8; 3]) -> Marked {
        self.choose(
            || format!("<i style=\"background:{}\"></i>", super::svg::hex(colour)),
            String::new,
        )
    }

    pub fn picture(self, class: &'static str, media_type: &'static str, file: &[u8]) -> Marked {
        let address = format!("data:{media_type};base64,{}", BASE64.encode(file));
        self.choose(
            || format!("<img class=\"{class}\" alt=\"{class}\" src=\"{address}\">"),
            || format!("![{class}]({address})"),
        )
    }

    pub fn heading(self, level: usize, anchor: &str, Marked(text): Marked) -> Marked {
        self.choose(
            || format!("<h{level} id=\"{anchor}\">{text}</h{level}>\n"),
            || format!("<a id=\"{anchor}\"></a>\n\n{} {text}\n\n", "#".repeat(level)),
        )
    }

    pub fn paragraph(self, Marked(text): Marked) -> Marked {
        if text.is_empty() {
            return Marked::default();
        }
        self.choose(|| format!("<p>{text}</p>\n"), || format!("{text}\n\n"))
    }

    pub fn list(self, class: &'static str, items: impl Iterator<Item = Marked>) -> Marked {
        let items = items.map(|Marked(item)| {
            self.choose(|| format!("<li>{item}</li>\n"), || format!("- {item}\n")).0
        });
        let items: String = items.collect();
        self.choose(|| format!("<ul class=\"{class}\">\n{items}</ul>\n"), || format!("{items}\n"))
    }

    pub fn table<const N: usize>(
        self,
        headings: [&'static str; N],
        rows: impl Iterator<Item = [Marked; N]>,
    ) -> Marked {
        let row = |cells: [String; N], tag: &str| {
            let html = || {
                format!(
                    "<tr>{}</tr>\n",
                    cells.iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect::<String>()
                )
            };
            self.choose(html, || format!("| {} |\n", cells.join(" | "))).0
        };
        let (head, body): (_, String) = (
            row(headings.map(str::to_owned), "th"),
            rows.map(|cells| row(cells.map(|it| it.0), "td")).collect(),
        );
        self.choose(
            || format!("<table>\n{head}{body}</table>\n"),
            || format!("{head}|{}\n{body}\n", " --- |".repeat(N)),
        )
    }

    pub fn section(self, parts: impl IntoIterator<Item = Marked>) -> Marked {
        let Marked(body) = Marked::join(parts, "");
        self.choose(|| format!("<section>\n{body}</section>\n"), || body.clone())
    }

    /// Its policy lets nothing run, and nothing load from elsewhere.
    pub fn start(self, title: &str) -> Marked {
        let Marked(title) = self.text(&super::one_line(title));
        let head = || {
            format!(
                "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
                 <meta name=\"viewport\" content=\"width=device-width\">\n\
                 <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'\">\n\
                 <title>{title}</title>\n<style>\n{STYLE}</style>\n"
            )
        };
        self.choose(head, String::new)
    }
}

/// CommonMark lets any ASCII punctuation be escaped. What can mean nothing where it stands is left readable.
fn escape_markdown(line: &str) -> String {
    let leading_digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let escape = |(place, letter): (usize, char)| {
        let starts_a_block = (place == 0 && "-+=".contains(letter))
            || (place == leading_digits
                && ".)".contains(letter)
                && !line[place + 1..].starts_with(char::is_numeric));
        let starts_a_link = (letter == ':' && line[place..].starts_with("://"))
            || (letter == '.' && line[..place].ends_with("www"));
        match letter {
            '<' => "&lt;".to_owned(),
            '>' => "&gt;".to_owned(),
            '&' => "&amp;".to_owned(),
            _ if starts_a_block || starts_a_link || "\\`*_[]#|~!$@".contains(letter) => {
                format!("\\{letter}")
            }
            _ => letter.into(),
        }
    };
    line.char_indices().map(escape).collect()
}

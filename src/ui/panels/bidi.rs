//! Hebrew and Arabic in panels. egui shapes each word rightly, but lays words out from left to right.

use std::borrow::Cow;

use unicode_bidi::ParagraphBidiInfo;

/// Words in the order in which they are seen. A paragraph that needs it is first broken into lines of
/// at most `most_letters`, since egui would wrap it from the wrong end.
pub fn for_display(text: &str, most_letters: usize) -> Cow<'_, str> {
    if text.is_ascii() || !ParagraphBidiInfo::new(text, None).has_rtl() {
        return text.into();
    }
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let (info, mut line) = (ParagraphBidiInfo::new(paragraph, None), 0..0);
        for word in paragraph.split_inclusive(' ') {
            if !line.is_empty()
                && paragraph[line.start..line.end + word.len()].chars().count() > most_letters
            {
                lines.push(reordered(&info, line.clone()));
                line.start = line.end;
            }
            line.end += word.len();
        }
        lines.push(if line.is_empty() { String::new() } else { reordered(&info, line) });
    }
    lines.join("\n").into()
}

fn reordered(info: &ParagraphBidiInfo<'_>, line: std::ops::Range<usize>) -> String {
    let (levels, runs) = info.visual_runs(line);
    let in_order = |run: std::ops::Range<usize>| {
        let text = &info.text[run.clone()];
        if levels[run.start].is_rtl() { backwards(text) } else { text.to_owned() }
    };
    runs.into_iter().map(in_order).collect::<String>().trim().to_owned()
}

/// Spaces and punctuation come from our own font, so each is shaped apart from the words.
fn backwards(text: &str) -> String {
    let pieces = text.as_bytes().chunk_by(|a, b| !a.is_ascii() && !b.is_ascii()).rev();
    let mirrored = pieces.map(|piece| match piece {
        b"(" => ")",
        b")" => "(",
        _ => str::from_utf8(piece).unwrap_or_default(),
    });
    mirrored.collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_word_of_hebrew_is_at_the_right_of_the_first_line() {
        assert_eq!(super::for_display("see אב גד now", 40), "see גד אב now");
        assert_eq!(super::for_display("אב, גד הו", 7), "גד ,אב\nהו");
    }
}

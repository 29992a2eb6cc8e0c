//! Spectral classes as people ask for them.

use std::fmt;
use std::str::FromStr;

use super::{Error, SpectralClass, fold_typed};

const LUMINOSITIES: [&str; 9] = ["I", "Ia", "Iab", "Ib", "II", "III", "IV", "V", "VI"];
/// Ordered so that none is a prefix of a later one.
const LETTERS: &str = "DA DB DC DO DQ DZ WC WN O B A F G K M D Q X W C S L T Y";
/// Each with the letters that it takes in. They overlap, as people's use of them does.
const COLOURS: [(&str, &str); 6] = [
    ("blue ", "OBAW"),
    ("white ", "AF"),
    ("yellow ", "FG"),
    ("orange ", "K"),
    ("red ", "KMCS"),
    ("brown ", "LTY"),
];
/// What else people call a class.
const WORDS: [(&str, &str); 12] = [
    ("browndwarf", "brown"),
    ("whitedwarf", "D"),
    ("wd", "D"),
    ("reddwarf", "MV"),
    ("neutronstar", "Q"),
    ("neutron", "Q"),
    ("blackhole", "X"),
    ("supergiant", "I"),
    ("subgiant", "IV"),
    ("giant", "III"),
    ("dwarf", "V"),
    ("mainsequence", "V"),
];

/// A spectral class with any part left out: `G`, `G2`, `G2V`, `KIII`, `III`, `red giant`.
///
/// ```
/// use tauceti::galaxy::ClassPattern;
///
/// assert_eq!("red dwarf".parse::<ClassPattern>()?.to_string(), "MV");
/// assert!("Z9".parse::<ClassPattern>().is_err());
/// # Ok::<(), tauceti::galaxy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassPattern {
    /// Or a colour.
    letter: Option<&'static str>,
    subclass: Option<u8>,
    luminosity: Option<&'static str>,
}

impl ClassPattern {
    /// Whether a class has all the parts that are given. `I` stands for `Ia`, `Iab` and `Ib` too.
    pub fn matches(&self, class: SpectralClass) -> bool {
        let numeral = class.luminosity().trim_end_matches(['a', 'b']);
        let has_letter = |wanted| match COLOURS.into_iter().find(|(colour, _)| *colour == wanted) {
            Some((_, letters)) => class.letter().starts_with(|letter| letters.contains(letter)),
            None => class.letter().starts_with(wanted),
        };
        self.letter.is_none_or(has_letter)
            && self.subclass.is_none_or(|subclass| class.subclass() == Some(subclass))
            && self
                .luminosity
                .is_none_or(|wanted| wanted == class.luminosity() || wanted == numeral)
    }
}

impl ClassPattern {
    /// A whole class that it matches, with a typical value for each part that is left out.
    pub(super) fn completed(self) -> String {
        let is_swollen = self.luminosity.is_some_and(|numeral| !numeral.contains('V'));
        let letter = match self.letter {
            None if is_swollen => "K",
            None | Some("yellow ") => "G",
            Some("blue ") => "B",
            Some("white ") => "A",
            Some("orange ") => "K",
            Some("red ") => "M",
            Some("brown ") => "T",
            Some("D") => "DA",
            Some(letter) => letter,
        };
        match letter {
            "Q" | "X" => letter.to_owned(),
            "L" | "T" | "Y" => format!("{letter}{}", self.subclass.unwrap_or(2)),
            _ if letter.starts_with('D') => {
                format!("{letter}{}", self.subclass.unwrap_or(5).clamp(2, 9))
            }
            _ => {
                format!("{letter}{}{}", self.subclass.unwrap_or(2), self.luminosity.unwrap_or("V"))
            }
        }
    }
}

impl FromStr for ClassPattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unknown = || Error::UnknownClass { text: text.trim().chars().take(40).collect() };
        let folded =
            fold_typed(text).replace([' ', '-'], "").replace("type", "").replace("class", "");
        let folded = folded
            .strip_suffix('s')
            .filter(|rest| !rest.is_empty())
            .unwrap_or(&folded)
            .trim_end_matches("star");
        let spelled = WORDS
            .iter()
            .find_map(|(word, class)| Some([folded.strip_suffix(word)?, class].concat()))
            .unwrap_or(folded.to_owned())
            .to_uppercase();

        let mut starts = COLOURS.into_iter().map(|(colour, _)| colour).chain(LETTERS.split(' '));
        let letter = starts.find(|start| spelled.starts_with(&start.trim().to_uppercase()));
        let rest = &spelled[letter.map_or(0, |letter| letter.trim().len())..];
        let is_white_dwarf = letter.is_some_and(|letter| letter.starts_with('D'));
        let (digits, numeral) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let subclass = digits.parse().ok().filter(|&subclass| is_white_dwarf || subclass < 10);
        let luminosity = LUMINOSITIES.into_iter().find(|known| known.eq_ignore_ascii_case(numeral));
        let is_all_read =
            subclass.is_none() == digits.is_empty() && luminosity.is_none() == numeral.is_empty();
        (is_all_read && (letter.is_some() || (luminosity.is_some() && subclass.is_none())))
            .then_some(Self { letter, subclass, luminosity })
            .ok_or_else(unknown)
    }
}

#[cfg(feature = "serde")]
super::id::serde_as_text!(ClassPattern);

impl fmt::Display for ClassPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.letter.unwrap_or_default())?;
        self.subclass.iter().try_for_each(|subclass| write!(f, "{subclass}"))?;
        f.write_str(self.luminosity.unwrap_or_default())
    }
}

//! From a catalogue's raw spectral type, such as `M1-M2Ia-Iab` or `kA5hF0mF2III`, to what the star is
//! like.

use super::KnownCompanion;
use crate::galaxy::kinds::{SpectralClass, dwarf_magnitude};
use crate::galaxy::{Kind, Physique};

/// Subclasses are counted from O0, ten to a letter.
const LETTERS: &str = "OBAFGKM";
/// Wolf-Rayet, carbon and S stars, with the subclass that is about as hot.
const ODD_CLASSES: [(&str, f64); 4] = [("WN", 3.0), ("WC", 3.0), ("C", 64.0), ("S", 64.0)];
/// So that no earlier one is the start of a later one.
const LUMINOSITY_CLASSES: [&str; 9] = ["III", "II", "IV", "Iab", "Ia", "Ib", "I", "VI", "V"];
/// Like Sirius B.
const YOUNG_WHITE_DWARF_MAGNITUDE: f32 = 11.2;

struct Spectrum {
    letter: &'static str,
    subclass: Option<f64>,
    luminosity: Option<&'static str>,
}

impl Spectrum {
    /// Of the first star, where it names two.
    fn parse(raw: &'static str) -> Option<Self> {
        let raw = raw.split('+').next()?;
        let start = raw.find(|c| LETTERS.contains(c) || "WCSD".contains(c))?;
        let length = if raw[start..].starts_with(['W', 'D']) { 2 } else { 1 };
        let (letter, rest) = raw[start..].split_at_checked(length)?;
        let number = rest
            .trim_start_matches(['-', 'N', 'C'])
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .next();
        let numeral = rest.find(['I', 'V']).map_or("", |start| &rest[start..]);
        let luminosity = LUMINOSITY_CLASSES.into_iter().find(|class| numeral.starts_with(class));
        Some(Self { letter, subclass: number.and_then(|number| number.parse().ok()), luminosity })
    }

    /// None for a white dwarf.
    fn index(&self) -> Option<f64> {
        let odd =
            ODD_CLASSES.iter().find(|(letter, _)| *letter == self.letter).map(|(_, index)| *index);
        odd.or(LETTERS
            .find(self.letter)
            .map(|place| 10.0 * place as f64 + self.subclass.unwrap_or(2.0)))
    }
}

pub(super) fn kind(raw: &'static str, magnitude: f64) -> Kind {
    let Some(spectrum) = Spectrum::parse(raw) else {
        return if magnitude > 2.0 { Kind::MainSequence } else { Kind::Giant };
    };
    let Some(index) = spectrum.index() else { return Kind::WhiteDwarf };
    let supergiant = match index {
        ..30.0 => Kind::BlueSupergiant,
        ..50.0 => Kind::YellowSupergiant,
        _ => Kind::RedSupergiant,
    };
    match spectrum.luminosity {
        Some("V" | "VI") => Kind::MainSequence,
        Some("IV") => Kind::Subgiant,
        Some("II" | "III") => Kind::Giant,
        Some(_) => supergiant,
        None if magnitude > dwarf_magnitude(index) - 2.5 || magnitude > 4.0 => Kind::MainSequence,
        None if magnitude > -4.5 => Kind::Giant,
        None => supergiant,
    }
}

pub(super) fn physique(raw: &'static str, kind: Kind, magnitude: f64) -> Physique {
    let typical = Physique::of(kind, magnitude);
    let Some(spectrum) = Spectrum::parse(raw) else { return typical };
    let subclass = spectrum.subclass.map(|subclass| subclass.min(9.0) as u8);
    let Some(index) = spectrum.index() else {
        let temperature_k = spectrum
            .subclass
            .map_or(typical.temperature_k, |subclass| (50_400.0 / subclass).round());
        return Physique {
            class: SpectralClass::new(spectrum.letter, subclass, ""),
            temperature_k,
            ..typical
        };
    };

    // A G or K giant is as cool as a dwarf three subclasses later.
    let is_evolved = !matches!(kind, Kind::MainSequence | Kind::Subgiant);
    let later = if is_evolved { (index - 37.0).min(61.0 - index).clamp(0.0, 3.0) } else { 0.0 };
    let dwarf_magnitude = dwarf_magnitude(index + later);
    let dwarf = Physique::of(Kind::MainSequence, dwarf_magnitude);
    let luminosity = spectrum.luminosity.unwrap_or(typical.class.luminosity());
    Physique {
        class: SpectralClass::new(spectrum.letter, subclass.or(Some(2)), luminosity),
        temperature_k: dwarf.temperature_k,
        mass_suns: if kind == Kind::MainSequence {
            typical.mass_suns
        } else {
            typical.mass_suns.max(dwarf.mass_suns)
        },
        // At one temperature, light goes as the square of the radius.
        radius_suns: dwarf.radius_suns * libm::exp10(0.2 * (dwarf_magnitude - magnitude)),
    }
}

/// The one in `A1V+DA`.
pub(super) fn white_dwarf_beside(raw: &str) -> Option<KnownCompanion> {
    raw.contains("+D").then(|| KnownCompanion {
        name: None,
        physique: Physique::of(Kind::WhiteDwarf, YOUNG_WHITE_DWARF_MAGNITUDE.into()),
        abs_mag: YOUNG_WHITE_DWARF_MAGNITUDE,
        separation_ly: None,
    })
}

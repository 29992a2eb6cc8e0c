//! A view as one line of text, with the galaxy that it needs.
//!
//! `tauceti:galaxy=Milky-Way/at=68025,0,94125/distance=38/yaw=20/pitch=28/print=2df8ac4782755d9d` has
//! nothing that a shell or a chat program would change. The fingerprint ends it, which shows that it is whole.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Error, Result, anyhow, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{GalaxySource, GroundView, Logbook, OpenGalaxy, Tour, Viewpoint};
use crate::galaxy::Settings;
use crate::system::{self, Site};

const SCHEME: &str = "tauceti:";
const LAST_KEY: &str = "/print=";
pub(super) const TOUR_KEY: &str = "tour";
const FINGERPRINT_DIGITS: usize = 16;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b',').remove(b'-');

#[derive(Clone, Debug, PartialEq)]
pub struct PlaceLink {
    /// Of the picture, only the file's name is ever written or read.
    pub source: GalaxySource,
    pub fingerprint: u64,
    pub view: Viewpoint,
    /// It starts at the view.
    pub tour: Option<Arc<Tour>>,
}

impl PlaceLink {
    /// Whether some text was meant as one.
    pub fn is_in(text: &str) -> bool {
        text.contains(SCHEME)
    }

    /// What a web address leads to, which is its fragment: a copied place, or a name. Any other text
    /// is returned as it is.
    pub fn target_of(text: &str) -> Cow<'_, str> {
        let is_address = ["http://", "https://"].iter().any(|it| text.trim().starts_with(it));
        match text.trim().split_once('#').filter(|_| is_address) {
            // A place has escapes of its own.
            Some((_, place)) if Self::is_in(place) => place.into(),
            Some((_, name)) => percent_decode_str(name).decode_utf8_lossy(),
            None => text.into(),
        }
    }

    /// Its galaxy, if that is built in or kept. The picture's name is never opened as a file.
    pub fn open(&self, logbook: &Logbook) -> Result<OpenGalaxy> {
        let wanted = format!("{:016x}", self.fingerprint);
        let (library, problems) = logbook.galaxies();
        let holders = library
            .iter()
            .rev()
            // A file that shares the Milky Way has its fingerprint, but another log.
            .filter(|kept| {
                self.source.picture.is_some() || !kept.paintings.iter().any(|it| it.is_built_in)
            })
            .filter(|kept| kept.paintings.iter().any(|painting| painting.fingerprint == wanted));
        // Galaxies that were copied from one another share their early paintings.
        let kept = holders.max_by_key(|kept| {
            (kept.source().title() == self.source.title(), kept.fingerprint() == wanted)
        });
        let open = match kept {
            Some(kept) => kept.open(logbook, Some(&wanted))?,
            None if self.source.picture.is_none() => self.source.clone().open(logbook)?,
            None => return Err(self.wrong_galaxy()),
        };
        self.checked(open.with_problems(&problems))
    }

    pub fn checked(&self, open: OpenGalaxy) -> Result<OpenGalaxy> {
        ensure!(system::fingerprint(&open.galaxy) == self.fingerprint, self.wrong_galaxy());
        Ok(open)
    }

    fn wrong_galaxy(&self) -> Error {
        let (title, options, fingerprint) =
            (self.source.title(), self.source.options(), self.fingerprint);
        let how = match self.source.picture {
            Some(_) => format!(
                "get that picture, and open it with `{}`",
                format!("--galaxy {title:?} {options}").trim_end()
            ),
            None => "it was copied in another release, or has been altered".to_owned(),
        };
        anyhow!("this place is in the galaxy {title:?} with fingerprint {fingerprint:016x}: {how}")
    }
}

impl fmt::Display for PlaceLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (view, Settings { seed, width_ly, thickness_ly, stars }) =
            (&self.view, self.source.settings);
        // In full, and with an exponent where that is shorter.
        let number = |value: f64| format!("{value:?}").trim_end_matches(".0").to_owned();
        let fields = [
            ("galaxy", self.source.picture.is_none().then(|| "Milky-Way".to_owned())),
            ("picture", self.source.picture.is_some().then(|| self.source.title())),
            ("invert", self.source.invert.then(|| true.to_string())),
            ("seed", (seed != 0).then(|| seed.to_string())),
            ("width", width_ly.map(number)),
            ("thickness", thickness_ly.map(number)),
            ("stars", stars.map(number)),
            ("star", view.star.map(|id| id.to_string())),
            ("body", view.body.clone()),
            ("edition", view.edition.map(|edition| edition.to_string())),
            ("nebula", view.nebula.clone()),
            ("day", view.day.map(number)),
            ("at", Some(view.focus_ly.map(number).join(","))),
            ("distance", Some(number(view.distance_ly))),
            ("yaw", Some(number(view.yaw_deg))),
            ("pitch", Some(number(view.pitch_deg))),
            ("fov", view.fov_deg.map(number)),
            ("site", view.ground.map(|ground| ground.site_deg.map(number).join(","))),
            ("height", view.ground.map(|ground| number(ground.height_km))),
            ("facing", view.ground.map(|ground| ground.facing_deg.map(number).join(","))),
            ("field", view.ground.and_then(|ground| ground.fov_deg).map(number)),
            (TOUR_KEY, self.packed_tour()),
        ];
        let pair = |(key, value): (&str, Option<String>)| {
            Some(format!("{key}={}", utf8_percent_encode(&value?, ESCAPED)))
        };
        let pairs: Vec<String> = fields.into_iter().filter_map(pair).collect();
        write!(f, "{SCHEME}{}{LAST_KEY}{:016x}", pairs.join("/"), self.fingerprint)
    }
}

/// It may stand in other text, and be broken over lines.
impl FromStr for PlaceLink {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text: String = text.split_whitespace().collect();
        let whole = || {
            let (pairs, end) = text.rsplit_once(SCHEME)?.1.split_once(LAST_KEY)?;
            Some((pairs, u64::from_str_radix(end.get(..FINGERPRINT_DIGITS)?, 16).ok()?))
        };
        let (pairs, fingerprint) = whole()
            .context("this place is cut short: it should end in print= and 16 characters")?;
        let fields = Fields(pairs.split('/').filter_map(|pair| pair.split_once('=')).collect());
        if let Some(packed) = fields.optional::<String>(TOUR_KEY)? {
            return Self::from_packed_tour(&packed);
        }
        let settings = Settings {
            seed: fields.optional("seed")?.unwrap_or(0),
            width_ly: fields.optional("width")?,
            thickness_ly: fields.optional("thickness")?,
            stars: fields.optional("stars")?,
        };
        let view = Viewpoint {
            focus_ly: fields.numbers("at")?,
            distance_ly: fields.needed("distance")?,
            yaw_deg: fields.needed("yaw")?,
            pitch_deg: fields.needed("pitch")?,
            fov_deg: fields.optional("fov")?,
            star: fields.optional("star")?,
            body: fields.optional("body")?,
            edition: fields.optional("edition")?,
            day: fields.optional("day")?,
            nebula: fields.optional("nebula")?,
            ground: fields.0.contains_key("site").then(|| fields.ground()).transpose()?,
            following: None,
        };
        let others = [view.distance_ly, view.yaw_deg, view.pitch_deg, view.day.unwrap_or(0.0)];
        let are_sane = view.focus_ly.iter().chain(&others).all(|number| number.abs() < 1e9);
        let has_field = view.fov_deg.is_none_or(|fov_deg| fov_deg > 0.0 && fov_deg < 180.0);
        ensure!(
            are_sane && has_field && view.distance_ly > 0.0,
            "this place is damaged: a number in it is out of range"
        );
        let source = GalaxySource {
            picture: fields.optional("picture")?,
            invert: fields.optional("invert")?.unwrap_or(false),
            settings,
        };
        Ok(Self { source, fingerprint, view, tour: None })
    }
}

struct Fields<'a>(HashMap<&'a str, &'a str>);

impl Fields<'_> {
    fn optional<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        let read = |value: &&str| percent_decode_str(value).decode_utf8().ok()?.parse().ok();
        let value = self
            .0
            .get(key)
            .map(|value| read(value).with_context(|| format!("this place is damaged at {key}=")));
        value.transpose()
    }

    fn needed<T: FromStr>(&self, key: &str) -> Result<T> {
        self.optional(key)?.with_context(|| format!("this place is damaged: it has no {key}="))
    }

    /// Any that cannot be read is NaN.
    fn numbers<const N: usize>(&self, key: &str) -> Result<[f64; N]> {
        let text = self.needed::<String>(key)?;
        let parts: Vec<f64> =
            text.split(',').map(|part| part.parse().unwrap_or(f64::NAN)).collect();
        Ok(parts.try_into().unwrap_or([f64::NAN; N]))
    }

    fn ground(&self) -> Result<GroundView> {
        let ground = GroundView {
            site_deg: self.numbers("site")?,
            height_km: self.needed("height")?,
            facing_deg: self.numbers("facing")?,
            fov_deg: self.optional("field")?,
        };
        let mut numbers =
            ground.facing_deg.iter().chain([&ground.height_km]).chain(&ground.fov_deg);
        ensure!(
            Site::new(ground.site_deg[0], ground.site_deg[1]).is_ok()
                && numbers.all(|number| number.abs() < 1e9),
            "this place is damaged: a number in it is out of range"
        );
        Ok(ground)
    }
}

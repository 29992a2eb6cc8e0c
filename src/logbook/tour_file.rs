//! A tour as it is shared. The file is TOML, with a copied place for each stop, and a link holds that text.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};

use super::link::TOUR_KEY;
use super::names::typeable_name;
use super::text_file::from_toml;
use super::{Logbook, Overlays, PlaceLink, Stop, Tour};

pub const TOUR_EXTENSION: &str = "tour";
const FORMAT: u32 = 1;
/// More than the longest tour takes.
const MOST_BYTES: usize = 8 << 20;

#[derive(Deserialize)]
struct Version {
    #[serde(default)]
    format: u32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TourFile {
    format: u32,
    name: String,
    stop: Vec<StopRecord>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StopRecord {
    #[serde(skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    caption: String,
    place: String,
    seconds: Option<f64>,
    flight_seconds: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    grid: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    labels: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    constellations: bool,
}

impl PlaceLink {
    /// To the first stop of a tour in the same galaxy, with the tour.
    pub fn with_tour(self, tour: Tour) -> Self {
        Self { view: tour.stops[0].view.clone(), tour: Some(Arc::new(tour)), ..self }
    }

    /// None unless it has a tour.
    pub fn tour_text(&self) -> Option<String> {
        let record = |stop: &Stop| {
            let Stop { view, title, caption, seconds, flight_seconds, overlays, .. } = stop.clone();
            let Overlays { grid, labels, constellations } = overlays;
            let (place, seconds) =
                (Self { view, tour: None, ..self.clone() }.to_string(), Some(seconds));
            StopRecord {
                title,
                caption,
                place,
                seconds,
                flight_seconds,
                grid,
                labels,
                constellations,
            }
        };
        let tour = self.tour.as_ref()?;
        let stop = tour.stops.iter().map(record).collect();
        toml::to_string(&TourFile { format: FORMAT, name: tour.name.clone(), stop }).ok()
    }

    pub fn from_tour_text(text: &str) -> Result<Self> {
        let Version { format } = from_toml(text)?;
        ensure!(format <= FORMAT, "this tour is from a newer Tau Ceti");
        let file: TourFile = from_toml(text)?;
        ensure!(
            file.stop.len() <= Tour::MOST_STOPS,
            "a tour has at most {} stops",
            Tour::MOST_STOPS
        );
        let (mut first, mut stops) = (None::<Self>, Vec::new());
        for (id, record) in (0..).zip(file.stop) {
            let read = record.read(id).and_then(|(link, stop)| {
                let is_beside =
                    first.get_or_insert_with(|| link.clone()).fingerprint == link.fingerprint;
                ensure!(is_beside, "it is in another galaxy than the first");
                Ok(stop)
            });
            stops.push(read.with_context(|| format!("stop {}", id + 1))?);
        }
        let first = first.context("a tour needs at least one [[stop]]")?;
        Ok(first.with_tour(Tour { name: typeable_name(&file.name)?, stops }))
    }

    pub(super) fn packed_tour(&self) -> Option<String> {
        Some(BASE64.encode(deflate::compress_to_vec_zlib(self.tour_text()?.as_bytes(), 9)))
    }

    pub(super) fn from_packed_tour(packed: &str) -> Result<Self> {
        let bytes = BASE64.decode(packed).ok();
        let bytes =
            bytes.and_then(|it| inflate::decompress_to_vec_zlib_with_limit(&it, MOST_BYTES).ok());
        let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        Self::from_tour_text(&text.context("this place is damaged at tour=")?)
    }
}

impl StopRecord {
    fn read(self, id: u32) -> Result<(PlaceLink, Stop)> {
        let Self { title, caption, place, seconds, flight_seconds, grid, labels, constellations } =
            self;
        let place: String = PlaceLink::target_of(&place).split_whitespace().collect();
        if !PlaceLink::is_in(&place) || place.contains(&format!("{TOUR_KEY}=")) {
            bail!("its `place` should be a copied place, as `tauceti view copy` prints");
        }
        let link: PlaceLink = place.parse()?;
        let (seconds, overlays) =
            (seconds.unwrap_or(Stop::USUAL_SECONDS), Overlays { grid, labels, constellations });
        let stop =
            Stop { id, view: link.view.clone(), title, caption, seconds, flight_seconds, overlays };
        stop.check().map(|()| (link, stop))
    }
}

impl Logbook {
    pub fn read_tour(&self, path: &Path) -> Result<PlaceLink> {
        let link = self
            .read_text(path, MOST_BYTES as u64)
            .and_then(|text| PlaceLink::from_tour_text(&text));
        link.with_context(|| format!("cannot read the tour {}", path.display()))
    }
}

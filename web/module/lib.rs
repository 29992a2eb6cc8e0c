//! The npm module's wasm. Records cross as the command line's JSON, and `index.js` gives them their types.

use js_sys::{Float32Array, Float64Array, Uint32Array};
use serde::Serialize;
use serde_json::{json, to_string};
use tauceti::galaxy::asset::Asset;
use tauceti::galaxy::{Ball, Galaxy, Place, Sector, Settings, Star, milky_way};
use tauceti::logbook::Annotations;
use tauceti::logbook::export::{StarRecord, SystemRecord};
use tauceti::state::{WallClock, date};
use tauceti::system::{self, System};
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

/// Stars go to JavaScript in batches that fit the cache.
const BATCH: usize = 2048;
/// `index.js` gives each date in full, so the time of day is never asked for.
const IN_UTC: WallClock =
    WallClock { time: jiff::Timestamp::default, zone: || jiff::tz::TimeZone::UTC };

#[derive(Serialize)]
struct RouteRecord<'a> {
    stars: Vec<StarRecord<'a>>,
    length_ly: f64,
    jumps: usize,
    fewest: bool,
}

#[wasm_bindgen]
pub fn supply(path: &str, packed: &[u8]) {
    Asset::supply(path, packed);
}

#[wasm_bindgen]
pub struct Engine {
    galaxy: Galaxy,
    no_notes: Annotations,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64) -> Result<Self> {
        let galaxy = milky_way::galaxy(&Settings { seed, ..Settings::default() })?;
        Ok(Self { galaxy, no_notes: Annotations::default() })
    }

    pub fn fingerprint(&self) -> String {
        format!("{:016x}", system::fingerprint(&self.galaxy))
    }

    pub fn size(&self) -> Vec<u32> {
        self.galaxy.size().into()
    }

    pub fn star(&self, name: &str) -> Result<String> {
        Ok(to_string(&self.record(&self.galaxy.find_star(name)?))?)
    }

    pub fn near(&self, name: &str, radius_ly: f64) -> Result<String> {
        let centre = self.galaxy.find_star(name)?;
        let stars = self.galaxy.nearest_first(Ball { centre_ly: centre.position_ly, radius_ly })?;
        let others = stars.iter().filter(|star| star.id != centre.id);
        let record =
            |star| StarRecord { distance_ly: Some(centre.distance_ly(star)), ..self.record(star) };
        Ok(to_string(&others.map(record).collect::<Vec<_>>())?)
    }

    pub fn system(&self, name: &str, date: &str) -> Result<String> {
        let star = self.galaxy.find_star(name)?;
        let system = System::of(&self.galaxy, &star);
        let date = date::parse(date, IN_UTC)?;
        Ok(to_string(&SystemRecord::new(self.record(&star), &system, date))?)
    }

    pub fn route(&self, names: Vec<String>, jump_ly: f64) -> Result<String> {
        let stop = |name: &String| Ok(self.galaxy.find_star(name)?);
        let route =
            self.galaxy.route(&names.iter().map(stop).collect::<Result<Vec<_>>>()?, jump_ly)?;
        let stars: Vec<_> = route.stars.iter().map(|star| self.record(star)).collect();
        let (length_ly, jumps) = (route.length_ly(), route.legs_ly().len());
        Ok(to_string(&RouteRecord { stars, length_ly, jumps, fewest: route.is_fewest })?)
    }

    /// Its name and its place.
    pub fn sector(&self, name: &str) -> Result<String> {
        let sector = self.sector_named(name)?;
        Ok(json!({ "name": sector.name().to_string(), "sector": [sector.id().x, sector.id().y] })
            .to_string())
    }

    /// Its stars' numbers, positions and absolute magnitudes.
    #[wasm_bindgen(unchecked_return_type = "[Uint32Array, Float64Array, Float32Array]")]
    pub fn columns(&self, x: u32, y: u32) -> Result<Vec<JsValue>> {
        let sector = self.galaxy.sector_at(x.into(), y.into())?;
        let count = sector.count();
        let numbers = Uint32Array::new_with_length(count);
        let positions_ly = Float64Array::new_with_length(3 * count);
        let magnitudes = Float32Array::new_with_length(count);
        let mut batch = ([0; BATCH], [[0.0; 3]; BATCH], [0.0; BATCH]);
        let mut made = 0;
        sector.stars().for_each(|star| {
            let place = made as usize % BATCH;
            batch.0[place] = star.id.number;
            batch.1[place] = [star.position_ly.x, star.position_ly.y, star.position_ly.z];
            batch.2[place] = star.abs_mag().unwrap_or(f32::NAN);
            made += 1;
            if place == BATCH - 1 || made == count {
                let first = made - 1 - place as u32;
                numbers.subarray(first, made).copy_from(&batch.0[..=place]);
                positions_ly
                    .subarray(3 * first, 3 * made)
                    .copy_from(batch.1[..=place].as_flattened());
                magnitudes.subarray(first, made).copy_from(&batch.2[..=place]);
            }
        });
        Ok(vec![numbers.into(), positions_ly.into(), magnitudes.into()])
    }
}

impl Engine {
    fn record(&self, star: &Star) -> StarRecord<'_> {
        StarRecord::new(&self.galaxy, &self.no_notes, star)
    }

    fn sector_named(&self, name: &str) -> Result<Sector<'_>> {
        Ok(self.galaxy.sector(match self.galaxy.find_place(name)? {
            Place::Sector(id) => id,
            Place::Star(star) => star.id.sector,
        })?)
    }
}

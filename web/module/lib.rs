//! The npm module's wasm. Records cross as the command line's JSON, and `index.js` gives them their types.

use js_sys::{Float32Array, Float64Array, Uint32Array};
use serde_json::{json, to_string};
use tauceti::galaxy::asset::Asset;
use tauceti::galaxy::{Ball, Galaxy, Place, Sector, Settings, Star, milky_way};
use tauceti::logbook::Annotations;
use tauceti::logbook::export::{StarRecord, SystemRecord};
use tauceti::state::{WallClock, date};
use tauceti::system::{self, System};
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

/// `index.js` gives each date in full, so the time of day is never asked for.
const IN_UTC: WallClock =
    WallClock { time: jiff::Timestamp::default, zone: || jiff::tz::TimeZone::UTC };

#[wasm_bindgen]
pub fn supply(path: &str, packed: &[u8]) {
    Asset::supply(path, packed);
}

#[wasm_bindgen]
pub struct Engine {
    galaxy: Galaxy,
    no_notes: Annotations,
    /// The columns of the last sector, kept so that the next needs no allocation.
    columns: Columns,
}

#[derive(Default)]
struct Columns {
    numbers: Vec<u32>,
    positions_ly: Vec<[f64; 3]>,
    magnitudes: Vec<f32>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64) -> Result<Self> {
        let galaxy = milky_way::galaxy(&Settings { seed, ..Settings::default() })?;
        Ok(Self { galaxy, no_notes: Annotations::default(), columns: Columns::default() })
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
        let planned = json!({ "length_ly": length_ly, "jumps": jumps, "fewest": route.is_fewest });
        // Through a `Value`, an f32 would gain digits that the command line does not print.
        Ok(format!("[{},{planned}]", to_string(&stars)?))
    }

    /// Its name and its place.
    pub fn sector(&self, name: &str) -> Result<String> {
        let sector = self.sector_named(name)?;
        Ok(json!({ "name": sector.name().to_string(), "sector": [sector.id().x, sector.id().y] })
            .to_string())
    }

    /// Its stars' numbers, positions and absolute magnitudes.
    #[wasm_bindgen(unchecked_return_type = "[Uint32Array, Float64Array, Float32Array]")]
    pub fn columns(&mut self, x: u32, y: u32) -> Result<Vec<JsValue>> {
        let Columns { numbers, positions_ly, magnitudes } = &mut self.columns;
        numbers.clear();
        positions_ly.clear();
        magnitudes.clear();
        self.galaxy.sector_at(x.into(), y.into())?.stars().for_each(|star| {
            numbers.push(star.id.number);
            positions_ly.push(star.position_ly.into());
            magnitudes.push(star.abs_mag().unwrap_or(f32::NAN));
        });
        Ok(vec![
            Uint32Array::from(&numbers[..]).into(),
            Float64Array::from(positions_ly.as_flattened()).into(),
            Float32Array::from(&magnitudes[..]).into(),
        ])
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

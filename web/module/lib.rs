//! The npm module's wasm. Records cross as the command line's JSON, and `index.js` gives them their types.

use js_sys::{Float32Array, Float64Array, Uint32Array};
use serde_json::to_string;
use tauceti::galaxy::asset::Asset;
use tauceti::galaxy::{Ball, Galaxy, Place, Settings, Star, milky_way};
use tauceti::logbook::export::{RouteRecord, StarRecord, SystemRecord};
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
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64) -> Result<Self> {
        let galaxy = milky_way::galaxy(&Settings { seed, ..Settings::default() })?;
        Ok(Self { galaxy })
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
        Ok(to_string(&RouteRecord::new(&route, stars))?)
    }

    /// The column and the row of a sector, or of a star's.
    #[wasm_bindgen(js_name = findSector)]
    pub fn find_sector(&self, name: &str) -> Result<Vec<u32>> {
        let id = match self.galaxy.find_place(name)? {
            Place::Sector(id) => id,
            Place::Star(star) => star.id.sector,
        };
        Ok(vec![id.x, id.y])
    }

    /// Its name, and its stars' numbers, positions and absolute magnitudes.
    #[wasm_bindgen(unchecked_return_type = "[string, Uint32Array, Float64Array, Float32Array]")]
    pub fn sector(&self, x: i32, y: i32) -> Result<Vec<JsValue>> {
        let sector = self.galaxy.sector_at(x.into(), y.into())?;
        let count = sector.count() as usize;
        let (mut numbers, mut magnitudes) = (vec![0; count], vec![0.0; count]);
        let mut positions_ly = vec![[0.0; 3]; count];
        for (at, star) in sector.stars().enumerate() {
            numbers[at] = star.id.number;
            positions_ly[at] = star.position_ly.to_array();
            magnitudes[at] = star.abs_mag().unwrap_or(f32::NAN);
        }
        Ok(vec![
            sector.name().to_string().into(),
            Uint32Array::new_from_slice(&numbers).into(),
            Float64Array::new_from_slice(positions_ly.as_flattened()).into(),
            Float32Array::new_from_slice(&magnitudes).into(),
        ])
    }
}

impl Engine {
    fn record(&self, star: &Star) -> StarRecord<'_> {
        StarRecord::new(&self.galaxy, star)
    }
}

//! The baseline of `module.js`. For each line of sectors that it reads, it makes the columns that the npm
//! module's `sector` does, and prints how many stars that was and the nanoseconds that it took.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use tauceti::galaxy::{SectorId, Settings, milky_way};

fn main() -> Result<(), Box<dyn Error>> {
    let galaxy = milky_way::galaxy(&Settings::default())?;
    for line in std::io::stdin().lines() {
        let ids: Vec<SectorId> = line?.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        let (start, mut stars) = (Instant::now(), 0);
        for id in ids {
            let sector = galaxy.sector(id)?;
            let count = sector.count() as usize;
            let mut numbers = Vec::with_capacity(count);
            let mut positions_ly = Vec::with_capacity(count);
            let mut magnitudes = Vec::with_capacity(count);
            sector.stars().for_each(|star| {
                numbers.push(star.id.number);
                positions_ly.push(star.position_ly);
                magnitudes.push(star.abs_mag().unwrap_or(f32::NAN));
            });
            black_box((sector.name().to_string(), numbers, positions_ly, magnitudes));
            stars += count;
        }
        println!("{stars} {}", start.elapsed().as_nanos());
    }
    Ok(())
}

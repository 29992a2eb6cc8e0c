//! Lists the worlds with seas that are nearest to a star.
//!
//! `cargo run --example neighbours --no-default-features --features milky-way -- "Tau Ceti"`

use tauceti::galaxy::{Error, Settings, milky_way};
use tauceti::system::{Filter, Nature, Search, System};

fn main() -> Result<(), Error> {
    let galaxy = milky_way::galaxy(&Settings::default())?;
    let home = galaxy.find_star(&std::env::args().nth(1).unwrap_or("Sol".to_owned()))?;

    let filter = Filter { habitable: true, ..Filter::default() };
    for star in Search::new(home.position_ly, filter).run(&galaxy)? {
        println!("{}, {:.1} ly away", galaxy.name(&star), home.distance_ly(&star));
        for body in System::of(&galaxy, &star).bodies {
            if matches!(body.nature, Nature::Terran | Nature::Ocean) {
                println!("  {}: {}, {:.0} K", body.name, body.nature, body.temperature_k);
            }
        }
    }
    Ok(())
}

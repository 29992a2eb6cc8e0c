//! Plans a voyage from Sol, and says what waits at each stop.
//!
//! `cargo run --example voyage --no-default-features --features milky-way -- Aldebaran`

use tauceti::galaxy::{RouteError, Settings, milky_way};
use tauceti::system::{BodyKind, System};

const JUMP_LY: f64 = 12.0;

fn main() -> Result<(), RouteError> {
    let galaxy = milky_way::galaxy(&Settings::default())?;
    let goal = galaxy.find_star(&std::env::args().nth(1).unwrap_or("Aldebaran".to_owned()))?;
    let route = galaxy.route(&[galaxy.find_star("Sol")?, goal], JUMP_LY)?;

    for (star, leg_ly) in route.stars[1..].iter().zip(route.legs_ly()) {
        let bodies = System::of(&galaxy, star).bodies;
        let planets = bodies.iter().filter(|body| body.kind() == BodyKind::Planet).count();
        println!(
            "{leg_ly:5.1} ly to {} ({}), planets: {planets}",
            galaxy.name(star),
            star.physique().class
        );
    }
    Ok(())
}

mod invented;
mod real;
mod search;
mod terrain;

use tauceti::system::System;

use crate::support::MILKY_WAY;

pub fn system_of(name: &str) -> System {
    System::of(&MILKY_WAY, &MILKY_WAY.find_star(name).unwrap())
}

mod invented;
mod real;
mod search;

use tauceti::system::System;

use crate::support::MILKY_WAY;

fn system_of(name: &str) -> System {
    System::of(&MILKY_WAY, &MILKY_WAY.find_star(name).unwrap())
}

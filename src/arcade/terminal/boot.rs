//! Chooses the computer that runs a disk.

use crate::arcade::cart::Cartridge;
use crate::arcade::computer::{Computer, Fault, Setup};

/// Fails only for a Lua disk in a build without the `lua` feature. A program's own errors become the
/// computer's state.
pub fn boot(setup: Setup) -> Result<Box<dyn Computer>, Fault> {
    if setup.disk.is_cart {
        let Setup { disk, overlay, best_score, seed, .. } = setup;
        return Ok(Box::new(Cartridge::new(disk, overlay, best_score, seed)));
    }
    cfg_select! {
        feature = "lua" => { Ok(Box::new(crate::arcade::opencomputers::Machine::new(setup))) }
        _ => {
            let title = setup.disk.location.title();
            let problem = format!("{title} is a Lua disk, and this build of the terminal runs only carts");
            Err(Fault::new(&problem, Vec::new()))
        }
    }
}

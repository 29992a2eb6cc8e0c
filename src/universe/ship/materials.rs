//! What the ship and the stations are made of.

use crate::universe::mesh_builder::Material;

pub const HULL: Material = Material::paint(0xb4b6b4, 0.42).plated(1.0);
pub const PLATE: Material = Material::paint(0x565e6a, 0.36).plated(0.7);
pub const STRIPE: Material = Material::paint(0xc0501a, 0.4).plated(1.0);
pub const HEAT_SHIELD: Material = Material::paint(0x2a2a2e, 0.7).plated(0.3);
pub const GLASS: Material = Material::metal(0x3c5268, 0.12);
pub const STEEL: Material = Material::metal(0xa4a8ae, 0.42);
pub const DARK_STEEL: Material = Material::metal(0x54585e, 0.5);
pub const CHROME: Material = Material::metal(0xe0e2e4, 0.2);
pub const SCORCHED: Material = Material::metal(0x6a5c52, 0.38);
/// Steel that heat has turned blue.
pub const TEMPERED: Material = Material::metal(0x4c5470, 0.34);
pub const GOLD_FOIL: Material = Material::metal(0xc09850, 0.42).plated(0.22);
pub const WHITE_LAMP: Material = Material::lamp(0xfff4e0);
pub const GREEN_LAMP: Material = Material::lamp(0x38d070);
pub const AMBER_LAMP: Material = Material::lamp(0xe09028);
pub const RED_LAMP: Material = Material::lamp(0xff3020);

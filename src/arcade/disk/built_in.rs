//! The disks that come with the terminal.

pub type Files = &'static [(&'static str, &'static str)];

#[derive(Debug, PartialEq, Eq)]
pub struct BuiltIn {
    pub name: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    /// The first is the one that starts.
    pub files: Files,
}

macro_rules! files {
    ($disk:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../../assets/arcade/disks/", $disk, "/", $name)))),+]
    };
}

pub static ALL: [BuiltIn; 4] = [
    BuiltIn {
        name: "pong",
        title: "Pong",
        blurb: "First to 10. Rallies score",
        files: files!("pong": "autorun.lua", "pong.lua", "match.lua"),
    },
    BuiltIn {
        name: "snake",
        title: "Super Snake",
        blurb: "Eat, grow, and miss the walls",
        files: files!("snake": "autorun.lua", "config.lua", "main.lua", "head.lua", "piece.lua"),
    },
    BuiltIn {
        name: "star-chart",
        title: "Star Chart",
        blurb: "Chart a sector, pick a star",
        files: files!("star-chart": "autorun.lua"),
    },
    BuiltIn {
        name: "cave-diver",
        title: "Cave Diver",
        blurb: "A cart. Press ↑ to swim",
        files: files!("cave-diver": "cave-diver.p8"),
    },
];

/// A small game to start one's own from.
pub const STARTER: Files = files!("starter": "autorun.lua", "config.lua", "game.lua");

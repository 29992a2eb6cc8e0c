//! Each faction with its members, whether or not the atlas describes it.

use std::collections::{BTreeMap, HashMap};

use super::{Atlas, Faction, caseless};
use crate::galaxy::StarId;

/// For factions that have no colour yet. They are told apart on black and on white.
#[rustfmt::skip]
const COLOURS: [[u8; 3]; 10] = [
    [224, 82, 82], [66, 148, 240], [232, 178, 48], [168, 108, 232], [44, 190, 176],
    [240, 128, 56], [228, 104, 180], [140, 190, 60], [128, 140, 200], [176, 132, 96],
];

#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    pub faction: Faction,
    /// sRGB: its own, or one that no other has.
    pub colour: [u8; 3],
    /// Hidden stars are left out.
    pub members: Vec<StarId>,
}

impl Atlas {
    /// In order of name.
    pub fn rosters(&self) -> Vec<Roster> {
        let roster = |faction| Roster { faction, colour: [0; 3], members: Vec::new() };
        let listed =
            self.factions.iter().map(|(key, faction)| (key.clone(), roster((**faction).clone())));
        let mut rosters: BTreeMap<String, Roster> = listed.collect();
        let mut keys: HashMap<&str, String> = HashMap::new();
        for entry in self.entries().filter(|entry| !entry.hidden) {
            let Some(name) = &entry.faction else { continue };
            let key = keys.entry(name).or_insert_with(|| caseless(name).collect());
            let unlisted = || roster(Faction { name: name.clone(), ..Faction::default() });
            rosters.entry(key.clone()).or_insert_with(unlisted).members.push(entry.id);
        }
        let is_free =
            |colour: &[u8; 3]| self.factions.values().all(|it| it.colour != Some(*colour));
        let mut spare = COLOURS.into_iter().filter(is_free).chain(COLOURS.into_iter().cycle());
        let coloured = |roster: Roster| Roster {
            colour: roster.faction.colour.or_else(|| spare.next()).unwrap_or_default(),
            ..roster
        };
        rosters.into_values().map(coloured).collect()
    }
}

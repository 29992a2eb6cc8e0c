//! Merges a file's planets, moons and stations into what the atlas says of one system.

use anyhow::{Context, Result, ensure};
use toml::Spanned;

use super::located::{locate, read};
use super::records::BodyRecord;
use crate::galaxy::atlas::{BodyEntry, NameKey, is_same_name};
use crate::logbook::{atlas_name, check_figures};
use crate::system::units::AU_KM;
use crate::system::{BodyKind, BodyPath, Nature, System};

/// Merges one system's bodies.
pub struct Bodies<'a> {
    pub text: &'a str,
    /// As it is generated.
    pub system: &'a System,
}

impl Bodies<'_> {
    pub fn take(
        &self,
        records: &[Spanned<BodyRecord>],
        entries: &mut Vec<BodyEntry>,
        kind: BodyKind,
        parent: &BodyPath,
    ) -> Result<()> {
        let (mut met, mut unnamed) = (Vec::new(), [0, 0]);
        for spanned in records {
            let record = spanned.get_ref();
            let mut take = || {
                let name = read(self.text, &record.name, |name| atlas_name(name))?;
                let id = self
                    .id_of(record, name.as_deref(), entries, (kind, parent))?
                    .unwrap_or_else(|| {
                        // Counted apart, so that the players' ids do not depend on the secret ones.
                        let count = &mut unnamed[usize::from(record.secret == Some(true))];
                        *count += 1;
                        BodyEntry::new(
                            &format!("{kind} {count} {}", record.secret == Some(true)),
                            &[],
                        )
                        .id
                    });
                ensure!(!met.contains(&id), "this {kind} is listed twice");
                met.push(id.clone());
                let path = [parent.clone(), vec![(kind, id)]].concat();
                let entry = crate::system::entry_at(entries, &path[parent.len()..])
                    .context("it has no id")?;
                self.write(record, name, entry, &path)
            };
            locate(self.text, spanned, take())?;
        }
        Ok(())
    }

    /// None for a new body with no name.
    fn id_of(
        &self,
        record: &BodyRecord,
        name: Option<&str>,
        entries: &[BodyEntry],
        (kind, parent): (BodyKind, &BodyPath),
    ) -> Result<Option<String>> {
        let generated = || {
            let paths = (1..self.system.bodies.len())
                .map(|index| (self.system.path_of(index), &self.system.bodies[index].name));
            paths.filter_map(|(mut path, name)| {
                path.pop()
                    .filter(|last| last.0 == kind && path == *parent)
                    .map(|(_, id)| (id, name))
            })
        };
        let by_id = |id: &String| {
            let found = generated()
                .find(|(its, name)| its == id || is_same_name(name, id))
                .map(|(id, _)| id);
            let is_stored = id.starts_with('#') || entries.iter().any(|entry| entry.id == *id);
            let is_under_changed =
                !parent.is_empty() && found.is_none() && id.chars().all(|c| "IVX".contains(c));
            found.or((is_stored || is_under_changed).then(|| id.clone())).with_context(|| {
                let ids: Vec<String> = generated().map(|(id, _)| id).take(30).collect();
                format!("there is no {kind} {id:?} here; there are: {}", ids.join(", "))
            })
        };
        let by_name = |name: &str| {
            let own = entries
                .iter()
                .find(|entry| entry.name.iter().any(|its| NameKey::of(its) == NameKey::of(name)));
            let found = own
                .map(|entry| entry.id.clone())
                .or_else(|| Some(generated().find(|(_, its)| is_same_name(its, name))?.0));
            found.unwrap_or_else(|| BodyEntry::new(name, entries).id)
        };
        Ok(read(self.text, &record.id, by_id)?.or(name.map(by_name)))
    }

    fn write(
        &self,
        record: &BodyRecord,
        name: Option<String>,
        entry: &mut BodyEntry,
        path: &BodyPath,
    ) -> Result<()> {
        let (kind, generated) = (
            path[path.len() - 1].0,
            self.system.index_at(path).map(|index| &self.system.bodies[index]),
        );
        entry.name = name
            .filter(|name| generated.is_none_or(|body| body.name != *name))
            .or(entry.name.take());
        entry.hidden = record.hidden.unwrap_or(entry.hidden);
        record.write_in(&mut entry.secret, &mut entry.lore)?;
        let figures = &mut entry.figures;
        let nature =
            read(self.text, &record.r#type, |text| Ok(text.parse::<Nature>()?.to_string()))?;
        (figures.nature, figures.rings) =
            (nature.or(figures.nature.take()), record.rings.or(figures.rings));
        type Slot = fn(&mut crate::galaxy::atlas::Figures) -> &mut Option<f64>;
        let numbers: [(_, f64, Slot); 6] = [
            (&record.orbit_au, AU_KM, |it| &mut it.orbit_km),
            (&record.orbit_km, 1.0, |it| &mut it.orbit_km),
            (&record.mass_earths, 1.0, |it| &mut it.mass_earths),
            (&record.radius_km, 1.0, |it| &mut it.radius_km),
            (&record.gravity_g, 1.0, |it| &mut it.gravity_g),
            (&record.temperature_k, 1.0, |it| &mut it.temperature_k),
        ];
        for (given, unit, slot) in numbers {
            read(self.text, given, |value| {
                *slot(figures) = Some(value * unit);
                check_figures(figures)
            })?;
        }
        let is_changed = entry.hidden || entry.figures != Default::default();
        let is_fixed = generated.is_some_and(|body| body.is_real || body.kind() == BodyKind::Star);
        ensure!(
            !(is_changed && is_fixed),
            "a real body or a companion takes only a name, texts and fields"
        );
        ensure!(
            kind != BodyKind::Station || entry.figures == Default::default(),
            "a station has no type, orbit or size of its own"
        );
        let is_planet =
            kind == BodyKind::Planet && generated.is_none_or(|body| body.kind() == kind);
        ensure!(is_planet || record.moon.is_empty(), "only a planet has moons");
        ensure!(
            is_planet || kind == BodyKind::Moon || record.station.is_empty(),
            "only a planet or a moon has stations"
        );
        self.take(&record.moon, &mut entry.moons, BodyKind::Moon, path)?;
        self.take(&record.station, &mut entry.stations, BodyKind::Station, path)
    }
}

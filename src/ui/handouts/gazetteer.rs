//! The gazetteer: an index, the chart, the factions, and a section for each system.

use std::collections::HashMap;
use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use image::codecs::jpeg::JpegEncoder;
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::markup::Marked;
use super::{Markup, Paper, Region};
use crate::galaxy::atlas::{Lane, Lore, Roster};
use crate::galaxy::{Star, StarId};
use crate::state::format::{self, length, rounded};
use crate::system::{Body, BodyKind, Date, System};
use crate::universe::portrait;

const NEIGHBOURS: usize = 5;
/// Systems are written in batches, so that memory does not grow with their number.
const BATCH: usize = 32;
const PLANET_PX: u32 = 84;
const MOON_PX: u32 = 40;
const JPEG_QUALITY: u8 = 88;

struct Gazetteer<'a> {
    region: &'a Region<'a>,
    markup: Markup,
    /// Each star's place in the region's list.
    places: HashMap<StarId, usize>,
    tree: RTree<GeomWithData<[f64; 3], usize>>,
    /// With the far end.
    lanes: HashMap<StarId, Vec<(&'a Lane, Star)>>,
}

impl Region<'_> {
    /// `progress` is told the share done, and may cancel.
    pub fn write_gazetteer(
        &self,
        markup: Markup,
        out: &mut dyn Write,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<()> {
        let stars = || self.stars.iter().map(|(_, star)| star).zip(0..);
        let mut lanes = HashMap::<_, Vec<_>>::new();
        for (lane, [from, to]) in self.galaxy.lanes() {
            lanes.entry(from.id).or_default().push((lane, to));
            lanes.entry(to.id).or_default().push((lane, from));
        }
        let book = Gazetteer {
            region: self,
            markup,
            places: stars().map(|(star, place)| (star.id, place)).collect(),
            tree: RTree::bulk_load(
                stars()
                    .map(|(star, place)| GeomWithData::new(star.position_ly.into(), place))
                    .collect(),
            ),
            lanes,
        };
        out.write_all(book.front()?.as_bytes())?;
        for (done, batch) in self.stars.chunks(BATCH).enumerate() {
            ensure!(
                progress((done * BATCH) as f64 / self.stars.len() as f64).is_continue(),
                "cancelled"
            );
            let sections: Vec<Marked> = batch
                .par_iter()
                .map(|(name, star)| book.section(name, star))
                .collect::<Result<_>>()?;
            sections.iter().try_for_each(|section| out.write_all(section.as_bytes()))?;
        }
        Ok(())
    }
}

fn anchor(star: &Star) -> String {
    format!("star-{}", star.id).replace(',', "-")
}

impl Gazetteer<'_> {
    fn front(&self) -> Result<Marked> {
        let (markup, region) = (self.markup, self.region);
        let heading = |anchor, text| markup.heading(2, anchor, markup.text(text));
        let is_here = |roster: &&Roster| {
            roster
                .members
                .iter()
                .any(|&id| self.star(id).is_some_and(|it| self.places.contains_key(&it.id)))
        };
        let factions = Marked::join(
            region.galaxy.factions().iter().filter(is_here).map(|it| self.faction(it)),
            "",
        );
        let parts = [
            ("index", "Index"),
            ("chart", "Chart"),
            ("factions", "Factions"),
            ("systems", "Systems"),
        ];
        let parts =
            parts.into_iter().filter(|(anchor, _)| *anchor != "factions" || !factions.is_empty());
        let count =
            markup.text(&format!("A gazetteer of {}", format::stars(region.stars.len() as u64)));
        let contents = [count]
            .into_iter()
            .chain(parts.map(|(anchor, name)| markup.link(anchor, markup.text(name))));
        let index = region.stars.iter().map(|(_, star)| {
            Marked::join([self.link(star), self.facts(&region.reference(star))], " ")
        });
        let front = [
            markup.start(&region.title),
            markup.heading(1, "top", markup.text(&super::one_line(&region.title))),
            markup.paragraph(markup.styled("facts", "", Marked::join(contents, " · "))),
            heading("index", "Index"),
            markup.list("index", index),
            heading("chart", "Chart"),
            markup.paragraph(markup.picture(
                "chart",
                "image/svg+xml",
                region.svg(Paper::A4)?.as_bytes(),
            )),
            if factions.is_empty() {
                factions
            } else {
                Marked::join([heading("factions", "Factions"), factions], "")
            },
            heading("systems", "Systems"),
        ];
        Ok(Marked::join(front, ""))
    }

    fn star(&self, id: StarId) -> Option<Star> {
        self.region.galaxy.star(id).ok()
    }

    /// Only its name, if it has no section.
    fn link(&self, star: &Star) -> Marked {
        let name = self.markup.text(&self.region.galaxy.usual_name(star));
        if self.places.contains_key(&star.id) {
            self.markup.link(&anchor(star), name)
        } else {
            name
        }
    }

    fn facts(&self, text: &str) -> Marked {
        self.markup.styled("facts", "", self.markup.text(text))
    }

    fn labelled(&self, label: &str, items: impl Iterator<Item = Marked>) -> Marked {
        let (markup, items) = (self.markup, Marked::join(items, ", "));
        let label = markup.styled("label", "**", markup.text(label));
        if items.is_empty() {
            items
        } else {
            markup.paragraph(markup.styled("facts", "", Marked::join([label, items], " ")))
        }
    }

    /// Its text, any secret text, and its fields.
    fn lore(&self, is_secret: bool, lore: &Lore) -> [Marked; 3] {
        let markup = self.markup;
        let secret = (is_secret || !lore.secret_text.is_empty()).then(|| {
            let label = markup.styled(
                "label secret",
                "**",
                markup.text(if is_secret { "Hidden from the players." } else { "Secret:" }),
            );
            markup.styled("secret", "", Marked::join([label, markup.text(&lore.secret_text)], " "))
        });
        let field = |(name, value): (&String, &String)| {
            Marked::join([markup.styled("label", "**", markup.text(name)), markup.text(value)], " ")
        };
        [
            markup.text(&lore.text),
            secret.unwrap_or_default(),
            Marked::join(lore.fields.iter().map(field), " · "),
        ]
    }

    fn faction(&self, Roster { faction, colour, members }: &Roster) -> Marked {
        let markup = self.markup;
        let mut stars: Vec<Star> = members
            .iter()
            .filter_map(|&id| self.star(id))
            .filter(|it| self.places.contains_key(&it.id))
            .collect();
        stars.sort_by_key(|star| self.places[&star.id]);
        let name = Marked::join([markup.swatch(*colour), markup.text(&faction.name)], "");
        let head = [markup.heading(3, &faction_anchor(&faction.name), name)];
        let lists = [
            self.labelled(
                "Capital",
                faction.capital.and_then(|id| self.star(id)).iter().map(|star| self.link(star)),
            ),
            self.labelled("Stars", stars.iter().map(|star| self.link(star))),
        ];
        markup.section(
            head.into_iter()
                .chain(self.lore(faction.secret, &faction.lore).map(|it| markup.paragraph(it)))
                .chain(lists),
        )
    }

    fn section(&self, name: &str, star: &Star) -> Result<Marked> {
        let (markup, galaxy) = (self.markup, self.region.galaxy);
        let (entry, system) = (galaxy.atlas().entry(star.id), System::of(galaxy, star));
        let faction = galaxy.faction_of(star.id).map(|it| {
            Marked::join(
                [
                    markup.swatch(it.colour),
                    markup.link(&faction_anchor(&it.faction.name), markup.text(&it.faction.name)),
                ],
                "",
            )
        });
        let facts = [
            markup.text(&format!("{} {}", star.physique().class, star.kind)),
            markup.link("chart", markup.text(&self.region.reference(star))),
            markup.text(
                &format!("height {:+.0} ly", star.position_ly.y.round() + 0.0).replace("+0", "0"),
            ),
            faction.unwrap_or_default(),
        ];
        let mut parts = vec![
            markup.heading(3, &anchor(star), markup.text(name)),
            markup.paragraph(markup.styled("facts", "", Marked::join(facts, " · "))),
        ];
        parts.extend(
            entry
                .iter()
                .flat_map(|entry| self.lore(entry.secret, &entry.lore))
                .map(|it| markup.paragraph(it)),
        );
        let note = entry.and_then(|entry| entry.note.as_deref()).unwrap_or_default();
        parts.push(markup.paragraph(markup.styled("note", "", markup.text(note))));

        let rows = system.major_bodies()[1..].iter().map(|body| self.row(body, &system, name));
        parts.push(match rows.collect::<Result<Vec<_>>>()? {
            rows if rows.is_empty() => markup.paragraph(self.facts("No planets.")),
            rows => markup
                .table(["", "World", "Orbit", "Radius", "Gravity", "Warmth"], rows.into_iter()),
        });
        let away = |other: &Star| format!("{:.1} ly", star.distance_ly(other));
        let lanes = self.lanes.get(&star.id).into_iter().flatten().map(|(lane, other)| {
            let about = Marked::join(
                [markup.text(&lane.kind), markup.text(&away(other))]
                    .into_iter()
                    .chain(self.lore(lane.secret, &lane.lore)),
                ", ",
            );
            Marked::join(
                [self.link(other), Marked::join([markup.text("("), about, markup.text(")")], "")],
                " ",
            )
        });
        let nearest = self
            .tree
            .nearest_neighbor_iter(star.position_ly.into())
            .map(|it| &self.region.stars[it.data].1);
        let nearest = nearest.filter(|other| other.id != star.id).take(NEIGHBOURS);
        parts.push(self.labelled("Lanes", lanes));
        parts.push(self.labelled(
            "Neighbours",
            nearest.map(|other| Marked::join([self.link(other), markup.text(&away(other))], " ")),
        ));
        Ok(markup.section(parts))
    }

    fn row(&self, body: &Body, system: &System, stars_name: &str) -> Result<[Marked; 6]> {
        let (markup, mut jpeg) = (self.markup, Vec::new());
        let is_minor = matches!(body.kind(), BodyKind::Moon | BodyKind::Station);
        portrait(body, if is_minor { MOON_PX } else { PLANET_PX })
            .write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY))?;
        // A renamed star's bodies answer to its new name too, and a reader knows no other.
        let stem = self.region.galaxy.name(&system.star).own();
        let is_renamed = self.region.galaxy.name(&system.star).to_string() != stars_name;
        let ending = body.name.strip_prefix(&stem).filter(|it| is_renamed && it.starts_with(' '));
        let name = ending.map_or(body.name.clone(), |ending| format!("{stars_name}{ending}"));

        let is_world = matches!(body.kind(), BodyKind::Planet | BodyKind::Moon);
        let air = body
            .atmosphere
            .filter(|_| body.is_landable())
            .map(|air| format!("{} bar of {}", rounded(air.pressure_bar), air.gases));
        let about = [Some(body.type_name()), body.rings.as_ref().map(|_| "rings".to_owned()), air];
        let about = self.facts(&about.into_iter().flatten().collect::<Vec<_>>().join(", "));
        let title = Marked::join(
            [markup.styled("name", "**", markup.text(&name)), about],
            if is_minor { " " } else { "<br>" },
        );
        let lore = body.authored.iter().flat_map(|it| self.lore(it.is_secret, &it.lore));
        let figure = |applies: bool, text: String| {
            if applies { markup.text(&text) } else { Marked::default() }
        };
        Ok([
            markup.picture(if is_minor { "moon" } else { "world" }, "image/jpeg", &jpeg),
            Marked::join([title].into_iter().chain(lore), "<br>"),
            markup.text(
                &body
                    .ellipse(Date::J2000)
                    .map(|ellipse| length(ellipse.axis_km))
                    .unwrap_or_default(),
            ),
            figure(body.kind() != BodyKind::Station, length(body.radius_km)),
            figure(is_world, format!("{:.2} g", body.gravity_m_s2() / Body::STANDARD_GRAVITY_M_S2)),
            figure(is_world, format::celsius(body.temperature_k)),
        ])
    }
}

fn faction_anchor(name: &str) -> String {
    format!("faction-{:08x}", crate::galaxy::atlas::NameKey::of(name).0 as u32)
}

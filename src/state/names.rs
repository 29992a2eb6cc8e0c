//! What stars and bodies are called: by the user's own name where there is one.

use super::map::{Map, Visit};
use crate::galaxy::{Galaxy, Star};
use crate::logbook::REPAINTED_MARK;
use crate::system::System;
use crate::universe::Subject;

#[derive(Clone, Copy)]
pub struct Names<'a> {
    galaxy: &'a Galaxy,
    /// The one whose bodies are subjects.
    system: Option<&'a System>,
}

impl<'a> Names<'a> {
    pub(super) fn new(galaxy: &'a Galaxy, map: &'a Map) -> Self {
        Self { galaxy, system: map.visit().map(Visit::system) }
    }

    /// The user's name for it, or else its full or its own name, as it can be typed or pasted again.
    pub fn name(&self, subject: Subject, is_full: bool) -> String {
        let name = match subject {
            Subject::Body(index) => self
                .system
                .filter(|system| index < system.bodies.len())
                .map(|system| self.body(system, index).to_owned()),
            Subject::DeepSky(id) => {
                self.galaxy.deep_sky_object(id).map(|object| object.name.clone())
            }
            Subject::Star(id) => {
                self.galaxy.atlas().entry(id).and_then(|entry| entry.name.clone()).or_else(|| {
                    let name = self.galaxy.name(&self.galaxy.star(id).ok()?);
                    Some(if is_full { name.to_string() } else { name.own() })
                })
            }
        };
        name.unwrap_or_default()
    }

    /// Its name, with a mark if what the user wrote may have been of another star.
    pub fn label(&self, subject: Subject, is_full: bool) -> String {
        let id = match subject {
            Subject::Star(id) => Some(id),
            Subject::DeepSky(_) => None,
            Subject::Body(index) => self.system.filter(|_| index == 0).map(|system| system.star.id),
        };
        let name = self.name(subject, is_full);
        match id.and_then(|id| self.galaxy.atlas().entry(id)) {
            Some(entry) if entry.is_repainted() => format!("{name} {REPAINTED_MARK}"),
            _ => name,
        }
    }

    pub fn star(&self, star: &Star) -> String {
        self.name(Subject::Star(star.id), true)
    }

    pub fn body(&self, system: &'a System, index: usize) -> &'a str {
        let of_star = self.galaxy.atlas().entry(system.star.id).filter(|_| index == 0);
        of_star.and_then(|entry| entry.name.as_deref()).unwrap_or(&system.bodies[index].name)
    }
}

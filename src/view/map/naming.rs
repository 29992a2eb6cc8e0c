//! What stars and bodies are called: by the user's own name where there is one.

use super::{Map, Subject};
use crate::galaxy::{Galaxy, Star};
use crate::logbook::{Annotations, REPAINTED_MARK};
use crate::system::System;

/// Borrows only what names need, so that the labels can be laid out meanwhile.
pub(super) struct Naming<'a> {
    pub galaxy: &'a Galaxy,
    pub annotations: &'a Annotations,
    /// The one that the camera is in.
    pub system: Option<&'a System>,
}

impl Naming<'_> {
    /// The user's name for it, or else its full or its own name.
    fn name(&self, subject: Subject, is_full: bool) -> Option<String> {
        let id = match subject {
            Subject::Body(index) => {
                let system = self.system.filter(|system| index < system.bodies.len())?;
                return Some(body_name(self.annotations, system, index).to_owned());
            }
            Subject::Star(id) => id,
        };
        self.annotations.get(&id).and_then(|noted| noted.own_name.clone()).or_else(|| {
            let name = self.galaxy.name(&self.galaxy.star(id).ok()?);
            Some(if is_full { name.to_string() } else { name.own() })
        })
    }

    /// Its name, with a mark if what the user wrote may have been of another star.
    pub fn label(&self, subject: Subject, is_full: bool) -> String {
        let id = match subject {
            Subject::Star(id) => Some(id),
            Subject::Body(index) => self.system.filter(|_| index == 0).map(|system| system.star.id),
        };
        let name = self.name(subject, is_full).unwrap_or_default();
        match id.and_then(|id| self.annotations.get(&id)) {
            Some(noted) if noted.has_changed => format!("{name} {REPAINTED_MARK}"),
            _ => name,
        }
    }
}

impl Map {
    /// As it can be typed or pasted again.
    pub fn name(&self, subject: Subject, is_full: bool) -> String {
        self.naming().name(subject, is_full).unwrap_or_default()
    }

    pub fn label(&self, subject: Subject, is_full: bool) -> String {
        self.naming().label(subject, is_full)
    }

    pub fn star_name(&self, star: &Star) -> String {
        self.name(Subject::Star(star.id), true)
    }

    pub fn body_name<'a>(&'a self, system: &'a System, index: usize) -> &'a str {
        body_name(&self.chart().annotations, system, index)
    }

    fn naming(&self) -> Naming<'_> {
        Naming {
            galaxy: &self.world.galaxy,
            annotations: &self.chart().annotations,
            system: self.orrery.as_ref().map(|orrery| &*orrery.system),
        }
    }
}

fn body_name<'a>(annotations: &'a Annotations, system: &'a System, index: usize) -> &'a str {
    let of_star = annotations.get(&system.star.id).filter(|_| index == 0);
    of_star.and_then(|noted| noted.own_name.as_deref()).unwrap_or(&system.bodies[index].name)
}

//! Two logs of one galaxy, made into one. Merging the same log again changes nothing.

use std::collections::HashSet;
use std::sync::Arc;

use super::library::numbered;
use super::{Change, Draft, Edit, Log, SavedRoute, SavedView};
use crate::galaxy::atlas::{Atlas, caseless};

/// How many numbered names are tried for a view or a route whose name is taken.
const MOST_TRIES: usize = 100;

impl Log {
    /// Returns what could not be taken.
    pub(super) fn merge(&mut self, theirs: Self) -> Option<String> {
        self.home = self.home.or(theirs.home);
        self.shared = self.shared.take().or(theirs.shared);
        absorb(&mut self.atlas, theirs.atlas);
        theirs.tours.into_iter().for_each(|tour| self.keep_tour(tour));
        self.add_discoveries(theirs.discoveries);
        let mut left_out = Vec::new();
        for view in theirs.views {
            let renamed = |name| {
                let mut view: SavedView = view.clone();
                view.name = name;
                (Edit::SaveView(view.clone()), view)
            };
            let is_in = self.add_numbered(&view.name, renamed, |log| &log.views);
            left_out.extend((!is_in).then_some(view.name));
        }
        for route in theirs.routes {
            let renamed = |name| {
                let mut route: SavedRoute = route.clone();
                route.name = name;
                (Edit::SaveRoute(route.clone()), route)
            };
            let is_in = self.add_numbered(&route.name, renamed, |log| &log.routes);
            left_out.extend((!is_in).then_some(route.name));
        }
        (!left_out.is_empty())
            .then(|| format!("these entries were not taken: {}", left_out.join(", ")))
    }

    /// Under the first name that is free, unless it is there already. False if none is.
    fn add_numbered<T: PartialEq>(
        &mut self,
        name: &str,
        renamed: impl Fn(String) -> (Edit, T),
        list: fn(&Self) -> &Vec<T>,
    ) -> bool {
        let mut tries = numbered(name, ' ').take(MOST_TRIES).map(renamed);
        tries.any(|(edit, entry)| list(self).contains(&entry) || self.apply(edit).is_ok())
    }
}

/// Adds another logbook's atlas. Where the two disagree ours stands, but both texts are kept, and a name
/// that cannot be goes into the star's note. Doing it again changes nothing.
fn absorb(ours: &mut Atlas, mut theirs: Atlas) {
    let key = |name: &String| caseless(name).collect::<String>();
    let taken: HashSet<String> =
        ours.entries().filter_map(|it| it.name.as_ref()).map(key).collect();
    let last_turn = ours.next_turn() - 1;
    for entry in theirs.stars.values_mut().map(Arc::make_mut) {
        let here = ours.entry(entry.id).and_then(|here| here.name.as_ref());
        if let Some(name) = entry.name.clone().filter(|name| Some(name) != here)
            && (here.is_some() || taken.contains(&key(&name)))
        {
            let remark = Draft { original: None, edited: Some(format!("Also named {name}")) };
            entry.noted_turn = entry.note.as_ref().map_or(entry.named_turn, |_| entry.noted_turn);
            entry.note = remark.merged_into(entry.note.as_deref());
            entry.name = entry.id.is_own().then(|| format!("{name} {}", entry.id.number));
        }
        // Theirs come after ours, in the lists and within a note.
        let here = ours.stars.get_mut(&entry.id.key()).map(Arc::make_mut);
        let (was_named, was_noted) =
            here.as_ref().map_or((false, false), |it| (it.name.is_some(), it.note.is_some()));
        let after = |is_new: bool, turn: u32| if is_new { last_turn + turn.max(1) } else { 0 };
        entry.named_turn = after(entry.name.is_some() && !was_named, entry.named_turn);
        entry.noted_turn = after(entry.note.is_some() && !was_noted, entry.noted_turn);
        if let Some(here) = here.filter(|_| was_noted) {
            let added = Draft { original: None, edited: entry.note.take() };
            here.note = added.merged_into(here.note.as_deref());
        }
    }
    Change::between(&Atlas::default(), ours).apply_to(&mut theirs);
    *ours = theirs;
}

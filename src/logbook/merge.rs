//! Two logs of one galaxy, made into one. Merging the same log again changes nothing.

use super::library::numbered;
use super::{Bookmark, Draft, Edit, Log, OwnName, SavedRoute, SavedView};

/// How many numbered names are tried for a view or a route whose name is taken.
const MOST_TRIES: usize = 100;

impl Log {
    /// Returns what could not be taken. A star with two notes gets both, and one with two names
    /// keeps ours and has theirs in its note.
    pub(super) fn merge(&mut self, theirs: Self) -> Option<String> {
        self.home = self.home.or(theirs.home);
        let added = |text| Draft { original: None, edited: Some(text) };
        let mut left_out = Vec::new();
        for Bookmark { star, note } in theirs.bookmarks {
            let name = star.name.clone();
            left_out.extend(self.apply(Edit::ReviseNote(star, added(note))).err().map(|_| name));
        }
        for own in theirs.names {
            let is_taken = match self.own_name(own.star.id) {
                Some(ours) => ours == own.name,
                None => self.apply(Edit::Name(own.clone())).is_ok(),
            };
            let OwnName { star, name } = own;
            if !is_taken {
                let remark = Edit::ReviseNote(star, added(format!("Also named {name}")));
                left_out.extend(self.apply(remark).err().map(|_| name));
            }
        }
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

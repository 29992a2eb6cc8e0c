//! Two logs of one galaxy, made into one. Merging the same log again changes nothing.

use super::library::numbered;
use super::{Change, Edit, Log, SavedRoute, SavedView};

/// How many numbered names are tried for a view or a route whose name is taken.
const MOST_TRIES: usize = 100;

impl Log {
    /// Returns what could not be taken.
    pub(super) fn merge(&mut self, theirs: Self) -> Option<String> {
        self.home = self.home.or(theirs.home);
        self.shared = self.shared.take().or(theirs.shared);
        Change::absorb(&mut self.atlas, theirs.atlas);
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

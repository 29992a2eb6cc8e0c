//! A text as an editor changed it, and how that is merged with what another writer has stored since.

/// An edit to a text. None means that there is no text: a star with no name, or no bookmark.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    /// What the editor started from.
    pub original: Option<String>,
    pub edited: Option<String>,
}

impl Draft {
    /// A three-way merge that keeps both texts if both writers changed it. Merging twice changes
    /// nothing more.
    pub fn merged_into(&self, stored: Option<&str>) -> Option<String> {
        Some(match self.resolve(stored) {
            (Some(ours), Some(theirs)) if theirs.contains(ours) => theirs.to_owned(),
            (Some(ours), Some(theirs)) if !ours.contains(theirs) => format!("{theirs}\n\n{ours}"),
            (chosen, _) => chosen?.to_owned(),
        })
    }

    /// Returns the text that wins and, if both writers changed it, the other writer's text too. A change
    /// wins over a removal.
    pub(super) fn resolve<'a>(
        &'a self,
        stored: Option<&'a str>,
    ) -> (Option<&'a str>, Option<&'a str>) {
        let (original, edited) = (self.original.as_deref(), self.edited.as_deref());
        if stored == original || stored == edited {
            (edited, None)
        } else if edited == original || edited.is_none() {
            (stored, None)
        } else {
            (edited, stored)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_writers_change_is_lost_and_merging_again_does_nothing() {
        // What the editor started from, what it ended with, what is stored, and the result.
        let cases = [
            [Some("old"), Some("mine"), Some("old"), Some("mine")],
            [Some("old"), Some("old"), Some("theirs"), Some("theirs")],
            [Some("old"), Some("old"), None, None],
            [Some("old"), Some("mine"), Some("theirs"), Some("theirs\n\nmine")],
            [Some("old"), Some("mine"), None, Some("mine")],
            [Some("old"), None, Some("old"), None],
            [Some("old"), None, Some("theirs"), Some("theirs")],
            [Some("old text"), Some("old"), Some("old text"), Some("old")],
            [None, Some(""), Some("theirs"), Some("theirs")],
            [None, Some("mine"), Some(""), Some("mine")],
        ];
        for [original, edited, stored, expected] in cases {
            let draft =
                Draft { original: original.map(str::to_owned), edited: edited.map(str::to_owned) };
            assert_eq!(draft.merged_into(stored).as_deref(), expected, "{draft:?} {stored:?}");
            assert_eq!(draft.merged_into(expected).as_deref(), expected, "{draft:?} again");
        }
    }
}

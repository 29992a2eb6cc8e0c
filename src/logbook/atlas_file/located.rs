//! Puts each mistake in a file on its line.

use anyhow::{Error, Result};
use toml::Spanned;

use super::line_at;

/// A mistake whose line is known.
#[derive(Debug, thiserror::Error)]
#[error("line {0}: {1}")]
struct Located(usize, String);

pub fn locate<T, R>(text: &str, at: &Spanned<T>, result: Result<R>) -> Result<R> {
    let located =
        |error: Error| Located(line_at(text, at.span().start), format!("{error:#}")).into();
    result.map_err(|error| if error.is::<Located>() { error } else { located(error) })
}

/// Reads a value if it is given, and puts any mistake on its line.
pub fn read<T, R>(
    text: &str,
    value: &Option<Spanned<T>>,
    parse: impl FnOnce(&T) -> Result<R>,
) -> Result<Option<R>> {
    value.as_ref().map(|value| locate(text, value, parse(value.get_ref()))).transpose()
}

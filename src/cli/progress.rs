//! A bar on stderr, which shows only on a terminal and only for work that takes a while.

use std::ops::ControlFlow;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: u64 = 1_000_000;
const SHOWS_AFTER: Duration = Duration::from_millis(300);

/// Takes the share done. It never cancels, since Ctrl+C does that. The bar goes when this is dropped.
pub fn bar(what: &'static str) -> impl FnMut(f64) -> ControlFlow<()> {
    let style = ProgressStyle::with_template(&format!(
        "{what} {{wide_bar}} {{percent:>3}}% {{eta:>4}} left"
    ));
    let bar = ProgressBar::new(STEPS)
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear);
    move |share| {
        if bar.elapsed() > SHOWS_AFTER {
            bar.set_position((share * STEPS as f64) as u64);
        }
        ControlFlow::Continue(())
    }
}

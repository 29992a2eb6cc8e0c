//! The size and detail of a picture that is drawn with no window.

use anyhow::{Context, Result};

use super::quantities::{number, whole};
use crate::galaxy::Error;
use crate::universe::Quality;

#[derive(clap::Args)]
pub struct FrameArgs {
    /// In pixels [default: 1280x720; 4096x2048 for the whole sky]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u64; 2]>,
    /// In doublings from the usual, from -3 to 5
    #[arg(long, value_name = "N", default_value = "0", value_parser = number, allow_negative_numbers = true)]
    detail: f64,
    /// At most this many far stars, whatever --detail says; `all` draws every star in view
    #[arg(long, value_name = "N|all", value_parser = star_budget, allow_negative_numbers = true)]
    pub star_budget: Option<u64>,
}

impl FrameArgs {
    pub fn size(&self) -> [u64; 2] {
        self.size.unwrap_or([1280, 720])
    }

    pub fn quality(&self) -> Result<Quality> {
        let [least, most] = [Quality::LEAST, Quality::MOST].map(|quality| quality.0.into());
        Ok(Quality(Error::check_range("detail", self.detail, least, most)? as f32))
    }
}

fn size(text: &str) -> Result<[u64; 2]> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .map(|(width, height)| (width.trim().parse(), height.trim().parse()));
    sides
        .and_then(|(width, height)| Some([width.ok()?, height.ok()?]))
        .context("write it as WIDTHxHEIGHT, as in 1280x720")
}

fn star_budget(text: &str) -> Result<u64, &'static str> {
    if text.trim().eq_ignore_ascii_case("all") {
        return Ok(u64::MAX);
    }
    whole(text).or(Err("it should be a whole number of stars, or `all`"))
}

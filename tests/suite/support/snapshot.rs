//! Comparing a picture with the one that was accepted. `UPDATE_SNAPSHOTS=1` accepts the new one.

use std::path::Path;

use image::RgbImage;
use image::imageops::blur;

/// Drivers differ in the edges of lines and letters, which a slight blur evens out.
const BLUR_PX: f32 = 1.0;
const VISIBLE_STEP: u8 = 14;
/// Less than one label's worth.
const MOST_CHANGED_PX: usize = 100;

#[track_caller]
pub fn assert_matches(name: &str, picture: &Path) {
    let accepted =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.png"));
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::copy(picture, &accepted).unwrap();
    }
    let open = |path: &Path| image::open(path).unwrap().into_rgb8();
    let changed = changed_pixels(&open(picture), &open(&accepted));
    if changed > MOST_CHANGED_PX {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        std::fs::copy(picture, &kept).unwrap();
        panic!("{changed} pixels of {kept:?} differ from {accepted:?}");
    }
}

pub fn changed_pixels(a: &RgbImage, b: &RgbImage) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    let (a, b) = (blur(a, BLUR_PX), blur(b, BLUR_PX));
    let differs = |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
        a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > VISIBLE_STEP)
    };
    a.pixels().zip(b.pixels()).filter(differs).count()
}

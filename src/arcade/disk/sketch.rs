//! A bottom-k MinHash sketch (Broder): the smallest hashes of a program's features, from which the
//! overlap of two programs can be estimated without keeping either.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// An overlap is then good to about 5%.
const MOST_HASHES: usize = 128;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sketch(BTreeSet<u32>);

/// Counts of features, in a sample that is the same share of both programs.
pub struct Overlap {
    pub shared: usize,
    pub smaller: usize,
    pub larger: usize,
}

impl Sketch {
    pub fn overlap(&self, other: &Self) -> Overlap {
        let reach =
            |sketch: &Self| sketch.0.iter().nth(MOST_HASHES - 1).copied().unwrap_or(u32::MAX);
        let sample = ..=reach(self).min(reach(other));
        let [own, others] = [self, other].map(|sketch| sketch.0.range(sample).count());
        Overlap {
            shared: self.0.intersection(&other.0).count(),
            smaller: own.min(others),
            larger: own.max(others),
        }
    }
}

impl FromIterator<u32> for Sketch {
    fn from_iter<I: IntoIterator<Item = u32>>(features: I) -> Self {
        let mut smallest = BTreeSet::new();
        for feature in features {
            if smallest.insert(feature) && smallest.len() > MOST_HASHES {
                smallest.pop_last();
            }
        }
        Self(smallest)
    }
}

/// The features of code: a hash of each run of three words, so layout and line ends do not matter.
pub fn shingles(code: &[u8]) -> impl Iterator<Item = u32> {
    let words = code.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).scan([0; 3], |last, word| {
        *last = [last[1], last[2], xxh3_64(word)];
        Some(xxh3_64(last.map(u64::to_le_bytes).as_flattened()) as u32)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_overlap_of_large_programs_is_near_the_true_one() {
        let sketch = |words: std::ops::Range<u32>| -> Sketch {
            shingles(words.map(|word| format!("w{word} ")).collect::<String>().as_bytes()).collect()
        };
        for (start, truth) in [(0, 1.0), (1000, 0.8), (2500, 0.5), (5000, 0.0)] {
            let Overlap { shared, smaller, .. } = sketch(0..5000).overlap(&sketch(start..20_000));
            assert!((shared as f64 / smaller as f64 - truth).abs() < 0.2, "{shared} of {smaller}");
        }
    }
}

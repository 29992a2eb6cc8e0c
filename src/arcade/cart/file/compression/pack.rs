//! Writes `pxa`: LZ77 copies, literals by their move-to-front rank, and raw runs for what is like noise.
//!
//! The parse is the shortest path through the code, in bits. A literal's cost depends on the literals
//! before it, so each position keeps the ranks that its best path leaves.

use rustc_hash::FxHashMap;

use super::PXA;

/// The bits of a distance, and the prefix that announces them with its length.
const DISTANCES: [(u32, (usize, u32)); 3] = [(5, (0b110, 3)), (10, (0b010, 3)), (15, (0, 2))];
const SHORTEST_COPY: usize = 3;
/// A copy that is longer than this is taken whole, which keeps the search linear.
const LONG_COPY: usize = 96;
const MOST_CANDIDATES: usize = 512;
/// It is announced as a far copy from a distance of 1, and ended by a zero byte.
const RAW_RUN_BITS: u32 = 13 + 8;

/// The bytes, the most recently used first.
type Ranks = [u8; 256];

#[derive(Clone, Copy)]
enum Step {
    Literal,
    Copy { distance: usize },
    Raw,
}

/// The best way found so far to reach a position.
#[derive(Clone, Copy)]
struct Arrival {
    bits: u32,
    from: usize,
    step: Step,
}

/// With its header. The code must be under 64 KB, and have no zero in it.
pub fn pack(code: &[u8]) -> Vec<u8> {
    let arrivals = parse(code);
    let back = |&end: &usize| Some(arrivals[end].from).filter(|_| end > 0);
    let ends: Vec<usize> = std::iter::successors(Some(code.len()), back).collect();
    let (mut ranks, mut bits) = (first_ranks(), Vec::new());
    for &[end, start] in ends.array_windows().rev() {
        encode(arrivals[end].step, &code[start..end], &mut ranks, |value, count| {
            bits.extend((0..count).map(|place| (value >> place & 1) as u8));
        });
    }
    let body = bits.chunks(8).map(|byte| byte.iter().rfold(0, |sum, bit| sum << 1 | bit));
    let sizes = [code.len(), 8 + body.len()].map(|size| (size as u16).to_be_bytes());
    PXA.iter().chain(sizes.as_flattened()).copied().chain(body).collect()
}

fn first_ranks() -> Ranks {
    std::array::from_fn(|rank| rank as u8)
}

/// `put` takes a value and its count of bits.
fn encode(step: Step, text: &[u8], ranks: &mut Ranks, mut put: impl FnMut(usize, u32)) {
    match step {
        Step::Literal => {
            let rank = memchr::memchr(text[0], ranks).expect("every byte has a rank");
            ranks[..=rank].rotate_right(1);
            let width = (rank + 16).ilog2();
            put((1 << (width - 3)) - 1, width - 2);
            put(rank + 16 - (1 << width), width);
        }
        Step::Copy { distance } => {
            let (width, (prefix, prefix_bits)) = DISTANCES[distance_class(distance)];
            put(prefix, prefix_bits);
            put(distance - 1, width);
            let extra = text.len() - SHORTEST_COPY;
            (0..extra / 7).for_each(|_| put(7, 3));
            put(extra % 7, 3);
        }
        Step::Raw => {
            put(0b010, 13);
            text.iter().chain(&[0]).for_each(|&letter| put(letter.into(), 8));
        }
    }
}

fn distance_class(distance: usize) -> usize {
    DISTANCES.partition_point(|(width, _)| distance > 1 << width)
}

fn parse(code: &[u8]) -> Vec<Arrival> {
    let mut arrivals = vec![Arrival { bits: u32::MAX, from: 0, step: Step::Raw }; code.len() + 1];
    let (mut all_ranks, mut finder) = (Vec::with_capacity(code.len()), Finder::default());
    arrivals[0].bits = 0;
    // The cheapest raw run that is still open, and where a long copy ends.
    let (mut raw, mut skip_to) = (Arrival { bits: RAW_RUN_BITS, ..arrivals[0] }, 0);
    for at in 0..code.len() {
        let Arrival { bits, from, step } = arrivals[at];
        let mut ranks = all_ranks.get(from).copied().unwrap_or_else(first_ranks);
        if matches!(step, Step::Literal) {
            encode(step, &code[from..at], &mut ranks, |_, _| {});
        }
        all_ranks.push(ranks);
        if bits + RAW_RUN_BITS < raw.bits {
            (raw.bits, raw.from) = (bits + RAW_RUN_BITS, at);
        }
        raw.bits += 8;
        let mut offer = |end: usize, arrival: Arrival| {
            if arrival.bits < arrivals[end].bits {
                arrivals[end] = arrival;
            }
        };
        offer(at + 1, raw);
        let mut take = |step: Step, length: usize| {
            let mut bits = bits;
            encode(step, &code[at..at + length], &mut ranks, |_, count| bits += count);
            offer(at + length, Arrival { bits, from: at, step });
        };
        take(Step::Literal, 1);
        let copies = if at < skip_to { Default::default() } else { finder.longest(code, at) };
        for (distance, longest) in copies.into_iter().filter(|copy| copy.1 >= SHORTEST_COPY) {
            for length in (SHORTEST_COPY..longest.min(LONG_COPY)).chain([longest]) {
                take(Step::Copy { distance }, length);
            }
            skip_to = skip_to.max((at + longest).saturating_sub(LONG_COPY));
        }
        finder.add(code, at);
    }
    arrivals
}

/// The positions at which each three bytes have been seen.
#[derive(Default)]
struct Finder(FxHashMap<[u8; SHORTEST_COPY], Vec<usize>>);

impl Finder {
    fn add(&mut self, code: &[u8], at: usize) {
        code[at..]
            .first_chunk()
            .into_iter()
            .for_each(|&key| self.0.entry(key).or_default().push(at));
    }

    /// A distance and a length for each class of distance.
    fn longest(&self, code: &[u8], at: usize) -> [(usize, usize); 3] {
        let seen = code[at..].first_chunk().and_then(|key| self.0.get(key));
        let mut best = [(0, 0); 3];
        for &start in seen.into_iter().flatten().rev().take(MOST_CANDIDATES) {
            let Some(copy) = best.get_mut(distance_class(at - start)) else { break };
            let length = code[start..].iter().zip(&code[at..]).take_while(|(a, b)| a == b).count();
            if length > copy.1 {
                *copy = (at - start, length);
            }
        }
        best
    }
}

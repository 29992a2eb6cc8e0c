//! A file that the host fetches when it is wanted. It comes as a zlib stream, and is kept for good.

use std::collections::BTreeMap;
use std::future::poll_fn;
use std::sync::{Mutex, OnceLock};
use std::task::{Poll, Waker};

#[derive(Clone, Copy, Debug)]
pub struct Asset(&'static str);

/// How the host gets a file, given its path.
pub struct Fetcher {
    /// The host calls [`Asset::supply`] when it has come.
    pub start: fn(&str),
    /// For code that cannot go on without it.
    pub wait_for: fn(&str) -> Vec<u8>,
}

#[derive(Default)]
struct Slot {
    bytes: Option<&'static [u8]>,
    stand_in: Option<&'static [u8]>,
    /// None until it is asked for.
    waiting: Option<Vec<Waker>>,
}

static FETCHER: OnceLock<Fetcher> = OnceLock::new();
static SLOTS: Mutex<BTreeMap<String, Slot>> = Mutex::new(BTreeMap::new());

impl Fetcher {
    pub fn install(self) {
        _ = FETCHER.set(self);
    }

    fn installed() -> &'static Self {
        FETCHER.get().expect("the host has supplied the file, or installed a fetcher")
    }
}

impl Asset {
    pub(crate) const fn at(path: &'static str) -> Self {
        Self(path)
    }

    pub fn supply(path: &str, packed: &[u8]) {
        let waiting = with_slot(path, |slot| {
            slot.bytes.get_or_insert_with(|| unpack(packed));
            slot.waiting.take()
        });
        waiting.into_iter().flatten().for_each(Waker::wake);
    }

    pub fn supply_stand_in(path: &str, packed: &[u8]) {
        with_slot(path, |slot| slot.stand_in = Some(unpack(packed)));
    }

    pub fn bytes(self) -> &'static [u8] {
        loop {
            match with_slot(self.0, |slot| slot.bytes) {
                Some(bytes) => return bytes,
                None => Self::supply(self.0, &(Fetcher::installed().wait_for)(self.0)),
            }
        }
    }

    /// A smaller file that serves for drawing. None once the file itself has come.
    pub fn stand_in(self) -> Option<&'static [u8]> {
        with_slot(self.0, |slot| slot.stand_in.filter(|_| slot.bytes.is_none()))
    }

    /// After this, [`Self::bytes`] does not hold the frame up.
    pub async fn arrival(self) {
        poll_fn(|context| {
            with_slot(self.0, |slot| {
                if slot.bytes.is_some() {
                    return Poll::Ready(());
                }
                let start = || {
                    (Fetcher::installed().start)(self.0);
                    Vec::new()
                };
                slot.waiting.get_or_insert_with(start).push(context.waker().clone());
                Poll::Pending
            })
        })
        .await;
    }
}

fn with_slot<T>(path: &str, work: impl FnOnce(&mut Slot) -> T) -> T {
    let mut slots = SLOTS.lock().expect("a panic ends a wasm program");
    match slots.get_mut(path) {
        Some(slot) => work(slot),
        None => work(slots.entry(path.to_owned()).or_default()),
    }
}

fn unpack(packed: &[u8]) -> &'static [u8] {
    let bytes = miniz_oxide::inflate::decompress_to_vec_zlib(packed);
    bytes.unwrap_or_else(|error| panic!("a file arrived damaged: {error}")).leak()
}

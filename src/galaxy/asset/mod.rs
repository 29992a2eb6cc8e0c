//! The large files, which a first map can do without. They are built in, except in a browser.
//!
//! Either way `bytes` gives a file whole, so no answer depends on what has arrived.

cfg_select! {
    all(feature = "web", target_arch = "wasm32") => {
        mod fetched;
        pub use fetched::{Asset, Fetcher};

        /// By its path from the project's root.
        macro_rules! asset {
            ($($path:literal),+) => { $crate::galaxy::asset::Asset::at(concat!($($path),+)) };
        }
    }
    _ => {
        mod built_in;
        pub use built_in::Asset;

        /// By its path from the project's root.
        macro_rules! asset {
            ($($path:literal),+) => {
                $crate::galaxy::asset::Asset(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $($path),+)))
            };
        }
    }
}

pub(crate) use asset;

//! The surfaces of a system's bodies, painted off the drawing thread and as finely as each is seen.

use std::sync::{Arc, mpsc};

use super::surface;
use crate::render::GlobeMaps;
use crate::system::System;

/// A coarse map comes quickly, and stands in while the next is painted.
const WIDTHS: [u32; 4] = [256, 768, 1536, 3072];
const WIDEST_SMALL: u32 = WIDTHS[1];
/// Of a map's width to the radius that it is seen at, in pixels.
const TEXELS_PER_RADIUS: f32 = 5.0;

#[derive(Clone, Default)]
struct Page {
    small: Option<Arc<GlobeMaps>>,
    /// Up to 50 MB, so kept only while the body looks large.
    large: Option<Arc<GlobeMaps>>,
    is_painting: bool,
    wants_large: bool,
}

pub struct Atlas {
    system: Arc<System>,
    pages: Vec<Page>,
    sender: mpsc::Sender<(usize, GlobeMaps)>,
    painted: mpsc::Receiver<(usize, GlobeMaps)>,
    /// Something has arrived that is not yet drawn.
    is_fresh: bool,
}

impl Atlas {
    pub fn new(system: Arc<System>) -> Self {
        let (sender, painted) = mpsc::channel();
        Self {
            pages: vec![Page::default(); system.bodies.len()],
            system,
            sender,
            painted,
            is_fresh: false,
        }
    }

    pub fn is_painting(&self) -> bool {
        self.is_fresh || self.pages.iter().any(|page| page.is_painting)
    }

    /// Takes in what is painted, and lets go of the large maps that the last frame did not need.
    pub fn start_frame(&mut self) {
        while let Ok(painted) = self.painted.try_recv() {
            self.accept(painted);
        }
        for page in &mut self.pages {
            let wants_large = std::mem::take(&mut page.wants_large);
            page.large.take_if(|_| !wants_large);
        }
        self.is_fresh = false;
    }

    /// The best there is so far.
    pub fn maps(&mut self, body: usize, radius_px: f32) -> Arc<GlobeMaps> {
        let page = &mut self.pages[body];
        let plain = || Arc::new(surface::plain(&self.system.bodies[body]));
        let maps = page.large.as_ref().unwrap_or(page.small.get_or_insert_with(plain));
        let width = maps.colour.width();
        let next = WIDTHS
            .into_iter()
            .find(|&next| next > width)
            .filter(|_| (width as f32) < radius_px * TEXELS_PER_RADIUS);
        if let Some(width) = next.filter(|_| !page.is_painting) {
            page.is_painting = true;
            let (system, sender) = (Arc::clone(&self.system), self.sender.clone());
            // Nobody is listening if the camera has left the system meanwhile.
            rayon::spawn(move || {
                _ = sender.send((body, surface::paint(&system.bodies[body], width)));
            });
        }
        page.wants_large = 2.0 * radius_px * TEXELS_PER_RADIUS > WIDEST_SMALL as f32;
        Arc::clone(maps)
    }

    pub fn wait(&mut self) {
        while self.pages.iter().any(|page| page.is_painting) {
            let painted = self.painted.recv().expect("this holds a sender");
            self.accept(painted);
        }
    }

    fn accept(&mut self, (body, maps): (usize, GlobeMaps)) {
        let page = &mut self.pages[body];
        let slot =
            if maps.colour.width() > WIDEST_SMALL { &mut page.large } else { &mut page.small };
        *slot = Some(Arc::new(maps));
        (page.is_painting, page.wants_large) = (false, true);
        self.is_fresh = true;
    }
}

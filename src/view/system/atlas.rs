//! The surfaces of a system's bodies, painted off the drawing thread and as finely as each is seen.

use std::sync::{Arc, mpsc};

use super::surface;
use crate::render::GlobeMaps;
use crate::system::System;

/// A coarse map comes quickly, and stands in while the next is painted.
const WIDTHS: [u32; 4] = [256, 768, 1536, 3072];
/// Of a map's width to the radius that it is seen at, in pixels.
const TEXELS_PER_RADIUS: f32 = 5.0;

#[derive(Clone, Default)]
struct Page {
    maps: Option<Arc<GlobeMaps>>,
    is_painting: bool,
    was_wanted: bool,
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

    /// Takes in what is painted, and lets go of the large maps that the last frame did not use.
    pub fn start_frame(&mut self) {
        while let Ok(painted) = self.painted.try_recv() {
            self.accept(painted);
        }
        for page in &mut self.pages {
            let was_wanted = std::mem::take(&mut page.was_wanted);
            page.maps.take_if(|maps| !was_wanted && maps.colour.width() > WIDTHS[1]);
        }
        self.is_fresh = false;
    }

    /// The best there is so far.
    pub fn maps(&mut self, body: usize, radius_px: f32) -> Arc<GlobeMaps> {
        let page = &mut self.pages[body];
        let maps =
            page.maps.get_or_insert_with(|| Arc::new(surface::plain(&self.system.bodies[body])));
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
        page.was_wanted = true;
        Arc::clone(maps)
    }

    pub fn wait(&mut self) {
        while self.pages.iter().any(|page| page.is_painting) {
            let painted = self.painted.recv().expect("this holds a sender");
            self.accept(painted);
        }
    }

    fn accept(&mut self, (body, maps): (usize, GlobeMaps)) {
        self.pages[body] =
            Page { maps: Some(Arc::new(maps)), is_painting: false, was_wanted: true };
        self.is_fresh = true;
    }
}

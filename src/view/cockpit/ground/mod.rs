//! A near world's ground: squares that divide as the camera nears them, built off the drawing thread. A
//! square stands until all its quarters are ready, so there is never a hole.

mod square;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, mpsc};

use glam::{DQuat, DVec3, FloatExt};
use square::{Built, Square};

use crate::flight::Space;
use crate::render::{PatchPlacing, PlacedPatch};
use crate::system::Terrain;
use crate::view::Quality;
use crate::view::camera::View;
use crate::view::curves::log_smoothstep;

/// A square divides within this many of its sizes. From the ground many more sizes are in view than
/// from orbit, and all of them foreshortened.
const DIVIDES_WITHIN: [f64; 2] = [1.0, 2.3];
/// Multiplies that. With less, neighbours differ by two sizes; with more, they outnumber those kept.
const SHARPNESS: [f64; 2] = [0.85, 1.75];
const MOST_JOBS: usize = 6;
/// Each takes about 110 kB, half of that on the GPU.
const MOST_KEPT: usize = 500;

pub struct Ground {
    space: Arc<Space>,
    body: usize,
    /// With the frame that last needed each.
    squares: HashMap<Square, (Built, u64)>,
    /// By the first square of each.
    jobs: HashSet<Square>,
    sender: mpsc::Sender<Vec<(Square, Built)>>,
    finished: mpsc::Receiver<Vec<(Square, Built)>>,
    frame: u64,
    /// Something has arrived that is not yet drawn.
    is_fresh: bool,
}

/// One frame's walk down the squares.
struct Survey<'a> {
    view: &'a View,
    /// In the body's own axes.
    eye_km: DVec3,
    to_galaxy: DQuat,
    divides_within: f64,
    /// Each with its distance.
    shown: Vec<(f64, PlacedPatch)>,
    /// Squares to divide, each with how coarse it looks.
    wanted: Vec<(f64, Square)>,
}

impl Ground {
    pub fn new(space: Arc<Space>, body: usize) -> Self {
        let (sender, finished) = mpsc::channel();
        let mut ground = Self {
            space,
            body,
            squares: HashMap::new(),
            jobs: HashSet::new(),
            sender,
            finished,
            frame: 0,
            is_fresh: false,
        };
        ground.start(Square::faces().into());
        ground
    }

    pub fn is_of(&self, space: &Arc<Space>, body: usize) -> bool {
        Arc::ptr_eq(&self.space, space) && self.body == body
    }

    /// Whether there is any ground to show yet.
    pub fn has_faces(&self) -> bool {
        !self.squares.is_empty()
    }

    pub fn is_changing(&self) -> bool {
        self.is_fresh || !self.jobs.is_empty()
    }

    /// For a frame in which it is not drawn. It keeps only what the pilot last saw.
    pub fn stand_by(&mut self) {
        self.squares.retain(|_, (_, needed)| *needed == self.frame);
    }

    pub fn wait(&mut self) {
        while !self.jobs.is_empty() {
            self.accept(self.finished.recv().expect("this holds a sender"));
        }
    }

    /// The best there is so far, the nearest first. `eye_km` is in the body's own axes.
    pub fn patches(
        &mut self,
        view: &View,
        eye_km: DVec3,
        to_galaxy: DQuat,
        clearance_km: f64,
        quality: Quality,
    ) -> Vec<PlacedPatch> {
        while let Ok(built) = self.finished.try_recv() {
            self.accept(built);
        }
        (self.frame, self.is_fresh) = (self.frame + 1, false);
        let height = log_smoothstep(
            1e-5,
            0.03,
            clearance_km.max(1e-3) / self.space.body(self.body).radius_km,
        );
        let sharpness = (f64::from(view.lens.size_px.min_element()) / 720.0).clamp(1.0, 3.0).sqrt();
        let sharpness =
            (sharpness * f64::from(quality.fineness())).clamp(SHARPNESS[0], SHARPNESS[1]);
        let divides_within = DIVIDES_WITHIN[0].lerp(DIVIDES_WITHIN[1], height.into()) * sharpness;
        let mut survey = Survey {
            view,
            eye_km,
            to_galaxy,
            divides_within,
            shown: Vec::new(),
            wanted: Vec::new(),
        };
        Square::faces().into_iter().for_each(|face| self.visit(face, &mut survey));

        survey.wanted.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, square) in survey.wanted {
            if self.jobs.len() < MOST_JOBS && !self.jobs.contains(&square.quarters()[0]) {
                self.start(square.quarters().into());
            }
        }
        self.forget_oldest();
        survey.shown.sort_by(|a, b| a.0.total_cmp(&b.0));
        survey.shown.into_iter().map(|(_, patch)| patch).collect()
    }

    fn visit(&mut self, square: Square, survey: &mut Survey<'_>) {
        let Some((built, needed)) = self.squares.get_mut(&square) else { return };
        *needed = self.frame;
        let (body, to_origin_km) = (self.space.body(self.body), built.origin_km - survey.eye_km);
        let (size_km, distance_km) =
            (square.size_km(body), (to_origin_km.length() - built.reach_km).max(0.0));
        let origin = (survey.to_galaxy * to_origin_km).as_vec3();
        let deepest_km =
            self.space.well(self.body).terrain.as_ref().map_or(0.0, Terrain::highest_km);
        let lowest_km = body.radius_towards_km(DVec3::Z) - deepest_km;
        // The ground underfoot is always ready, wherever the camera looks.
        let reach_km = 1.1 * built.reach_km;
        if to_origin_km.length() > reach_km
            && (!survey.view.may_show(origin, reach_km as f32)
                || is_over_horizon(survey.eye_km, built, lowest_km))
        {
            return;
        }

        let placing = PatchPlacing {
            origin,
            across: (survey.to_galaxy * built.across).as_vec3(),
            coarser_from: (2.0 * size_km * survey.divides_within + built.reach_km) as f32,
            grit: 0.25.lerp(0.85, log_smoothstep(30.0, 0.03, size_km)),
        };
        let placed = PlacedPatch { patch: Arc::clone(&built.patch), placing };
        if distance_km < size_km * survey.divides_within && !square.is_finest(body) {
            if square.quarters().iter().all(|quarter| self.squares.contains_key(quarter)) {
                return square
                    .quarters()
                    .into_iter()
                    .for_each(|quarter| self.visit(quarter, survey));
            }
            survey.wanted.push((size_km / to_origin_km.length(), square));
        }
        survey.shown.push((distance_km, placed));
    }

    fn start(&mut self, squares: Vec<Square>) {
        self.jobs.insert(squares[0]);
        let (space, body, sender) = (Arc::clone(&self.space), self.body, self.sender.clone());
        rayon::spawn(move || {
            let terrain = space.well(body).terrain.as_ref().expect("only solid bodies have ground");
            // Nobody is listening if the ship has left meanwhile.
            _ = sender.send(Square::build_all(&squares, space.body(body), terrain));
        });
    }

    fn accept(&mut self, built: Vec<(Square, Built)>) {
        self.jobs.remove(&built[0].0);
        self.squares.extend(built.into_iter().map(|(square, built)| (square, (built, self.frame))));
        self.is_fresh = true;
    }

    fn forget_oldest(&mut self) {
        if self.squares.len() > MOST_KEPT {
            let mut frames: Vec<u64> = self.squares.values().map(|&(_, needed)| needed).collect();
            let oldest_kept = *frames.select_nth_unstable(self.squares.len() - MOST_KEPT).1;
            self.squares.retain(|_, (_, needed)| *needed >= oldest_kept.min(self.frame - 1));
        }
    }
}

/// Whether a ball that no ground dips into hides all of a square.
fn is_over_horizon(eye_km: DVec3, built: &Built, lowest_km: f64) -> bool {
    let sees_km = |radius_km: f64| (radius_km * radius_km - lowest_km * lowest_km).max(0.0).sqrt();
    let top_km = built.origin_km.length() + 0.25 * built.reach_km;
    eye_km.distance(built.origin_km) - built.reach_km > sees_km(eye_km.length()) + sees_km(top_km)
}

//! Chunked level of detail (Ulrich 2002) on a cube sphere. A node splits as the camera nears it, and is
//! drawn until tasks have built all four of its children, so there is never a hole.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DQuat, DVec3, FloatExt};

use super::node::{Node, NodeMesh};
use crate::flight::Space;
use crate::render::{PatchInstance, PlacedPatch};
use crate::system::Terrain;
use crate::tasks::{Priority, Task, Tasks};
use crate::universe::curves::log_smoothstep;
use crate::universe::quality::Quality;
use crate::universe::view::View;

/// A node splits when the eye is within this many of its widths: on the ground, and in orbit. On the
/// ground more levels are in view, and all are foreshortened, so each can be coarser.
const SPLITS_WITHIN: [f64; 2] = [1.0, 2.3];
/// The limits of a factor on that distance. Below the first, neighbours would differ by two levels. Above
/// the second, more nodes would show than the cache holds.
const SHARPNESS: [f64; 2] = [0.85, 1.75];
const MOST_TASKS: usize = 6;
/// Each node takes about 110 kB, half of that on the GPU.
const MOST_KEPT: usize = 500;

type Siblings = Vec<(Node, NodeMesh)>;

pub struct Quadtree {
    space: Arc<Space>,
    body: usize,
    /// With the frame that last needed each.
    nodes: HashMap<Node, (NodeMesh, u64)>,
    /// By the first node of each.
    building: HashMap<Node, Option<Task<Siblings>>>,
    tasks: Tasks,
    /// Counts the frames in which it was drawn.
    frame: u64,
    was_drawn: bool,
}

/// One frame's walk down the tree.
struct Traversal<'a> {
    view: &'a View,
    /// In the body's own axes.
    eye_km: DVec3,
    to_galaxy: DQuat,
    splits_within: f64,
    /// Each with its distance.
    shown: Vec<(f64, PlacedPatch)>,
    /// Nodes to split, each with how coarse it looks.
    wanted: Vec<(f64, Node)>,
}

impl Quadtree {
    pub fn new(space: Arc<Space>, body: usize, tasks: Tasks) -> Self {
        let (nodes, building) = Default::default();
        let mut tree = Self { space, body, nodes, building, tasks, frame: 0, was_drawn: false };
        tree.start(Priority::High, Node::roots().into());
        tree
    }

    pub fn is_of(&self, space: &Arc<Space>, body: usize) -> bool {
        Arc::ptr_eq(&self.space, space) && self.body == body
    }

    /// Whether there is any ground to show yet.
    pub fn has_roots(&self) -> bool {
        !self.nodes.is_empty()
    }

    /// Out of sight, it keeps only what it last showed.
    pub fn advance(&mut self) {
        for (node, mesh) in self.building.values_mut().filter_map(Task::take).flatten() {
            self.nodes.insert(node, (mesh, self.frame));
        }
        self.building.retain(|_, task| task.is_some());
        if !std::mem::take(&mut self.was_drawn) {
            self.nodes.retain(|_, (_, needed)| *needed == self.frame);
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
        (self.frame, self.was_drawn) = (self.frame + 1, true);
        let height = log_smoothstep(
            1e-5,
            0.03,
            clearance_km.max(1e-3) / self.space.body(self.body).radius_km,
        );
        let sharpness =
            (f64::from(view.projection.size_px.min_element()) / 720.0).clamp(1.0, 3.0).sqrt();
        let sharpness =
            (sharpness * f64::from(quality.fineness())).clamp(SHARPNESS[0], SHARPNESS[1]);
        let splits_within = SPLITS_WITHIN[0].lerp(SPLITS_WITHIN[1], height.into()) * sharpness;
        let mut traversal = Traversal {
            view,
            eye_km,
            to_galaxy,
            splits_within,
            shown: Vec::new(),
            wanted: Vec::new(),
        };
        Node::roots().into_iter().for_each(|root| self.visit(root, &mut traversal));

        traversal.wanted.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, node) in traversal.wanted {
            if self.building.len() < MOST_TASKS && !self.building.contains_key(&node.children()[0])
            {
                self.start(Priority::Normal, node.children().into());
            }
        }
        self.evict_oldest();
        traversal.shown.sort_by(|a, b| a.0.total_cmp(&b.0));
        traversal.shown.into_iter().map(|(_, patch)| patch).collect()
    }

    fn visit(&mut self, node: Node, traversal: &mut Traversal<'_>) {
        let Some((mesh, needed)) = self.nodes.get_mut(&node) else { return };
        *needed = self.frame;
        let (body, to_origin_km) = (self.space.body(self.body), mesh.origin_km - traversal.eye_km);
        let (size_km, distance_km) =
            (node.size_km(body), (to_origin_km.length() - mesh.reach_km).max(0.0));
        let origin = (traversal.to_galaxy * to_origin_km).as_vec3();
        let deepest_km =
            self.space.well(self.body).terrain.as_ref().map_or(0.0, Terrain::highest_km);
        let lowest_km = body.radius_towards_km(DVec3::Z) - deepest_km;
        // The ground underfoot is always ready, wherever the camera looks.
        let reach_km = 1.1 * mesh.reach_km;
        if to_origin_km.length() > reach_km
            && (!traversal.view.may_show(origin, reach_km as f32)
                || is_over_horizon(traversal.eye_km, mesh, lowest_km))
        {
            return;
        }

        let instance = PatchInstance {
            origin,
            tangent: (traversal.to_galaxy * mesh.across).as_vec3(),
            morph_distance: (2.0 * size_km * traversal.splits_within + mesh.reach_km) as f32,
            detail_strength: 0.25.lerp(0.85, log_smoothstep(30.0, 0.03, size_km)),
        };
        let placed = PlacedPatch { patch: Arc::clone(&mesh.patch), instance };
        if distance_km < size_km * traversal.splits_within && !node.is_finest(body) {
            if node.children().iter().all(|child| self.nodes.contains_key(child)) {
                return node.children().into_iter().for_each(|child| self.visit(child, traversal));
            }
            traversal.wanted.push((size_km / to_origin_km.length(), node));
        }
        traversal.shown.push((distance_km, placed));
    }

    fn start(&mut self, priority: Priority, nodes: Vec<Node>) {
        let (space, body, first) = (Arc::clone(&self.space), self.body, nodes[0]);
        let work = async move {
            let terrain = space.well(body).terrain.as_ref().expect("only solid bodies have ground");
            Node::build_all(&nodes, space.body(body), terrain)
        };
        self.building.insert(first, Some(self.tasks.spawn(priority, work)));
    }

    fn evict_oldest(&mut self) {
        if self.nodes.len() > MOST_KEPT {
            let mut frames: Vec<u64> = self.nodes.values().map(|&(_, needed)| needed).collect();
            let oldest_kept = *frames.select_nth_unstable(self.nodes.len() - MOST_KEPT).1;
            self.nodes.retain(|_, (_, needed)| *needed >= oldest_kept.min(self.frame - 1));
        }
    }
}

/// Horizon culling, against a sphere that lies below all the ground.
fn is_over_horizon(eye_km: DVec3, mesh: &NodeMesh, lowest_km: f64) -> bool {
    let sees_km = |radius_km: f64| (radius_km * radius_km - lowest_km * lowest_km).max(0.0).sqrt();
    let top_km = mesh.origin_km.length() + 0.25 * mesh.reach_km;
    eye_km.distance(mesh.origin_km) - mesh.reach_km > sees_km(eye_km.length()) + sees_km(top_km)
}

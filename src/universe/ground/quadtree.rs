//! Chunked level of detail (Ulrich 2002) on a cube sphere. A node splits as the camera nears it, and is
//! drawn until tasks have built all four of its children, so there is never a hole.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DQuat, DVec3, FloatExt};

use super::node::{Node, NodeMesh};
use crate::flight::Space;
use crate::render::{PatchInstance, PlacedPatch, Scatter};
use crate::system::Terrain;
use crate::tasks::{Priority, Task, Tasks};
use crate::universe::curves::log_smoothstep;
use crate::universe::quality::Quality;
use crate::universe::surface::files_for;
use crate::universe::view::View;

/// A node splits when the eye is within this many of its widths: on the ground, and in orbit. On the
/// ground more levels are in view, and all are foreshortened, so each can be coarser.
const SPLITS_WITHIN: [f64; 2] = [1.0, 2.3];
/// The limits of a factor on that distance. Below the first, neighbours would differ by two levels. Above
/// the second, more nodes would show than the cache holds.
const SHARPNESS: [f64; 2] = [0.85, 1.75];
const MOST_TASKS: usize = 6;
/// A node out of view is kept if it is this many of its own reaches up-sun of something in view.
const SHADOW_LENGTHS: [f64; 3] = [1.5, 3.5, 6.0];
/// Each node takes from 60 to 300 kB, most of that on the GPU. More are kept at a finer detail.
const MOST_KEPT: f32 = 300.0;
/// One that is not needed goes once the eye is this many of its widths above the ground.
const KEPT_WITHIN: f64 = 16.0;

type Siblings = Vec<(Node, NodeMesh)>;

pub struct Quadtree {
    space: Arc<Space>,
    body: usize,
    /// With the frame that last needed each.
    nodes: HashMap<Node, (NodeMesh, u64)>,
    /// By the first node of each.
    building: HashMap<Node, Option<Task<Siblings>>>,
    /// With the heights that those have unpacked. It goes when they are all built.
    terrain: Option<Terrain>,
    tasks: Tasks,
    /// Counts the frames in which it was drawn.
    frame: u64,
    was_drawn: bool,
}

/// Vectors are in the body's own axes.
pub struct Viewpoint<'a> {
    pub view: &'a View,
    pub eye_km: DVec3,
    pub to_galaxy: DQuat,
    pub to_sun: DVec3,
    pub clearance_km: f64,
    pub quality: Quality,
}

/// One frame's walk down the tree.
struct Traversal<'a> {
    from: &'a Viewpoint<'a>,
    splits_within: f64,
    /// Each with its distance.
    shown: Vec<(f64, PlacedPatch)>,
    scatter: Vec<Scatter>,
    /// Nodes to split, each with whether it is in view and how coarse it looks.
    wanted: Vec<(bool, f64, Node)>,
}

impl Quadtree {
    pub fn new(space: Arc<Space>, body: usize, quality: Quality, tasks: Tasks) -> Self {
        let (nodes, building) = Default::default();
        let mut tree =
            Self { space, body, nodes, building, terrain: None, tasks, frame: 0, was_drawn: false };
        tree.start(Priority::High, Node::roots().into(), quality);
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
            self.terrain = None;
        }
    }

    /// The best patches that there are so far, the nearest first, and what stands on them.
    pub fn choose(&mut self, from: &Viewpoint<'_>) -> (Vec<PlacedPatch>, Vec<Scatter>) {
        let Viewpoint { view, clearance_km, quality, .. } = *from;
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
        let (shown, scatter, wanted) = Default::default();
        let mut traversal = Traversal { from, splits_within, shown, scatter, wanted };
        Node::roots().into_iter().for_each(|root| self.visit(root, &mut traversal));

        // Ground that only casts shadows waits for all that is in view.
        let any_in_view = traversal.wanted.iter().any(|&(is_in_view, ..)| is_in_view);
        traversal.wanted.retain(|&(is_in_view, ..)| is_in_view == any_in_view);
        traversal.wanted.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (.., node) in traversal.wanted {
            if self.building.len() < MOST_TASKS && !self.building.contains_key(&node.children()[0])
            {
                self.start(Priority::Normal, node.children().into(), quality);
            }
        }
        self.terrain.take_if(|_| self.building.is_empty());
        let (body, frame) = (self.space.body(self.body), self.frame);
        self.nodes.retain(|node, (_, needed)| {
            *needed + 1 >= frame || node.size_km(body) * KEPT_WITHIN > clearance_km
        });
        // From afar the globe's large maps need the room, and the ground that was left is seldom wanted again.
        let is_afar = clearance_km > self.space.body(self.body).radius_km;
        self.evict_oldest(if is_afar { 1 } else { (MOST_KEPT * sharpness as f32) as usize });
        traversal.shown.sort_by(|a, b| a.0.total_cmp(&b.0));
        (traversal.shown.into_iter().map(|(_, patch)| patch).collect(), traversal.scatter)
    }

    fn visit(&mut self, node: Node, traversal: &mut Traversal<'_>) {
        let Some((mesh, needed)) = self.nodes.get_mut(&node) else { return };
        *needed = self.frame;
        let Viewpoint { view, eye_km, to_galaxy, to_sun, quality, .. } = *traversal.from;
        let (body, origin_km) = (self.space.body(self.body), mesh.origin_km - eye_km);
        let (size_km, distance_km) =
            (node.size_km(body), (origin_km.length() - mesh.reach_km).max(0.0));
        let deepest_km =
            self.space.well(self.body).terrain.as_ref().map_or(0.0, Terrain::highest_km);
        let lowest_km = body.radius_towards_km(DVec3::Z) - deepest_km;
        let reach_km = 1.1 * mesh.reach_km;
        let may_show =
            |centre_km: DVec3| view.may_show((to_galaxy * centre_km).as_vec3(), reach_km as f32);
        // The ground underfoot is always ready, wherever the camera looks.
        let is_underfoot = origin_km.length() < reach_km;
        let is_in_view = is_underfoot || may_show(origin_km);
        let sine = to_sun.dot(mesh.origin_km.normalize());
        let may_shade = |length: f64| {
            (-0.05..0.7 / length).contains(&sine)
                && may_show(origin_km - to_sun * length * reach_km)
        };
        if !(is_in_view || SHADOW_LENGTHS.into_iter().any(may_shade))
            || (!is_underfoot && is_over_horizon(eye_km, mesh, lowest_km))
        {
            return;
        }

        let (origin, shown_km) = (origin_km.as_vec3(), 2.0 * size_km * traversal.splits_within);
        if !mesh.props.is_empty() {
            traversal.scatter.push(Scatter {
                props: Arc::clone(&mesh.props),
                origin,
                reach: shown_km as f32,
            });
        }
        let instance = PatchInstance {
            origin,
            tangent: mesh.across.as_vec3(),
            morph_distance: (shown_km + mesh.reach_km) as f32,
            detail_strength: 0.3.lerp(1.0, log_smoothstep(100.0, 1.0, size_km)),
        };
        let placed = PlacedPatch { patch: Arc::clone(&mesh.patch), instance, is_in_view };
        if distance_km < size_km * traversal.splits_within && !node.is_finest(body) {
            let quads = |child| self.nodes.get(&child).map(|(child, _)| child.patch.quads);
            if node.children().map(quads).into_iter().min().flatten() < Some(quality.patch_size().0)
            {
                traversal.wanted.push((is_in_view, size_km / origin_km.length(), node));
            }
            if node.children().iter().all(|child| self.nodes.contains_key(child)) {
                return node.children().into_iter().for_each(|child| self.visit(child, traversal));
            }
        }
        traversal.shown.push((distance_km, placed));
    }

    fn start(&mut self, priority: Priority, nodes: Vec<Node>, quality: Quality) {
        let (space, body, first) = (Arc::clone(&self.space), self.body, nodes[0]);
        let shared = space.well(body).terrain.as_ref().expect("only solid bodies have ground");
        let terrain = self.terrain.get_or_insert_with(|| shared.unshared()).clone();
        let work = async move {
            let texel_km = first.texel_km(quality.patch_size().1, space.body(body));
            files_for(space.body(body), TAU * space.body(body).radius_km / texel_km).await;
            Node::build_all(&nodes, quality.patch_size(), &space, body, &terrain)
        };
        self.building.insert(first, Some(self.tasks.spawn(priority, work)));
    }

    fn evict_oldest(&mut self, most: usize) {
        if self.nodes.len() > most {
            let mut frames: Vec<u64> = self.nodes.values().map(|&(_, needed)| needed).collect();
            let oldest_kept = *frames.select_nth_unstable(self.nodes.len() - most).1;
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

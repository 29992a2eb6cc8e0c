//! The names of the craters, seas, mountains and cities of a real world that fills the view.

use glam::{DVec3, Vec2};

use super::captions::Captions;
use crate::render::Colour;
use crate::system::units::LY_KM;
use crate::system::{Feature, Terrain};
use crate::universe::curves::smoothstep;
use crate::universe::{Orrery, View};

const COLOUR: Colour = Colour([255, 236, 200, 225]);
const MOST_NAMES: usize = 10;
/// Names fade in as a world's radius grows between these shares of the view's shorter side...
const WORLD_SIZES: [f32; 2] = [0.42, 0.55];
/// ...and as a feature grows between these widths.
const FEATURE_SIZES_PT: [f32; 2] = [50.0, 70.0];
/// Names fade out between these sines of the eye's altitude from a feature, where hills may hide it.
const GRAZING: [f32; 2] = [0.25, 0.12];
const LEAST_HEIGHT_PT: f32 = 2.0;

#[derive(Default)]
pub struct FeatureNames {
    /// The last world's index in Sol's system.
    body: Option<usize>,
    /// The most prominent first.
    features: Vec<Named>,
}

/// Vectors are in the body's own axes.
struct Named {
    feature: Feature,
    up: DVec3,
    level_km: DVec3,
    /// Found when it is first shown.
    height_km: Option<f64>,
}

impl FeatureNames {
    /// `is_in_sight` is given a direction along the galaxy's axes.
    pub fn name(
        &mut self,
        orrery: &Orrery,
        index: usize,
        view: &View,
        is_in_sight: impl Fn(DVec3) -> bool,
        captions: &mut Captions<'_>,
    ) {
        let (body, orientation) = (&orrery.system().bodies[index], orrery.orientation(index));
        let eye_km = orientation.inverse() * orrery.position(index).to(view.eye) * LY_KM;
        let side_pt = view.projection.size_pt().min_element();
        let presence = smoothstep(
            WORLD_SIZES[0],
            WORLD_SIZES[1],
            view.size_pt(body.radius_km, eye_km.length()) / side_pt,
        );
        if presence == 0.0 || !orrery.star().is_sol() {
            return;
        }
        if self.body.replace(index) != Some(index) {
            let named = |feature: Feature| {
                let (up, level_km) = (feature.site.up(), feature.site.place_km(body, 0.0));
                Named { feature, up, level_km, height_km: None }
            };
            self.features =
                Feature::all_on(body.real_name().unwrap_or_default()).map(named).collect();
            self.features
                .sort_by(|a, b| prominence_km(&b.feature).total_cmp(&prominence_km(&a.feature)));
        }
        let highest_km =
            orrery.space().well(index).terrain.as_ref().map_or(0.0, Terrain::highest_km);
        let most = captions.count() + MOST_NAMES;
        for Named { feature, up, level_km, height_km } in &mut self.features {
            let (to_eye, away_km) = (eye_km - *level_km).normalize_and_length();
            let width_pt = 2.0 * view.size_pt(prominence_km(feature) / 2.0, away_km);
            let opacity = presence
                * smoothstep(GRAZING[1], GRAZING[0], to_eye.dot(*up) as f32)
                * smoothstep(FEATURE_SIZES_PT[0], FEATURE_SIZES_PT[1], width_pt)
                * smoothstep(3.0 * side_pt, 2.0 * side_pt, width_pt);
            if opacity == 0.0 || captions.count() == most {
                continue;
            }
            // From afar no height would move a name, and finding them all would unpack the whole survey.
            let find = || feature.site.height_km(body).unwrap_or(0.0);
            let shows_height = view.size_pt(highest_km, away_km) > LEAST_HEIGHT_PT;
            let height_km = if shows_height { *height_km.get_or_insert_with(find) } else { 0.0 };
            let ray = orientation * (*level_km + *up * height_km - eye_km).normalize();
            if let Some(point_pt) =
                view.projection.project(ray.as_vec3()).filter(|_| is_in_sight(ray))
            {
                // Below the middle, so as not to cover a small one.
                let below_pt = 10.0 + view.size_pt(feature.diameter_km / 2.0, away_km).min(24.0);
                captions.centre(feature.name, point_pt + Vec2::Y * below_pt, COLOUR.faded(opacity));
            }
        }
    }
}

/// Its width, but more for what people look for, and less for what is long and faint.
fn prominence_km(feature: &Feature) -> f64 {
    let weight = match feature.kind {
        "city" | "landing site" => return 70.0,
        "mountain" | "volcano" => 2.5,
        "sea" | "crater" | "valley" | "canyon" | "plain" => 1.2,
        _ => 0.4,
    };
    weight * feature.diameter_km.max(20.0)
}

//! What the air over the camera does to the light of things that are seen through it.

use std::sync::Arc;

use glam::{FloatExt, Vec3};

use crate::render::{Atmosphere, DrawList, Globe, Lighting};
use crate::universe::curves::smoothstep;

/// Of the Earth's air, straight up, in green.
const EARTHS_SCATTERING: f32 = 0.17;
/// A low sun's disc is brightened with its sky, up to this, or it would be lost in that.
const MOST_DISC_GAIN: f32 = 6.0;

#[derive(Clone)]
pub struct AirColumn {
    pub air: Arc<Atmosphere>,
    pub height_km: f32,
    pub up: Vec3,
    pub to_sun: Vec3,
    /// What the sun's light is multiplied by, for an eclipse and for an eye that has adapted: the direct
    /// light, and the sky's.
    pub sun_gain: f32,
    pub sky_gain: f32,
}

impl AirColumn {
    /// How much of the sky's light it scatters, beside the Earth's air at sea level.
    pub fn earths(&self) -> f32 {
        let medium = &self.air.medium;
        let below_top = smoothstep(medium.top, 0.4 * medium.top, self.height_km);
        (medium.scattering_above(self.height_km).y / EARTHS_SCATTERING).min(3.0) * below_top
    }

    /// Stars fade by day and under thick haze, and the sun and moons redden as they set. An observer's
    /// vision, which has a weight of 1, has already allowed for the day.
    pub fn attenuate(&self, vision_weight: f32, list: &mut DrawList) {
        let stars = smoothstep(0.02, 0.001, self.skylight().max_element()).lerp(1.0, vision_weight)
            * smoothstep(0.25, 0.6, self.transmittance(self.up).max_element());
        // By day the galaxy's glow cannot be seen, and skipping it saves much of the frame.
        list.sky.take_if(|_| stars == 0.0);
        list.sky.iter_mut().for_each(|sky| sky.transmittance *= stars * stars);
        for light in &mut list.point_lights {
            let transmittance = self.transmittance(light.position.normalize()).powf(0.6);
            light.flux *= transmittance * stars * stars;
        }
        list.point_lights.retain(|light| light.flux != Vec3::ZERO);
        for gaussian in &mut list.gaussians {
            gaussian.flux *= self.transmittance(gaussian.direction).powf(0.6) * stars;
        }
        list.gaussians.retain(|gaussian| gaussian.flux != Vec3::ZERO);
        list.sprites.iter_mut().for_each(|sprite| sprite.colour = sprite.colour.faded(stars));
        // The air's dome is drawn over these, and dims them again.
        let disc_gain = self.sun_gain.clamp(1.0, MOST_DISC_GAIN);
        for sun in &mut list.suns {
            sun.transmittance *= self.transmittance(sun.centre.normalize()).sqrt() * disc_gain;
        }
        // A glare is paler than its sun, as an overexposed one's is.
        for glare in &mut list.glares {
            let through = self.transmittance(glare.direction).sqrt();
            glare.flux *= through.lerp(Vec3::splat(through.x), 0.7) * disc_gain;
        }
        // The world's own globe shows until its ground has faded in, and already has its air.
        let is_beyond =
            |globe: &&mut Globe| !globe.planet.air.iter().any(|air| Arc::ptr_eq(air, &self.air));
        for globe in list.globes.iter_mut().filter(is_beyond) {
            let transmittance = self.transmittance(globe.centre.normalize());
            let transmittance = transmittance.powf(1.0 - 0.5 * vision_weight);
            globe.planet.sun.colour *= transmittance;
            globe.planet.second_light.colour *= transmittance;
            globe.planet.emissive *= transmittance.sqrt();
        }
    }

    /// Adds the air's extinction and its skylight to the light on something under it.
    pub fn light(&self, lighting: Lighting) -> Lighting {
        let through = self.transmittance(self.to_sun) * self.sun_gain;
        Lighting {
            sunlight: lighting.sunlight * through,
            worldlight: lighting.worldlight
                * through.lerp(Vec3::splat(self.sun_gain.min(1.0)), 0.5),
            ambient: lighting.ambient + 1.6 * self.skylight(),
            ..lighting
        }
    }

    fn skylight(&self) -> Vec3 {
        self.sky_gain * self.air.skylight(self.height_km, self.up.dot(self.to_sun))
    }

    /// Out to space.
    fn transmittance(&self, direction: Vec3) -> Vec3 {
        let top_km = self.air.medium.top;
        let cos_zenith = self.up.dot(direction);
        // From above the air, a ray is followed from where it enters.
        let sine = (1.0 - cos_zenith * cos_zenith).max(0.0).sqrt()
            * (self.air.radius() + self.height_km.max(top_km))
            / (self.air.radius() + top_km);
        match self.height_km < top_km {
            true => self.air.transmittance(self.height_km, cos_zenith),
            false if cos_zenith > 0.0 || sine > 1.0 => Vec3::ONE,
            false => self.air.transmittance(top_km, -(1.0 - sine * sine).sqrt()),
        }
    }
}

//! A picture for paper: dark on white, in the same hues. Worlds and the terminal stay as they are.

use egui::Color32;
use egui::epaint::Primitive;

use crate::render::{Colour, DrawList, PointLight, Sprite, SpriteShape};
use crate::universe::curves::smoothstep;

/// The palest that ink may be, as a luma from 0 to 255.
const PALEST_STAR: f32 = 105.0;
const PALEST_LINE: f32 = 95.0;
const PALEST_TEXT: f32 = 70.0;
/// A star has no halo on paper, so its dot is larger.
const DOT_GROWTH: f32 = 1.15;

pub fn put_on_paper(list: &mut DrawList) {
    list.is_on_paper = true;
    // A glow that is only a tint would grey the whole sheet.
    list.exposure.stops += smoothstep(0.4, 2.0, list.exposure.longest).max(1e-6).log2()
        * f32::from(list.globes.is_empty() && list.suns.is_empty() && list.black_hole.is_none());
    if let Some(sky) = &mut list.sky {
        (sky.stars, sky.transmittance) = (None, 0.0);
    }
    // On the map, the only point lights are a cluster's, which would pass for stars that can be visited.
    if list.sprites.iter().any(|sprite| sprite.shape == SpriteShape::Star) {
        list.point_lights.clear();
    }
    list.sprites.extend(list.point_lights.drain(..).filter(|light| light.glare_pt == 0.0).map(dot));
    list.glares.clear();
    for sprite in &mut list.sprites {
        sprite.colour = ink(sprite.colour, PALEST_STAR);
        if sprite.shape == SpriteShape::Star {
            (sprite.shape, sprite.radius_pt) = (SpriteShape::Dot, DOT_GROWTH * sprite.radius_pt);
        }
    }
    let lines = list.lines.iter_mut().map(|line| &mut line.colour);
    lines
        .chain(list.fills.iter_mut().map(|fill| &mut fill.colour))
        .chain(list.bands.iter_mut().map(|band| &mut band.colour))
        .for_each(|colour| *colour = ink(*colour, PALEST_LINE));
    for label in &mut list.labels {
        label.colour = ink(label.colour, PALEST_TEXT).faded(1.4);
    }
    for clipped in &mut list.ui.primitives {
        // Any other texture is a picture, which its vertices only tint.
        if let Primitive::Mesh(mesh) = &mut clipped.primitive
            && mesh.texture_id == egui::TextureId::default()
        {
            for vertex in &mut mesh.vertices {
                let Colour([red, green, blue, alpha]) =
                    mirrored(Colour(vertex.color.to_srgba_unmultiplied()));
                vertex.color = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
            }
        }
    }
}

/// A star chart shows brightness by size.
fn dot(light: PointLight) -> Sprite {
    let flux = light.flux.max_element();
    let [red, green, blue] = ((light.flux / flux).sqrt() * 255.0).as_u8vec3().into();
    Sprite {
        position: light.position,
        radius_pt: (0.8 * flux.powf(0.3)).clamp(0.85, 7.0),
        colour: Colour::rgb(red, green, blue).faded(flux.sqrt().min(1.0)),
        shape: SpriteShape::Star,
    }
}

/// As dark as it was light.
fn mirrored(Colour([red, green, blue, alpha]): Colour) -> Colour {
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let [red, green, blue] = [red, green, blue].map(|channel| (u8::MAX - most) + (channel - least));
    Colour([red, green, blue, alpha])
}

/// Darker still where it must be: a pure yellow is its own mirror.
fn ink(colour: Colour, palest: f32) -> Colour {
    // Black is there to clear the ground, as white does on paper.
    if colour.0[..3] == [0; 3] {
        return mirrored(colour);
    }
    let Colour([red, green, blue, alpha]) = mirrored(colour);
    let luma = 0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue);
    let [red, green, blue] =
        [red, green, blue].map(|channel| (f32::from(channel) * (palest / luma).min(1.0)) as u8);
    Colour([red, green, blue, alpha])
}

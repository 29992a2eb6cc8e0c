//! The rows that measure the two ways of drawing stars, on the same random cloud.

use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, UVec2, Vec3};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::{Row, Trial, Unit};
use crate::render::{
    Colour, DrawList, FarStar, Lens, Sprite, SpriteShape, Starlight, TestBed, Typesetter,
};

const SPRITES: usize = 10_000;
const FAR_STARS: usize = 1_000_000;
/// A box that is all in view.
const CORNER: DVec3 = DVec3::new(-1.75, -1.0, 2.0);
const SIZE: DVec3 = DVec3::new(3.5, 2.0, 0.2);
/// The map's smallest, which makes a quad about four pixels wide.
const RADIUS_PT: f32 = 0.85;

pub fn sprites(&Trial { size_px, .. }: &Trial) -> Result<Row> {
    let (mut bed, list) = (TestBed::new(size_px)?, as_sprites(SPRITES, size_px));
    let row = Row::measure(Unit::MS, drawing(as_sprites(SPRITES, size_px))?, || {
        bed.draw_sprites_singly(&list);
        Ok(bed.wait()?)
    })?;
    Ok(Row { stars: Some(SPRITES), ..row })
}

pub fn starlight(&Trial { size_px, .. }: &Trial) -> Result<Row> {
    let stars = places(FAR_STARS).map(|place| FarStar::new(place, 1.0, false)).collect();
    let mut list = DrawList::new(Lens::straight(size_px));
    list.starlight = Starlight {
        batches: vec![Arc::new(stars)],
        corner: CORNER,
        size: SIZE,
        full_within: 2.0,
        gain: 0.5,
        colours: [Vec3::ONE; 2],
    };
    let row = Row::measure(Unit::MS, drawing(list)?, drawing(as_sprites(FAR_STARS, size_px))?)?;
    Ok(Row { stars: Some(FAR_STARS), ..row })
}

fn drawing(mut list: DrawList) -> Result<impl FnMut() -> Result<()>> {
    let (mut bed, mut typesetter) = (TestBed::new(list.lens.size_px)?, Typesetter::default());
    Ok(move || Ok(bed.draw(&mut list, &mut typesetter).and_then(|()| bed.wait())?))
}

fn places(count: usize) -> impl Iterator<Item = DVec3> {
    let mut random = Pcg32::new(1, 1);
    (0..count).map(move |_| {
        DVec3::from([(); 3].map(|()| f64::from(random.next_u32()))) / f64::from(u32::MAX)
    })
}

fn as_sprites(count: usize, size_px: UVec2) -> DrawList {
    let mut list = DrawList::new(Lens::straight(size_px));
    list.sprites.extend(places(count).map(|place| Sprite {
        position: (CORNER + place * SIZE).as_vec3(),
        radius_pt: RADIUS_PT,
        colour: Colour::rgb(200, 200, 200),
        shape: SpriteShape::Star,
    }));
    list
}

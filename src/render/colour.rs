//! The colour of whatever is not lit: markers, lines and labels.

use bytemuck::NoUninit;

/// sRGB, with straight (not premultiplied) alpha.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, u8::MAX])
    }

    #[inline]
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity + 0.5) as u8])
    }
}

//! The 64 KB. Indexing reaches the bytes themselves, while [`Memory::peek`] and [`Memory::poke`] see
//! the sprite sheet and the screen wherever a cart has mapped them.

use std::ops::{Index, IndexMut};

use glam::IVec2;

use crate::arcade::cart::at;

/// Of the screen and of the sprite sheet.
pub const SIDE: i32 = 128;
pub const PAGE_BYTES: usize = 0x2000;
const SECOND_PALETTE: [u8; 16] =
    [0, 1, 18, 19, 36, 21, 214, 103, 72, 73, 154, 59, 220, 93, 142, 239];

pub struct Memory(Box<[u8; 0x1_0000]>);

impl Index<u16> for Memory {
    type Output = u8;

    #[inline]
    fn index(&self, address: u16) -> &u8 {
        &self.0[usize::from(address)]
    }
}

impl IndexMut<u16> for Memory {
    #[inline]
    fn index_mut(&mut self, address: u16) -> &mut u8 {
        &mut self.0[usize::from(address)]
    }
}

impl Memory {
    pub fn new() -> Self {
        Self(Box::new([0; _]))
    }

    pub fn bytes(&self, start: u16, count: usize) -> &[u8] {
        &self.0[start.into()..][..count]
    }

    pub fn bytes_mut(&mut self, start: u16, count: usize) -> &mut [u8] {
        &mut self.0[start.into()..][..count]
    }

    #[inline]
    pub fn get<const N: usize>(&self, start: u16) -> [u8; N] {
        std::array::from_fn(|index| self[start + index as u16])
    }

    pub fn set(&mut self, start: u16, bytes: &[u8]) {
        self.bytes_mut(start, bytes.len()).copy_from_slice(bytes);
    }

    /// Two signed words.
    pub fn point(&self, start: u16) -> IVec2 {
        IVec2::from([start, start + 2].map(|word| i16::from_le_bytes(self.get(word)).into()))
    }

    pub fn set_point(&mut self, start: u16, point: IVec2) {
        self.set(start, point.to_array().map(|part| (part as i16).to_le_bytes()).as_flattened());
    }

    pub fn has(&self, option: u8) -> bool {
        self[at::OPTIONS] & option != 0
    }

    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        self[self.mapped(address)]
    }

    #[inline]
    pub fn poke(&mut self, address: u16, byte: u8) {
        let address = self.mapped(address);
        self[address] = byte;
    }

    /// Wraps at the end of memory.
    pub fn peek_many(&self, start: u16, count: usize) -> impl Iterator<Item = u8> {
        (0..count).map(move |offset| self.peek(start.wrapping_add(offset as u16)))
    }

    pub fn poke_many(&mut self, start: u16, bytes: impl IntoIterator<Item = u8>) {
        for (offset, byte) in bytes.into_iter().enumerate() {
            self.poke(start.wrapping_add(offset as u16), byte);
        }
    }

    #[inline]
    fn mapped(&self, address: u16) -> u16 {
        match address & 0xe000 {
            0 => self.sheet() | address,
            at::SCREEN => self.screen() | address & 0x1fff,
            _ => address,
        }
    }

    #[inline]
    pub fn sheet(&self) -> u16 {
        self.page(at::SHEET_PAGE).unwrap_or(0)
    }

    #[inline]
    pub fn screen(&self) -> u16 {
        self.page(at::SCREEN_PAGE).unwrap_or(at::SCREEN)
    }

    #[inline]
    fn page(&self, register: u16) -> Option<u16> {
        matches!(self[register], 0 | 0x60 | 0x80 | 0xa0 | 0xc0 | 0xe0)
            .then_some(u16::from(self[register]) << 8)
    }

    /// Of the sheet or the screen.
    #[inline]
    pub fn pixel(&self, page: u16, x: i32, y: i32) -> Option<u8> {
        let is_inside = ((x | y) as u32) < SIDE as u32;
        is_inside.then(|| self[page | (y * 64 + x / 2) as u16] >> (x % 2 * 4) & 15)
    }

    /// The point is on the page.
    #[inline]
    pub fn set_pixel(&mut self, page: u16, x: i32, y: i32, colour: u8) {
        let (pair, shift) = (&mut self[page | (y << 6 | x >> 1) as u16], (x & 1) * 4);
        *pair = *pair & (0xf0 >> shift) | (colour & 15) << shift;
    }

    /// Where the map starts, as if its shared half came after its own, and its size in tiles.
    pub fn map_layout(&self) -> (i32, IVec2) {
        let (start, end) = match i32::from(self[at::MAP_PAGE]) << 8 {
            start @ 0x8000.. => (start, 0x1_0000),
            start @ 0x1000..0x2000 => (start + 0x2000, 0x4000),
            start @ 0x2000..0x4000 => (start, 0x4000),
            _ => (0x2000, 0x4000),
        };
        let width = i32::from(self[at::MAP_WIDTH].wrapping_sub(1)) + 1;
        (start, IVec2::new(width, (end - start) / width))
    }

    #[inline]
    pub fn tile_address(&self, x: i32, y: i32) -> Option<u16> {
        let (start, size) = self.map_layout();
        let is_inside = (0..size.x).contains(&x) && (0..size.y).contains(&y);
        is_inside.then(|| match start + y * size.x + x {
            shared @ 0x3000..0x4000 => shared as u16 - 0x2000,
            own => own as u16,
        })
    }

    /// Resets the draw state and the hardware registers, except the cursor.
    pub fn reset(&mut self, seed: i32) {
        let (margin, cursor) = (self[at::MARGIN], self.get::<2>(at::CURSOR));
        self.bytes_mut(at::DRAW_PALETTE, (at::GPIO - at::DRAW_PALETTE).into()).fill(0);
        (0..3).for_each(|palette| self.reset_palette(palette));
        self.reset_clip();
        self.set(at::MARGIN, &[margin, 6, cursor[0], cursor[1]]);
        self.seed_random(seed);
        self.set(at::SHEET_PAGE, &[0, 0x60, 0x20, 128]);
        self[at::PLANES] = 0xff;
    }

    pub fn reset_clip(&mut self) {
        self.set(at::CLIP, &[0, 0, SIDE as u8, SIDE as u8]);
    }

    pub fn reset_palette(&mut self, palette: i32) {
        let mut colours: [u8; 16] = std::array::from_fn(|index| index as u8);
        match palette {
            0 => {
                colours[0] = 0x10;
                self.set(at::DRAW_PALETTE, &colours);
            }
            1 => self.set(at::DISPLAY_PALETTE, &colours),
            2 => self.set(at::SECOND_PALETTE, &SECOND_PALETTE),
            _ => {}
        }
    }

    pub fn clear_screen(&mut self, colour: u8) {
        self.bytes_mut(self.screen(), PAGE_BYTES).fill((colour & 15) * 0x11);
        self.reset_clip();
        self.set(at::CURSOR, &[0, 0]);
        self[at::MARGIN] = 0;
    }

    pub fn seed_random(&mut self, seed: i32) {
        let low = if seed == 0 { 0xdead_beef } else { seed as u32 & 0x7fff_ffff };
        self.set(at::RANDOM, [low ^ 0xbead_29ba, low].map(u32::to_le_bytes).as_flattened());
        (0..32).for_each(|_| _ = self.random());
    }

    pub fn random(&mut self) -> u32 {
        let [high, low] = [0, 4].map(|offset| u32::from_le_bytes(self.get(at::RANDOM + offset)));
        let high = high.rotate_left(16).wrapping_add(low);
        self.set(at::RANDOM, [high, low.wrapping_add(high)].map(u32::to_le_bytes).as_flattened());
        high
    }
}

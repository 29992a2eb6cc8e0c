//! A grid of coloured characters. Coordinates start at 0, and drawing is clipped to the grid.
//!
//! A wide character takes the cell on its right too, which holds a space. As in OpenComputers, writing
//! over either half leaves the other blank, in its old colours.

use glam::I64Vec2;

use super::font::Glyph;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Rgb(u32),
    /// Follows the palette when that changes.
    Palette(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub character: char,
    pub foreground: Ink,
    pub background: Ink,
}

impl Cell {
    pub const BLANK: Self =
        Self { character: ' ', foreground: Ink::Rgb(0xff_ffff), background: Ink::Rgb(0) };

    fn is_wide(self) -> bool {
        !self.character.is_ascii() && Glyph::of(self.character).cells > 1
    }

    fn blanked(self) -> Self {
        Self { character: ' ', ..self }
    }
}

#[derive(Clone)]
pub struct Page {
    size: I64Vec2,
    cells: Vec<Cell>,
}

impl Page {
    pub fn new(size: I64Vec2) -> Self {
        Self { size, cells: vec![Cell::BLANK; size.element_product() as usize] }
    }

    pub fn size(&self) -> I64Vec2 {
        self.size
    }

    pub fn get(&self, place: I64Vec2) -> Option<Cell> {
        self.index(place).map(|index| self.cells[index])
    }

    pub fn write(&mut self, mut place: I64Vec2, text: &str, pen: Cell, is_vertical: bool) {
        for character in text.chars() {
            if place.cmpge(self.size).any() {
                break;
            }
            let after = self.put(place, Cell { character, ..pen });
            place = if is_vertical { place + I64Vec2::Y } else { after };
        }
    }

    pub fn fill(&mut self, corner: I64Vec2, size: I64Vec2, cell: Cell) {
        let width = 1 + i64::from(cell.is_wide());
        for place in self.clipped(corner, size) {
            self.put(place - I64Vec2::X * ((place.x - corner.x) % width), cell);
        }
    }

    /// The cells of a rectangle, each with its position after the offset is added.
    pub fn cut(&self, corner: I64Vec2, size: I64Vec2, offset: I64Vec2) -> Vec<(I64Vec2, Cell)> {
        self.clipped(corner, size)
            .filter_map(|place| Some((place + offset, self.get(place)?)))
            .collect()
    }

    pub fn paste(&mut self, cells: Vec<(I64Vec2, Cell)>) {
        let mut right_half = None;
        for (place, cell) in cells {
            if right_half != Some(place) {
                right_half = Some(self.put(place, cell) - I64Vec2::X);
            }
        }
    }

    /// Keeps what still fits.
    pub fn resize(&mut self, size: I64Vec2) {
        let kept = self.cut(I64Vec2::ZERO, size, I64Vec2::ZERO);
        *self = Self::new(size);
        self.paste(kept);
    }

    /// A row's first `columns`, with the glyph that starts in each. The space that a wide
    /// glyph covers is left out, and one in the last column is cut to one cell.
    pub fn glyphs(&self, row: i64, columns: i64) -> impl Iterator<Item = (u32, Cell, Glyph)> {
        let cell_at = move |x| self.get(I64Vec2::new(x, row)).filter(|_| x < columns);
        let mut x = 0;
        std::iter::from_fn(move || {
            let cell = cell_at(x)?;
            let mut glyph = Glyph::of(cell.character);
            if cell_at(x + 1).is_none() {
                glyph.cells = 1;
            }
            let start = x as u32;
            x += i64::from(glyph.cells);
            Some((start, cell, glyph))
        })
    }

    /// Writes a whole character, and returns the position after it.
    fn put(&mut self, place: I64Vec2, cell: Cell) -> I64Vec2 {
        let (left, right) = (place - I64Vec2::X, place + I64Vec2::X);
        if let Some(wide) = self.get(left).filter(|old| old.is_wide() && place.x < self.size.x) {
            self.set(left, wide.blanked());
        }
        self.set(place, cell);
        if !cell.is_wide() {
            return right;
        }
        self.set(right, cell.blanked());
        right + I64Vec2::X
    }

    fn set(&mut self, place: I64Vec2, cell: Cell) {
        if let Some(index) = self.index(place) {
            self.cells[index] = cell;
        }
    }

    fn index(&self, place: I64Vec2) -> Option<usize> {
        let is_inside = place.min_element() >= 0 && place.cmplt(self.size).all();
        is_inside.then(|| (place.y * self.size.x + place.x) as usize)
    }

    fn clipped(&self, corner: I64Vec2, size: I64Vec2) -> impl Iterator<Item = I64Vec2> + use<> {
        let (start, end) = (corner.max(I64Vec2::ZERO), (corner + size).min(self.size));
        (start.y..end.y).flat_map(move |y| (start.x..end.x).map(move |x| I64Vec2::new(x, y)))
    }
}

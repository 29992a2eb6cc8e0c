//! A grid of coloured characters. Places count from 0, and whatever falls outside is left out.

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

    /// A wide character takes the cell on its right too, which then holds a space.
    pub fn write(&mut self, mut place: I64Vec2, text: &str, pen: Cell, is_vertical: bool) {
        for character in text.chars() {
            if place.cmpge(self.size).any() {
                break;
            }
            let cells = i64::from(Glyph::of(character).cells);
            self.set(place, Cell { character, ..pen });
            if cells > 1 {
                self.set(place + I64Vec2::X, Cell { character: ' ', ..pen });
            }
            place += if is_vertical { I64Vec2::Y } else { I64Vec2::X * cells };
        }
    }

    pub fn fill(&mut self, corner: I64Vec2, size: I64Vec2, cell: Cell) {
        let cells = i64::from(Glyph::of(cell.character).cells);
        for place in self.clipped(corner, size) {
            let character = if (place.x - corner.x) % cells == 0 { cell.character } else { ' ' };
            self.set(place, Cell { character, ..cell });
        }
    }

    /// The cells of a rectangle, each with the place that an offset takes it to.
    pub fn cut(&self, corner: I64Vec2, size: I64Vec2, offset: I64Vec2) -> Vec<(I64Vec2, Cell)> {
        self.clipped(corner, size)
            .filter_map(|place| Some((place + offset, self.get(place)?)))
            .collect()
    }

    pub fn paste(&mut self, cells: Vec<(I64Vec2, Cell)>) {
        cells.into_iter().for_each(|(place, cell)| self.set(place, cell));
    }

    /// Keeps what still fits.
    pub fn resize(&mut self, size: I64Vec2) {
        let kept = self.cut(I64Vec2::ZERO, size, I64Vec2::ZERO);
        *self = Self::new(size);
        self.paste(kept);
    }

    /// A row's first `columns`, with the glyph that starts at each place. The space that a wide
    /// glyph covers is left out, and one with no space beside it is cut to one cell.
    pub fn glyphs(&self, row: i64, columns: i64) -> impl Iterator<Item = (u32, Cell, Glyph)> {
        let cell_at = move |x| self.get(I64Vec2::new(x, row)).filter(|_| x < columns);
        let mut x = 0;
        std::iter::from_fn(move || {
            let cell = cell_at(x)?;
            let mut glyph = Glyph::of(cell.character);
            if cell_at(x + 1).is_none_or(|next| next.character != ' ') {
                glyph.cells = 1;
            }
            let start = x as u32;
            x += i64::from(glyph.cells);
            Some((start, cell, glyph))
        })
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

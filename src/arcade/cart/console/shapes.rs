//! Lines, and shapes with four symmetric corners: rectangles, circles and ovals.

use glam::IVec2;

use super::pen::Pen;

/// A quarter of a curve. For each row out from the centre, how near and how far its pixels are.
#[derive(Default)]
struct Corner(Vec<[i32; 2]>);

impl Corner {
    fn add(&mut self, x: i32, y: i32) {
        if self.0.len() <= y as usize {
            self.0.resize(y as usize + 1, [i32::MAX, 0]);
        }
        let [near, far] = &mut self.0[y as usize];
        (*near, *far) = (x.min(*near), x.max(*far));
    }

    fn circle(radius: i32) -> Self {
        let (mut corner, mut x, mut y, mut error) = (Self::default(), radius, 0, 1 - radius);
        while x >= y {
            corner.add(x, y);
            corner.add(y, x);
            y += 1;
            x -= i32::from(error >= 0);
            error += 2 * if error < 0 { y } else { y - x } + 1;
        }
        corner
    }

    /// McIlroy's ellipse algorithm, which leaves no gaps however thin the ellipse is.
    fn ellipse(radii: IVec2) -> Self {
        let [a, b] = radii.as_i64vec2().to_array();
        let (a2, b2) = (a * a, b * b);
        let (mut corner, mut x, mut y) = (Self::default(), 0, b);
        while y >= 0 && x <= a {
            corner.add(x as i32, y as i32);
            let error = b2 * x * (x + 1) + a2 * y * (y - 1) - a2 * b2;
            if error + b2 * x <= -(a2 / 4 + a % 2 + b2) || error + a2 * y <= -(b2 / 4 + b % 2) {
                x += 1;
            } else {
                x += i64::from(error - a2 * y <= -(b2 / 4 + b % 2 + a2));
                y -= 1;
            }
        }
        corner
    }
}

/// A line's pixels from its start, one for each step along its longer side.
pub struct Stroke {
    start: IVec2,
    /// In 16.16.
    slope: glam::I64Vec2,
    pub steps: i32,
}

impl Stroke {
    pub fn new(start: IVec2, end: IVec2) -> Self {
        let steps = (end - start).abs().max_element();
        Self { start, slope: ((end - start).as_i64vec2() << 16) / i64::from(steps.max(1)), steps }
    }

    /// Those that may be on the screen, with their steps.
    pub fn points(&self) -> impl Iterator<Item = (i32, IVec2)> {
        let along = usize::from(self.slope.y.abs() > self.slope.x.abs());
        let first =
            if self.slope[along] < 0 { self.start[along] - 127 } else { -self.start[along] };
        let offset = |step: i32| ((self.slope * i64::from(step) + 0x8000) >> 16_i32).as_ivec2();
        (first.max(0)..=self.steps.min(first + 127))
            .map(move |step| (step, self.start + offset(step)))
    }
}

impl Pen<'_> {
    /// It sets the same pixels whichever end it is drawn from.
    pub fn line(&mut self, from: IVec2, to: IVec2) {
        let [from, to] = if from.y > to.y { [to, from] } else { [from, to] };
        Stroke::new(from, to).points().for_each(|(_, point)| self.plot(point.x, point.y));
    }

    pub fn rectangle(&mut self, corners: [IVec2; 2], radius: i32, is_filled: bool) {
        let [low, high] = [corners[0].min(corners[1]), corners[0].max(corners[1])];
        self.shape([low + radius, high - radius], &Corner::circle(radius), is_filled);
    }

    pub fn circle(&mut self, centre: IVec2, radius: i32, is_even: bool, is_filled: bool) {
        self.shape([centre, centre + i32::from(is_even)], &Corner::circle(radius), is_filled);
    }

    pub fn oval(&mut self, corners: [IVec2; 2], is_filled: bool) {
        let [low, high] = [corners[0].min(corners[1]), corners[0].max(corners[1])];
        let radii = (high - low) / 2;
        if radii.min_element() == 0 {
            return self.rectangle(corners, 0, true);
        }
        self.shape([low + radii, high - radii], &Corner::ellipse(radii), is_filled);
        self.work += 16 * radii.x as usize;
    }

    /// The corners are centred on those of a box.
    fn shape(&mut self, [low, high]: [IVec2; 2], Corner(rows): &Corner, is_filled: bool) {
        let reach = rows.len() as i32 - 1;
        let is_inverted = is_filled && self.is_inverted;
        self.work += 16 * rows.len();
        let [_, own] = self.visible(low - reach, high - low + 2 * reach + 1);
        for y in if is_inverted { self.rows.clone() } else { own } {
            let out = (low.y - y).max(y - high.y);
            match rows.get(out.max(0) as usize) {
                None => self.span(0, 127, y),
                Some(&[_, far]) if is_inverted => {
                    self.span(0, low.x - far - 1, y);
                    self.span(high.x + far + 1, 127, y);
                }
                Some(&[_, far]) if is_filled || out == reach => {
                    self.span(low.x - far, high.x + far, y);
                }
                Some(&[near, far]) => {
                    self.span(low.x - far, low.x - near.min(far), y);
                    self.span(high.x + near.min(far), high.x + far, y);
                }
            }
        }
    }
}

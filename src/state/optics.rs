//! A camera's field of view, roll and exposure, as the user has set them.

use std::ops::RangeInclusive;

use glam::UVec2;

use super::format::rounded;

/// The vertical fields that the keys step through, in degrees. At the narrowest, a pixel of a 1080p picture
/// is about three steps of an f32 direction.
const FIELDS_DEG: [f64; 20] = [
    0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 15.0, 20.0, 30.0, 45.0, 60.0, 75.0,
    90.0, 120.0, 150.0,
];
/// Fields whose ratio is less than this look the same.
const LIKE_FIELDS: f64 = 1.02;
const EXPOSURE_STEP_STOPS: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Optics {
    /// Vertical. None for the camera's usual field.
    fov_deg: Option<f64>,
    /// From the automatic exposure.
    exposure_stops: f64,
    /// Of the picture, clockwise.
    roll_deg: f64,
    /// The tangent of half the usual field, which spans the picture's shorter side.
    usual_half_extent: f64,
    /// The picture's height over its shorter side.
    tallness: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OpticsAction {
    /// Vertical, in degrees. None for the camera's usual field.
    Field(Option<f64>),
    /// In stops from the automatic exposure.
    Exposure(f64),
    /// Of the picture, in degrees clockwise.
    Roll(f64),
    Wider,
    Narrower,
    Darker,
    Brighter,
    Reset,
}

impl Optics {
    pub const FOV_DEG: RangeInclusive<f64> = FIELDS_DEG[0]..=FIELDS_DEG[FIELDS_DEG.len() - 1];
    pub const EXPOSURE_STOPS: RangeInclusive<f64> = -10.0..=10.0;
    pub const ROLL_DEG: RangeInclusive<f64> = -180.0..=180.0;

    pub(super) fn new(usual_half_extent: f64) -> Self {
        Self { fov_deg: None, exposure_stops: 0.0, roll_deg: 0.0, usual_half_extent, tallness: 1.0 }
    }

    pub fn is_usual(&self) -> bool {
        self.fov_deg.is_none() && self.exposure_stops == 0.0 && self.roll_deg == 0.0
    }

    /// None while the field is the usual one.
    pub fn chosen_fov_deg(&self) -> Option<f64> {
        self.fov_deg
    }

    /// Vertical.
    pub fn fov_deg(&self) -> f64 {
        self.fov_deg.unwrap_or_else(|| self.fov_deg_at(1.0))
    }

    pub fn exposure_stops(&self) -> f64 {
        self.exposure_stops
    }

    pub fn roll_deg(&self) -> f64 {
        self.roll_deg
    }

    /// How many times larger the middle of the picture is than with the usual field.
    pub fn magnification(&self) -> f64 {
        self.fov_deg.map_or(1.0, |fov_deg| {
            self.usual_half_extent * self.tallness / (fov_deg.to_radians() / 2.0).tan()
        })
    }

    /// The magnification of a narrow field, and 1 for a wide one. Turning slows by this much, and the
    /// camera stands back by it to frame something.
    pub fn narrowing(&self) -> f64 {
        self.magnification().max(1.0)
    }

    pub fn written_fov(&self) -> String {
        format!("{}°", rounded(self.fov_deg()))
    }

    pub fn written_exposure(&self) -> String {
        match self.exposure_stops {
            0.0 => "auto".to_owned(),
            stops => format!("{stops:+.1} EV").replace('-', "−"),
        }
    }

    /// Values out of range stop at its ends.
    pub(super) fn apply(&mut self, action: OpticsAction) {
        let within =
            |range: RangeInclusive<f64>, value: f64| value.clamp(*range.start(), *range.end());
        match action {
            OpticsAction::Field(fov_deg) => {
                self.fov_deg = fov_deg.map(|fov_deg| within(Self::FOV_DEG, fov_deg));
            }
            OpticsAction::Exposure(stops) => {
                self.exposure_stops = within(Self::EXPOSURE_STOPS, stops);
            }
            OpticsAction::Roll(roll_deg) => self.roll_deg = within(Self::ROLL_DEG, roll_deg),
            OpticsAction::Wider => self.step_field(1.0),
            OpticsAction::Narrower => self.step_field(-1.0),
            OpticsAction::Darker => self.step_exposure(-1.0),
            OpticsAction::Brighter => self.step_exposure(1.0),
            OpticsAction::Reset => {
                (self.fov_deg, self.exposure_stops, self.roll_deg) = (None, 0.0, 0.0);
            }
        }
    }

    pub(super) fn set_picture_size(&mut self, size_px: UVec2) {
        let size_px = size_px.max(UVec2::ONE);
        self.tallness = f64::from(size_px.y) / f64::from(size_px.min_element());
    }

    /// A share of the way from one field to another, where None is the usual one. Halfway, it is at least
    /// `middle_deg`.
    pub(super) fn blend_field(&mut self, ends: [Option<f64>; 2], share: f64, middle_deg: f64) {
        let [from, to] = ends.map(|fov_deg| fov_deg.unwrap_or_else(|| self.fov_deg_at(1.0)));
        let widening = (middle_deg / (from * to).sqrt()).max(1.0).powf(4.0 * share * (1.0 - share));
        self.apply(OpticsAction::Field(match share {
            1.0 => ends[1],
            _ if ends == [None; 2] && widening == 1.0 => None,
            _ => Some(from * (to / from).powf(share) * widening),
        }));
    }

    /// Widens the field if it magnifies more than this.
    pub(super) fn limit_magnification(&mut self, most: f64) {
        if self.magnification() > most {
            self.fov_deg = Some(self.fov_deg_at(most));
        }
    }

    fn fov_deg_at(&self, magnification: f64) -> f64 {
        2.0 * (self.usual_half_extent * self.tallness / magnification).atan().to_degrees()
    }

    /// To the nearest step that is wider, for a `sign` of 1, or narrower. The usual field is a step too.
    fn step_field(&mut self, sign: f64) {
        let (now_deg, usual_deg, like) = (self.fov_deg(), self.fov_deg_at(1.0), LIKE_FIELDS.ln());
        let gap = |step: &Option<f64>| sign * (step.unwrap_or(usual_deg) / now_deg).ln();
        let unusual = FIELDS_DEG.into_iter().filter(|deg| (deg / usual_deg).ln().abs() > like);
        let ahead = unusual.map(Some).chain([None]).filter(|step| gap(step) > like);
        self.fov_deg = ahead.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(self.fov_deg);
    }

    /// To the next multiple of the step, so that the keys always lead back to the automatic exposure.
    fn step_exposure(&mut self, sign: f64) {
        let steps = (sign * self.exposure_stops / EXPOSURE_STEP_STOPS).floor() + 1.0;
        self.apply(OpticsAction::Exposure(sign * steps * EXPOSURE_STEP_STOPS));
    }
}

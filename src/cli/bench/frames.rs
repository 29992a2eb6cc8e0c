//! The rows that measure whole frames, from input to pixels, as the window makes them.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use glam::{DVec2, DVec3, UVec2};

use super::test_bed::TestBed;
use super::{ROUNDS, Row, Trial, Unit, median, seconds};
use crate::app;
use crate::flight::Flight;
use crate::galaxy::Galaxy;
use crate::logbook::{GalaxySource, Logbook};
use crate::render::{DrawList, Renderer};
use crate::state::{Camera, CockpitAction, MapAction, State, Warp};
use crate::system::{Date, System};
use crate::ui::{PadEvent, PanelSet, Screen};
use crate::universe::{Subject, Tick};

/// Of the screen's own clock. It is not the real one, so that every machine draws the same frames.
const FRAME_S: f64 = 1.0 / 60.0;
/// Noon on the first day of 2000, and 45.5° N, 7.7° E, where there are mountains and sky.
const DATE: Date = Date::J2000;
const ALPS: DVec3 = DVec3::new(0.6946, 0.0939, 0.7133);
/// Four seconds.
const MOVING_FRAMES: u32 = 240;
/// In camera distances, as with a key held.
const PAN_PER_FRAME: f64 = 0.7 * FRAME_S;
const FLIGHT_HEIGHT_KM: f64 = 1.0;
const DESCENT_HEIGHTS_KM: [f64; 2] = [400.0, 0.3];
/// In radii: about 1 km/s.
const LOW_PASS_PER_FRAME: f64 = 3.7e-6;
/// A brisk scroll, as far as the system. Then it glides, and stays while the Earth is painted.
const ZOOM_PER_FRAME: f64 = 0.96;
const ZOOM_FRAMES: usize = 660;

/// A window with no display.
pub struct Stage {
    pub screen: Screen,
    bed: TestBed,
    size_px: UVec2,
}

impl Stage {
    pub fn new(
        source: &GalaxySource,
        &Trial { size_px, quality, star_budget, .. }: &Trial,
    ) -> Result<Self> {
        app::hold_little();
        let world = crate::universe::World::new(source.clone().open(&Logbook::of_user())?)?;
        let home = world.default_home;
        let mut state = State::new(Arc::new(world), app::host(), home);
        (state.clock.date, state.quality, state.star_budget) = (DATE, quality, star_budget);
        Ok(Self { screen: Screen::new(state, PanelSet::All), bed: TestBed::new(size_px)?, size_px })
    }

    pub fn settle(&mut self) -> Result<DrawList> {
        let mut list = pollster::block_on(self.screen.still(self.size_px, 1.0));
        self.bed.draw(&mut list, &mut self.screen.typesetter)?;
        self.bed.wait()?;
        Ok(list)
    }

    /// Leaves it as a window is once its first picture has filled in.
    fn launch(&mut self) -> Result<()> {
        app::lower_workers_priority();
        self.settle()?;
        while self.bed.renderer().is_catching_up() {
            self.frame()?;
        }
        self.bed.renderer().wait_for_shaders();
        Ok(())
    }

    /// Against one textured pass, with this done before each frame so that nothing stands still.
    fn measure(mut self, mut stir: impl FnMut(&mut Screen)) -> Result<Row> {
        self.settle()?;
        // The far stars' sectors arrive over the first frames.
        for _ in 0..ROUNDS {
            stir(&mut self.screen);
            self.frame()?;
        }
        let stage = RefCell::new(self);
        let ours = || {
            let mut stage = stage.borrow_mut();
            stir(&mut stage.screen);
            stage.frame()
        };
        let row = Row::measure(Unit::MS, ours, || stage.borrow().textured_pass())?;
        stage.into_inner().describe(row, stir)
    }

    /// As [`Self::measure`] but by the mean, which counts the frames in which stars or ground arrive.
    fn measure_moving(mut self, mut stir: impl FnMut(&mut Screen)) -> Result<Row> {
        self.settle()?;
        let (mut ours_s, mut baseline_s) = (0.0, Vec::new());
        for _ in 0..MOVING_FRAMES {
            stir(&mut self.screen);
            ours_s += seconds(&mut || self.frame())? / f64::from(MOVING_FRAMES);
            baseline_s.push(seconds(&mut || self.textured_pass())?);
        }
        self.describe(Row::new(Unit::MS, ours_s, median(baseline_s)), stir)
    }

    /// The frame that stands out most from the second round it.
    fn worst_frame(mut self, count: usize, mut stir: impl FnMut(&mut Screen)) -> Result<Row> {
        let (start, mut frames) = (Instant::now(), Vec::new());
        for _ in 0..count {
            stir(&mut self.screen);
            let began_s = start.elapsed().as_secs_f64();
            self.frame()?;
            frames.push((began_s, start.elapsed().as_secs_f64() - began_s));
        }
        let beside_neighbours = |&(when_s, own_s): &(f64, f64)| {
            let around =
                frames.iter().filter(|(other_s, _)| (other_s - when_s).abs() <= 0.5 + own_s);
            Row::new(Unit::MS, own_s, median(around.map(|&(_, seconds)| seconds).collect()))
        };
        frames
            .iter()
            .map(beside_neighbours)
            .max_by(|a, b| a.ratio.total_cmp(&b.ratio))
            .context("no frames")
    }

    /// Adds the stars drawn and, from one more frame, the GPU's time for each phase.
    fn describe(mut self, row: Row, mut stir: impl FnMut(&mut Screen)) -> Result<Row> {
        self.bed.renderer().run(|renderer| Ok(renderer.set_timing(true)))?;
        stir(&mut self.screen);
        self.frame()?;
        let times = self.bed.renderer().run(Renderer::phase_times)?.unwrap_or_default();
        let in_ms = times.into_iter().map(|(phase, time)| (phase.name(), 1e3 * time.as_secs_f64()));
        let stars = self.bed.renderer().count_stars()?.max(self.screen.stars_drawn() as u64);
        Ok(Row { stars: Some(stars), gpu_ms: in_ms.collect(), ..row })
    }

    /// One frame, after a step of turning and sliding.
    pub fn roam(&mut self) -> Result<()> {
        turn(&mut self.screen);
        self.screen.queue(MapAction::Pan(DVec3::Z * PAN_PER_FRAME));
        self.frame()
    }

    fn textured_pass(&self) -> Result<()> {
        self.bed.draw_picture();
        Ok(self.bed.wait()?)
    }

    /// Moves the state on, with no frame.
    pub fn skip(&mut self, seconds: f64) {
        self.screen.state.advance(&mut Tick::new(seconds - FRAME_S));
    }

    /// With time stopped, until another frame would show no more.
    pub fn fill_in(&mut self) -> Result<()> {
        let Self { screen, bed, size_px } = self;
        let mut list = pollster::block_on(screen.whole_list(*size_px, 1.0, &[], FRAME_S));
        list.step_s = FRAME_S as f32;
        loop {
            bed.draw(&mut list, &mut screen.typesetter)?;
            bed.wait()?;
            if !bed.renderer().is_catching_up() {
                return Ok(());
            }
        }
    }

    pub fn frame(&mut self) -> Result<()> {
        self.submit_frame()?;
        Ok(self.bed.wait()?)
    }

    fn submit_frame(&mut self) -> Result<()> {
        let Self { screen, bed, size_px } = self;
        let mut list = screen.frame(screen.idle_input(*size_px, 1.0, FRAME_S), *size_px).list;
        Ok(bed.draw(&mut list, &mut screen.typesetter)?)
    }
}

fn turn(screen: &mut Screen) {
    screen.queue(MapAction::Turn(DVec2::X * 0.01));
}

pub fn near(trial: &Trial) -> Result<Row> {
    Stage::new(&trial.open.source, trial)?.measure(turn)
}

/// The opening view from input to submitted commands, against submitting one textured pass. The
/// GPU finishes each frame outside the timed part.
pub fn cpu(trial: &Trial) -> Result<Row> {
    let mut stage = Stage::new(&trial.open.source, trial)?;
    stage.settle()?;
    let (mut ours_s, mut baseline_s) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        turn(&mut stage.screen);
        ours_s.push(seconds(&mut || stage.submit_frame())?);
        stage.bed.wait()?;
        baseline_s.push(seconds(&mut || {
            stage.bed.draw_picture();
            Ok(())
        })?);
        stage.bed.wait()?;
    }
    let row = Row::new(Unit::MS, median(ours_s), median(baseline_s));
    Ok(Row { stars: Some(stage.screen.stars_drawn() as u64), ..row })
}

pub fn galaxy(trial: &Trial) -> Result<Row> {
    let mut stage = Stage::new(&trial.open.source, trial)?;
    stage.screen.queue(MapAction::ShowGalaxy);
    stage.measure(turn)
}

/// The opening view while the focus slides as with a key held, so that new stars stream in.
pub fn pan(trial: &Trial) -> Result<Row> {
    let stage = Stage::new(&trial.open.source, trial)?;
    stage.measure_moving(|screen| screen.queue(MapAction::Pan(DVec3::Z * PAN_PER_FRAME)))
}

pub fn surface(trial: &Trial) -> Result<Row> {
    let stage = in_the_alps(trial, 0.0)?;
    stage.measure(|screen| screen.queue(CockpitAction::Look(DVec2::X * 0.002)))
}

/// Northwards over the Alps with the main engine on, so that new ground streams in.
pub fn flight(trial: &Trial) -> Result<Row> {
    in_the_alps(trial, FLIGHT_HEIGHT_KM)?.measure_moving(|screen| {
        screen.queue(CockpitAction::Warp(Warp::default()));
        screen.handle_pad(PadEvent::Moved { player: 0, name: "Pad RT".to_owned(), level: 1.0 });
    })
}

fn in_the_alps(trial: &Trial, height_km: f64) -> Result<Stage> {
    let mut stage = Stage::new(&GalaxySource::default(), trial)?;
    let (system, earth) = earth(&stage.screen.state.world.galaxy)?;
    let mut flight = Flight::new(system, earth, DATE);
    flight.set_down(earth, ALPS.normalize(), height_km, 0.0)?;
    stage.screen.state.ship = Some(flight);
    stage.screen.state.board(None);
    stage.screen.queue(CockpitAction::Warp(Warp::Fixed(0.0)));
    Ok(stage)
}

/// The worst frame of a steady zoom from afar to the Earth.
pub fn hitch(trial: &Trial) -> Result<Row> {
    let mut stage = Stage::new(&GalaxySource::default(), trial)?;
    stage.launch()?;
    let (system, earth) = earth(&stage.screen.state.world.galaxy)?;
    stage.screen.queue(MapAction::ShowGalaxy);
    stage.settle()?;

    let screen = &mut stage.screen;
    screen
        .state
        .map
        .set_camera(Camera { focus_ly: system.star.position_ly, ..screen.state.map.camera() });
    screen.queue(MapAction::Select(Some(Subject::Star(system.star.id))));
    stage.worst_frame(ZOOM_FRAMES, |screen| match screen.state.map.system() {
        None => screen.queue(MapAction::Zoom(ZOOM_PER_FRAME)),
        Some(visit) if visit.followed != earth => screen.queue(MapAction::Visit(earth)),
        Some(_) => {}
    })
}

/// The same, from orbit down to the Alps and then north over them, low and fast.
pub fn descent(trial: &Trial) -> Result<Row> {
    let mut stage = in_the_alps(trial, DESCENT_HEIGHTS_KM[0])?;
    stage.launch()?;
    stage.screen.queue(CockpitAction::Look(DVec2::NEG_Y * 0.2));
    stage.settle()?;
    let mut frame = 0;
    stage.worst_frame(2 * MOVING_FRAMES as usize, |screen| {
        frame += 1;
        let [high_km, low_km] = DESCENT_HEIGHTS_KM;
        let height_km = high_km
            * (low_km / high_km).powf((f64::from(frame) / f64::from(MOVING_FRAMES)).min(1.0));
        let north = LOW_PASS_PER_FRAME * f64::from(frame);
        let flight = screen.state.ship.as_mut().expect("it is aboard");
        let (earth, place) = (flight.pose().body, (ALPS + DVec3::Z * north).normalize());
        flight.set_down(earth, place, height_km, 0.0).expect("the Earth has ground");
        screen.queue(CockpitAction::Look(DVec2::ZERO));
    })
}

fn earth(galaxy: &Galaxy) -> Result<(System, usize)> {
    let system = System::of(galaxy, &galaxy.find_star("Sol")?);
    let earth = system.bodies.iter().position(|body| body.name == "Earth");
    Ok((system, earth.context("Sol has no Earth")?))
}

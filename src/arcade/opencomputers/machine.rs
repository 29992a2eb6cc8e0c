//! One Lua computer with one disk in it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec2;
use mlua::{HookTriggers, IntoLuaMulti, Lua, LuaOptions, ObjectLike, StdLib, Table, VmState};
use rand_pcg::Pcg32;

use super::display::Display;
use super::hardware::{Hardware, MEMORY_BYTES};
use super::meter::{INSTRUCTIONS_PER_FRAME, INSTRUCTIONS_PER_HOOK, Meter};
use super::volume::Volume;
use super::{api, rom};
use crate::arcade::computer::{Computer, Fault, MapLink, Setup, State};
use crate::arcade::event::Event;
use crate::arcade::input::{Gesture, Input};
use crate::arcade::saves::Changes;
use crate::arcade::screen::Picture;

/// Added to the limit after an error, so that the kernel can report one that was a lack of memory.
const SPARE_MEMORY_BYTES: usize = 4 << 20;

pub struct Machine {
    /// `assets/arcade/rom/kernel/boot.lua`
    kernel: Table,
    lua: Lua,
    is_repeatable: bool,
    hardware: Rc<RefCell<Hardware>>,
    meter: Rc<Meter>,
    state: State,
    /// The frame that the program is waiting for, and whether a signal ends the wait sooner.
    wake_frame: u64,
    wakes_on_signal: bool,
    /// A step runs the program to its next wait, however long that takes. It then sits out the frames
    /// that the work would have taken at the processor's speed, until this one.
    busy_until: u64,
    /// Where the last touch or drag was, in cells.
    last_cell: Option<Vec2>,
}

impl Machine {
    pub fn new(setup: Setup) -> Self {
        let meter = Rc::new(Meter::new(setup.disk.host, setup.interrupt));
        let hardware = Rc::new(RefCell::new(Hardware {
            meter: Rc::clone(&meter),
            frame: 0,
            random: Pcg32::new(setup.seed.unwrap_or(0), 0),
            display: Display::default(),
            is_redrawn: true,
            gpu: Default::default(),
            held_keys: BTreeMap::new(),
            volume: Volume::new(setup.disk, setup.overlay),
            map: setup.map,
            title: None,
            best_score: setup.best_score,
            events: Vec::new(),
            warnings: Vec::new(),
        }));
        let is_repeatable = setup.seed.is_none();
        let (lua, kernel) = boot(&hardware, is_repeatable).expect("the ROM boots");
        Self {
            kernel,
            lua,
            is_repeatable,
            hardware,
            meter,
            state: State::Running,
            wake_frame: 0,
            wakes_on_signal: false,
            busy_until: 0,
            last_cell: None,
        }
    }

    fn point(&mut self, gesture: Gesture, point_px: Vec2) {
        let hardware = self.hardware.borrow();
        let display = &hardware.display;
        let exact = point_px / display.cell_px();
        let inside = exact.clamp(Vec2::ZERO, display.size() - 1e-3);
        // Characters count from 1, but pixels and fractions of a cell from 0.
        let first = if display.canvas.is_some() { 0.0 } else { 1.0 };
        let is_precise = display.is_precise;
        let cell = if is_precise { inside } else { inside.floor() + first };
        drop(hardware);

        let (name, detail) = match gesture {
            Gesture::Touch { .. } | Gesture::Scroll { .. } if inside.floor() != exact.floor() => {
                return;
            }
            Gesture::Hover => return,
            Gesture::Drag { .. } if self.last_cell == Some(cell) => return,
            Gesture::Touch { button } => ("touch", i16::from(button)),
            Gesture::Drag { button } => ("drag", button.into()),
            Gesture::Drop { button } => ("drop", button.into()),
            Gesture::Scroll { lines } => ("scroll", lines.into()),
        };
        self.last_cell = Some(cell);
        if is_precise {
            self.signal((name, cell.x, cell.y, detail));
        } else {
            self.signal((name, cell.x as u32, cell.y as u32, detail));
        }
    }

    fn signal(&mut self, signal: impl IntoLuaMulti) {
        if self.state != State::Running {
            return;
        }
        if let Err(error) = self.call::<()>("signal", signal) {
            self.fail(Fault::new(&api::cause(&error), Vec::new()));
        }
        if self.wakes_on_signal {
            self.wake_frame = 0;
        }
    }

    fn handle_outcome(&mut self, outcome: String, frames: Option<f64>, wakes_on_signal: bool) {
        match outcome.as_str() {
            "wait" => {
                self.wake_frame = self.frame().saturating_add(frames.unwrap_or(1.0) as u64);
                self.wakes_on_signal = wakes_on_signal;
            }
            "end" => self.state = State::Ended,
            "reboot" => self.reboot(),
            _ => {
                _ = self.lua.set_memory_limit(MEMORY_BYTES + SPARE_MEMORY_BYTES);
                let fault = match self.call::<(mlua::BString, Vec<mlua::BString>)>("describe", ()) {
                    Ok((message, calls)) => Fault::new(
                        &message.to_string(),
                        calls.iter().map(ToString::to_string).collect(),
                    ),
                    Err(error) => Fault::new(&api::cause(&error), Vec::new()),
                };
                self.fail(fault);
            }
        }
    }

    /// A new Lua and a blank screen. The disk and the clock carry on.
    fn reboot(&mut self) {
        let mut hardware = self.hardware.borrow_mut();
        (*hardware.display_mut(), hardware.gpu) = Default::default();
        drop(hardware);
        // The old Lua closes while the meter is still stopping, so that it runs no finaliser.
        self.lua = Lua::new();
        self.kernel = self.lua.globals();
        self.meter.restart();
        match boot(&self.hardware, self.is_repeatable) {
            Ok(booted) => (self.lua, self.kernel) = booted,
            Err(error) => self.fail(Fault::new(&api::cause(&error), Vec::new())),
        }
    }

    fn fail(&mut self, fault: Fault) {
        *self.hardware.borrow_mut().display_mut() =
            Display { text: fault.screen(), ..Display::default() };
        self.state = State::Failed(fault);
    }

    fn call<R: mlua::FromLuaMulti>(
        &self,
        function: &str,
        arguments: impl IntoLuaMulti,
    ) -> mlua::Result<R> {
        self.meter.start_run();
        self.kernel.call_function(function, arguments)
    }
}

impl Computer for Machine {
    fn state(&self) -> &State {
        &self.state
    }

    fn frame(&self) -> u64 {
        self.hardware.borrow().frame
    }

    fn idle_frames(&self) -> u64 {
        match self.state {
            State::Running => self.wake_frame.max(self.busy_until).saturating_sub(self.frame()),
            _ => u64::MAX,
        }
    }

    /// No Lua runs in a frame that the program sleeps through.
    fn step(&mut self) {
        if self.idle_frames() == 0 {
            let before = self.meter.total();
            match self.call("resume", ()) {
                Ok((outcome, frames, wakes_on_signal)) => {
                    self.handle_outcome(outcome, frames, wakes_on_signal);
                }
                Err(error) => self.fail(Fault::new(&api::cause(&error), Vec::new())),
            }
            self.busy_until = self.frame() + (self.meter.total() - before) / INSTRUCTIONS_PER_FRAME;
        }
        self.hardware.borrow_mut().frame += 1;
    }

    fn input(&mut self, input: Input) {
        match input {
            Input::Key { code, character, is_down: true } => {
                self.hardware.borrow_mut().held_keys.insert(code, character);
                self.signal(("key_down", u32::from(character), code));
            }
            Input::Key { code, is_down: false, .. } => {
                let typed = self.hardware.borrow_mut().held_keys.remove(&code);
                if let Some(character) = typed {
                    self.signal(("key_up", u32::from(character), code));
                }
            }
            Input::Pointer { gesture, point_px } => self.point(gesture, point_px),
            Input::Paste(text) => {
                text.split_inclusive('\n').for_each(|line| self.signal(("clipboard", line)));
            }
        }
    }

    fn release_keys(&mut self) {
        let held = self.hardware.borrow().held_keys.clone();
        for (code, character) in held {
            self.input(Input::Key { code, character, is_down: false });
        }
    }

    fn link(&mut self, map: MapLink) {
        self.hardware.borrow_mut().map = map;
    }

    fn picture(&self) -> Picture {
        self.hardware.borrow().display.picture()
    }

    fn text(&self) -> String {
        self.hardware.borrow().display.text.text()
    }

    fn cell_px(&self) -> Vec2 {
        self.hardware.borrow().display.cell_px()
    }

    fn title(&self) -> String {
        let hardware = self.hardware.borrow();
        hardware.title.clone().unwrap_or_else(|| hardware.volume.disk().location.title())
    }

    fn best_score(&self) -> Option<i64> {
        self.hardware.borrow().best_score
    }

    fn is_disk_stale(&self) -> bool {
        self.hardware.borrow().volume.disk().is_stale()
    }

    fn take_redrawn(&mut self) -> bool {
        std::mem::take(&mut self.hardware.borrow_mut().is_redrawn)
    }

    fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.hardware.borrow_mut().events)
    }

    fn take_changes(&mut self) -> Changes {
        self.hardware.borrow_mut().volume.take_changes()
    }
}

impl Drop for Machine {
    /// Closing Lua runs finalisers, and the kernel skips the program's once it is stopping.
    fn drop(&mut self) {
        self.meter.stop();
    }
}

fn boot(hardware: &Rc<RefCell<Hardware>>, is_repeatable: bool) -> mlua::Result<(Lua, Table)> {
    let libraries = StdLib::COROUTINE
        | StdLib::TABLE
        | StdLib::STRING
        | StdLib::UTF8
        | StdLib::MATH
        | StdLib::OS
        | StdLib::DEBUG;
    #[expect(
        unsafe_code,
        reason = "mlua counts `debug` as unsafe; the kernel keeps only its `getinfo`"
    )]
    let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::new()) };
    lua.set_memory_limit(MEMORY_BYTES)?;
    let meter = Rc::clone(&hardware.borrow().meter);
    let triggers = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_PER_HOOK);
    lua.set_global_hook(triggers, move |_, _| meter.on_hook().map(|()| VmState::Continue))?;

    let devices = api::devices(&lua, hardware)?;
    devices.set("isRepeatable", is_repeatable)?;
    // Programs seed their random numbers with the time, so a repeatable run starts at zero.
    let now = (!is_repeatable).then(|| hardware.borrow().volume.disk().host.unix_time());
    devices.set("calendarStart", now.unwrap_or_default().as_secs())?;
    let boot = rom::compile(&lua, "kernel.boot", lua.globals())?.expect("it is in the ROM");
    let program = hardware.borrow().volume.disk().program.clone();
    let kernel = boot.call((devices, program))?;
    Ok((lua, kernel))
}

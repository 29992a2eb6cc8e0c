//! A running cart: steps the VM and the console once in each of the terminal's frames (a tick).

use std::rc::Rc;

use glam::Vec2;

use super::api::{self, CONSOLE_FUEL};
use super::at;
use super::console::controls::{PAUSE, button_of};
use super::console::display::Snapshot;
use super::console::menu::Choice;
use super::console::{Console, Launch, Request};
use super::file::Cart;
use super::lua::{Stop, Vm};
use super::storage::Storage;
use crate::arcade::computer::{Computer, FRAME_RATE, Fault, State};
use crate::arcade::disk::{Disk, Location};
use crate::arcade::event::Event;
use crate::arcade::input::Input;
use crate::arcade::saves::{Changes, Overlay};
use crate::arcade::screen::Picture;

/// The instructions that a cart may run in one tick. It is thirty times the real console's, so carts
/// that lag there do not here, and long set-ups pass quickly.
const FUEL: i64 = 30 * CONSOLE_FUEL;
/// A cart that draws for this long without a flip relies on the processor's speed for its timing. It
/// then runs free: at the real console's speed, with its screen shown at every tick.
const TICKS_TO_FREE_RUN: u32 = FRAME_RATE / 2;
/// A cart that reads the clock this often in one tick is busy-waiting, and also runs free.
const CLOCK_READS_OF_A_WAIT: u32 = 1000;
/// Two and a half minutes of the console's time. After that a silent cart is reported as stuck.
const MOST_UNSEEN_TICKS: u32 = 5 * FRAME_RATE;

const TICKS_TO_SEE_PAUSE: u32 = 2;
const TICKS_TO_FORCE_PAUSE: u32 = FRAME_RATE / 2;

/// Decides what becomes of a cart that is stuck.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// It has not drawn or read a button, so an error can take the screen.
    Blank,
    /// Its picture stays, as on the console, and the player is warned.
    Shown,
    Warned,
}

pub struct Cartridge {
    console: Console,
    /// None once the code has ended. Its sound may play on.
    vm: Option<Vm<Console>>,
    location: Location,
    state: State,
    frame: u64,
    seed: Option<u64>,
    shown: Snapshot,
    is_redrawn: bool,
    /// How much longer the last flip is shown before the cart resumes.
    waiting_ticks: u32,
    /// `busy_ticks` counts from the last flip, and `unseen_ticks` from when the cart last drew or
    /// read a button.
    busy_ticks: u32,
    unseen_ticks: u32,
    progress: Progress,
    /// Whether it is in an empty loop, and there has been no input since the last iteration.
    is_idle: bool,
    /// Since pause was pressed, until the menu opens or the key is let go.
    pause_ticks: Option<u32>,
    best_score: Option<i64>,
    events: Vec<Event>,
}

impl Cartridge {
    /// The arguments are as in a `Setup`.
    pub fn new(
        mut disk: Disk,
        overlay: Overlay,
        best_score: Option<i64>,
        seed: Option<u64>,
    ) -> Self {
        let (location, name) = (disk.location.clone(), disk.program.clone());
        let read = Cart::read(&mut disk, &name);
        let cart = Rc::new(read.clone().unwrap_or_else(|_| Cart::blank(name)));
        // The built-in cart waits for the player's first key, except in a repeatable (scripted) run.
        let waits = matches!(location, Location::BuiltIn(_)) && seed.is_some();
        let launch = Launch { cart, parameter: if waits { "wait" } else { "" }.into(), back: None };
        let console = Console::new(launch.clone(), Storage::new(disk, overlay), seed.is_none());
        let mut cartridge = Self {
            shown: Snapshot::of(&console.memory),
            console,
            vm: None,
            location,
            state: State::Running,
            frame: 0,
            seed,
            is_redrawn: true,
            waiting_ticks: 0,
            busy_ticks: 0,
            unseen_ticks: 0,
            progress: Progress::Blank,
            is_idle: false,
            pause_ticks: None,
            best_score,
            events: Vec::new(),
        };
        match read {
            Ok(_) => cartridge.start(launch),
            Err(problem) => cartridge.fail(&problem, Vec::new()),
        }
        cartridge
    }

    fn start(&mut self, launch: Launch) {
        let seed = self.seed.unwrap_or(0).wrapping_add(self.frame);
        self.console.start(launch, seed as i32);
        (self.waiting_ticks, self.busy_ticks, self.unseen_ticks) = (0, 0, 0);
        (self.progress, self.is_idle, self.console.has_acted) = (Progress::Blank, false, false);
        let cart = Rc::clone(&self.console.launch.cart);
        match api::new_vm(&cart.code) {
            Ok(vm) => self.vm = Some(vm),
            Err(error) => {
                self.fail(&format!("{}: {}", cart.locate(error.line), error.message), Vec::new());
            }
        }
        // Compiling costs fuel too, or a cart that restarts in a loop could hang the terminal.
        self.vm.iter_mut().for_each(|vm| vm.fuel = -16 * cart.code.len() as i64);
    }

    fn fail(&mut self, message: &str, calls: Vec<String>) {
        (self.state, self.vm, self.is_redrawn) =
            (State::Failed(Fault::new(message, calls)), None, true);
    }

    fn show(&mut self, frame: Snapshot) {
        self.is_redrawn |= frame != self.shown;
        self.shown = frame;
    }

    fn run(&mut self) {
        let Some(vm) = &mut self.vm else { return };
        let console = &mut self.console;
        let is_free_running = self.busy_ticks >= TICKS_TO_FREE_RUN
            && !(TICKS_TO_FREE_RUN..=MOST_UNSEEN_TICKS).contains(&self.unseen_ticks);
        if self.busy_ticks == 0 || is_free_running {
            console.controls.begin_frame(&mut console.memory);
            console.fuel_at_flip = vm.fuel;
        }
        let refill = vm.fuel.min(0) + if is_free_running { CONSOLE_FUEL } else { FUEL } - vm.fuel;
        (vm.fuel, console.fuel_at_flip) = (vm.fuel + refill, console.fuel_at_flip + refill);

        console.clock_reads = 0;
        // `flip` runs the chosen menu item's callback. A cart that is not flipping has to be
        // interrupted to run it.
        let interjected = if console.menu.pending.is_some() && self.busy_ticks > 0 {
            vm.interject(console, console.menu_handler)
        } else {
            Ok(())
        };
        let stop = interjected.and_then(|()| vm.run(console));
        let has_acted = std::mem::take(&mut console.has_acted);
        if has_acted && self.progress == Progress::Blank {
            self.progress = Progress::Shown;
        }
        self.is_idle = matches!(stop, Ok(Stop::Idle)) && self.progress != Progress::Blank;
        match stop {
            Err(failure) => self.fail(&failure.message, failure.calls),
            Ok(Stop::Finished) => console.request = Some(Request::Stop),
            Ok(stop @ (Stop::Paused | Stop::Yielded)) => {
                if stop == Stop::Yielded {
                    console.flip(1);
                }
                (self.busy_ticks, self.unseen_ticks) = (0, 0);
            }
            Ok(Stop::Idle | Stop::OutOfFuel) => self.end_frame_without_flip(has_acted),
        }
    }

    /// Ends a tick in which the cart did not flip.
    fn end_frame_without_flip(&mut self, has_acted: bool) {
        let is_waiting = self.is_idle || self.console.clock_reads > CLOCK_READS_OF_A_WAIT;
        self.busy_ticks =
            if is_waiting { TICKS_TO_FREE_RUN } else { self.busy_ticks.saturating_add(1) };
        self.unseen_ticks =
            if is_waiting || has_acted { 0 } else { self.unseen_ticks.saturating_add(1) };
        if self.busy_ticks >= TICKS_TO_FREE_RUN {
            self.console.ticks += 1;
            self.show(Snapshot::of(&self.console.memory));
        }
        if self.unseen_ticks > MOST_UNSEEN_TICKS
            && self.console.audio.is_silent()
            && self.progress != Progress::Warned
            && let Some(vm) = &self.vm
        {
            let failure = vm.failure(&self.console, "too long without drawing or a flip");
            match std::mem::replace(&mut self.progress, Progress::Warned) {
                Progress::Blank => self.fail(&failure.message, failure.calls),
                _ => self.events.push(Event::Warning(failure.message)),
            }
        }
    }

    fn play(&mut self) {
        self.waiting_ticks = self.waiting_ticks.saturating_sub(1);
        if self.waiting_ticks > 0 {
            return;
        }
        if self.console.flips.is_empty() && self.console.request.is_none() {
            self.run();
        }
        if let Some(flip) = self.console.flips.pop_front() {
            self.waiting_ticks = flip.ticks;
            self.show(flip.frame);
        }
    }

    /// Saves, and does what the cart or the menu asked for.
    fn save_and_handle_request(&mut self) {
        if let Err(problem) = self.console.save_cart_data() {
            return self.fail(&format!("{}: {problem}", self.console.launch.cart.name), Vec::new());
        }
        if matches!(self.location, Location::BuiltIn(_)) {
            // The built-in cart keeps its best score in the 32 bits of its first number.
            let score = u32::from_le_bytes(self.console.memory.get(at::CART_DATA));
            self.best_score = self.best_score.max((score > 0).then_some(score.into()));
        }
        match self.console.request.take() {
            Some(Request::Start(launch)) => self.start(launch),
            Some(Request::Stop) => {
                self.vm = None;
                self.show(Snapshot::of(&self.console.memory));
            }
            None => {}
        }
    }

    /// The cart sees the key first, and may keep the menu shut unless the key is held.
    fn handle_pause(&mut self) {
        let Some(ticks) = self.pause_ticks.map(|ticks| ticks + 1) else { return };
        let console = &mut self.console;
        let is_wanted = match ticks {
            TICKS_TO_SEE_PAUSE => std::mem::take(&mut console.memory[at::SKIPS_MENU]) == 0,
            _ => ticks == TICKS_TO_FORCE_PAUSE,
        };
        if is_wanted {
            console.menu.open();
        }
        let is_undecided = ticks < TICKS_TO_SEE_PAUSE || console.controls.held() >> PAUSE & 1 == 1;
        self.pause_ticks = (is_undecided && !is_wanted).then_some(ticks);
    }

    fn press_in_menu(&mut self, button: u8) {
        self.is_redrawn = true;
        let Some(choice) = self.console.menu.press(button) else { return };
        self.console.controls.ignore_held();
        match choice {
            Choice::Continue => {}
            Choice::Own { slot, buttons } => {
                (self.console.menu.pending, self.waiting_ticks) = (Some((slot, buttons)), 0);
            }
            Choice::Reset => self.console.restart(),
            Choice::Back => self.console.go_back(),
        }
    }
}

impl Computer for Cartridge {
    fn state(&self) -> &State {
        &self.state
    }

    fn frame(&self) -> u64 {
        self.frame
    }

    fn idle_frames(&self) -> u64 {
        let is_at_rest =
            self.is_idle && self.pause_ticks.is_none() && self.console.audio.is_silent();
        if self.state == State::Running && !is_at_rest { 0 } else { u64::MAX }
    }

    fn step(&mut self) {
        self.frame += 1;
        if self.state != State::Running {
            return;
        }
        let was_paused = self.console.menu.is_open;
        if !was_paused {
            self.play();
            self.save_and_handle_request();
            self.handle_pause();
            self.is_redrawn |= self.console.menu.is_open;
        }
        let console = &mut self.console;
        if !console.output.is_empty() {
            self.events.push(Event::Print(std::mem::take(&mut console.output)));
        }
        let is_muted = if was_paused {
            console.memory[at::AUDIO_PAUSE] != 2
        } else {
            console.memory[at::AUDIO_PAUSE] == 1
        };
        if !is_muted && !console.audio.is_silent() {
            self.events.push(Event::Stream(console.audio.render(&console.memory)));
        } else if self.vm.is_none() && self.state == State::Running && !was_paused {
            self.state = State::Ended;
        }
    }

    fn input(&mut self, input: Input) {
        self.is_idle = false;
        let console = &mut self.console;
        let pressed = match input {
            Input::Key { code, is_down: true, .. } if !console.controls.is_held(code) => {
                button_of(code)
            }
            _ => None,
        };
        console.controls.handle_input(&input);
        match pressed.map(|button| button % 8) {
            Some(button) if console.menu.is_open => self.press_in_menu(button),
            Some(PAUSE) => self.pause_ticks = Some(0),
            _ => {}
        }
    }

    fn release_keys(&mut self) {
        self.console.controls.release();
    }

    fn picture(&self) -> Picture {
        if let State::Failed(fault) = &self.state {
            return fault.screen().picture();
        }
        let mut picture = self.shown.picture();
        if self.console.menu.is_open {
            self.console.menu.draw(&mut picture);
        }
        picture
    }

    fn text(&self) -> String {
        if let State::Failed(fault) = &self.state { fault.screen().text() } else { String::new() }
    }

    fn cell_px(&self) -> Vec2 {
        Vec2::ONE
    }

    fn title(&self) -> String {
        self.location.title()
    }

    fn best_score(&self) -> Option<i64> {
        self.best_score
    }

    fn is_disk_stale(&self) -> bool {
        self.console.storage.disk.is_stale()
    }

    fn take_redrawn(&mut self) -> bool {
        std::mem::take(&mut self.is_redrawn)
    }

    fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.console.storage.changes)
    }
}

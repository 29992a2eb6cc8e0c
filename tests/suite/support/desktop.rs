//! The real window on an X server of its own, driven with xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};

use super::program::Program;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(180);
const POLL: Duration = Duration::from_millis(100);

/// Ends with the test, even one that fails.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop<'a> {
    program: &'a Program,
    app: Process,
    _server: Process,
    display: String,
    window: String,
}

impl<'a> Desktop<'a> {
    pub fn open(program: &'a Program, arguments: &[&str]) -> Self {
        Self::open_with(program, program.command(arguments))
    }

    pub fn open_with(program: &'a Program, mut app: Command) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '));
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());

        app.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1");
        app.stderr(std::fs::File::create(program.path("stderr.txt")).unwrap());
        let app = Process(app.spawn().unwrap());
        let mut desktop = Self { program, app, _server: server, display, window: String::new() };
        desktop.window = wait_for("the window", || {
            Some(desktop.xdotool("search --onlyvisible --name Tau.Ceti"))
                .filter(|id| !id.is_empty())
        });
        // There is no window manager to give it the keyboard.
        desktop.xdotool("windowfocus --sync WINDOW");
        desktop
    }

    pub fn xdotool(&self, line: &str) -> String {
        let words = line.split(' ').map(|word| if word == "WINDOW" { &self.window } else { word });
        let output = Command::new("xdotool").args(words).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is installed").stdout).unwrap().trim().to_owned()
    }

    /// Runs one of X's own tools. `WINDOW` stands for the window's id.
    #[track_caller]
    pub fn run(&self, line: &str) {
        let line = line.replace("WINDOW", &self.window);
        let status = Command::new("sh").args(["-c", &line]).env("DISPLAY", &self.display).status();
        assert!(status.unwrap().success(), "{line}");
    }

    /// As a window manager does it.
    pub fn minimise(&self) {
        self.xdotool("windowunmap --sync WINDOW");
        self.run("xprop -id WINDOW -f _NET_WM_STATE 32a -set _NET_WM_STATE _NET_WM_STATE_HIDDEN");
    }

    pub fn restore(&self) {
        self.run("xprop -id WINDOW -remove _NET_WM_STATE");
        self.xdotool("windowmap --sync WINDOW windowfocus --sync WINDOW");
    }

    /// Asks the window to close, as a window manager does, and waits for the program to end.
    #[track_caller]
    pub fn close(&mut self) -> ExitStatus {
        let (server, _) = x11rb::connect(Some(&self.display)).unwrap();
        let [protocols, delete] = ["WM_PROTOCOLS", "WM_DELETE_WINDOW"]
            .map(|name| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom);
        let window = self.window.parse().unwrap();
        let message = ClientMessageEvent::new(32, window, protocols, [delete, 0, 0, 0, 0]);
        server.send_event(false, window, EventMask::NO_EVENT, message).unwrap().check().unwrap();
        self.wait_for_exit()
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_for("the program to end", || self.app.0.try_wait().unwrap())
    }

    pub fn type_text(&self, text: &str) {
        for word in text.split_inclusive(' ') {
            self.xdotool(&format!("type {}", word.trim_end()));
            if word.ends_with(' ') {
                self.xdotool("key space");
            }
        }
    }

    #[track_caller]
    pub fn wait_for_title(&self, start: &str) {
        wait_for(start, || self.xdotool("getwindowname WINDOW").starts_with(start).then_some(()));
    }

    /// Until the program has used no processor time for a whole second.
    #[track_caller]
    pub fn wait_until_idle(&self) {
        let ticks = || {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.app.0.id())).unwrap();
            let fields: Vec<&str> = stat.split(' ').collect();
            assert_ne!(fields[2], "Z", "the program has ended");
            fields[13..15].join(" ")
        };
        wait_for("the program to rest", || {
            let before = ticks();
            std::thread::sleep(Duration::from_secs(1));
            (ticks() == before).then_some(())
        });
    }

    /// By the program's own key.
    #[track_caller]
    pub fn screenshot(&self) -> RgbImage {
        let path = self.program.path("home/screenshots/tauceti-0001.png");
        self.xdotool("key F12");
        let picture = wait_for("a screenshot", || image::open(&path).ok());
        std::fs::remove_file(path).unwrap();
        picture.into_rgb8()
    }
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = found() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(POLL);
    }
}

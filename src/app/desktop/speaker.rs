//! Plays sounds, on a thread of its own since opening a device can take a while. The device is open only
//! from its first sound until it is told to close. One that is lost is replaced by the system's new default,
//! and while there is none, sounds are dropped.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::{Duration, Instant};

use rodio::buffer::SamplesBuffer;
use rodio::mixer::Mixer;
use rodio::{Player, Source};

use super::audio_device::{AudioDevice, Output};
use super::stream::Stream;
use crate::app::common::Order;
use crate::arcade::{SAMPLE_RATE, Sound};
use crate::state::sounds;

/// The least time between two attempts to open a device that is missing or keeps failing.
const RETRY_EVERY: Duration = Duration::from_secs(1);

/// The thread ends with the last sender.
pub fn spawn() -> Sender<Order> {
    let (sender, orders) = mpsc::channel();
    std::thread::spawn(move || serve(orders));
    sender
}

fn serve(orders: Receiver<Order>) {
    // ALSA would write its search for a card to stderr.
    #[cfg(target_os = "linux")]
    let _log = alsa::Output::local_error_handler();
    let mut speaker = Speaker::new(AudioDevice::open);
    loop {
        // ALSA's thread spins on some errors, so a lost device is closed even if no sound follows.
        let patience = if speaker.playing.is_some() { RETRY_EVERY } else { Duration::MAX };
        match orders.recv_timeout(patience) {
            Ok(order) => speaker.obey(order, Instant::now()),
            Err(RecvTimeoutError::Timeout) => speaker.close_if_lost(),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

struct Speaker<O, Open> {
    open: Open,
    playing: Option<Playing<O>>,
    last_opening: Option<Instant>,
    gain: f32,
}

struct Playing<O> {
    output: O,
    engine: Option<Player>,
    stream: Option<SyncSender<Vec<f32>>>,
}

impl<O: Output, Open: FnMut() -> Option<O>> Speaker<O, Open> {
    fn new(open: Open) -> Self {
        Self { open, playing: None, last_opening: None, gain: 0.0 }
    }

    fn obey(&mut self, order: Order, now: Instant) {
        self.close_if_lost();
        let gain = self.gain;
        match order {
            Order::Play(sound) => {
                if let Some(Playing { output, .. }) = self.opened(now) {
                    output.mixer().add(samples(sound).amplify(gain));
                }
            }
            Order::Stream(Sound(samples)) => {
                if let Some(Playing { output, stream, .. }) = self.opened(now) {
                    let samples = samples.into_iter().map(|sample| sample * gain).collect();
                    _ = stream
                        .get_or_insert_with(|| start_stream(output.mixer()))
                        .try_send(samples);
                }
            }
            Order::Engine(level) if level > 0.0 || self.playing.is_some() => {
                if let Some(Playing { output, engine, .. }) = self.opened(now) {
                    let engine = engine.get_or_insert_with(|| start_engine(output.mixer()));
                    engine.set_volume(level * gain);
                }
            }
            Order::Engine(_) => {}
            Order::Gain(gain) if gain > 0.0 => self.gain = gain,
            Order::Gain(_) => (self.playing, self.last_opening, self.gain) = (None, None, 0.0),
            Order::Close => (self.playing, self.last_opening) = (None, None),
        }
    }

    fn close_if_lost(&mut self) {
        self.playing.take_if(|playing| playing.output.is_lost());
    }

    /// None while it is muted, or has no device.
    fn opened(&mut self, now: Instant) -> Option<&mut Playing<O>> {
        let is_due = self.last_opening.is_none_or(|last| now - last >= RETRY_EVERY);
        if self.playing.is_none() && self.gain > 0.0 && is_due {
            self.last_opening = Some(now);
            self.playing =
                (self.open)().map(|output| Playing { output, engine: None, stream: None });
        }
        self.playing.as_mut()
    }
}

fn start_engine(mixer: &Mixer) -> Player {
    let player = Player::connect_new(mixer);
    player.set_volume(0.0);
    player.append(samples(sounds::engine()).repeat_infinite());
    player
}

fn start_stream(mixer: &Mixer) -> SyncSender<Vec<f32>> {
    let (sender, stream) = Stream::new();
    mixer.add(stream);
    sender
}

fn samples(Sound(samples): Sound) -> SamplesBuffer {
    let rate = NonZero::new(SAMPLE_RATE).expect("it is not zero");
    SamplesBuffer::new(NonZero::<u16>::MIN, rate, samples)
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};
    use std::rc::Rc;

    use rodio::mixer::MixerSource;

    use super::*;

    struct Headphones {
        mixer: Mixer,
        heard: RefCell<MixerSource>,
        is_unplugged: Cell<bool>,
    }

    impl Headphones {
        fn new() -> Rc<Self> {
            let rate = NonZero::new(SAMPLE_RATE).unwrap();
            let (mixer, heard) = rodio::mixer::mixer(NonZero::<u16>::MIN, rate);
            Rc::new(Self { mixer, heard: heard.into(), is_unplugged: false.into() })
        }

        fn are_sounding(&self) -> bool {
            let mut heard = self.heard.borrow_mut();
            (0..SAMPLE_RATE / 4).filter_map(|_| heard.next()).any(|sample| sample.abs() > 0.05)
        }
    }

    impl Output for Rc<Headphones> {
        fn mixer(&self) -> &Mixer {
            &self.mixer
        }

        fn is_lost(&self) -> bool {
            self.is_unplugged.get()
        }
    }

    #[test]
    fn every_kind_of_sound_moves_to_the_next_device_even_after_a_time_with_none() {
        let orders: [fn() -> Order; 3] = [
            || Order::Play(Sound(vec![0.5; 700])),
            || Order::Stream(Sound(vec![0.5; 700])),
            || Order::Engine(1.0),
        ];
        for order in orders {
            let [first, second] = [(); 2].map(|()| Headphones::new());
            let (plugged_in, attempts) = (RefCell::new(Some(Rc::clone(&first))), Cell::new(0));
            let mut speaker = Speaker::new(|| {
                attempts.set(attempts.get() + 1);
                plugged_in.borrow().clone()
            });
            let start = Instant::now();
            speaker.obey(Order::Gain(1.0), start);
            speaker.obey(order(), start);
            assert!(first.are_sounding());

            first.is_unplugged.set(true);
            plugged_in.take();
            for frame in 0..180 {
                speaker.obey(order(), start + Duration::from_secs(10) + RETRY_EVERY * frame / 60);
            }
            assert_eq!(attempts.get(), 1 + 3, "once a second, and not for every sound");

            plugged_in.replace(Some(Rc::clone(&second)));
            speaker.obey(order(), start + Duration::from_secs(20));
            assert!(second.are_sounding());
        }
    }
}

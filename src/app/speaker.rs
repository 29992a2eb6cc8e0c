//! The audio device, on a thread of its own since opening one can take a while. It is open only from
//! its first sound until it is told to close. With no device, sounds are dropped.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};

use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Player, Source};

use super::stream::Stream;
use crate::arcade::{SAMPLE_RATE, Sound};
use crate::view::sounds;

pub enum Order {
    Play(Sound),
    /// Straight after the last of its kind.
    Stream(Sound),
    /// How loud the engine is, from 0 to 1.
    Engine(f32),
    /// At 0 it also cuts off what is playing.
    Gain(f32),
    Close,
}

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
    let mut gain = 0.0;
    // The inner None is a device that would not open, which is not tried for every sound.
    let mut device: Option<Option<Device>> = None;
    for order in orders {
        match order {
            Order::Play(sound) if gain > 0.0 => {
                if let Some(device) = device.get_or_insert_with(open) {
                    device.sink.mixer().add(samples(sound).amplify(gain));
                }
            }
            Order::Stream(Sound(samples)) if gain > 0.0 => {
                if let Some(Device { sink, stream, .. }) = device.get_or_insert_with(open) {
                    let samples = samples.into_iter().map(|sample| sample * gain).collect();
                    _ = stream.get_or_insert_with(|| start_stream(sink)).try_send(samples);
                }
            }
            Order::Engine(level) if gain > 0.0 && (level > 0.0 || device.is_some()) => {
                if let Some(Device { sink, engine, .. }) = device.get_or_insert_with(open) {
                    engine.get_or_insert_with(|| start_engine(sink)).set_volume(level * gain);
                }
            }
            Order::Play(_) | Order::Stream(_) | Order::Engine(_) => {}
            Order::Gain(new) => {
                gain = new;
                device.take_if(|_| gain == 0.0);
            }
            Order::Close => device = None,
        }
    }
}

struct Device {
    sink: MixerDeviceSink,
    engine: Option<Player>,
    stream: Option<SyncSender<Vec<f32>>>,
}

fn open() -> Option<Device> {
    let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(|_| {});
    let mut sink = builder.open_sink_or_fallback().ok()?;
    sink.log_on_drop(false);
    Some(Device { sink, engine: None, stream: None })
}

fn start_engine(sink: &MixerDeviceSink) -> Player {
    let player = Player::connect_new(sink.mixer());
    player.set_volume(0.0);
    player.append(samples(sounds::engine()).repeat_infinite());
    player
}

fn start_stream(sink: &MixerDeviceSink) -> SyncSender<Vec<f32>> {
    let (sender, stream) = Stream::new();
    sink.mixer().add(stream);
    sender
}

fn samples(Sound(samples): Sound) -> SamplesBuffer {
    let rate = NonZero::new(SAMPLE_RATE).expect("it is not zero");
    SamplesBuffer::new(NonZero::<u16>::MIN, rate, samples)
}

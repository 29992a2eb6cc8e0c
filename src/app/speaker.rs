//! The audio device, on a thread of its own since opening one can take a while. It is open only from
//! the terminal's first sound until it goes to the background. With no device, sounds are dropped.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender};

use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};

use crate::arcade::{SAMPLE_RATE, Sound};

pub enum Order {
    Play(Sound),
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
    let rate = NonZero::new(SAMPLE_RATE).expect("it is not zero");
    let mut gain = 0.0;
    // The inner None is a device that would not open, which is not tried for every sound.
    let mut device: Option<Option<MixerDeviceSink>> = None;
    for order in orders {
        match order {
            Order::Play(Sound(samples)) if gain > 0.0 => {
                if let Some(sink) = device.get_or_insert_with(open) {
                    sink.mixer()
                        .add(SamplesBuffer::new(NonZero::<u16>::MIN, rate, samples).amplify(gain));
                }
            }
            Order::Play(_) => {}
            Order::Gain(new) => {
                gain = new;
                device.take_if(|_| gain == 0.0);
            }
            Order::Close => device = None,
        }
    }
}

fn open() -> Option<MixerDeviceSink> {
    let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(|_| {});
    let mut sink = builder.open_sink_or_fallback().ok()?;
    sink.log_on_drop(false);
    Some(sink)
}

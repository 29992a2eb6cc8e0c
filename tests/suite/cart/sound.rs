use tauceti::arcade::{Event, SAMPLE_RATE, Sound};

use super::{cart, printed};

/// At a speed of 30.
const NOTE_SAMPLES: usize = 30 * 366;

/// Notes are written as in a `.p8` file: pitch, instrument, volume and effect.
fn heard(code: &str, sections: &str, notes: usize) -> Vec<Vec<f32>> {
    let mut player = cart(&format!("{code}\nfunction _draw() end\n__sfx__\n{sections}"));
    player.run((notes * NOTE_SAMPLES / 735 + 1) as u32);
    let frames = player.events.into_iter().filter_map(|event| {
        if let Event::Stream(Sound(samples)) = event { Some(samples) } else { None }
    });
    let mut samples: Vec<f32> = frames.flatten().collect();
    samples.resize(notes * NOTE_SAMPLES, 0.0);
    samples.chunks(NOTE_SAMPLES).map(<[f32]>::to_vec).collect()
}

/// The strongest frequency, to 5 Hz, or 0 for silence.
fn pitch(samples: &[f32]) -> u32 {
    let strength = |hz: u32| {
        let step = std::f32::consts::TAU * hz as f32 / SAMPLE_RATE as f32;
        let turn = glam::Vec2::from_angle(step);
        (samples
            .iter()
            .fold(glam::Vec2::ZERO, |sum, &sample| turn.rotate(sum) + glam::Vec2::X * sample)
            .length()
            * 100.0) as u32
    };
    if loudness(samples) < 0.01 {
        0
    } else {
        (100..1000).step_by(5).max_by_key(|&hz| strength(hz)).unwrap()
    }
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

fn pitches(code: &str, sections: &str, notes: usize) -> Vec<u32> {
    heard(code, sections, notes).iter().map(|note| pitch(note)).collect()
}

#[test]
fn notes_are_in_tune_and_in_time() {
    assert_eq!(
        pitches("sfx(0)", "001e0000 21070 2d170 00000 15270 21370 21470", 7),
        [440, 880, 0, 220, 440, 440, 0]
    );
    assert_eq!(pitches("sfx(0,2,1,1)", "001e0000 21070 2d070 15070", 2), [880, 0]);
    assert_eq!(pitches("sfx(0)", "001e0103 21070 2d070 15070", 5), [440, 880, 220, 880, 220]);
    assert_eq!(pitches("?'\\asui0a2.a3'", "", 3), [440, 0, 880]);
    // An instrument's pitch counts from C2, which is 0x18.
    assert_eq!(pitches("sfx(1)", "001e0000 18070 24070\n001e0000 21870 21870", 2), [440, 880]);
}

#[test]
fn effects_bend_and_fade() {
    let notes = heard("sfx(0)", "001e0000 21070 2d071 2d073 21074 21075", 5);
    let ends = |note: &[f32]| [note[..1000].to_vec(), note[NOTE_SAMPLES - 1000..].to_vec()];
    let [from, to] = ends(&notes[1]).map(|part| pitch(&part));
    assert!((440..480).contains(&from) && (840..885).contains(&to), "a slide: {from} {to}");
    assert!(
        (400..480).contains(&pitch(&notes[2][5000..6000])),
        "a drop is an octave down half way"
    );
    let [rise, fall] = [3, 4].map(|note| ends(&notes[note][..]).map(|part| loudness(&part[200..])));
    assert!(rise[1] > 8.0 * rise[0] && fall[0] > 8.0 * fall[1], "{rise:?} {fall:?}");
    let arpeggio = &heard("sfx(0)", "001e0000 21077 2d000 15000", 1)[0];
    assert_eq!(arpeggio.chunks(8 * 366).take(3).map(pitch).collect::<Vec<_>>(), [440, 880, 220]);
}

#[test]
fn music_follows_its_patterns_and_gives_way_to_effects() {
    const SONG: &str = "001e0100 21070\n001e0100 2d070\n001e0100 15070\n__music__\n00 00414243\n01 01414243\n02 02414243";
    assert_eq!(pitches("music(0)", SONG, 5), [440, 880, 220, 880, 220]);
    assert_eq!(pitches("music(0) sfx(2,0)", SONG, 2), [220, 880]);
    assert_eq!(pitches("music(1) music(-1,200)", SONG, 2), [880, 0]);
    let code = format!(
        "music(1,0,3) printh(sfx(0)..stat(46)..stat(48)..stat(54)) music(-1) printh(stat(57))\n__sfx__\n{SONG}"
    );
    assert_eq!(printed(&code), "2101 false");
}

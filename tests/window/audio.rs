use std::f32::consts::TAU;
use std::fs::{self, File};
use std::io::Read;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use shoal::scenario::presets;
use shoal::sim::Sea;
use shoal::viewer::audio::CueRateLimiter;
use shoal::viewer::audio::synth::{self, Cue};

use crate::display::{Display, SHOAL, wait_until};

const SAMPLE_RATE: usize = 44_100;

/// The strongest frequency from 100 to 1,000 Hz, to the nearest hertz.
fn find_dominant_frequency(samples: &[f32]) -> f32 {
    let magnitude = |hertz: usize| {
        let (mut sines, mut cosines) = (0.0, 0.0);
        for (index, sample) in samples.iter().enumerate().step_by(8) {
            let (sine, cosine) =
                (TAU * (hertz * index % SAMPLE_RATE) as f32 / SAMPLE_RATE as f32).sin_cos();
            (sines, cosines) = (sines + sample * sine, cosines + sample * cosine);
        }
        (f32::hypot(sines, cosines) * 1e3) as u64
    };
    (100..1000).max_by_key(|&hertz| magnitude(hertz)).unwrap() as f32
}

/// The largest second difference. It is 0.013 of the amplitude for an 800 Hz tone, and all of it for a click.
fn max_second_difference(samples: &[f32]) -> f32 {
    samples
        .windows(3)
        .map(|window| (window[0] - 2.0 * window[1] + window[2]).abs())
        .fold(0.0, f32::max)
}

fn peak_amplitude(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn frequency_follows_the_population() {
    for (animals, hertz) in [(0, 130.8), (1, 130.8), (256, 261.6), (1 << 20, 740.0)] {
        assert!(
            (shoal::tone::population_frequency_hz(animals) / hertz - 1.0).abs() < 0.003,
            "{animals} animals"
        );
    }
    assert_eq!(find_dominant_frequency(&synth::synthesize_tone()[..SAMPLE_RATE]), 262.0);
}

#[test]
fn loops_and_cues_are_continuous() {
    let loops =
        [synth::synthesize_tone(), synth::synthesize_ambience()].map(|samples| samples.repeat(2));
    let cues = Cue::ALL.map(|cue| [vec![0.0; 2], cue.synthesize(), vec![0.0; 2]].concat());
    for samples in loops.iter().chain(&cues) {
        assert!(
            (0.02..0.2).contains(&peak_amplitude(samples)),
            "{} is outside the expected peak amplitudes",
            peak_amplitude(samples)
        );
        assert!(max_second_difference(samples) < 0.01 * peak_amplitude(samples));
    }
}

#[test]
fn cues_are_rate_limited() {
    let mut sea = Sea::new(&presets::source("open-ocean").unwrap().parse().unwrap()).unwrap();
    let (mut rate_limiter, mut cues) = (CueRateLimiter::default(), Vec::new());
    for tick in 0..900 {
        sea.run(1);
        cues.extend(rate_limiter.poll_cues(sea.census(), Duration::from_secs(tick) / 30));
    }
    assert!(sea.census().species[0].born > 100);
    let count_cues = |cue| cues.iter().filter(|&&played| played == cue).count();
    assert!(
        (3..=30).contains(&count_cues(Cue::Birth)) && (3..=30).contains(&count_cues(Cue::Kill))
    );
    assert_eq!(count_cues(Cue::Spawn), 0);
    assert_eq!(rate_limiter.poll_cues(sea.census(), Duration::from_secs(1000)), []);
}

/// Makes ALSA's default device a pipe, and gives what is played into it, a tenth of a second at a time.
fn capture_audio(display: &Display) -> Receiver<Vec<f32>> {
    let pipe = display.directory.path().join("speaker");
    assert!(display.command("mkfifo").arg(&pipe).status().unwrap().success());
    let device = format!(
        "pcm.!default {{ type plug slave {{ format FLOAT_LE rate {SAMPLE_RATE} channels 2 pcm {{
            type file file {pipe:?} format raw slave.pcm null }} }} }}"
    );
    fs::write(display.directory.path().join(".asoundrc"), device).unwrap();
    // Open for writing too, or the pipe would end when the program has looked for a device.
    let mut pipe = File::options().read(true).write(true).open(pipe).unwrap();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut frames = vec![[0f32; 2]; SAMPLE_RATE / 10];
        while pipe.read_exact(bytemuck::cast_slice_mut(&mut frames)).is_ok()
            && sender.send(frames.iter().map(|[left, _]| *left).collect()).is_ok()
        {
            thread::sleep(Duration::from_millis(100));
        }
    });
    receiver
}

#[test]
fn tone_ramps_with_the_count_and_mute_silences_it() {
    let display = Display::new();
    let speaker = capture_audio(&display);
    let _shoal = display.launch_viewer();
    let mut recording = Vec::new();
    let mut wait_for_audio = |description: &str, predicate: &dyn Fn(&[f32]) -> bool| {
        for _ in 0..120 {
            let start = recording.len();
            recording.extend(
                (0..5).flat_map(|_| speaker.recv_timeout(Duration::from_secs(60)).unwrap()),
            );
            if predicate(&recording[start..]) {
                return;
            }
        }
        panic!("timed out waiting for {description}");
    };
    // A semitone and a half above 131 Hz for each doubling.
    wait_for_audio("the tone of 22", &|samples| {
        (find_dominant_frequency(samples) - 192.8).abs() < 1.5
    });
    display.type_count("minnow", "2 5 4");
    wait_for_audio("the tone of 256", &|samples| {
        (find_dominant_frequency(samples) - 262.0).abs() < 1.5
    });
    display.xdotool("key m");
    wait_for_audio("silence", &|samples| peak_amplitude(samples) == 0.0);
    // A busy machine can leave the device a period of silence, after which the wave goes on unbroken.
    let runs = recording.chunk_by(|a, b| *a == 0.0 && *b == 0.0).filter(|run| run.len() < 100);
    let recording: Vec<f32> = runs.flatten().copied().collect();
    for (tenths, samples) in recording.chunks(SAMPLE_RATE / 10).enumerate() {
        let max_difference = max_second_difference(samples);
        assert!(
            max_difference < 0.002,
            "a click of {max_difference} after {tenths} tenths of a second"
        );
    }
}

#[test]
fn missing_audio_device_prints_nothing() {
    let display = Display::new();
    fs::write(display.directory.path().join(".asoundrc"), "pcm.!default { type hw card 31 }")
        .unwrap();
    let mut shoal = display.command(SHOAL).arg("mutualism").stderr(Stdio::piped()).spawn().unwrap();
    display.wait_for_count(|count| count > 0);
    shoal.kill().unwrap();
    assert_eq!(String::from_utf8_lossy(&shoal.wait_with_output().unwrap().stderr), "");
}

/// A device that takes one stream would refuse a second, and Shoal would be silent.
#[test]
fn only_one_stream_is_opened() {
    let display = Display::new();
    let device = "pcm.!default { type file format raw slave.pcm null
        file \"|echo opened >>streams; while head -c 4096 | grep -aq ''; do sleep 0.1; done\" }";
    fs::write(display.directory.path().join(".asoundrc"), device).unwrap();
    let _shoal = display.launch_viewer();
    let read_log =
        || fs::read_to_string(display.directory.path().join("streams")).unwrap_or_default();
    wait_until("a stream", || !read_log().is_empty());
    display.toggle_pause();
    assert_eq!(read_log(), "opened\n");
}

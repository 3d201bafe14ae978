//! From a scenario to the VGA pins.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use shoal::fpga::protocol::registers::{SEABED_HEIGHT, TONE_STEP, TONE_VOLUME};
use shoal::fpga::protocol::server::Bus;
use shoal::fpga::{Board, DisplayList, Harness, Target, VgaFrame};
use shoal::scenario::Source;
use shoal::sim::Sea;
use tempfile::TempDir;

use crate::fault_injection::{serve, serve_with_hook};
use crate::support::{assert_fails, connect_board, create_command, run_for_json};

const BUDGET_DISC: (usize, usize) = (614, 25);
const GREEN: [u8; 3] = [0x20, 0xD0, 0x40];
const RED: [u8; 3] = [0xF0, 0x20, 0x20];

/// Four pixels to the metre, with land in the corner of greatest x and least z.
const BAY: &str = "
[world]
size = [120, 20, 120]
[terrain]
levels = 9
amplitude = 0.02
corners = [0.1, 1, 0.1, 0.1]
relief = 30
[species.minnow]
count = 300
flocks = true
look = { colour = '#ff00ff' }
[species.pike]
count = 3
look = { colour = '#ffff00', length = 5 }
";

fn create_simulation(text: &str) -> Sea {
    Sea::new(&Source { name: "sea".to_owned(), text: text.to_owned() }.parse().unwrap()).unwrap()
}

fn create_display_list(sea: &mut Sea, tick_ms: u64) -> DisplayList {
    DisplayList::new(Arc::new(sea.render_state()), Duration::from_millis(tick_ms), 1.0)
}

fn draw_and_capture(board: &mut Board, display_list: &DisplayList) -> (u32, VgaFrame) {
    board.draw(display_list).unwrap();
    (board.wait_for_swap().unwrap(), board.capture().unwrap())
}

fn get_pixel(frame: &VgaFrame, (x, y): (usize, usize)) -> [u8; 3] {
    frame.pixels[y * VgaFrame::WIDTH + x]
}

#[test]
fn last_frame_matches_animal_positions_and_seabed() {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("bay.toml"), BAY).unwrap();
    let drawn = run_for_json(&directory, "run bay.toml --ticks 90 --fpga sim --vga bay.png");
    assert_eq!(drawn["fpga"]["discs"], 303);
    let mut sea = create_simulation(BAY);
    sea.run(90);
    assert_eq!(drawn["state_hash"], format!("{:016x}", sea.state_hash()));

    let file = BufReader::new(File::open(directory.path().join("bay.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    assert_eq!(reader.info().size(), (640, 480));
    let mut frame = VgaFrame { pixels: vec![[0; 3]; 640 * 480] };
    reader.next_frame(frame.pixels.as_flattened_mut()).unwrap();

    // Each species' radius and colour, with the one that lies on top first.
    let looks = [(1, [0xFF, 0, 0xFF]), (9, [0xFF, 0xFF, 0])];
    let (animals, mut land) = (sea.animals(), 0);
    let seabed = sea.basin().seabed.as_ref().unwrap();
    for (x, y) in (0..480).flat_map(|y| (0..480).map(move |x| (x, y))) {
        let covering = animals.iter().filter(|animal| {
            let (centre, radius) = ((animal.position * 4.0).as_ivec3(), looks[animal.species].0);
            (centre.x - x).pow(2) + (centre.z - y).pow(2) <= radius * radius + radius
        });
        let pixel @ [red, _, blue] = get_pixel(&frame, (x as usize, y as usize));
        let depth = 20.0 - seabed.height(x as f32 / 4.0, y as f32 / 4.0);
        match covering.map(|animal| animal.species).min() {
            Some(species) => assert_eq!(pixel, looks[species].1, "at {x}, {y}"),
            None if depth > 0.5 => assert!(blue > red, "{pixel:?} at {x}, {y} is not water"),
            None if depth < -0.5 => {
                assert!(red > blue && blue > 0, "{pixel:?} at {x}, {y} is not land");
                land += 1;
            }
            None => {}
        }
    }
    assert!(land > 1000, "{land}");
}

#[test]
fn narrow_world_is_centred_and_palette_wraps_at_15_species() {
    let mut text = "[world]\nsize = [120, 20, 60]\n".to_owned();
    for index in 0..17 {
        let (x, red) = (5 + 6 * index, 10 * index);
        text += &format!(
            "[species.fish{index}]\nlook = {{ colour = '#{red:02x}ff01' }}
            [[animals]]\nspecies = 'fish{index}'\nposition = [{x}, 5, 10]\n"
        );
    }
    let mut board = Board::connect(&Target::Sim).unwrap();
    let (_, frame) =
        draw_and_capture(&mut board, &create_display_list(&mut create_simulation(&text), 1));
    for index in 0..17 {
        let colour = [10 * (index % 15) as u8, 0xFF, 1];
        assert_eq!(get_pixel(&frame, (20 + 24 * index, 120 + 40)), colour, "species {index}");
    }
    let [above, within, below] = [110, 240, 370].map(|y| get_pixel(&frame, (240, y)));
    assert!(above == below && above != within);
}

#[test]
fn frames_are_cleared_and_budget_indicator_tracks_tick_time() {
    let mut board = Board::connect(&Target::Sim).unwrap();
    let (discs, crowd) = draw_and_capture(
        &mut board,
        &create_display_list(&mut create_simulation(&BAY.replace("300", "28000")), 40),
    );
    assert_eq!((discs, get_pixel(&crowd, BUDGET_DISC)), (28_003, RED));
    let (discs, empty) = draw_and_capture(
        &mut board,
        &create_display_list(&mut create_simulation("[species.none]"), 30),
    );
    assert_eq!((discs, get_pixel(&empty, BUDGET_DISC)), (0, GREEN));
    let rows = empty.pixels.chunks(VgaFrame::WIDTH);
    assert!(rows.flat_map(|row| &row[..480]).all(|&pixel| pixel == get_pixel(&empty, (0, 0))));
}

#[test]
fn seabed_is_uploaded_once_and_tone_tracks_population() {
    let (log, writes) = mpsc::channel();
    let mut board =
        connect_board(&serve_with_hook(move |_: &mut Harness, address, values: &[u32]| {
            let _ = log.send((address, values.first().copied()));
            Ok(())
        }));
    // 256 animals are middle C, and a sixteenth as many are six semitones lower.
    for (minnows, hertz, seabeds) in [("253", 262.0, 1), ("13", 185.26, 0)] {
        board
            .draw(&create_display_list(&mut create_simulation(&BAY.replace("300", minnows)), 1))
            .unwrap();
        let writes: Vec<_> = writes.try_iter().collect();
        let get_writes_to = |address| {
            writes.iter().filter(move |write| write.0 == address).filter_map(|write| write.1)
        };
        let step = f64::from(get_writes_to(TONE_STEP).next().unwrap());
        assert!((step * 48_828.125 / 2f64.powi(32) - hertz).abs() < 0.01);
        assert!(
            get_writes_to(TONE_VOLUME).eq([255]) && get_writes_to(SEABED_HEIGHT).count() == seabeds
        );
    }
}

#[test]
fn physical_board_draws_but_cannot_capture() {
    struct PhysicalBus(Harness);
    impl Bus for PhysicalBus {
        const IS_SIMULATED: bool = false;

        fn read(&mut self, address: u32, count: usize) -> io::Result<Vec<u32>> {
            self.0.read(address, count)
        }

        fn write(&mut self, address: u32, values: &[u32]) -> io::Result<()> {
            self.0.write(address, values)
        }

        fn wait(&mut self, cycles: u32) -> io::Result<()> {
            self.0.wait(cycles)
        }
    }
    let directory = TempDir::new().unwrap();
    let run = format!(
        "run reef --ticks 0 --total 50 --fpga {}",
        serve(PhysicalBus(Harness::start().unwrap()))
    );
    assert_fails(
        create_command(&directory, &run).args(["--vga", "sea.png"]),
        2,
        "needs a simulated FPGA",
    );
    assert_fails(
        create_command(&directory, &run).args(["--vga", "sea.jpg"]),
        2,
        "must end in .png",
    );
    assert_eq!(run_for_json(&directory, &run)["fpga"]["discs"], 50);
}

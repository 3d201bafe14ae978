//! A floating panel with the FPGA's VGA output, and its terrain beside the CPU's.

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::load::SizedTexture;
use bevy_egui::egui::{self, Color32, ColorImage, Context, RichText, TextureHandle, Ui};

use super::maps::{render_difference_map, render_relief_map};
use super::state::FpgaState;
use crate::fpga::client::{CLOCK_FREQUENCY_HZ, Target, TerrainComparison, VgaFrame};
use crate::scenario::Scenario;
use crate::terrain::DiamondSquareParams;
use crate::viewer::{SessionView, UiPass, theme};

const WIDTH: f32 = 384.0;

/// The panel's textures, which are rebuilt only when their sources change.
#[derive(Default)]
pub struct PanelTextures {
    vga: Option<TextureHandle>,
    /// A new texture can take a frame to reach the GPU, and would flicker if it were shown at once.
    next_vga: Option<TextureHandle>,
    comparison: Option<ComparisonTextures>,
}

struct ComparisonTextures {
    params: DiamondSquareParams,
    seed: u64,
    /// The title, texture and caption of each column.
    columns: [(&'static str, TextureHandle, String); 3],
}

pub fn draw_fpga_panel(
    pass: Res<UiPass>,
    session: SessionView,
    mut fpga: ResMut<FpgaState>,
    mut textures: Local<PanelTextures>,
) {
    let (context, viewport) = (&pass.context, pass.viewport);
    textures.vga = textures.next_vga.take().or(textures.vga.take());
    textures.next_vga = fpga.vga_frame.take().map(|frame| {
        let size = [VgaFrame::WIDTH, VgaFrame::HEIGHT];
        load_texture(context, ColorImage::from_rgb(size, frame.pixels.as_flattened()))
    });
    let window = egui::Window::new(RichText::new("FPGA").size(15.0))
        .frame(theme::card_frame().fill(theme::BACKGROUND))
        .fade_in(false)
        .pivot(egui::Align2::RIGHT_TOP)
        // Below the notification.
        .default_pos(viewport.right_top() + egui::vec2(-12.0, 52.0))
        .default_width(WIDTH)
        .min_width(260.0)
        .max_width(VgaFrame::WIDTH as f32 + 20.0)
        .resizable([true, false])
        .constrain_to(viewport);
    window.show(context, |ui| {
        let max_height = viewport.height() - 110.0;
        let scroll_area = egui::ScrollArea::vertical().min_scrolled_height(max_height);
        scroll_area.max_height(max_height).show(ui, |ui| {
            draw_link_status(ui, &mut fpga, session.scenario());
            textures.draw_vga_frame(ui, fpga.has_failed());
            ui.separator();
            match &fpga.comparison {
                _ if session.scenario().terrain.is_none() => {
                    ui.weak("This scenario is open water, with no seabed to make.");
                }
                Some(comparison) => textures.draw_comparison(ui, comparison),
                None => drop(ui.weak("It has made no seabed yet.")),
            }
        });
    });
}

impl PanelTextures {
    fn draw_vga_frame(&self, ui: &mut Ui, has_link_failed: bool) {
        let Some(texture) = &self.vga else {
            ui.weak("The picture is on the board's VGA monitor.");
            return;
        };
        let tint = if has_link_failed { Color32::from_gray(90) } else { Color32::WHITE };
        ui.add(create_image(texture, ui.available_width()).tint(tint));
        ui.label(RichText::new("640 × 480, as captured from the VGA pins").small().weak());
    }

    fn draw_comparison(&mut self, ui: &mut Ui, comparison: &TerrainComparison) {
        self.comparison.take_if(|cached| !comparison.fpga.matches(cached.params, cached.seed));
        let textures =
            self.comparison.get_or_insert_with(|| ComparisonTextures::new(ui.ctx(), comparison));
        let (side, seed) = (comparison.cpu.column_count(), comparison.fpga.seed);
        ui.label(format!("The seabed of seed {seed}, {side} × {side} heights"));
        ui.columns(3, |columns| {
            for (ui, (title, texture, caption)) in columns.iter_mut().zip(&textures.columns) {
                ui.vertical_centered(|ui| {
                    ui.weak(*title);
                    ui.add(create_image(texture, ui.available_width()));
                    ui.small(caption);
                });
            }
        });
    }
}

impl ComparisonTextures {
    fn new(context: &Context, comparison: &TerrainComparison) -> Self {
        let TerrainComparison { fpga, clocks, cpu, cpu_time } = comparison;
        let differences: Vec<u16> = comparison.differences().collect();
        let summary = match differences.iter().filter(|&&difference| difference > 0).count() {
            0 => "None: equal,\nbit for bit".to_owned(),
            count => {
                format!("{count} heights, by up to {}", differences.iter().max().unwrap_or(&0))
            }
        };
        let cycle_count = clocks.active_cycles();
        let microseconds = f64::from(cycle_count) / CLOCK_FREQUENCY_HZ * 1e6;
        let fpga_caption = format!("{cycle_count} clocks\n{microseconds:.1} µs at 50 MHz");
        let cpu_caption = format!("{:.1} µs\non this computer", cpu_time.as_secs_f64() * 1e6);
        let columns = [
            ("CPU", render_relief_map(cpu), cpu_caption),
            ("FPGA", render_relief_map(&fpga.field), fpga_caption),
            ("Difference", render_difference_map(&differences), summary),
        ];
        let columns =
            columns.map(|(title, image, caption)| (title, load_texture(context, image), caption));
        Self { params: fpga.params, seed: fpga.seed, columns }
    }
}

fn draw_link_status(ui: &mut Ui, fpga: &mut FpgaState, scenario: &Scenario) {
    let error_message = fpga.link.error().map(ToString::to_string);
    let has_failed = error_message.is_some();
    ui.horizontal(|ui| {
        theme::draw_dot(ui, if has_failed { theme::RED } else { theme::GREEN });
        ui.label(match &fpga.target {
            _ if has_failed => "No link: the CPU makes the seabeds",
            Target::Sim => "The RTL, simulated by Verilator",
            Target::Address(address) => address,
        });
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if has_failed {
                if ui.button("Reconnect").clicked() {
                    fpga.reconnect(scenario);
                }
            } else if fpga.terrain_job.is_some() {
                ui.weak("making a seabed");
            } else {
                ui.weak(format!("picture {}", fpga.sent_count));
            }
        });
    });
    if let Some(message) = error_message {
        ui.label(RichText::new(message).small().color(theme::RED));
    }
}

fn load_texture(context: &Context, image: ColorImage) -> TextureHandle {
    context.load_texture("fpga", image, egui::TextureOptions::LINEAR)
}

fn create_image(texture: &TextureHandle, width: f32) -> egui::Image<'static> {
    let size = egui::vec2(width, width / texture.aspect_ratio());
    egui::Image::new(SizedTexture::new(texture.id(), size)).corner_radius(4)
}

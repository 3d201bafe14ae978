//! The egui panels, each of which is one system. They read the session and send actions.

mod accessibility; // the tree for screen readers
mod autosaves; // the list in the File menu, and the prompts
mod containers; // docked panels and floating cards
mod drawer; // the tabs for charts, the food web, the terrain and lessons
mod focus;
mod fonts;
mod help;
mod hints;
mod inspector;
mod layout; // the zoom, and the scene's viewport
mod menu_bar;
mod notification;
mod overlay; // lines drawn over the scene
mod playback;
mod plot;
mod prompts;
mod sidebar;
pub mod theme;
mod toolbar;
mod widgets;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass};

pub use accessibility::list_controls;
pub use autosaves::Autosaves;

use super::schedule::UiSystems;
use super::state::UiSettings;

pub fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), accessibility::plugin))
        .init_resource::<Autosaves>()
        .init_resource::<prompts::Prompts>()
        .init_resource::<sidebar::SidebarChartScale>()
        // Otherwise a new glyph can reach the renderer one frame after the text that uses it.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .add_systems(Startup, layout::init_scene_viewport)
        .add_systems(
            PreUpdate,
            fonts::load_built_in_fonts
                .after(EguiPreUpdateSet::InitContexts)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (
                (
                    theme::apply_theme.run_if(run_once),
                    theme::apply_motion_preference,
                    focus::track_input_device,
                    layout::apply_zoom,
                    sidebar::reset_chart_scale,
                )
                    .in_set(UiSystems::Prepare),
                (menu_bar::draw_menu_bar, sidebar::draw_sidebar, drawer::systems())
                    .chain()
                    .in_set(UiSystems::DockedPanels),
                (overlay::draw_world_bounds, overlay::draw_reserves, overlay::draw_brush_cursor)
                    .chain()
                    .in_set(UiSystems::Overlays),
                toolbar::draw_toolbar.in_set(UiSystems::FloatingPanels),
                (
                    notification::draw_notification,
                    prompts::draw_prompts,
                    help::draw_help,
                    (inspector::draw_inspector, hints::draw_hints)
                        .chain()
                        .run_if(|settings: Res<UiSettings>| !settings.hides_panels),
                    focus::draw_focus_ring,
                    layout::update_scene_viewport,
                    fonts::load_fallback_fonts,
                )
                    .chain()
                    .in_set(UiSystems::EndPass),
            ),
        );
}

//! The look of every panel: night-blue glass, brass edges, and the gate's blue for what is live.

use egui::{
    Color32, CornerRadius, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle,
    style::WidgetVisuals, vec2,
};

pub(crate) const NIGHT: Color32 = Color32::from_rgb(8, 12, 22);
pub(crate) const PANEL: Color32 = Color32::from_rgba_premultiplied(15, 21, 34, 250);
/// For what stays on screen during play, and must not hide the world.
pub(crate) const GLASS: Color32 = Color32::from_rgba_premultiplied(8, 12, 20, 190);
pub(crate) const RAISED: Color32 = Color32::from_rgb(31, 42, 63);
pub(crate) const LINE: Color32 = Color32::from_rgb(54, 68, 94);
pub(crate) const BRASS: Color32 = Color32::from_rgb(140, 112, 62);
pub(crate) const GOLD: Color32 = Color32::from_rgb(240, 200, 120);
pub(crate) const TEXT: Color32 = Color32::from_rgb(236, 231, 219);
pub(crate) const DIM: Color32 = Color32::from_rgb(156, 168, 188);
pub(crate) const BLUE: Color32 = Color32::from_rgb(100, 185, 255);
pub(crate) const GREEN: Color32 = Color32::from_rgb(150, 240, 205);
pub(crate) const AMBER: Color32 = Color32::from_rgb(255, 160, 64);
pub(crate) const RED: Color32 = Color32::from_rgb(245, 100, 85);
pub(crate) const VIOLET: Color32 = Color32::from_rgb(200, 150, 255);

/// The space between a panel and the edge of the screen.
pub(crate) const GUTTER: f32 = 14.0;

/// A new egui context with this look.
pub fn context() -> egui::Context {
    let egui = egui::Context::default();
    egui.set_theme(egui::Theme::Dark);
    egui.options_mut(|options| options.zoom_with_keyboard = false);
    egui.global_style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(12.5)),
            (TextStyle::Body, FontId::proportional(15.0)),
            (TextStyle::Button, FontId::proportional(15.0)),
            (TextStyle::Heading, FontId::proportional(20.0)),
            (TextStyle::Monospace, FontId::new(12.5, FontFamily::Monospace)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        space(&mut style.spacing);
        colour(&mut style.visuals);
    });
    egui
}

fn space(spacing: &mut egui::Spacing) {
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(12.0, 5.0);
    spacing.interact_size = vec2(40.0, 22.0);
    spacing.window_margin = Margin::same(18);
    spacing.slider_width = 190.0;
    spacing.slider_rail_height = 5.0;
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 10.0;
    spacing.scroll = egui::style::ScrollStyle::solid();
}

fn colour(visuals: &mut egui::Visuals) {
    let widget = |fill, edge, text| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, edge),
        corner_radius: CornerRadius::same(4),
        fg_stroke: Stroke::new(1.5, text),
        expansion: 0.0,
    };
    let lit = Color32::from_rgb(46, 60, 86);
    visuals.widgets.noninteractive = widget(PANEL, LINE, TEXT);
    visuals.widgets.inactive = widget(RAISED, LINE, TEXT);
    visuals.widgets.hovered = widget(lit, GOLD, Color32::WHITE);
    visuals.widgets.active = widget(lit, GOLD, GOLD);
    visuals.widgets.open = widget(lit, BRASS, TEXT);
    visuals.selection.bg_fill = Color32::from_rgb(104, 82, 44);
    visuals.selection.stroke = Stroke::new(1.0, GOLD);
    visuals.weak_text_color = Some(DIM);
    visuals.hyperlink_color = BLUE;
    visuals.warn_fg_color = AMBER;
    visuals.error_fg_color = RED;
    visuals.faint_bg_color = Color32::from_white_alpha(5);
    visuals.extreme_bg_color = NIGHT;
    visuals.window_fill = PANEL;
    visuals.panel_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, BRASS);
    visuals.window_corner_radius = CornerRadius::same(6);
    visuals.window_shadow =
        Shadow { offset: [0, 6], blur: 22, spread: 0, color: Color32::from_black_alpha(120) };
    visuals.slider_trailing_fill = true;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
}

#[cfg(test)]
mod tests {
    use glam::{Mat3, Vec3};

    use super::*;

    /// Machado, Oliveira and Fernandes (2009): protanopia, deuteranopia and tritanopia, by rows.
    const DICHROMATS: [[f32; 9]; 3] = [
        [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
        [0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969],
        [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
    ];

    #[test]
    fn good_and_bad_and_friend_and_foe_differ_to_the_colour_blind() {
        for rows in DICHROMATS {
            let seen = |colour: Color32| {
                let linear = Vec3::from_slice(&egui::Rgba::from(colour).to_array());
                (Mat3::from_cols_array(&rows).transpose() * linear)
                    .clamp(Vec3::ZERO, Vec3::ONE)
                    .powf(1.0 / 2.2)
            };
            for (a, b) in [(GREEN, RED), (GREEN, AMBER), (BLUE, AMBER), (TEXT, RED), (GOLD, RED)] {
                assert!(seen(a).distance(seen(b)) > 0.3, "{a:?} and {b:?} under {rows:?}");
            }
        }
    }
}

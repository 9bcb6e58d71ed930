//! The picture behind the screens that come before the world: a gate under a night sky.

use egui::{Color32, Context, LayerId, Mesh, Painter, Pos2, Rect, Stroke, pos2};

use crate::{
    theme::{AMBER, BLUE, BRASS, LINE, NIGHT, RAISED},
    widgets::around,
};

const HORIZON: Color32 = Color32::from_rgb(44, 58, 98);

pub(crate) fn show(egui: &Context) {
    let painter = egui.layer_painter(LayerId::background());
    let screen = egui.content_rect();
    let seconds = egui.input(|input| input.time) as f32;
    sky(&painter, screen, seconds);
    hills(&painter, screen, 0.70, 1.0, Color32::from_rgb(25, 35, 62));
    gate(&painter, screen.center(), screen.height() * 0.46, seconds);
    hills(&painter, screen, 0.90, 4.0, NIGHT);
}

fn sky(painter: &Painter, screen: Rect, seconds: f32) {
    band(painter, &[screen.left_top(), screen.right_top()], screen.bottom(), NIGHT, HORIZON);
    for star in 0..160 {
        // Multiples of irrational numbers scatter evenly, with no random generator.
        let scatter = |step: f32| ((star * star) as f32 * step).fract();
        let at = screen.lerp_inside([scatter(0.754_877), 0.8 * scatter(0.569_84)]);
        let twinkle = 0.55 + 0.3 * (seconds * (0.4 + scatter(0.618)) + star as f32).sin();
        painter.circle_filled(at, 0.5 + scatter(0.414), Color32::WHITE.gamma_multiply(twinkle));
    }
}

fn hills(painter: &Painter, screen: Rect, level: f32, phase: f32, colour: Color32) {
    let peak = |step: u8| {
        let x = f32::from(step);
        let rise = 0.04 * (0.45 * x + phase).sin() + 0.018 * (1.7 * x + 2.0 * phase).sin();
        screen.lerp_inside([x / 24.0, level + rise])
    };
    band(painter, &(0..=24).map(peak).collect::<Vec<_>>(), screen.bottom(), colour, colour);
}

/// Fills from a skyline down to `floor`.
fn band(painter: &Painter, skyline: &[Pos2], floor: f32, top: Color32, bottom: Color32) {
    let mut mesh = Mesh::default();
    for &point in skyline {
        mesh.colored_vertex(point, top);
        mesh.colored_vertex(pos2(point.x, floor), bottom);
    }
    for first in 0..mesh.vertices.len() as u32 - 2 {
        mesh.add_triangle(first, first + 1, first + 2);
    }
    painter.add(mesh);
}

fn gate(painter: &Painter, centre: Pos2, radius: f32, seconds: f32) {
    let band = radius * 0.12;
    let inner = radius - band;
    painter.circle_filled(centre, inner, Color32::from_rgb(20, 58, 100));
    for ripple in 0..6_u8 {
        let spread = (f32::from(ripple) / 6.0 + seconds * 0.04).fract();
        let glow = BLUE.gamma_multiply(0.16 * spread);
        painter.circle_stroke(centre, inner * spread, Stroke::new(band * 0.3, glow));
    }
    painter.circle_stroke(centre, inner, Stroke::new(band, RAISED));
    for edge in [inner, radius] {
        painter.circle_stroke(centre, edge, Stroke::new(1.5, BRASS));
    }
    for glyph in 0..38_u8 {
        let turn = f32::from(glyph) * 360.0 / 38.0 + seconds;
        let ends = [0.15, 0.85].map(|out| around(centre, inner + band * out, turn));
        painter.line_segment(ends, Stroke::new(1.5, LINE));
    }
    for chevron in 0..9_u8 {
        let turn = f32::from(chevron) * 40.0;
        let outer = |side: f32| around(centre, radius + band * 0.2, turn + side);
        let corners = vec![outer(-3.2), outer(3.2), around(centre, inner + band * 0.2, turn)];
        painter.add(egui::Shape::convex_polygon(corners, AMBER, Stroke::new(3.0, NIGHT)));
    }
}

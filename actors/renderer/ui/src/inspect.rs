//! Reads back what the panels show, by way of egui's accessibility tree.

use egui::{PlatformOutput, Pos2, pos2};

/// Something with words on it, and where its middle is, in points.
pub struct Widget {
    pub text: String,
    pub centre: Pos2,
}

/// The widgets of the one pass that `pass` runs.
pub fn widgets(egui: &egui::Context, pass: impl FnOnce() -> PlatformOutput) -> Vec<Widget> {
    egui.enable_accesskit();
    let tree = pass().accesskit_update;
    egui.disable_accesskit();
    let widget = |node: &egui::accesskit::Node| {
        let text = node.label().or(node.value()).filter(|_| node.role() != egui::Role::TextRun)?;
        let bounds = node.bounds().filter(|_| !node.is_disabled())?;
        let centre =
            pos2((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0);
        Some(Widget { text: text.to_owned(), centre })
    };
    let mut widgets: Vec<_> =
        tree.iter().flat_map(|tree| &tree.nodes).filter_map(|(_, node)| widget(node)).collect();
    widgets.sort_by_key(|widget| (widget.centre.y as i32, widget.centre.x as i32));
    widgets
}

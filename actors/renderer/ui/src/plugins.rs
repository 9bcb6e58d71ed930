//! The panels that plugins show. Their text is only ever drawn.

use api::plugins::{Command, Widget};
use egui::{Align2, Button, Color32, FontId, Label, RichText, Sense, Ui, vec2};

use crate::{
    hud::bar,
    party::WIDTH,
    pass::Pass,
    theme::{BRASS, DIM},
    widgets::{capitals, glass, line},
};

pub(crate) fn panels(ui: &mut Ui, pass: &mut Pass) {
    for plugin in pass.known.plugins.iter().filter(|it| !it.panel.is_empty()) {
        glass().show(ui, |ui| {
            ui.set_width(WIDTH - 26.0);
            line(ui, capitals(&plugin.name, 12.0), |ui| {
                let stop = ui.add(Button::new(RichText::new("×").color(DIM)).small().frame(false));
                if stop
                    .accessible_name(format!("Stop {}", plugin.name))
                    .on_hover_text("Stop this plugin")
                    .clicked()
                {
                    pass.send(Command::Unload(plugin.name.clone()));
                }
            });
            for widget in &plugin.panel {
                match widget {
                    Widget::Text { text } => {
                        _ = ui.add(Label::new(RichText::new(text).size(13.0)).wrap())
                    }
                    Widget::Bar { text, bar: fraction } => {
                        let (rect, _) = ui
                            .allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
                        bar(ui.painter(), rect, *fraction, BRASS);
                        let at = rect.left_center() + vec2(5.0, 0.0);
                        ui.painter_at(rect).text(
                            at,
                            Align2::LEFT_CENTER,
                            text,
                            FontId::proportional(12.0),
                            Color32::WHITE,
                        );
                    }
                    Widget::Button { button } => {
                        if ui
                            .add(Button::new(RichText::new(button).size(13.0)).truncate())
                            .clicked()
                        {
                            pass.send(Command::Press {
                                plugin: plugin.name.clone(),
                                button: button.clone(),
                            });
                        }
                    }
                }
            }
        });
    }
}

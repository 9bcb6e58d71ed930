//! The dial device's screen: two rings of glyphs round a centre button, and an address book.

use egui::{
    Align2, Button, Color32, Event, FontId, Key, Pos2, Rect, Response, RichText, Sense, Stroke, Ui,
    Vec2, vec2,
};
use types::gate::{
    Address, DhdScreen, GLYPHS, GateAction, GateListing, GateState, GateView, glyph_stars,
};

use crate::order::Order;
use crate::{
    gates,
    pass::Pass,
    theme::{AMBER, BLUE, BRASS, DIM, GOLD, LINE, NIGHT, RAISED, RED, TEXT},
    widgets::{
        around, dialog, entered, field, list, list_height, note, plain, primary, subheading, wide,
    },
};

const DIAL_SIZE: f32 = 380.0;
const GLYPHS_A_RING: usize = 19;
/// A pentatonic scale, so that any address makes a tune.
const SCALE_HERTZ: [f32; 10] =
    [262.0, 294.0, 330.0, 392.0, 440.0, 523.0, 587.0, 659.0, 784.0, 880.0];
const ERASE_HERTZ: f32 = 196.0;
const DIAL_HERTZ: f32 = 131.0;

pub(crate) struct Dhd {
    screen: DhdScreen,
    glyphs: String,
    /// What has been typed for the far iris.
    code: String,
    refusal: Option<String>,
    /// Whether the host has yet to answer a press of the centre button.
    is_dialling: bool,
    /// The middle of its gate, once that has been seen.
    opening: Option<types::Position>,
}

impl Dhd {
    pub(crate) fn new(screen: DhdScreen) -> Self {
        Self {
            screen,
            glyphs: String::new(),
            code: String::new(),
            refusal: None,
            is_dialling: false,
            opening: None,
        }
    }

    pub(crate) fn is_dialling(&self) -> bool {
        self.is_dialling
    }

    pub(crate) fn opening(&self) -> Option<types::Position> {
        self.opening
    }

    pub(crate) fn refuse(&mut self, why: String) {
        (self.refusal, self.is_dialling) = (Some(why), false);
    }

    /// Returns whether it was closed.
    pub(crate) fn show(
        &mut self,
        pass: &mut Pass,
        listing: &GateListing,
        has_keyboard: bool,
    ) -> bool {
        let gate =
            pass.known.gates.gates.iter().find(|gate| Some(gate.address) == self.screen.gate);
        self.opening = gate.map(|it| it.site.opening_centre());
        if has_keyboard && !gate.is_some_and(wants_code) {
            for event in pass.egui.input(|input| input.events.clone()) {
                self.take(&event, pass.orders);
            }
        }
        dialog(pass.egui, "Dial a gate", DIAL_SIZE + 270.0, |ui| {
            let size = list_height(ui, DIAL_SIZE, 150.0);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    self.display(ui, size);
                    self.dial(ui, size, gate, pass.orders);
                });
                ui.add_space(14.0);
                ui.vertical(|ui| self.side(ui, size, gate, listing, pass.orders));
            });
        })
    }

    fn take(&mut self, event: &Event, orders: &mut Vec<Order>) {
        match event {
            Event::Text(text) => text.chars().for_each(|typed| self.press(typed, orders)),
            Event::Paste(text) => self.paste(text, orders),
            Event::Key { key: Key::Backspace, pressed: true, .. } => self.erase(1, orders),
            Event::Key { key: Key::Delete, pressed: true, .. } => {
                self.erase(Address::LENGTH, orders)
            }
            Event::Key { key: Key::Enter, pressed: true, repeat: false, .. } => self.send(orders),
            _ => {}
        }
    }

    fn press(&mut self, typed: char, orders: &mut Vec<Order>) {
        let glyph = typed.to_ascii_uppercase();
        if let Some(index) = GLYPHS.find(glyph).filter(|_| self.glyphs.len() < Address::LENGTH) {
            self.glyphs.push(glyph);
            self.refusal = None;
            orders.push(Order::Blip { hertz: SCALE_HERTZ[index % SCALE_HERTZ.len()] });
        }
    }

    /// A whole address replaces what is there, and part of one is added to it. Anything else is
    /// refused, since trimming it to fit could dial somewhere that the player did not mean.
    fn paste(&mut self, text: &str, orders: &mut Vec<Order>) {
        use types::gate::AddressError::Length;
        match text.parse::<Address>() {
            Ok(_) => self.glyphs.clear(),
            Err(Length(count)) if self.glyphs.len() + count <= Address::LENGTH => {}
            Err(error) => return self.refusal = Some(error.to_string()),
        }
        let mut tune = Vec::new();
        text.chars().for_each(|typed| self.press(typed, &mut tune));
        orders.extend(tune.pop());
    }

    fn erase(&mut self, count: usize, orders: &mut Vec<Order>) {
        self.glyphs.truncate(self.glyphs.len().saturating_sub(count));
        self.refusal = None;
        orders.push(Order::Blip { hertz: ERASE_HERTZ });
    }

    fn send(&mut self, orders: &mut Vec<Order>) {
        let dial = GateAction::Dial { dhd: Some(self.screen.dhd), address: self.glyphs.clone() };
        self.is_dialling = true;
        orders.extend([Order::Blip { hertz: DIAL_HERTZ }, Order::Command(dial.into())]);
    }

    fn display(&self, ui: &mut Ui, width: f32) {
        let (row, response) = ui.allocate_exact_size(vec2(width, 46.0), Sense::hover());
        let reading = format!("Dialled: {}", self.glyphs);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &reading));
        let pitch = (width / 7.0).min(46.0);
        for slot in 0..Address::LENGTH {
            let centre = row.center() + vec2((slot as f32 - 3.0) * pitch, 0.0);
            let glyph = self.glyphs.get(slot..=slot).unwrap_or_default();
            let edge = if slot == self.glyphs.len() { GOLD } else { LINE };
            let cell = Rect::from_center_size(centre, vec2(pitch - 6.0, 44.0));
            ui.painter().rect(cell, 5, NIGHT, Stroke::new(1.0, edge), egui::StrokeKind::Inside);
            if let Some(index) = GLYPHS.find(glyph).filter(|_| !glyph.is_empty()) {
                paint_glyph(ui.painter(), centre, 20.0, index, true);
            }
        }
    }

    fn dial(&mut self, ui: &mut Ui, size: f32, gate: Option<&GateView>, orders: &mut Vec<Order>) {
        let (face, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
        let (centre, radius) = (face.center(), size / 2.0);
        ui.painter().circle(centre, radius - 2.0, NIGHT, Stroke::new(2.0, BRASS));
        ui.painter().circle_stroke(centre, radius * 0.43, Stroke::new(1.0, BRASS));
        for (index, glyph) in GLYPHS.chars().enumerate() {
            let (out, key) = if index < GLYPHS_A_RING { (0.83, 0.118) } else { (0.575, 0.088) };
            let at = around(centre, radius * out, index as f32 * 360.0 / GLYPHS_A_RING as f32);
            let lit = self.glyphs.contains(glyph);
            let fill = if lit { Color32::from_rgb(96, 52, 16) } else { RAISED };
            if round_key(ui, at, radius * key, &glyph.to_string(), fill).clicked() {
                self.press(glyph, orders);
            }
            paint_glyph(ui.painter(), at, radius * key * 0.85, index, lit);
        }
        let closes = self.glyphs.is_empty() && gate.is_some_and(|gate| gate.peer.is_some());
        let (label, (fill, ink)) = match self.glyphs.len() {
            Address::LENGTH => ("Dial", (Color32::from_rgb(214, 84, 40), Color32::WHITE)),
            _ if closes => ("Shut down", (Color32::from_rgb(30, 84, 130), Color32::WHITE)),
            _ => ("Dial", (Color32::from_rgb(84, 36, 32), DIM)),
        };
        if round_key(ui, centre, radius * 0.35, label, fill).clicked() {
            self.send(orders);
        }
        ui.painter().text(
            centre,
            Align2::CENTER_CENTER,
            label,
            FontId::proportional((radius * 0.12).round()),
            ink,
        );
    }

    fn side(
        &mut self,
        ui: &mut Ui,
        height: f32,
        gate: Option<&GateView>,
        listing: &GateListing,
        orders: &mut Vec<Order>,
    ) {
        subheading(ui, "This gate");
        match self.screen.gate {
            Some(address) => status(ui, address, gate, listing, orders),
            None => _ = ui.colored_label(RED, "This device is linked to no gate."),
        }
        if gate.is_some_and(wants_code) {
            return self.ask_for_code(ui, orders);
        }
        subheading(ui, "Address book");
        let mut chosen = None;
        list(ui, "book", (height - 170.0).max(70.0), |ui| {
            for entry in
                self.screen.book.iter().filter(|entry| Some(entry.address) != self.screen.gate)
            {
                let (name, glyphs) = (plain(&entry.name), entry.address.to_string());
                let row = Button::new(&name).selected(glyphs == self.glyphs).truncate();
                let row = row.right_text(RichText::new(&glyphs).monospace().color(BLUE));
                let row = ui.add(row.min_size(vec2(ui.available_width(), 30.0)));
                if row.accessible_name(name).clicked() {
                    chosen = Some(glyphs);
                }
            }
            gates::fragments(ui, &self.screen.fragments);
        });
        if let Some(glyphs) = chosen {
            self.paste(&glyphs, orders);
        }
        match &self.refusal {
            Some(refusal) => ui.colored_label(RED, plain(refusal)),
            None if height < DIAL_SIZE / 2.0 => {
                ui.label(note("Type seven glyphs, then press Enter."))
            }
            None => ui.label(note(
                "Click, type or paste seven glyphs, then press Enter. Backspace takes one back, \
                 and Delete takes all. Dial nothing to shut the gate down.",
            )),
        };
    }

    fn ask_for_code(&mut self, ui: &mut Ui, orders: &mut Vec<Order>) {
        subheading(ui, "Iris code");
        ui.label("The far iris is shut. If you know its code, send it.");
        let edit = ui.add(field(&mut self.code, "Code"));
        if entered(&edit) | wide(ui, primary("Send")) {
            self.is_dialling = true;
            orders.push(Order::command(GateAction::SendCode {
                code: std::mem::take(&mut self.code),
            }));
        }
        edit.request_focus();
        self.refusal.iter().for_each(|refusal| _ = ui.colored_label(RED, plain(refusal)));
    }
}

fn wants_code(gate: &GateView) -> bool {
    gate.destination.is_some() && gate.far_end.as_ref().is_some_and(|it| it.iris_shut)
}

fn status(
    ui: &mut Ui,
    address: Address,
    gate: Option<&GateView>,
    listing: &GateListing,
    orders: &mut Vec<Order>,
) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(address.to_string()).font(FontId::monospace(19.0)).color(BLUE));
        if let Some(gate) = gate {
            gates::iris_button(ui, gate, listing, orders);
        }
    });
    if let Some(gate) = gate {
        let colour = if gate.state == GateState::Idle { DIM } else { BLUE };
        ui.colored_label(
            colour,
            format!(
                "{}  ·  {}",
                plain(gate.name.as_ref().unwrap_or(&gate.realm)),
                gates::activity(gate)
            ),
        );
    }
}

/// As it is on the ring, with the key that types it underneath.
fn paint_glyph(painter: &egui::Painter, at: Pos2, size: f32, index: usize, is_lit: bool) {
    let stars: Vec<_> =
        glyph_stars(index).map(|it| at + vec2(it.x - 0.5, it.y - 0.75) * size).collect();
    let ink = if is_lit { GOLD } else { TEXT };
    if is_lit {
        painter.line(stars.clone(), Stroke::new(6.0, AMBER.gamma_multiply(0.35)));
    }
    stars.iter().for_each(|&star| _ = painter.circle_filled(star, 1.9, ink));
    painter.line(stars, Stroke::new(1.4, ink));
    painter.text(
        at + vec2(0.0, 0.3 * size),
        Align2::CENTER_TOP,
        &GLYPHS[index..=index],
        FontId::proportional(11.0),
        if is_lit { AMBER } else { DIM },
    );
}

fn round_key(ui: &mut Ui, at: Pos2, radius: f32, label: &str, fill: Color32) -> Response {
    let rect = Rect::from_center_size(at, Vec2::splat(radius * 1.7));
    let key = ui.interact(rect, ui.scope_id().with(("key", label)), Sense::CLICK);
    key.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, label));
    let edge = if key.hovered() { Stroke::new(2.0, GOLD) } else { Stroke::new(1.0, LINE) };
    ui.painter().circle(at, radius, fill, edge);
    key.on_hover_cursor(egui::CursorIcon::PointingHand)
}

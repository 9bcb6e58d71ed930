//! The pieces that panels are made of.

use egui::{
    Align, Align2, Area, Button, Color32, Context, FontId, Frame, Id, Key, Layout, Margin,
    Modifiers, Order, Painter, Pos2, Response, RichText, Sense, Stroke, TextEdit, Ui, Vec2, vec2,
};

use crate::{
    layout::Place,
    theme::{AMBER, BRASS, DIM, GLASS, GOLD, GUTTER, LINE, NIGHT, RAISED, TEXT},
};

/// A framed panel in the middle of the screen. Returns whether its close button was pressed.
pub(crate) fn dialog(egui: &Context, title: &str, width: f32, body: impl FnOnce(&mut Ui)) -> bool {
    let mut closed = false;
    card(egui, title, width, |ui| {
        closed = title_bar(ui, title, 17.0);
        body(ui);
    });
    closed
}

/// Returns whether its close button was pressed.
fn title_bar(ui: &mut Ui, title: &str, size: f32) -> bool {
    let closed = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let close = Button::new(RichText::new("×").size(22.0).color(DIM)).small();
            let closed = ui.add(close.frame(false)).accessible_name("Close").clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(capitals(title, size)).truncate());
            });
            closed
        })
    });
    rule(ui);
    closed.inner.inner
}

/// Where a panel of the game first appears.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    /// Under the vitals.
    Left,
    /// Beside the inventory.
    Middle,
    Right,
}

pub(crate) struct Window {
    pub(crate) closed: bool,
    pub(crate) rect: egui::Rect,
}

/// A panel that the player can move, and that scrolls if the screen is too short for it.
pub(crate) fn window(
    egui: &Context,
    id: &'static str,
    title: &str,
    side: Side,
    width: f32,
    body: impl FnOnce(&mut Ui),
) -> Window {
    let screen = egui.content_rect().shrink(GUTTER);
    let (pivot, corner) = match side {
        Side::Left => (Align2::LEFT_TOP, screen.left_top() + vec2(0.0, 112.0)),
        Side::Middle => (Align2::RIGHT_TOP, screen.right_top() - vec2(502.0, 0.0)),
        Side::Right => (Align2::RIGHT_TOP, screen.right_top()),
    };
    let usual = pivot.anchor_size(corner, vec2(width, screen.height() - 60.0));
    let place = Place::of(egui, id, pivot, usual, vec2(width, 90.0));
    let (size, mut closed) = (place.size, false);
    let rect = place.show(egui, |ui| {
        let frame =
            Frame::window(ui.style()).inner_margin(Margin::symmetric(12, 8)).show(ui, |ui| {
                ui.set_width(size.x);
                ui.set_max_height(size.y + 44.0);
                closed = title_bar(ui, title, 14.0);
                egui::ScrollArea::vertical().max_height(size.y).show(ui, body);
            });
        chevrons(ui.painter(), frame.response.rect);
    });
    Window { closed, rect }
}

/// With commas between the thousands.
pub(crate) fn grouped(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// A label on the left of a line, and `right` laid out from its right.
pub(crate) fn line(
    ui: &mut Ui,
    label: impl Into<RichText>,
    right: impl FnOnce(&mut Ui),
) -> Response {
    let sides = egui::Sides::new().shrink_left().truncate();
    sides.show(ui, |ui| ui.label(label.into()), right).0
}

/// A framed panel with no title bar, in the middle of the screen.
pub(crate) fn card(egui: &Context, id: &str, width: f32, body: impl FnOnce(&mut Ui)) {
    let room = egui.content_rect().width() - 2.0 * GUTTER - 36.0;
    let area = Area::new(Id::unique(id)).anchor(Align2::CENTER_CENTER, Vec2::ZERO);
    area.order(Order::Foreground).fade_in(false).show(egui, |ui| {
        let frame = Frame::window(ui.style()).show(ui, |ui| {
            ui.set_width(width.min(room).max(100.0));
            body(ui);
        });
        chevrons(ui.painter(), frame.response.rect);
    });
}

/// The mark of every panel: a gate's lit chevron at its top, and brass at its corners.
fn chevrons(painter: &Painter, panel: egui::Rect) {
    let top = panel.center_top();
    let wedge = |half: f32, depth: f32| {
        vec![
            top + vec2(-half, 0.0),
            top + vec2(half, 0.0),
            top + vec2(0.3 * half, depth),
            top + vec2(-0.3 * half, depth),
        ]
    };
    painter.add(egui::Shape::convex_polygon(wedge(17.0, 9.0), BRASS, Stroke::NONE));
    painter.add(egui::Shape::convex_polygon(wedge(9.0, 6.0), AMBER, Stroke::NONE));
    let inner = panel.shrink(1.0);
    for corner in [inner.left_top(), inner.right_top(), inner.left_bottom(), inner.right_bottom()] {
        let inwards =
            vec2((panel.center().x - corner.x).signum(), (panel.center().y - corner.y).signum());
        let bracket = [vec2(0.0, 18.0), vec2(0.0, 4.0), vec2(4.0, 0.0), vec2(18.0, 0.0)]
            .map(|it| corner + it * inwards);
        painter.line(bracket.into(), Stroke::new(2.0, GOLD.gamma_multiply(0.8)));
    }
}

/// The height of a scrolling list in a dialog: `wanted`, unless the screen is too short for that
/// and the `rest` of the dialog.
pub(crate) fn list_height(ui: &Ui, wanted: f32, rest: f32) -> f32 {
    wanted.min(ui.ctx().content_rect().height() - rest - 2.0 * GUTTER).max(60.0)
}

/// A scrolling list of a steady height, so that its dialog does not jump as it fills.
pub(crate) fn list(ui: &mut Ui, id: &str, height: f32, rows: impl FnOnce(&mut Ui)) {
    let area = egui::ScrollArea::vertical().id_salt(id).auto_shrink(false);
    area.min_scrolled_height(height).max_height(height).show(ui, rows);
}

/// A place for something that stays on screen during play, `inset` from its corner or edge.
pub(crate) fn pinned(id: &str, anchor: Align2, inset: Vec2) -> Area {
    let offset = -anchor.to_sign() * (inset + Vec2::splat(GUTTER));
    Area::new(Id::unique(id)).anchor(anchor, offset).fade_in(false)
}

pub(crate) fn glass() -> Frame {
    let edge = Stroke::new(1.0, BRASS.gamma_multiply(0.7));
    Frame::new().fill(GLASS).stroke(edge).corner_radius(6).inner_margin(Margin::symmetric(12, 8))
}

pub(crate) fn capitals(text: &str, size: f32) -> RichText {
    RichText::new(text.to_uppercase()).size(size).color(GOLD).extra_letter_spacing(size / 8.0)
}

pub(crate) fn subheading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(capitals(text, 12.0));
}

pub(crate) fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(DIM)
}

pub(crate) fn rule(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
    ui.painter().hline(
        rect.x_range(),
        rect.center().y,
        Stroke::new(1.0, BRASS.gamma_multiply(0.6)),
    );
}

/// The button for what a screen is mainly for.
pub(crate) fn primary(label: &str) -> Button<'static> {
    let text = RichText::new(label).color(Color32::WHITE);
    Button::new(text).fill(Color32::from_rgb(128, 96, 40)).stroke(Stroke::new(1.0, GOLD))
}

/// Adds a button as wide as its panel, and returns whether it was clicked.
pub(crate) fn wide(ui: &mut Ui, button: Button) -> bool {
    ui.add_sized([ui.available_width(), 32.0], button).clicked()
}

/// A row of choices, one of them lit.
pub(crate) fn tabs<T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, tabs: &[(T, &str)]) {
    ui.horizontal_wrapped(|ui| {
        for &(tab, label) in tabs {
            ui.selectable_value(current, tab, label);
        }
    });
}

pub(crate) fn field<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    let edit = TextEdit::singleline(text).hint_text(note(hint).size(14.0));
    edit.margin(Margin::symmetric(8, 5)).desired_width(f32::INFINITY).char_limit(256)
}

/// Whether `key` was pressed, which no other widget will then see.
pub(crate) fn takes(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// Whether Enter ended the typing in this field.
pub(crate) fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

pub(crate) fn keycap(ui: &mut Ui, label: &str) {
    let text = ui.painter().layout_no_wrap(label.to_owned(), FontId::proportional(13.0), TEXT);
    let size = vec2((text.size().x + 12.0).max(21.0), 19.0);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect(rect, 4, RAISED, Stroke::new(1.0, LINE), egui::StrokeKind::Inside);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, TEXT);
}

/// Text with a dark rim, readable over sky and snow alike.
pub(crate) fn outlined(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    size: f32,
    colour: Color32,
) {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), colour);
    let corner = anchor.anchor_size(at, galley.size()).min;
    let rim = NIGHT.gamma_multiply(f32::from(colour.a()) / 255.0);
    for offset in [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0), vec2(1.0, 1.0)]
    {
        painter.galley_with_override_text_color(corner + offset, galley.clone(), rim);
    }
    painter.galley(corner, galley, colour);
}

/// Text on a dark plate, which fades with its colour.
pub(crate) fn tag(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    size: f32,
    colour: Color32,
) {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), colour);
    let place = anchor.anchor_size(at, galley.size());
    painter.rect_filled(
        place.expand2(vec2(6.0, 1.5)),
        8,
        GLASS.gamma_multiply(f32::from(colour.a()) / 255.0),
    );
    painter.galley(place.min, galley, colour);
}

/// The point `radius` from `centre`, `degrees` clockwise from straight up.
pub(crate) fn around(centre: Pos2, radius: f32, degrees: f32) -> Pos2 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    centre + radius * vec2(sin, -cos)
}

/// The player's mark on a map, pointing `degrees` clockwise from straight up.
pub(crate) fn arrowhead(painter: &Painter, at: Pos2, size: f32, degrees: f32) {
    let corners = [0.0, 140.0, 220.0].map(|corner| around(at, size, degrees + corner));
    painter.add(egui::Shape::convex_polygon(corners.into(), GOLD, Stroke::new(1.0, NIGHT)));
}

pub(crate) fn place_name(position: &types::Position) -> String {
    types::MapCoordinates::of(position).map_or("Indoors".into(), |place| place.to_string())
}

pub(crate) fn plain(text: &str) -> String {
    types::plain_text(text.trim_end())
}

//! An item's square, which behaves alike in every panel: click to select, double-click to use, drag
//! to move, and right-click for the rest.

use api::{
    Command, appraisal,
    inventory::{self, Item, Pack, Usage},
    objects,
    panels::{self, Panel},
    trade,
};
use egui::{
    Align2, Color32, DragAndDrop, FontId, Id, LayerId, Painter, Rect, Response, RichText,
    ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};
use types::{ObjectId, item::ItemType};

use crate::{
    hand::Dragged,
    hud::bar,
    pass::Pass,
    theme::{DIM, GOLD, GREEN, LINE, NIGHT, TEXT},
    widgets::{grouped, note},
};

pub(crate) const SIDE: f32 = 36.0;
pub(crate) const GAP: f32 = 3.0;

/// A square with nothing behind it but its picture, such as a ware's.
pub(crate) fn square(ui: &mut Ui, pass: &mut Pass, item: Option<&Item>, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIDE), sense);
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let is_lit =
        response.contains_pointer() && (item.is_some() || DragAndDrop::has_any_payload(ui.ctx()));
    ui.painter().rect(
        rect,
        3,
        NIGHT,
        Stroke::new(1.0, if is_lit { GOLD } else { LINE }),
        StrokeKind::Inside,
    );
    let Some(item) = item else { return response };
    paint(ui.painter(), pass, rect.shrink(2.0), item);
    response.accessible_name(&*item.name).on_hover_ui(|ui| tooltip(ui, item))
}

/// The square of an object, or an empty one.
pub(crate) fn slot(ui: &mut Ui, pass: &mut Pass, id: Option<ObjectId>) -> Response {
    let item = id.and_then(|id| pass.state.inventory.items.get(&id));
    let response = square(ui, pass, item, Sense::click_and_drag());
    let Some((id, item)) = id.zip(item) else { return response };
    if pass.state.selection == Some(id) {
        ui.painter().rect_stroke(response.rect, 3, Stroke::new(2.0, GOLD), StrokeKind::Inside);
    }
    let is_offered = pass.state.trade.as_ref().is_some_and(|it| it.mine.contains(&id));
    if is_offered || pass.hand.to_sell.contains(&id) || pass.hand.to_salvage.contains(&id) {
        ui.painter().circle(
            response.rect.left_top() + vec2(6.0, 6.0),
            3.5,
            GOLD,
            Stroke::new(1.0, NIGHT),
        );
    }
    if response.drag_started_by(egui::PointerButton::Primary) {
        DragAndDrop::set_payload(ui.ctx(), Dragged(id));
    }
    if response.double_clicked() {
        use_item(pass, id, item);
    } else if response.clicked() {
        match pass.hand.using.take().filter(|&tool| tool != id) {
            Some(tool) => pass.send(objects::Command::UseOn { item: tool.into(), on: id.into() }),
            None => select(pass, id),
        }
    }
    response.context_menu(|ui| menu(ui, pass, id, item));
    response
}

/// The item that has just been let go of over a square.
pub(crate) fn dropped(response: &Response) -> Option<ObjectId> {
    response.dnd_release_payload::<Dragged>().map(|dragged| dragged.0)
}

/// The same, anywhere on a panel that none of its squares has taken it from.
pub(crate) fn dropped_within(pass: &Pass, rect: Rect) -> Option<ObjectId> {
    let is_let_go = pass.egui.input(|it| {
        it.pointer.primary_released() && it.pointer.latest_pos().is_some_and(|at| rect.contains(at))
    });
    is_let_go.then(|| DragAndDrop::take_payload::<Dragged>(pass.egui))?.map(|dragged| dragged.0)
}

/// Rows of `count` squares, of which only those in view are laid out.
pub(crate) fn grid(
    ui: &mut Ui,
    id: &str,
    [columns, rows]: [usize; 2],
    count: usize,
    mut each: impl FnMut(&mut Ui, usize),
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        let height = rows as f32 * (SIDE + GAP) - GAP;
        let area =
            ScrollArea::vertical().id_salt(id).auto_shrink(false).min_scrolled_height(height);
        area.max_height(height).show_rows(ui, SIDE, count.div_ceil(columns), |ui, visible| {
            for row in visible {
                ui.horizontal(|ui| {
                    (row * columns..count.min((row + 1) * columns))
                        .for_each(|index| each(ui, index))
                });
            }
        });
    });
}

/// A pack's items in their own order, and its empty slots.
pub(crate) fn pack(ui: &mut Ui, pass: &mut Pass, pack: &Pack, size: [usize; 2]) {
    grid(
        ui,
        &pack.id.to_string(),
        size,
        pack.items.len().max(pack.item_capacity as usize),
        |ui, index| {
            let there = pack.items.get(index).copied();
            if let Some(item) = dropped(&slot(ui, pass, there)) {
                place(pass, item, there, pack.id, index.min(pack.items.len()) as u32);
            }
        },
    );
}

/// Does what dropping `item` on a slot of a pack means, given what is `there`.
pub(crate) fn place(
    pass: &mut Pass,
    item: ObjectId,
    there: Option<ObjectId>,
    pack: ObjectId,
    slot: u32,
) {
    let items = &pass.state.inventory.items;
    let both = items.get(&item).zip(there.and_then(|id| items.get(&id)));
    let command: Command = match (there, both) {
        _ if there == Some(item) => return,
        (Some(into), Some((a, b)))
            if a.class == b.class && b.stack.is_some_and(|it| it.current < it.maximum) =>
        {
            inventory::Command::Merge { item: item.into(), into: into.into(), count: None }.into()
        }
        _ => inventory::Command::Put {
            item: item.into(),
            pack: pack.into(),
            slot: Some(slot),
            count: None,
        }
        .into(),
    };
    pass.send(command);
}

pub(crate) fn paint_dragged(pass: &mut Pass) {
    let dragged = DragAndDrop::payload::<Dragged>(pass.egui);
    let item = dragged.and_then(|dragged| pass.state.inventory.items.get(&dragged.0));
    if let Some((item, at)) = item.zip(pass.egui.pointer_latest_pos()) {
        let painter =
            pass.egui.layer_painter(LayerId::new(egui::Order::Tooltip, Id::unique("dragged")));
        paint(&painter, pass, Rect::from_center_size(at, Vec2::splat(SIDE - 4.0)), item);
    }
}

/// With the appraisal open, it follows the selection.
pub(crate) fn select(pass: &mut Pass, id: ObjectId) {
    pass.send(objects::Command::Select(Some(id.into())));
    if pass.state.examined.is_some() {
        pass.send(appraisal::Command::Examine(id.into()));
    }
}

fn use_item(pass: &mut Pass, id: ObjectId, item: &Item) {
    match item.usage {
        _ if !pass.state.inventory.owns(id) => {
            pass.send(inventory::Command::Get { item: id.into(), count: None })
        }
        _ if item.item_type == ItemType::TINKERING_TOOL => {
            pass.send(panels::Command::Toggle(Panel::Salvage))
        }
        _ if item.takes_pack_slot => {}
        Usage::On(target) if target != ItemType::CREATURE && item.valid_locations.is_empty() => {
            pass.hand.using = Some(id)
        }
        _ => pass.send(objects::Command::Use(id.into())),
    }
}

fn menu(ui: &mut Ui, pass: &mut Pass, id: ObjectId, item: &Item) {
    let (state, target) = (pass.state, || api::Target::Id(id));
    let (is_owned, is_wielded) =
        (state.inventory.owns(id), state.inventory.wielded.contains_key(&id));
    let is_book = item.item_type == ItemType::WRITABLE;
    let is_equipment = !item.valid_locations.is_empty();
    let chest = state.inventory.open.first().map_or(ObjectId::default(), |open| open.id);
    let commands: [(bool, &str, Command); 9] = [
        (
            !is_owned && state.inventory.pack_of(id).is_some(),
            "Take",
            inventory::Command::Get { item: target(), count: None }.into(),
        ),
        (
            is_owned && is_equipment && !is_wielded,
            "Wield",
            inventory::Command::Wield { item: target(), location: None }.into(),
        ),
        (is_wielded, "Take off", inventory::Command::Unwield { item: target() }.into()),
        (
            is_owned && item.usage == Usage::Alone && !is_equipment && !is_book,
            "Use",
            objects::Command::Use(target()).into(),
        ),
        (is_owned && is_book, "Read", objects::Command::Use(target()).into()),
        (
            true,
            if is_equipment && !is_wielded { "Examine and compare" } else { "Examine" },
            appraisal::Command::Examine(target()).into(),
        ),
        (
            is_owned && state.trade.is_some(),
            "Offer",
            trade::Command::Offer { item: target(), count: None }.into(),
        ),
        (
            is_owned && !state.inventory.open.is_empty(),
            "Put away",
            inventory::Command::Put { item: target(), pack: chest.into(), slot: None, count: None }
                .into(),
        ),
        (is_owned, "Drop", inventory::Command::Drop { item: target(), count: None }.into()),
    ];
    if is_owned && matches!(item.usage, Usage::On(_)) && ui.button("Use on…").clicked() {
        pass.hand.using = Some(id);
    }
    if is_owned && item.count() > 1 && ui.button("Split…").clicked() {
        pass.hand.splitting = Some((id, item.count() / 2));
    }
    for (_, label, command) in commands.into_iter().filter(|row| row.0) {
        if ui.button(label).clicked() {
            pass.send(command);
        }
    }
}

fn paint(painter: &Painter, pass: &mut Pass, rect: Rect, item: &Item) {
    match pass.files.icon(pass.egui, (item.icon, item.item_type)) {
        Some(texture) => {
            _ = painter.image(
                texture,
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            )
        }
        None => {
            let initials: String =
                item.name.split(' ').filter_map(|word| word.chars().next()).take(2).collect();
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                initials,
                FontId::proportional(14.0),
                DIM,
            );
        }
    }
    if let Some(uses) = item.uses.filter(|uses| uses.maximum > 1) {
        bar(
            painter,
            rect.with_min_y(rect.bottom() - 3.0),
            uses.current as f32 / uses.maximum as f32,
            GREEN,
        );
    }
    if item.count() > 1 {
        let count = if item.count() < 10_000 {
            item.count().to_string()
        } else {
            format!("{}k", item.count() / 1000)
        };
        let text = painter.layout_no_wrap(count, FontId::proportional(11.0), TEXT);
        let place = Align2::RIGHT_BOTTOM.anchor_size(rect.right_bottom(), text.size());
        painter.rect_filled(place.expand2(vec2(1.0, 0.0)), 2, Color32::from_black_alpha(170));
        painter.galley(place.min, text, TEXT);
    }
}

fn tooltip(ui: &mut Ui, item: &Item) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let count =
        if item.count() > 1 { format!(" × {}", grouped(item.count())) } else { String::new() };
    ui.label(RichText::new(format!("{}{count}", item.name)).color(GOLD));
    ui.label(note(format!("Value {}, burden {}", grouped(item.value), grouped(item.burden))));
    if let Some((material, workmanship)) = item.material.as_ref().zip(item.workmanship) {
        ui.label(note(format!("{material}, workmanship {workmanship:.1}")));
    }
    if let Some(uses) = item.uses {
        ui.label(note(format!("{} of {} left", uses.current, uses.maximum)));
    }
}

//! What the panels cost in a frame with 1,000 items open: laying out and tessellating.

use std::{sync::Arc, time::Instant};

use api::{
    ClientState, Phase,
    inventory::{Amount, Icon, Item, Pack},
    panels::Panel,
    vendors::{Vendor, Ware},
};
use egui::{ColorImage, Event, PointerButton, RawInput, Rect, vec2};
use types::{DataId, Moment, ObjectId, Position};
use waygate_ui::{Interface, Load, Loaded, Order, inspect};
use world::snapshot::RenderSnapshot;

const ITEMS: u32 = 1000;
const FRAMES: usize = 2000;

fn item(number: u32) -> Item {
    Item {
        name: format!("Item {}", number.wrapping_mul(7919) % ITEMS).into(),
        icon: Icon { image: DataId(number), ..Icon::default() },
        stack: number.is_multiple_of(3).then_some(Amount { current: number + 2, maximum: 5000 }),
        value: number,
        ..Item::default()
    }
}

fn state() -> ClientState {
    let player = ObjectId(0x5000_0001);
    let mut state =
        ClientState { phase: Phase::InWorld, player: Some(player), ..ClientState::default() };
    let ids: Vec<_> = (0..ITEMS).map(ObjectId).collect();
    let inventory = Arc::make_mut(&mut state.inventory);
    inventory.items = ids.iter().map(|&id| (id, item(id.0))).collect();
    inventory.packs =
        vec![Arc::new(Pack { id: player, items: ids, item_capacity: ITEMS, ..Pack::default() })];
    let wares = (0..100).map(|number| Ware {
        id: ObjectId(ITEMS + number),
        item: item(number),
        supply: None,
    });
    state.vendor =
        Some(Arc::new(Vendor { charges: 1.0, wares: wares.collect(), ..Vendor::default() }));
    state.panels.insert(Panel::Inventory);
    state
}

fn frame(
    egui: &egui::Context,
    interface: &mut Interface,
    events: Vec<Event>,
) -> egui::PlatformOutput {
    let input = RawInput {
        screen_rect: Some(Rect::ZERO.with_max_x(1280.0).with_max_y(720.0)),
        events,
        ..RawInput::default()
    };
    let mut output =
        egui.run_ui(input, |ui| interface.show(ui.ctx(), Moment::START, None, &|_| true));
    output.textures_delta.clear();
    std::hint::black_box(egui.tessellate(output.shapes, output.pixels_per_point));
    for order in std::mem::take(&mut interface.orders) {
        if let Order::Load(Load::Icons(keys)) = order {
            let picture = || Some(Arc::new(ColorImage::filled([32, 32], egui::Color32::GRAY)));
            interface
                .on_loaded(Loaded::Icons(keys.into_iter().map(|key| (key, picture())).collect()));
        }
    }
    output.platform_output
}

fn click(egui: &egui::Context, interface: &mut Interface, text: &str) {
    (0..3).for_each(|_| drop(frame(egui, interface, Vec::new())));
    let widgets = inspect::widgets(egui, || frame(egui, interface, Vec::new()));
    let pos = widgets.iter().find(|it| it.text == text).expect("the widget is shown").centre
        + vec2(1.0, 0.0);
    frame(egui, interface, vec![Event::PointerMoved(pos)]);
    for pressed in [true, false] {
        let (button, modifiers) = (PointerButton::Primary, egui::Modifiers::NONE);
        frame(egui, interface, vec![Event::PointerButton { pos, button, pressed, modifiers }]);
    }
}

fn measure(what: &str, mut frame: impl FnMut()) {
    let time = |_| {
        let began = Instant::now();
        frame();
        began.elapsed()
    };
    let mut times: Vec<_> = (0..FRAMES).map(time).collect();
    times.sort();
    println!(
        "{what}: median {:.0?}, 99th percentile {:.0?}",
        times[FRAMES / 2],
        times[FRAMES * 99 / 100]
    );
}

fn main() {
    let (egui, mut interface) = (waygate_ui::context(), Interface::default());
    interface.configure(Arc::default());
    interface.known.bodies =
        Arc::new(RenderSnapshot { player: Some(Position::default()), ..RenderSnapshot::default() });
    interface.on_state(Arc::new(state()));
    measure("in pack order, beside a shop", || drop(frame(&egui, &mut interface, Vec::new())));

    ["Pack order", "By name"].into_iter().for_each(|text| click(&egui, &mut interface, text));
    measure("sorted by name", || drop(frame(&egui, &mut interface, Vec::new())));
    measure("sorted, with an item changing in every frame", || {
        let mut state = ClientState::clone(&interface.known.state);
        Arc::make_mut(&mut state.inventory).items.insert_mut(ObjectId(0), item(0));
        interface.on_state(Arc::new(state));
        frame(&egui, &mut interface, Vec::new());
    });
}

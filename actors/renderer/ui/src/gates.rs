//! The panel that lists the host's gates, realms, connections and tickets, and a connection's countdown.

use std::time::Duration;

use egui::{Align2, Grid, RichText, Ui};
use types::{
    Moment, Position,
    gate::{Address, Fragment, GateAction, GateListing, GateState, GateView},
};

use crate::order::Order;
use crate::{
    chat::Chat,
    pass::Pass,
    theme::{AMBER, BLUE, DIM, RED},
    widgets::{
        dialog, entered, field, glass, list, list_height, note, pinned, place_name, plain,
        subheading,
    },
};

const REFRESH_EVERY: Duration = Duration::from_secs(1);
/// A host may have thousands; the nearest are the ones that a player wants.
const GATES_LISTED: usize = 100;
/// A connection's time shows within this many metres of either end.
const COUNTDOWN_DISTANCE: f32 = 30.0;

/// The host's listing, asked for again while a panel is showing it.
#[derive(Default)]
pub(crate) struct Network {
    listing: GateListing,
    next_request: Moment,
    /// The gate that is being renamed, with what has been typed.
    naming: Option<(Address, String)>,
}

impl Network {
    pub(crate) fn listing(&self) -> &GateListing {
        &self.listing
    }

    pub(crate) fn take(&mut self, listing: GateListing) {
        self.listing = listing;
    }

    pub(crate) fn refresh(&mut self, pass: &mut Pass) {
        if pass.state.has_gates && pass.now >= self.next_request {
            self.next_request = pass.now + REFRESH_EVERY;
            pass.orders.push(Order::Command(GateAction::List.into()));
        }
    }

    /// Returns whether it was closed.
    pub(crate) fn show(&mut self, pass: &mut Pass, chat: &mut Chat) -> bool {
        let Self { listing, naming, .. } = self;
        dialog(pass.egui, "Gate network", 720.0, |ui| {
            list(ui, "gates", list_height(ui, 320.0, 90.0), |ui| {
                subheading(ui, &format!("Gates ({})", listing.gates.len()));
                if let Some(address) = gates(ui, pass, listing, naming) {
                    chat.copy(pass.egui, address);
                }
                fragments(ui, &listing.fragments);
                subheading(ui, "Realms");
                ui.horizontal_wrapped(|ui| {
                    for (name, glyph) in &listing.realms {
                        ui.label(RichText::new(*glyph).monospace().color(BLUE));
                        ui.label(plain(name));
                        ui.add_space(12.0);
                    }
                });
                subheading(ui, &format!("Connections and tickets ({})", listing.tickets.len()));
                connections(ui, listing);
            });
        })
    }
}

/// The nearest connection's far end, and the time that it has left.
pub(crate) fn countdown(pass: &Pass, player: &Position) {
    let near = pass
        .known
        .gates
        .gates
        .iter()
        .filter(|it| it.is_open() && player.distance_to(&it.site.origin) < COUNTDOWN_DISTANCE);
    let Some((gate, far)) = near.filter_map(|it| Some((it, it.far_end.as_ref()?))).next() else {
        return;
    };
    let left = crate::spells::clock(far.closes_at - pass.now.seconds());
    pinned("countdown", Align2::RIGHT_TOP, egui::vec2(186.0, 0.0)).interactable(false).show(
        pass.egui,
        |ui| {
            glass().inner_margin([9, 5]).show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.colored_label(BLUE, activity(gate));
                ui.label(note(format!("Closes in {left}")));
                if far.iris_shut && gate.state == GateState::Outgoing {
                    ui.colored_label(RED, "The far iris is shut");
                }
            });
        },
    );
}

pub(crate) fn fragments(ui: &mut Ui, fragments: &[Fragment]) {
    for Fragment { name, glyphs } in fragments {
        crate::widgets::line(ui, RichText::new(plain(name)).color(DIM), |ui| {
            _ = ui.label(RichText::new(plain(glyphs)).monospace().color(AMBER))
        });
    }
}

/// A click on a gate's name lets its owner type another.
fn name(
    ui: &mut Ui,
    gate: &GateView,
    naming: &mut Option<(Address, String)>,
    orders: &mut Vec<Order>,
) {
    let Some((_, typed)) = naming.as_mut().filter(|it| it.0 == gate.address) else {
        let name = gate.name.as_deref().map_or(note("Name it"), |it| RichText::new(plain(it)));
        if ui
            .add(egui::Button::new(name).frame(false))
            .on_hover_text("Click to rename it")
            .clicked()
        {
            *naming = Some((gate.address, gate.name.clone().unwrap_or_default()));
        }
        return;
    };
    let edit = ui.add_sized([150.0, 24.0], field(typed, "Name"));
    if entered(&edit) {
        orders.push(Order::command(GateAction::Name {
            gate: gate.address.to_string(),
            name: typed.clone(),
        }));
    }
    if edit.lost_focus() { *naming = None } else { edit.request_focus() }
}

/// Returns an address that was clicked.
fn gates(
    ui: &mut Ui,
    pass: &mut Pass,
    listing: &GateListing,
    naming: &mut Option<(Address, String)>,
) -> Option<Address> {
    let player = pass.known.player()?;
    let distance = |gate: &GateView| player.distance_to(&gate.site.origin);
    let mut nearest: Vec<_> = listing.gates.iter().collect();
    nearest.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let mut clicked = None;
    Grid::new("gates").striped(true).min_col_width(70.0).spacing([20.0, 6.0]).show(ui, |ui| {
        for gate in nearest.into_iter().take(GATES_LISTED) {
            let is_the_worlds =
                |name: &String| pass.state.places.landmarks.iter().any(|it| it.name == *name);
            match listing.own.contains(&gate.address)
                && !gate.name.as_ref().is_some_and(is_the_worlds)
            {
                true => name(ui, gate, naming, pass.orders),
                false => _ = ui.label(plain(gate.name.as_deref().unwrap_or_default())),
            }
            let address = RichText::new(gate.address.to_string()).monospace().size(15.0);
            if ui.link(address).on_hover_text("Click to copy").clicked() {
                clicked = Some(gate.address);
            }
            ui.label(plain(&gate.realm));
            ui.label(place_name(&gate.site.origin));
            ui.colored_label(
                if gate.state == GateState::Idle { DIM } else { BLUE },
                activity(gate),
            );
            iris_button(ui, gate, listing, pass.orders);
            ui.end_row();
        }
    });
    if listing.gates.len() > GATES_LISTED {
        ui.label(note(format!(
            "These are the nearest {GATES_LISTED}. The console's \"gates\" lists all."
        )));
    }
    clicked
}

fn connections(ui: &mut Ui, listing: &GateListing) {
    let mut sources = listing.gates.iter().filter(|gate| gate.destination.is_some()).peekable();
    if sources.peek().is_none() {
        ui.label(note("No gate is connected."));
    }
    for source in sources.take(GATES_LISTED) {
        let own = listing.tickets.iter().filter(|(holder, _)| *holder == source.address);
        let landblocks: Vec<_> = own.map(|(_, landblock)| landblock.to_string()).collect();
        ui.horizontal_wrapped(|ui| {
            ui.label(
                RichText::new(format!("{} → {}", plain(&source.label()), peer(source)))
                    .monospace()
                    .color(BLUE),
            );
            ui.label(note(format!("keeps {} loaded", landblocks.join(", "))));
        });
    }
}

fn peer(gate: &GateView) -> String {
    gate.far_end
        .as_ref()
        .map(|it| plain(&it.name))
        .or(gate.peer.map(String::from))
        .unwrap_or_default()
}

pub(crate) fn activity(gate: &GateView) -> String {
    match gate.state {
        GateState::Idle => "Idle".to_owned(),
        GateState::Dialling => format!("Dialling, {} of 7", gate.chevrons_locked),
        GateState::Outgoing => format!("Open to {}", peer(gate)),
        GateState::Incoming => format!("Open from {}", peer(gate)),
    }
}

pub(crate) fn iris_button(
    ui: &mut Ui,
    gate: &GateView,
    listing: &GateListing,
    orders: &mut Vec<Order>,
) {
    let label = if gate.iris_shut { "Open iris" } else { "Shut iris" };
    if gate.is_sealed {
        ui.label(note("Sealed"));
    } else if listing.own.contains(&gate.address)
        && ui.button(RichText::new(label).small()).clicked()
    {
        let (gate, shut) = (gate.address.to_string(), !gate.iris_shut);
        orders.push(Order::Command(GateAction::Iris { gate, shut }.into()));
    }
}

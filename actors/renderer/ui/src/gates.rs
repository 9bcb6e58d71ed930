//! The panel that lists the host's gates, realms, connections and tickets.

use std::time::Duration;

use egui::{Grid, RichText, Ui};
use types::{
    Moment,
    gate::{Address, GateAction, GateListing, GateState, GateView},
};

use crate::order::Order;
use crate::{
    chat::Chat,
    pass::Pass,
    theme::{BLUE, DIM},
    widgets::{dialog, list, list_height, note, place_name, plain, subheading},
};

const REFRESH_EVERY: Duration = Duration::from_secs(1);
/// A host may have thousands; the nearest are the ones that a player wants.
const GATES_LISTED: usize = 100;

/// The host's listing, asked for again while a panel is showing it.
#[derive(Default)]
pub(crate) struct Network {
    listing: GateListing,
    next_request: Moment,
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
}

/// Returns whether it was closed.
pub(crate) fn show(pass: &mut Pass, listing: &GateListing, chat: &mut Chat) -> bool {
    dialog(pass.egui, "Gate network", 600.0, |ui| {
        list(ui, "gates", list_height(ui, 320.0, 90.0), |ui| {
            subheading(ui, &format!("Gates ({})", listing.gates.len()));
            if let Some(address) = gates(ui, pass, listing) {
                chat.copy(pass.egui, address);
            }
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

/// Returns an address that was clicked.
fn gates(ui: &mut Ui, pass: &mut Pass, listing: &GateListing) -> Option<Address> {
    let player = pass.known.player()?;
    let distance = |gate: &GateView| player.distance_to(&gate.site.origin);
    let mut nearest: Vec<_> = listing.gates.iter().collect();
    nearest.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let mut clicked = None;
    Grid::new("gates").striped(true).min_col_width(70.0).spacing([20.0, 6.0]).show(ui, |ui| {
        for gate in nearest.into_iter().take(GATES_LISTED) {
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
            iris_button(ui, gate, pass.orders);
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
                RichText::new(format!("{} → {}", source.address, peer(source)))
                    .monospace()
                    .color(BLUE),
            );
            ui.label(note(format!("keeps {} loaded", landblocks.join(", "))));
        });
    }
}

fn peer(gate: &GateView) -> String {
    gate.peer.map(|peer| peer.to_string()).unwrap_or_default()
}

pub(crate) fn activity(gate: &GateView) -> String {
    match gate.state {
        GateState::Idle => "Idle".to_owned(),
        GateState::Dialling => format!("Dialling, {} of 7", gate.chevrons_locked),
        GateState::Outgoing => format!("Open to {}", peer(gate)),
        GateState::Incoming => format!("Open from {}", peer(gate)),
    }
}

pub(crate) fn iris_button(ui: &mut Ui, gate: &GateView, orders: &mut Vec<Order>) {
    let label = if gate.iris_shut { "Open iris" } else { "Shut iris" };
    if ui.button(RichText::new(label).small()).clicked() {
        let (gate, shut) = (gate.address.to_string(), !gate.iris_shut);
        orders.push(Order::Command(GateAction::Iris { gate, shut }.into()));
    }
}

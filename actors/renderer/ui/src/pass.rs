//! What a panel has to work with while it is laid out.

use api::{ClientState, Command};
use egui::{Pos2, pos2};
use types::{CellId, Moment, Position};
use world::snapshot::Viewpoint;

use crate::{files::Files, hand::Hand, order::Order, snapshots::Snapshots};

pub(crate) struct Pass<'a> {
    pub(crate) egui: &'a egui::Context,
    pub(crate) known: &'a Snapshots,
    pub(crate) state: &'a ClientState,
    pub(crate) orders: &'a mut Vec<Order>,
    pub(crate) files: &'a mut Files,
    pub(crate) hand: &'a mut Hand,
    pub(crate) now: Moment,
    /// Where the pointer is, while it is over the world and not over a panel.
    pub(crate) pointer: Option<Pos2>,
    /// The camera, measuring the screen in points.
    pub(crate) viewpoint: Option<Viewpoint>,
    pub(crate) sees: &'a dyn Fn(CellId) -> bool,
}

impl Pass<'_> {
    pub(crate) fn send(&mut self, command: impl Into<Command>) {
        self.orders.push(Order::command(command));
    }

    pub(crate) fn clicked_world(&self) -> bool {
        self.pointer.is_some() && self.egui.input(|input| input.pointer.primary_pressed())
    }

    /// For marks that belong to the world, and so lie under every panel.
    pub(crate) fn world_painter(&self) -> egui::Painter {
        self.egui.layer_painter(egui::LayerId::background())
    }
}

pub(crate) fn project(viewpoint: &Viewpoint, position: &Position) -> Option<Pos2> {
    viewpoint.project(position).map(|point| pos2(point.x, point.y))
}

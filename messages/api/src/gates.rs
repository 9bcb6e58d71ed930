//! Working a waygate host's gates.

use glam::Vec3;
use types::{Heading, Position, gate::GateAction};

use crate::args::Row;

/// From the DHD in reach.
pub(crate) const ROWS: &[Row<GateAction>] = &[
    Row::new("gates", "The gates that you know of, and how many tickets are held", |_| {
        Ok(GateAction::List)
    }),
    Row::new(
        "dial GATE",
        "Dial a gate, by its name or its address, from the DHD in reach",
        |args| Ok(GateAction::Dial { dhd: None, address: args.name()? }),
    ),
    Row::new("hangup", "End the connection at the DHD in reach", |_| {
        Ok(GateAction::Dial { dhd: None, address: String::new() })
    }),
    Row::new("code CODE", "Send a code to the iris that you have dialled", |args| {
        Ok(GateAction::SendCode { code: args.name()? })
    }),
];

pub(crate) const CONSOLE_ROWS: &[Row<GateAction>] = &[
    Row::new("gate build CELL X Y Z FACING", "Build a gate and its DHD on that point", |args| {
        let cell = args.parse()?;
        let point = [args.number()?, args.number()?, args.number()?].map(|metres| metres as f32);
        let origin = Position::new(cell, Vec3::from(point), Heading::NORTH);
        Ok(GateAction::Build { origin, facing: args.parse()? })
    }),
    Row::new("gate dial FROM TO", "Dial one gate from another", |args| {
        Ok(GateAction::DialFrom { from: args.quoted_word()?, to: args.quoted_word()? })
    }),
    Row::new("gate close FROM", "Close a gate's outgoing connection", |args| {
        Ok(GateAction::Close { from: args.quoted_word()? })
    }),
    Row::new("gate break ADDRESS", "Break a gate's base", |args| {
        Ok(GateAction::Demolish { gate: args.quoted_word()? })
    }),
    Row::new("gate iris ADDRESS open|shut", "Work a gate's iris", |args| {
        Ok(GateAction::Iris { gate: args.quoted_word()?, shut: args.either("shut", "open")? })
    }),
    Row::new("gate name ADDRESS [NAME]", "Name a gate of yours", |args| {
        Ok(GateAction::Name { gate: args.quoted_word()?, name: args.name().unwrap_or_default() })
    }),
    Row::new("gate code ADDRESS [CODE]", "Let a code open its iris from afar", |args| {
        Ok(GateAction::SetCode { gate: args.quoted_word()?, code: args.name().unwrap_or_default() })
    }),
];

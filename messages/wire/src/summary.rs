//! A server message in one line, for `waygate net decode`.

use serde::Serialize;
use serde_json::{Value, json};
use types::{CellId, ObjectId, Position};

use crate::{
    CreateResponse, DecodeError, Event, ServerMessage,
    codec::{Reader, Speaker},
};

#[derive(Serialize)]
struct Summary {
    opcode: u32,
    /// False for a kind of message, or of event, whose layout we do not know.
    known: bool,
    /// What the layout left unread; of an unknown kind, its whole body.
    trailing_bytes: usize,
    message: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    guid: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<CellId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    xyz: Option<[f32; 3]>,
}

/// A message that cannot be read gets an `error` in place of the usual fields.
pub fn describe(bytes: &[u8]) -> Value {
    match summarise(bytes) {
        Ok(summary) => json!(summary),
        Err(error) => json!({
            "opcode": bytes.first_chunk().copied().map(u32::from_le_bytes),
            "known": false,
            "trailing_bytes": bytes.len().saturating_sub(size_of::<u32>()),
            "error": format!("the message {error}"),
        }),
    }
}

fn summarise(bytes: &[u8]) -> Result<Summary, DecodeError> {
    let mut from = Reader::new(bytes, Speaker::Server);
    let message: ServerMessage = from.get()?;
    let position = position_in(&message);
    Ok(Summary {
        opcode: message.tag(),
        known: message.is_known(),
        trailing_bytes: match &message {
            ServerMessage::Unknown { body, .. }
            | ServerMessage::Event { event: Event::Unknown { body, .. }, .. } => body.len(),
            _ => from.unread().len(),
        },
        message: message.name(),
        guid: subject_of(&message).map(|guid| guid.0),
        name: name_in(&message).cloned(),
        cell: position.map(|position| position.cell),
        xyz: position.map(|position| position.point.to_array()),
    })
}

fn subject_of(message: &ServerMessage) -> Option<ObjectId> {
    use ServerMessage as M;
    match message {
        M::CreateObject(object) | M::UpdateObject(object) => Some(object.guid),
        M::UpdatePosition(update) => Some(update.guid),
        M::UpdateMotion(update) => Some(update.guid),
        M::CharacterCreateResponse(CreateResponse::Created(made)) => Some(made.guid),
        M::Event { event: Event::UpdateHealth { guid, .. }, .. }
        | M::PlayerCreate { guid }
        | M::ObjDescEvent { guid, .. }
        | M::DeleteObject { guid, .. }
        | M::PickupEvent { guid, .. }
        | M::ParentEvent { child: guid, .. }
        | M::SetState { guid, .. }
        | M::VectorUpdate { guid, .. }
        | M::Sound { guid, .. }
        | M::PlayEffect { guid, .. }
        | M::HearSpeech { guid, .. }
        | M::HearRangedSpeech { guid, .. }
        | M::EmoteText { guid, .. }
        | M::SoulEmote { guid, .. }
        | M::PublicInt { guid, .. }
        | M::PublicLong { guid, .. }
        | M::PublicBool { guid, .. }
        | M::PublicFloat { guid, .. }
        | M::PublicString { guid, .. }
        | M::PublicDataId { guid, .. }
        | M::PublicGuid { guid, .. }
        | M::PublicPosition { guid, .. }
        | M::InventoryRemove { guid }
        | M::SetStackSize { guid, .. } => Some(*guid),
        _ => None,
    }
}

fn name_in(message: &ServerMessage) -> Option<&String> {
    use ServerMessage as M;
    match message {
        M::CreateObject(object) | M::UpdateObject(object) => Some(&object.weenie.name),
        M::CharacterCreateResponse(CreateResponse::Created(made)) => Some(&made.name),
        M::ServerName { name, .. } => Some(name),
        _ => None,
    }
}

fn position_in(message: &ServerMessage) -> Option<Position> {
    use ServerMessage as M;
    match message {
        M::CreateObject(object) | M::UpdateObject(object) => object.physics.position,
        M::UpdatePosition(update) => Some(update.position),
        M::PrivatePosition { value, .. } => Some(*value),
        _ => None,
    }
}

//! Commands for the settings.

use serde_json::json;
use shared::settings::Message;

use crate::call::{Call, Fields};

pub(super) async fn get(call: &Call, key: String) -> Fields {
    let value = call.ask(call.own_ports()?.1, |reply| Message::Get { key, reply }).await??;
    Ok(json!({ "value": value }))
}

pub(super) async fn set(call: &Call, key: String, value: String) -> Fields {
    let set = |reply| Message::Set { key, value, reply };
    Ok(json!({ "value": call.ask(call.own_ports()?.1, set).await?? }))
}

pub(super) async fn diff(call: &Call) -> Fields {
    Ok(json!({ "settings": call.ask(call.own_ports()?.1, Message::Diff).await? }))
}

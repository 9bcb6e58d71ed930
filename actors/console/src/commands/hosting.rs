//! Commands for this program's own host.

use serde_json::json;
use server::{HostPeers, host};
use shared::link;

use crate::call::{Call, Fields};

pub(super) async fn operate(call: &Call, text: &str) -> Fields {
    let line = format!("@{}", text.trim_start_matches('@'));
    let answer =
        call.ask(&own_host(call)?.host, |reply| host::Message::Operate { line, reply }).await??;
    Ok(json!({ "lines": answer.lines().collect::<Vec<_>>() }))
}

pub(super) async fn set_password(call: &Call, account: String, password: String) -> Fields {
    let password = wire::Password::new(password);
    let set = |reply| host::Message::SetPassword { account, password, reply };
    call.ask(&own_host(call)?.host, set).await??;
    Ok(json!({}))
}

pub(super) async fn invite(call: &Call, listen: Option<String>) -> Fields {
    let link = &call
        .shared
        .host
        .as_ref()
        .ok_or("This world is a server's. Only its owner can invite.")?
        .link;
    let listen = listen
        .map(|it| it.parse().map_err(|_| format!("{it:?} is not an address such as 0.0.0.0:9000")));
    let listen = listen.transpose()?;
    let address = call.ask(link, move |reply| link::Message::Invite(listen, reply)).await??;
    Ok(json!({ "address": address.to_string() }))
}

pub(super) async fn uninvite(call: &Call) -> Fields {
    call.ask(&own_host(call)?.link, link::Message::Uninvite).await??;
    Ok(json!({}))
}

fn own_host(call: &Call) -> Result<&HostPeers, String> {
    Ok(call.shared.host.as_ref().ok_or("this program has no host; try `say @help`")?)
}

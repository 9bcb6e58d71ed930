//! Passes on the commands that are for other actors to carry out.

use api::{Answer, Command, Outcome, Refusal, party};
use client::{Peers, navigation, scripting, session::Message};
use shared::console;
use state::CommandId;

use crate::Ctx;

pub(crate) fn delegate(id: CommandId, command: Command, peers: &Peers, ctx: &mut Ctx) {
    let ended = move |outcome: Option<Outcome>| {
        Message::Delegated(
            id,
            outcome.unwrap_or_else(|| Err("The actor that had this command has stopped.".into())),
        )
    };
    match command {
        Command::Navigation(command) => ctx.send(
            &peers.navigation,
            navigation::Message::Command(command, ctx.reply_or_none(ended)),
        ),
        Command::Plugins(command) => ctx
            .send(&peers.scripting, scripting::Message::Command(command, ctx.reply_or_none(ended))),
        Command::Party(party::Command::As { who, line }) => {
            let outcome =
                |it: console::Outcome| match it.json.get("error").and_then(|why| why.as_str()) {
                    Some(why) => Err(why.into()),
                    None => Ok(Answer::Done),
                };
            let reply = ctx.reply_or_none(move |it: Option<_>| ended(it.map(outcome)));
            ctx.send(
                &peers.console,
                console::Message::Run(format!("as \"{who}\" {line}").into(), reply),
            );
        }
        _ => ctx.reply(ended).send(Some(Err(Refusal::ConsoleOnly))),
    }
}

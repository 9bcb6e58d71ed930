//! Commands for the characters that this process plays.

use std::time::Duration;

use api::{Refusal, party::Command};
use client::party::{Login, Member, Request};
use runtime::Reply;
use serde_json::{Value, json};
use shared::console::{CommandLine, Message, Outcome};

use crate::{
    call::{Call, Fields},
    outcome,
};

const LOST: &str = "that character has left";

pub(super) async fn run(command: Command, call: &Call) -> Fields {
    call.client()?;
    let party = &call.shared.party;
    match command {
        Command::Join { account, character } => {
            join(call, vec![Login { account, character }]).await?
        }
        Command::Leave(name) => match member(call, &name)? {
            _ if party.members().len() == 1 => {
                return Err("that is the last character; `quit` ends the program".into());
            }
            // This console stops with it, and so must answer first.
            member if member.directory == call.shared.directory => {
                party.request(Request::Leave(member.directory, Reply::ignored()))
            }
            member => leave(call, member).await?,
        },
        Command::Show(name) => party.show(member(call, &name)?.directory),
        Command::SaveGroup(name) => {
            let logins = party
                .members()
                .into_iter()
                .map(|it| Login { account: it.account, character: it.name });
            party.groups.change(|it| it.groups.insert(name.to_lowercase(), logins.collect()));
            let groups = party.groups.clone();
            call.task.job(move || groups.write()).await?;
        }
        Command::StartGroup(name) => {
            let logins = party.groups.look(|it| it.groups.get(&name.to_lowercase()).cloned());
            let mut logins =
                logins.ok_or(format!("there is no group called {name:?}; `groups` lists them"))?;
            logins.retain(|it| party.named(&it.character).is_none());
            join(call, logins).await?;
        }
        Command::Groups => {
            let row = |(name, logins): (&String, &Vec<Login>)| json!({ "name": name, "characters": logins.iter().map(|it| &it.character).collect::<Vec<_>>() });
            return Ok(
                json!({ "groups": party.groups.look(|it| it.groups.iter().map(row).collect::<Vec<_>>()) }),
            );
        }
        Command::List | Command::As { .. } => {
            let row = |it: &Member| json!({ "name": it.name, "account": it.account, "phase": it.state.phase.name(), "doing": it.doing });
            return Ok(json!({ "clients": party.members().iter().map(row).collect::<Vec<_>>() }));
        }
    }
    Ok(json!({}))
}

fn member(call: &Call, name: &str) -> Result<Member, Refusal> {
    call.shared.party.named(name).ok_or_else(|| Refusal::NoSuchClient { name: name.to_owned() })
}

/// They log in side by side. One that cannot enter the world is taken away again.
async fn join(call: &Call, logins: Vec<Login>) -> Result<(), Refusal> {
    let (mut joined, mut failures) = (Vec::new(), Vec::new());
    for login in logins {
        let (party, name) = (call.shared.party.clone(), login.character.clone());
        match call
            .task
            .hand_over(move |reply| party.request(Request::Join(login, reply)))
            .await
            .ok_or(LOST)?
        {
            Ok(member) => joined.push(member),
            Err(why) => failures.push(format!("{name}: {why}")),
        }
    }
    for (member, outcome) in joined.iter().zip(run_on(call, &joined, "wait ready").await) {
        if let Some(why) = outcome.json.get("error").and_then(Value::as_str) {
            failures.push(format!("{}: {why}", member.name));
            leave(call, member.clone()).await?;
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("; ").into()) }
}

async fn leave(call: &Call, member: Member) -> Result<(), Refusal> {
    let party = call.shared.party.clone();
    Ok(call
        .task
        .hand_over(move |reply| party.request(Request::Leave(member.directory, reply)))
        .await
        .ok_or(LOST)??)
}

/// All start at once.
async fn run_on(call: &Call, members: &[Member], text: &str) -> Vec<Outcome> {
    let ask = |member: &Member| {
        let line = CommandLine { text: text.to_owned(), folder: call.path("") };
        call.task.ask(&member.peers.console, move |reply| Message::Run(line, reply))
    };
    let mut outcomes = Vec::new();
    for (member, answer) in members.iter().zip(members.iter().map(ask).collect::<Vec<_>>()) {
        let mut answer = std::pin::pin!(answer);
        let outcome = loop {
            // A command may take any time, but a console that is paused or stuck gives no answer at all.
            let is_held_up = || {
                member
                    .directory
                    .report()
                    .iter()
                    .any(|it| it.name == "console" && (it.paused || it.stuck))
            };
            match call.task.within(Duration::from_secs(5), &mut answer).await {
                Some(outcome) => break outcome.ok_or(LOST),
                None if is_held_up() => break Err("its console is paused or stuck"),
                None => {}
            }
        };
        outcomes.push(outcome.unwrap_or_else(|why| outcome::of(text, Err(why.into()))));
    }
    outcomes
}

pub(super) async fn run_as(call: &Call, whole: &str, who: &str, line: String) -> Outcome {
    if matches!(api::table::read(&line), Ok(api::Command::Party(Command::As { .. }))) {
        return outcome::of(whole, Err("`as` cannot be given to another character".into()));
    }
    if !who.eq_ignore_ascii_case("all") {
        let mut outcome = match member(call, who) {
            Ok(member) => run_on(call, &[member], &line).await.remove(0),
            Err(refusal) => outcome::of(whole, Err(refusal)),
        };
        outcome.json.insert("command".into(), shared::console::without_password(whole).into());
        return outcome;
    }
    let members = call.shared.party.members();
    let outcomes = run_on(call, &members, &line).await;
    let each = || members.iter().zip(&outcomes);
    let failed = each().filter_map(|(it, outcome)| {
        Some(format!("{}: {}", it.name, outcome.json.get("error")?.as_str()?))
    });
    let failure = failed.reduce(|all, next| format!("{all}; {next}"));
    let mut all = outcome::of(whole, failure.map_or(Ok(json!({})), |why| Err(why.into())));
    let result = |(member, outcome): (&Member, &Outcome)| {
        let fields = outcome.json.clone().into_iter().filter(|(key, _)| key != "command");
        Value::Object(
            [("character".to_owned(), json!(member.name))].into_iter().chain(fields).collect(),
        )
    };
    all.json.insert("results".into(), each().map(result).collect());
    all.text = each()
        .map(|(it, outcome)| format!("[{}]\n{}", it.name, outcome.text))
        .collect::<Vec<_>>()
        .join("\n");
    all
}

/// Its own actors and the shared ones come first, and then each other character's.
pub(super) fn mailboxes(call: &Call) -> Value {
    let (own, members) = (&call.shared.directory, call.shared.party.members());
    let (me, others): (Vec<_>, Vec<_>) = members.iter().partition(|it| it.directory == *own);
    let rows = |directory: &runtime::Directory, name: &str| -> Vec<Value> {
        let reports =
            directory.report().into_iter().filter(|it| directory == own || directory.owns(it.name));
        let row = |report: runtime::MailboxReport| {
            let mut row = json!(report);
            if !others.is_empty() {
                row["character"] = json!(directory.owns(report.name).then_some(name));
            }
            row
        };
        reports.map(row).collect()
    };
    let mine = rows(own, me.first().map_or("", |it| &it.name));
    json!({ "actors": mine.into_iter().chain(others.iter().flat_map(|it| rows(&it.directory, &it.name))).collect::<Vec<_>>() })
}

//! `waygate net follow`: folds a packet log with the code that session uses.

use std::io;

use anyhow::Result;
use dat::DatSet;
use state::{Client, GameData};
use types::{
    Moment,
    text::{LineError, Lines},
};
use wire::{ClientMessage, ServerMessage};

use super::{
    complain,
    inspect::{MAX_HEX_LINE_BYTES, bytes_of},
    print,
};
use crate::cli::Options;

/// Returns whether every line was understood. With no `--dat-dir`, the tables are the stock ones.
pub(super) fn follow(options: &Options) -> Result<bool> {
    let (mut client, mut succeeded) = (Client::default(), true);
    if let Some(dir) = &options.dat_dir {
        client.set_data(GameData::read(&DatSet::open(dir)?).into());
    }
    for (number, line) in (1..).zip(Lines::new(io::stdin(), MAX_HEX_LINE_BYTES)) {
        let result = match line {
            Ok(line) => step(&mut client, &line),
            Err(LineError::Unreadable(error)) => return Err(error.into()),
            Err(refusal) => Err(refusal.to_string()),
        };
        if let Err(cause) = result {
            complain(format_args!("line {number}: {cause}"));
            succeeded = false;
        }
        // Nothing is sent: the log has what its own client did.
        client.take_effects();
    }
    Ok(succeeded)
}

fn step(client: &mut Client, line: &str) -> Result<(), String> {
    let (word, hex) = api::split_word(line.trim());
    match word.to_lowercase().as_str() {
        "" => {}
        "s2c" => {
            client.receive(ServerMessage::decode(&bytes_of(hex)?).map_err(|it| it.to_string())?)
        }
        "c2s" => {
            client.observe(&ClientMessage::decode(&bytes_of(hex)?).map_err(|it| it.to_string())?)
        }
        "state" => print(api::report::state(&client.snapshot(), Moment::START)),
        _ => return Err("a line is `s2c HEX`, `c2s HEX` or `state`".to_owned()),
    }
    Ok(())
}

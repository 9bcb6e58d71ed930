//! The arguments that launchers give the retail client, so that they can start waygate instead.
//!
//! These fit no argument parser: `-h` is the host, `-rodat` is one word with one dash, and values
//! are joined without quoting, so that one with a space arrives in pieces.

use std::{collections::BTreeMap, ffi::OsString};

use clap::Parser;

use crate::cli::{Cli, Options};

const FLAGS: [&str; 6] = ["-a", "-v", "-h", "-p", "-rodat", "-glsticketdirect"];

#[derive(Debug, PartialEq)]
pub(crate) struct Launch {
    server: String,
    account: String,
    password: Option<String>,
}

impl Launch {
    /// `None` unless these are a launcher's arguments, with an account and a host.
    pub(crate) fn from_arguments(arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        let mut pieces = BTreeMap::<&str, Vec<String>>::new();
        let mut current = None;
        for argument in arguments {
            let argument = argument.into_string().ok()?;
            match FLAGS.into_iter().find(|flag| *flag == argument) {
                Some(flag) => current = Some(flag),
                None => pieces.entry(current?).or_default().push(argument),
            }
        }
        let value = |flag| pieces.get(flag).map(|pieces| pieces.join(" "));

        let (host, account) = (value("-h")?, value("-a")?);
        let server = value("-p").map_or_else(|| host.clone(), |port| format!("{host}:{port}"));
        let password = value("-v").or_else(|| value("-glsticketdirect"));
        Some(match (account.split_once(':'), password) {
            (Some((account, password)), None) => {
                Self { server, account: account.to_owned(), password: Some(password.to_owned()) }
            }
            (_, password) => Self { server, account, password },
        })
    }

    pub(crate) fn into_cli(self) -> Cli {
        let Self { server, account, password } = self;
        let options = Options {
            server: Some(server),
            account: Some(account),
            password,
            ..Cli::parse_from(["waygate"]).options
        };
        Cli { command: None, options }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn launch(line: &str) -> Option<Launch> {
        Launch::from_arguments(line.split(' ').map(OsString::from))
    }

    #[test]
    fn both_launcher_forms_are_understood_even_with_a_space_in_the_password() {
        let expected = Some(Launch {
            server: "ac.example.org:9000".to_owned(),
            account: "ada".to_owned(),
            password: Some("open: sesame".to_owned()),
        });
        assert_eq!(launch("-a ada -v open: sesame -h ac.example.org:9000 -rodat on"), expected);
        assert_eq!(launch("-h ac.example.org -p 9000 -a ada:open: sesame -rodat off"), expected);
    }

    #[test]
    fn our_own_arguments_are_left_alone() {
        assert_eq!(launch("-h"), None);
        assert_eq!(launch("console say -a x -h y"), None);
    }
}

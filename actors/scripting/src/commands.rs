//! The commands that a plugin has: those of `api`'s table, and a few that are typed only in chat.
//!
//! A function runs its own command and no other, whatever text it is given. So what another player
//! has said can be passed to one without fear.

use std::sync::LazyLock;

use api::{
    Command, Refusal, chat, console,
    table::{self, Entry, Scope},
    travel,
};
use serde_json::Value;

pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) help: &'static str,
    /// In the order of its usage.
    parameters: Vec<Parameter>,
    build: Build,
}

enum Build {
    Typed(&'static Entry),
    Direct(fn(&[String]) -> Option<Command>),
}

pub(crate) struct Parameter {
    pub(crate) name: String,
    /// The word that is typed before it.
    keyword: Option<&'static str>,
    pub(crate) placeholder: &'static str,
    pub(crate) is_optional: bool,
}

type Direct = (&'static str, &'static str, fn(&[String]) -> Option<Command>);

const DIRECT: [Direct; 7] = [
    ("say TEXT", "Speak to those nearby. It cannot begin with @ or /", |it| {
        (!it[0].trim_start().starts_with(['@', '/']))
            .then(|| chat::Command::Speak(it[0].clone()).into())
    }),
    ("tell NAME TEXT", "Speak to one player", |it| {
        Some(chat::Command::Tell { name: it[0].clone(), text: it[1].clone() }.into())
    }),
    ("emote TEXT", "Act something out", |it| Some(chat::Command::Emote(it[0].clone()).into())),
    ("fellowship_say TEXT", "Speak to your fellowship", |it| {
        Some(
            chat::Command::Broadcast { to: chat::Audience::Fellowship, text: it[0].clone() }.into(),
        )
    }),
    ("recall", "Recall to your lifestone", |_| {
        Some(travel::Command::Recall(travel::Recall::Lifestone).into())
    }),
    ("face HEADING", "Turn at once; 0 is north and 90 east", |it| {
        Some(console::Command::Face { heading: it[0].parse().ok()? }.into())
    }),
    ("jump POWER", "Jump with a power from 0 to 1", |it| {
        Some(console::Command::Jump { power: it[0].parse().ok()? }.into())
    }),
];
const MAX_ARGUMENT_BYTES: usize = 1000;

pub(crate) static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let typed = table::within(&[Scope::Everywhere, Scope::Scripts])
        .map(|it| Function::new(it.usage, it.help, Build::Typed(it)));
    let direct =
        DIRECT.map(|(usage, help, build)| Function::new(usage, help, Build::Direct(build)));
    typed.chain(direct).collect()
});

impl Function {
    fn new(usage: &'static str, help: &'static str, build: Build) -> Self {
        let is_keyword =
            |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        let name: Vec<_> = usage.split(' ').take_while(|word| is_keyword(word)).collect();
        let (mut parameters, mut keyword) = (Vec::<Parameter>::new(), None);
        for word in usage.split(' ').skip(name.len()) {
            let placeholder = word.trim_matches(['[', ']']);
            if is_keyword(placeholder) {
                keyword = Some(placeholder);
                continue;
            }
            let own = if placeholder.contains('|') {
                "choice".into()
            } else {
                placeholder.to_lowercase()
            };
            let is_taken = parameters.iter().any(|it| it.name == own);
            let name = if is_taken { keyword.unwrap_or("value").to_owned() } else { own };
            parameters.push(Parameter {
                name,
                keyword: keyword.take(),
                placeholder,
                is_optional: word.ends_with(']'),
            });
        }
        let name = match name.join("_") {
            // This is one of Lua's own words, and that is the prelude's.
            name if name == "goto" => "go_to".to_owned(),
            name if name == "panel" => "game_panel".to_owned(),
            name => name,
        };
        Self { name, help, parameters, build }
    }

    /// As Lua passes them: those that may be left out come last.
    pub(crate) fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        let those =
            |is_optional| self.parameters.iter().filter(move |it| it.is_optional == is_optional);
        those(false).chain(those(true))
    }

    pub(crate) fn command(&self, arguments: &[Value]) -> Result<Command, Refusal> {
        let wrong = |cause: String| {
            let names: Vec<_> = self.parameters().map(|it| it.name.as_str()).collect();
            Refusal::Usage { cause, usage: format!("wg.{}({})", self.name, names.join(", ")) }
        };
        let mut words = Vec::new();
        for parameter in &self.parameters {
            let argument = self.parameters().zip(arguments).find(|it| it.0.name == parameter.name);
            match argument.map(|it| it.1).filter(|it| !it.is_null()) {
                None if parameter.is_optional => {}
                None => return Err(wrong(format!("{} is missing", parameter.name))),
                Some(value) => {
                    let text = parameter.text(value, matches!(self.build, Build::Typed(_)));
                    words.extend(parameter.keyword.map(String::from));
                    words.push(
                        text.ok_or_else(|| {
                            wrong(format!("that cannot be the {}", parameter.name))
                        })?,
                    );
                }
            }
        }
        match self.build {
            Build::Typed(entry) => entry.read(&words.join(" ")),
            Build::Direct(build) => {
                build(&words).ok_or_else(|| wrong("that cannot be sent".into()))
            }
        }
    }
}

impl Parameter {
    /// `None` for what could be read as more than one argument.
    fn text(&self, value: &Value, is_typed: bool) -> Option<String> {
        match value {
            Value::Number(number) => Some(number.as_f64()?.to_string()),
            Value::Bool(is_first) => self
                .placeholder
                .split_once('|')
                .map(|(yes, no)| if *is_first { yes } else { no }.into()),
            Value::String(text) if text.len() > MAX_ARGUMENT_BYTES => None,
            Value::String(text) if !is_typed => Some(types::plain_text(text)),
            Value::String(text) if text.contains(['"', '“', '”']) => None,
            Value::String(text) if text.contains(|it: char| it.is_whitespace() || it == ',') => {
                Some(format!("\"{text}\""))
            }
            Value::String(text) => Some(text.clone()).filter(|it| !it.is_empty()),
            // A row of `objects` or `items` stands for its object.
            Value::Object(fields) => self.text(fields.get("guid")?, is_typed),
            Value::Array(items) if self.placeholder == "ITEMS" => items
                .iter()
                .map(|it| self.text(it, is_typed))
                .collect::<Option<Vec<_>>>()
                .map(|it| it.join(",")),
            _ => None,
        }
    }
}

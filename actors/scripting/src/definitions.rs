//! The editor's type definitions and the reference, both made from the tables that plugins run on.

use api::{
    Event,
    views::{CLASSES, VIEWS},
};

use crate::commands::{FUNCTIONS, Parameter};

/// The prelude's own functions: name, parameters, what each returns, and what it does.
const OWN: [(&str, &str, &str, &str); 14] = [
    ("sleep", "seconds: number", "", "Let this task wait, on the game's clock"),
    ("now", "", "number", "Seconds on that clock"),
    (
        "spawn",
        "run: function, ...: any",
        "",
        "Start another task at once. This one goes on when that waits",
    ),
    (
        "after",
        "seconds: number, run: function",
        "function",
        "Start a task later. The function that it gives cancels that",
    ),
    ("every", "seconds: number, run: function", "function", "The same, again and again"),
    (
        "on",
        "kind: EventKind, run: function",
        "",
        "Start a task for each event of this kind, and pass it the event",
    ),
    (
        "wait",
        "kind: EventKind, seconds: number?",
        "table?",
        "Wait for the next event of this kind. It gives nil if the time runs out",
    ),
    (
        "command",
        "verb: string, run: function",
        "",
        "Add a slash command, whose task gets the rest of the line",
    ),
    (
        "panel",
        "rows: table?",
        "",
        "Show a panel, or none. A row is text, `{ text =, bar = }` or `{ button =, run = }`",
    ),
    (
        "save",
        "key: string, value: any",
        "",
        "Keep a value for this plugin and account. Nil forgets it",
    ),
    ("load", "key: string", "any", "A value that was kept"),
    ("characters", "", "string[]", "The names of the characters that this program is playing"),
    (
        "send",
        "character: string, value: any",
        "boolean",
        "Give a `message` event to this plugin on one of them, or on `all`",
    ),
    ("stop", "", "", "End the plugin, with all its tasks"),
];
const MESSAGE: (&str, &str) = ("message", "from: string, value: any");

struct Signature {
    name: String,
    parameters: Vec<(String, String)>,
    returns: &'static str,
    help: &'static str,
}

fn fields(list: &str) -> Vec<(String, String)> {
    let fields = list.split(", ").filter_map(|field| field.split_once(": "));
    fields.map(|(name, kind)| (name.to_owned(), kind.to_owned())).collect()
}

fn kind_of(parameter: &Parameter) -> String {
    let kind = match parameter.placeholder {
        "on|off" | "yes|no" => "boolean".to_owned(),
        choices if choices.contains('|') => format!("\"{}\"", choices.replace('|', "\"|\"")),
        "COUNT" | "RANKS" | "BAR" | "SLOT" => "integer".to_owned(),
        "SHARE" | "HEADING" | "POWER" => "number".to_owned(),
        "ITEMS" => "Named[]".to_owned(),
        "TEXT" => "string".to_owned(),
        _ => "Named".to_owned(),
    };
    if parameter.is_optional { kind + "?" } else { kind }
}

fn sections() -> [(&'static str, Vec<Signature>); 3] {
    let own = OWN.map(|(name, parameters, returns, help)| Signature {
        name: name.into(),
        parameters: fields(parameters),
        returns,
        help,
    });
    let views = VIEWS.map(|it| Signature {
        name: it.name.into(),
        parameters: it.argument.map(|name| (name.into(), "string?".into())).into_iter().collect(),
        returns: it.returns,
        help: it.help,
    });
    let commands = FUNCTIONS.iter().map(|it| Signature {
        name: it.name.clone(),
        parameters: it.parameters().map(|it| (it.name.clone(), kind_of(it))).collect(),
        returns: "table? result, string? error, string? code",
        help: it.help,
    });
    [
        ("Tasks, events and settings", own.into()),
        ("The state", views.into()),
        ("Commands", commands.collect()),
    ]
}

fn events() -> impl Iterator<Item = (&'static str, &'static str)> {
    Event::KINDS.into_iter().chain([MESSAGE])
}

/// `wg.lua`, for the Lua language server.
pub fn annotations() -> String {
    let class = |name: &str, list: &str| {
        let fields =
            fields(list).into_iter().map(|(name, kind)| format!("\n---@field {name} {kind}"));
        format!("---@class {name}{}", fields.collect::<String>())
    };
    let kinds: Vec<_> = events().map(|(kind, _)| format!("\n---| \"{kind}\"")).collect();
    let mut parts = vec![
        "---@meta\n-- Made by `waygate plugin types`.".to_owned(),
        "--- A name, a guid, or a row that has a guid.\n---@alias Named string|integer|{ guid: string }".to_owned(),
        format!("---@alias EventKind{}", kinds.concat()),
    ];
    parts.extend(CLASSES.map(|(name, list)| class(name, list)));
    parts.extend(
        events().map(|(kind, list)| {
            class(&format!("Event.{kind}"), &format!("kind: \"{kind}\", {list}"))
        }),
    );
    parts.push("wg = {}".to_owned());
    for Signature { name, parameters, returns, help } in sections().into_iter().flat_map(|it| it.1)
    {
        let mut lines = vec![format!("--- {help}.")];
        lines.extend(parameters.iter().map(|(name, kind)| format!("---@param {name} {kind}")));
        lines.extend((!returns.is_empty()).then(|| format!("---@return {returns}")));
        let overloads = events().filter(|_| name == "on");
        lines.extend(overloads.map(|(kind, _)| {
            format!("---@overload fun(kind: \"{kind}\", run: fun(event: Event.{kind}))")
        }));
        lines.push(format!("function wg.{name}({}) end", names(&parameters)));
        parts.push(lines.join("\n"));
    }
    parts.join("\n\n") + "\n"
}

pub fn reference() -> String {
    let mut lines = vec![
        "# The plugin API\n\nMade by `waygate plugin reference`. [Plugins](plugins.md) says how to use it.".to_owned(),
    ];
    for (title, signatures) in sections() {
        lines.push(format!("\n## {title}\n\n| Function | Does |\n|---|---|"));
        lines.extend(
            signatures.iter().map(|it| {
                format!("| `wg.{}({})` | {} |", it.name, marked(&it.parameters), it.help)
            }),
        );
    }
    for (title, rows) in [("Classes", CLASSES.to_vec()), ("Events", events().collect())] {
        lines.push(format!("\n## {title}\n\n| Name | Fields |\n|---|---|"));
        lines.extend(
            rows.iter().map(|(name, list)| format!("| `{name}` | {} |", marked(&fields(list)))),
        );
    }
    lines.join("\n") + "\n"
}

fn names(fields: &[(String, String)]) -> String {
    fields.iter().map(|it| it.0.as_str()).collect::<Vec<_>>().join(", ")
}

/// With a `?` after each that may be nil.
fn marked(fields: &[(String, String)]) -> String {
    let marked = fields
        .iter()
        .map(|(name, kind)| if kind.ends_with('?') { format!("{name}?") } else { name.clone() });
    marked.collect::<Vec<_>>().join(", ")
}

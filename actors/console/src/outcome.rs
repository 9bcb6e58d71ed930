//! A command's result as a JSON line, and as text for a person.

use api::Refusal;
use serde_json::{Map, Value};
use shared::console::{Outcome, without_password};

/// Columns that only crowd a table. They stay in the JSON.
const JSON_ONLY: [&str; 3] = ["senders", "superseded", "panel"];

pub fn refusal(line: &str, why: String) -> Outcome {
    of(line, Err(why.into()))
}

/// `result` is an object of the command's own fields.
pub(crate) fn of(line: &str, result: Result<Value, Refusal>) -> Outcome {
    let ok = result.is_ok();
    let fields = match result.unwrap_or_else(|refusal| refusal.fields()) {
        Value::Object(fields) => fields,
        _ => Map::new(),
    };
    let lines: Vec<_> = fields
        .iter()
        .filter(|(name, _)| (ok || *name != "code") && *name != "tapped")
        .flat_map(|(name, value)| describe(name, value))
        .collect();
    let text = if lines.is_empty() { "ok".to_owned() } else { lines.join("\n") };

    let mut json = Map::new();
    json.insert("command".to_owned(), without_password(line).into());
    json.insert("ok".to_owned(), ok.into());
    json.extend(fields);
    Outcome { ok, json, text }
}

fn describe(name: &str, value: &Value) -> Vec<String> {
    match value {
        Value::Array(packs) if matches!(name, "packs" | "open_contents") => {
            packs.iter().flat_map(pack).collect()
        }
        Value::Array(events)
            if name == "events" && events.iter().all(|it| it.get("kind").is_some()) =>
        {
            events.iter().map(cell).collect()
        }
        Value::Array(rows) if name != "value" && rows.first().is_some_and(Value::is_object) => {
            table(rows)
        }
        Value::Object(_) if name == "state" => tree(name, value),
        Value::Object(fields) if name == "properties" => {
            fields.iter().flat_map(|(name, value)| describe(name, value)).collect()
        }
        Value::Array(_) | Value::Object(_) if name == "value" => {
            vec![format!("value: {}", cell(&value.to_string().into()))]
        }
        Value::Array(lines) if name == "lines" => lines.iter().map(cell).collect(),
        _ => vec![format!("{name}: {}", cell(value))],
    }
}

/// Each field on a line of its own, indented under its parent.
fn tree(name: &str, value: &Value) -> Vec<String> {
    let branches: Vec<_> = match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, value)| tree(name, value)).collect()
        }
        Value::Array(rows) if rows.first().is_some_and(Value::is_object) => table(rows),
        _ => return vec![format!("{name}: {}", cell(value))],
    };
    std::iter::once(format!("{name}:"))
        .chain(branches.iter().map(|line| format!("  {line}")))
        .collect()
}

fn pack(pack: &Value) -> Vec<String> {
    let items = pack["items"].as_array().map(|items| table(items)).unwrap_or_default();
    let heading = format!("{}:", cell(&pack["name"]));
    [heading].into_iter().chain(items.into_iter().skip(1).map(|line| format!("  {line}"))).collect()
}

/// Objects as aligned columns under their keys.
fn table(rows: &[Value]) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    let keys = rows
        .iter()
        .filter_map(Value::as_object)
        .flat_map(Map::keys)
        .filter(|&key| seen.insert(key));
    let columns = keys.filter(|key| !JSON_ONLY.contains(&key.as_str())).map(|key| {
        std::iter::once(key.clone()).chain(rows.iter().map(|row| cell(&row[key]))).collect()
    });
    let mut lines = vec![String::new(); rows.len() + 1];
    for column in columns.collect::<Vec<Vec<String>>>() {
        let width = column.iter().map(|text| text.chars().count()).max().unwrap_or(0) + 2;
        for (line, text) in lines.iter_mut().zip(column) {
            line.push_str(&format!("{text:width$}"));
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

pub fn in_words(value: &Value) -> String {
    cell(value)
}

/// Control characters are escaped, so that another player's name cannot drive the terminal.
fn cell(value: &Value) -> String {
    let plain = |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    match value {
        Value::String(text) => text.chars().map(plain).collect(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        Value::Number(number) if number.is_f64() => {
            number.as_f64().map(|n| (n * 1e4).round() / 1e4).unwrap_or_default().to_string()
        }
        Value::Object(fields) => {
            let field = |(name, value)| format!("{name} {}", cell(value));
            fields.iter().map(field).collect::<Vec<_>>().join(", ")
        }
        Value::Null => "-".to_owned(),
        other => other.to_string().chars().map(plain).collect(),
    }
}

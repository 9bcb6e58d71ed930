//! Finds one setting by its dotted key, as the console and the settings panel do.

use serde::Serialize;
pub use serde_json::Value;

/// The value at a dotted `path` inside `section`; the whole section if the path is empty.
///
/// An actor answers `config get` with this, from the section that it holds.
pub fn lookup(section: &impl Serialize, path: &str) -> Option<Value> {
    // By way of text, so that an `f32` of 0.8 reads 0.8 and not 0.800000011920929.
    let whole: Value = serde_json::from_str(&serde_json::to_string(section).ok()?).ok()?;
    let mut names = path.split_terminator('.');
    names.try_fold(&whole, |value, name| value.get(name)).cloned()
}

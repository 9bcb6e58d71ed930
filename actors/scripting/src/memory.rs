//! What scripting keeps for an account. Its JSON is a stored format.

use std::collections::{BTreeMap, BTreeSet};

use api::plugins::Permission;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::source::Origin;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// By the plugin's name, so that they follow a file that is moved.
    pub(crate) settings: BTreeMap<String, BTreeMap<String, Value>>,
    /// By the plugin's whole path, so that another file of its name gets none of them.
    pub(crate) permissions: BTreeMap<String, BTreeSet<Permission>>,
    /// For an actor that is rebuilt.
    #[serde(skip)]
    pub(crate) running: Vec<Origin>,
}

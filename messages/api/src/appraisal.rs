//! What examining something reveals.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use types::ObjectId;

use crate::{Target, args::Row};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Examine(Target),
    Close,
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("examine NAME", "Appraise an item, a ware, a creature or a player", |args| {
        args.target().map(Command::Examine)
    }),
    Row::new("close appraisal", "Put the appraisal away", |_| Ok(Command::Close)),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Examined {
    #[serde(flatten)]
    pub appraisal: Appraisal,
    /// What it would take the place of, if it were wielded.
    pub worn: Vec<Appraisal>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Appraisal {
    pub guid: ObjectId,
    pub name: String,
    /// A creature may resist, and then little is learned.
    pub success: bool,
    /// In the order in which a person would read them.
    pub properties: Map<String, Value>,
    /// The keys of the properties that magic has made better, and worse.
    pub improved: Vec<String>,
    pub impaired: Vec<String>,
}

impl Examined {
    /// How much greater a figure is than that of what is worn. Burden adds up over the
    /// pieces; anything else is compared with the best of them.
    pub fn difference(&self, key: &str) -> Option<f64> {
        let figure = |it: &Appraisal| it.properties.get(key)?.as_f64();
        let worn = self.worn.iter().filter_map(figure);
        let worn = if key == "burden" { worn.reduce(|a, b| a + b) } else { worn.reduce(f64::max) };
        Some(figure(&self.appraisal)? - worn?)
    }
}

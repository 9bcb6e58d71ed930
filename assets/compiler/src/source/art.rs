//! The shape of what a source says about its own models, materials and sounds.

use std::collections::BTreeMap;

use sample::art::imported::{Doing, Solid};
use serde::Deserialize;

use super::{lenient::list, numbers::Within};

use super::lenient::Name;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Model {
    pub name: Name,
    pub file: Name,
    pub scale: Option<Within<0, 1000>>,
    /// Scales it to be this tall.
    pub height: Option<Within<0, 100>>,
    #[serde(default)]
    pub facing: Within<-360, 360>,
    pub solid: Option<Solid>,
    /// Nodes of the file to leave out.
    #[serde(default, deserialize_with = "list")]
    pub without: Vec<Name>,
    #[serde(default)]
    pub motions: BTreeMap<Doing, Name>,
    pub speed: Option<Within<1, 20>>,
    #[serde(default)]
    pub sounds: Cries,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cries {
    pub attack: Option<Name>,
    pub die: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Material {
    pub name: Name,
    pub file: Name,
    /// The metres that one repeat covers.
    pub size: Option<Within<0, 100>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sound {
    pub name: Name,
    pub file: Name,
    /// The silence between repeats, where it stands as a thing.
    #[serde(default)]
    pub pause: Within<0, 3600>,
}

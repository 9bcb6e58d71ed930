//! Everything a world can be furnished with: textures, models, figures, skies and sounds.
//!
//! All of it is computed, with no file read and no unseeded randomness, and leaves here as
//! ordinary DAT records. A world's source asks for things by name. Where they stand is not
//! decided here. Models have their origin on the ground, face +Y and are measured in metres.

mod builder;
mod dye;
mod effects;
mod figure;
mod finishes;
mod gate;
pub mod icon;
mod id_maps;
pub mod imported;
mod items;
mod land;
mod materials;
mod missiles;
mod model;
mod monsters;
mod paint;
mod props;
mod reactions;
mod rig;
mod sky;
mod sound;
#[cfg(test)]
mod tests;
mod tunnel;

use std::collections::BTreeMap;

use builder::AssetBuilder;
use content::{GateArt, Look};
use dat::Region;
pub use dye::Dye;
pub use figure::{Bodies, Traits};
pub use items::{Dyed, ItemModels};
pub use land::{Cover, Ground, terrain_word};
pub use reactions::SpellEffect;

use crate::{mesh::Material, records::Records};

type Named<T> = BTreeMap<&'static str, T>;

/// The catalogue of what [`build`] stored.
pub struct Art {
    materials: Named<Material>,
    models: Named<Look>,
    outfits: Named<Look>,
    pub monsters: Named<Look>,
    pub missiles: Named<Look>,
    player_looks: Vec<Look>,
    pub bodies: Bodies,
    pub items: ItemModels,
    gate: GateArt,
    region: Region,
    reactions: reactions::Reactions,
}

/// Must be the first to add a Setup, since servers expect the player's to be the first.
pub fn build(records: &mut Records) -> Art {
    let builder = &mut AssetBuilder::new(records);
    let reactions = reactions::Reactions::store(builder);
    let people = figure::people(builder, &reactions);
    let materials = materials::all(builder);
    let plants = land::plants(builder);

    let mut setups = plants.clone();
    setups.extend(figure::animals(builder));
    setups.extend(props::all(builder, &materials));
    let items = ItemModels::store(builder, &people.wearer);
    setups.extend(items.setups());
    let looks = |setups: Named<_>| -> Named<_> {
        setups.into_iter().map(|(name, id)| (name, Look::of(id))).collect()
    };
    let mut models = looks(setups);
    let (monsters, mut missiles) =
        (looks(monsters::all(builder, &reactions)), looks(missiles::bolts(builder)));
    missiles.insert("arrow", models["arrows"].clone());
    models.insert("player", people.players[0].clone());

    id_maps::store(builder, &items);
    Art {
        models,
        monsters,
        missiles,
        outfits: people.townsfolk,
        player_looks: people.players,
        bodies: people.bodies,
        items,
        gate: gate::art(builder, &materials),
        region: land::region(builder, &plants),
        materials,
        reactions,
    }
}

impl Art {
    pub fn material(&self, name: &str) -> Option<Material> {
        self.materials.get(name).copied()
    }

    pub fn model(&self, name: &str) -> Option<Look> {
        self.models.get(name).cloned()
    }

    /// The player's figure, dressed for a trade.
    pub fn outfit(&self, name: &str) -> Option<Look> {
        self.outfits.get(name).cloned()
    }

    pub fn material_names(&self) -> impl Iterator<Item = &'static str> {
        self.materials.keys().copied()
    }

    pub fn model_names(&self) -> impl Iterator<Item = &'static str> {
        self.models.keys().copied()
    }

    pub fn outfit_names(&self) -> impl Iterator<Item = &'static str> {
        self.outfits.keys().copied()
    }

    pub fn player_looks(&self) -> Vec<Look> {
        self.player_looks.clone()
    }

    pub fn gate_art(&self) -> GateArt {
        self.gate.clone()
    }

    /// The Region for a world of this name and these heights. The caller stores it.
    pub fn region(&self, name: &str, land_height_table: [f32; 256]) -> Region {
        let mut region = Region { region_name: name.to_owned(), ..self.region.clone() };
        region.land_defs.land_height_table = land_height_table;
        region
    }
}

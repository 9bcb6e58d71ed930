//! Things that stand in rooms and streets.

mod furniture;
mod lights;
mod mechanisms;
mod outdoors;
mod passages;

use types::DataId;

use super::{Named, builder::AssetBuilder, model::Model};
use crate::mesh::Material;

/// The few materials that all props share, which is what makes them look alike.
#[derive(Clone, Copy)]
struct Stock {
    planks: Material,
    wood: Material,
    dark_wood: Material,
    stone: Material,
    marble: Material,
    dungeon_wall: Material,
    thatch: Material,
    shingles: Material,
    iron: Material,
    brass: Material,
    linen: Material,
    red: Material,
    blue: Material,
    green: Material,
}

type Maker = fn(&mut AssetBuilder<'_>, Stock) -> Model;

pub(super) fn all(builder: &mut AssetBuilder<'_>, materials: &Named<Material>) -> Named<DataId> {
    let fine = |name: &str, tile| Material { tile, ..materials[name] };
    let stock = Stock {
        planks: fine("planks", 1.4),
        wood: builder.flat(0x8A5A34),
        dark_wood: fine("beam", 1.0),
        stone: fine("stone", 1.6),
        marble: materials["marble"],
        dungeon_wall: materials["dungeon_wall"],
        thatch: materials["thatch"],
        shingles: fine("shingles", 1.5),
        iron: builder.flat(0x3E4148),
        brass: builder.flat(0xD4AC54),
        linen: builder.flat(0xECE2CA),
        red: builder.flat(0xB0403A),
        blue: builder.flat(0x44689C),
        green: builder.flat(0x5C8C4C),
    };
    let makers =
        [furniture::ALL, lights::ALL, mechanisms::ALL, outdoors::ALL, passages::ALL].concat();
    makers.into_iter().map(|(name, make)| (name, make(builder, stock).store(builder))).collect()
}

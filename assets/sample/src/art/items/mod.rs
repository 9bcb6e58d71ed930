//! Things that can be carried. They are a little larger than life, to be seen on the ground.

mod arms;
mod goods;
mod magic;
mod shapes;

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use content::{Grip, Look};
use dat::{Clothing, ClothingBody, ClothingPart, DyeArea, Frame, Pair, Placement};
use glam::{Quat, Vec3};
use types::{DataId, item::Garment};

use super::{
    Named,
    builder::AssetBuilder,
    dye::{COLOURS_IN_A_RUN, Dye, DyePalettes},
    effects,
    figure::{Wearer, garments},
    finishes::Finishes,
    icon,
    model::Model,
};
use crate::mesh::Mesh;
use shapes::Design;
pub(super) use shapes::Shape;

/// The runs of the figure's palette before this one colour the figure itself.
const FIRST_RUN: u8 = 48;

/// An item's model in one colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Dyed {
    pub look: Look,
    /// How it shows when worn, if it is a garment.
    pub garment: Option<Garment>,
    /// Its picture, if that cannot be drawn from `look`.
    pub icon: Option<DataId>,
}

pub struct ItemModels {
    palettes: DyePalettes,
    models: Named<ItemModel>,
}

#[derive(Clone, Copy)]
struct ItemModel {
    setup: DataId,
    run: u8,
    dye: Dye,
    clothing: Option<DataId>,
}

impl ItemModels {
    pub(super) fn store(builder: &mut AssetBuilder<'_>, wearer: &Wearer) -> Self {
        let palettes = DyePalettes::store(builder.records, wearer.palette);
        let mut runs = FIRST_RUN..;
        let mut take_run = |builder: &mut AssetBuilder<'_>, dye| {
            let run = runs.next().expect("the palette has runs to spare");
            palettes.set_default(builder.records, run, dye);
            (run, Finishes::fixed(builder, dye).dyeable(builder, palettes.base, run))
        };
        let mut models = Named::new();
        for &Design(name, dye, shape, make) in arms::ALL.iter().chain(goods::ALL).chain(magic::ALL)
        {
            let (run, finishes) = take_run(builder, dye);
            let setup = setup(builder, &make(finishes), shape);
            models.insert(name, ItemModel { setup, run, dye, clothing: None });
        }
        for &garments::Pattern(name, dye, cut) in garments::ALL {
            let (run, finishes) = take_run(builder, dye);
            let pieces = cut(finishes);
            let setup = match pieces.lies_flat() {
                true => setup(builder, &pieces.folded(), Shape::Flat),
                false => setup(builder, &pieces.assembled(), Shape::Standing),
            };
            let model = ItemModel { setup, run, dye, clothing: None };
            let clothing = model.clothing(builder, &palettes, wearer.setups, pieces.on(wearer));
            models.insert(name, ItemModel { clothing: Some(clothing), ..model });
        }
        Self { palettes, models }
    }

    pub(super) fn setups(&self) -> impl Iterator<Item = (&'static str, DataId)> {
        self.models.iter().map(|(&name, model)| (name, model.setup))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.models.keys().copied()
    }

    /// With no dye, it has its usual colour.
    pub fn dyed(&self, name: &str, dye: Option<Dye>) -> Option<Dyed> {
        let model = self.models.get(name)?;
        let dye = dye.unwrap_or(model.dye);
        let garment = |table| Garment { table, dye: dye as u32, shade: Dye::TRUE_SHADE };
        Some(Dyed {
            look: model.look(&self.palettes, dye),
            garment: model.clothing.map(garment),
            icon: None,
        })
    }
}

impl ItemModel {
    fn look(self, palettes: &DyePalettes, dye: Dye) -> Look {
        let range = palettes.range(self.run, dye);
        Look { base_palette: palettes.base, palettes: vec![range], ..Look::of(self.setup) }
    }

    fn clothing(
        self,
        builder: &mut AssetBuilder<'_>,
        palettes: &DyePalettes,
        wearers: [DataId; 2],
        parts: Vec<(usize, Mesh)>,
    ) -> DataId {
        let records = &mut *builder.records;
        let part = |(part, mesh): (usize, Mesh)| ClothingPart {
            part: part as u32,
            model: mesh.rounded().store(records),
            textures: Vec::new(),
        };
        let parts: Vec<_> = parts.into_iter().map(part).collect();
        let mut bodies = wearers.map(|setup| ClothingBody { setup, parts: parts.clone() }).to_vec();
        // On the ground it only takes its dye.
        bodies.push(ClothingBody { setup: self.setup, parts: Vec::new() });

        let length = COLOURS_IN_A_RUN as u32;
        let colours = Pair { key: u32::from(self.run) * length, value: length };
        let sketch = icon::Sketch::of(records, &Look::of(self.setup));
        let dye = |dye: Dye| {
            let pixels = sketch.paint(records, &self.look(palettes, dye));
            let areas = vec![DyeArea { ranges: vec![colours], palette_set: palettes.set(dye) }];
            dat::Dye { key: dye as u32, icon: icon::store(records, pixels), areas }
        };
        let dyes = Dye::all().map(dye).collect();
        records.add(|id| Clothing { id, buckets: 8, bodies, dye_buckets: 32, dyes })
    }
}

/// A Setup that rests on the ground, with placements for its icon and for the hands that hold it.
fn setup(builder: &mut AssetBuilder<'_>, mesh: &Mesh, shape: Shape) -> DataId {
    let part = (mesh.store(builder.records), mesh, Frame::IDENTITY);
    setup_of_parts(builder, &[part], mesh.bounds(), shape)
}

pub(super) fn setup_of_parts(
    builder: &mut AssetBuilder<'_>,
    parts: &[(DataId, &Mesh, Frame)],
    (min, max): (Vec3, Vec3),
    shape: Shape,
) -> DataId {
    let on_its_back = Quat::from_rotation_x(FRAC_PI_2);
    let edge_on = Quat::from_rotation_z(FRAC_PI_2);
    let (resting, posed, held) = match shape {
        Shape::Standing => (Quat::IDENTITY, Quat::IDENTITY, Vec::new()),
        Shape::Flat => (on_its_back, Quat::IDENTITY, Vec::new()),
        Shape::Shield => (on_its_back, Quat::IDENTITY, vec![(Grip::SHIELD, edge_on)]),
        Shape::Long { lean } => {
            let gripped = Quat::from_rotation_x(-lean) * edge_on;
            let grips = [Grip::RIGHT_HAND, Grip::OFF_HAND, Grip::BOW].map(|grip| (grip, gripped));
            (on_its_back, Quat::from_rotation_y(-FRAC_PI_4), grips.to_vec())
        }
    };

    let [a, b] = [resting * min, resting * max];
    let foot = a.midpoint(b).with_z(a.z.min(b.z));
    let rest = Frame { origin: -foot, orientation: resting };
    let mut model = parts
        .iter()
        .fold(Model::default(), |model, &(id, mesh, frame)| model.part(id, mesh, rest.then(frame)));
    let turns = held.into_iter().map(|(grip, turn)| (grip.placement, turn));
    let placement = |(key, orientation)| Placement {
        key,
        frames: parts
            .iter()
            .map(|part| Frame { origin: Vec3::ZERO, orientation }.then(part.2))
            .collect(),
        hooks: Vec::new(),
    };
    model.setup.placement_frames = turns.chain([(icon::POSE, posed)]).map(placement).collect();
    if let Shape::Long { .. } = shape {
        // An arrow is too thin and quick to see without a streak behind it.
        let hooks = vec![effects::emit(effects::trail(builder, 0xB0B0A0, 0.35), [0.0; 3]).into()];
        model.setup.placement_frames.push(Placement {
            hooks,
            ..placement((Placement::IN_FLIGHT, Quat::from_rotation_x(-FRAC_PI_2)))
        });
    }
    model.store(builder)
}

//! Compiles a plan of rooms and openings into a building: cells within, a shell without.
//!
//! A plan's lines are the middles of its walls. The ground floor is at height 0.

pub(crate) mod catalogue;
mod facade;
mod inside;
mod openings;
mod roof;
mod rooms;
mod shell;
mod stairs;
mod wing;

use dat::Frame;
use glam::Vec3;
use sample::{geometry::Hull, mesh::Material};
use types::DataId;
use wing::Wing;

use crate::{
    context::{CompileContext, Item, What},
    error::Result,
    interior::Interior,
    lint,
    source::{Area, Name, Thing, Written, schema::Plan},
};

const WALL: f32 = 0.3;
const ROOM_HEIGHT: f32 = 3.2;
/// From one floor to the next.
pub(crate) const STOREY: f32 = 3.5;
/// How far the ground floor lies above the ground.
pub(crate) const THRESHOLD: f32 = 0.06;

const MAX_ROOMS: usize = 64;
const MAX_THINGS: usize = 1000;
const MAX_WINGS: usize = 16;
const MAX_CHIMNEYS: usize = 16;
/// No part of a building is farther than this from its origin, along either axis.
const REACH: f32 = 48.0;

/// A compiled plan, which can be built any number of times.
pub(crate) struct Blueprint<'s> {
    lineage: Lineage<'s>,
    pub shell: DataId,
    pub shell_leaves: u32,
    pub footprint: Area,
    /// The space within each wing's walls.
    pub insides: Vec<Hull>,
    pub interior: Interior,
    /// Each with the cell that holds it.
    pub indoors: Vec<(usize, Item<'s>)>,
    pub outdoors: Vec<Item<'s>>,
    /// The largest cell of each room, with the room as written. Empty if any has no way in.
    pub rooms: Vec<(usize, Written<'s, toml::Spanned<Area>>)>,
}

/// A plan, then the plan that it is like, and so on.
#[derive(Clone)]
struct Lineage<'s>(Vec<Written<'s, Plan>>);

/// The materials of a building's outside.
struct Style {
    walls: Material,
    roof: Material,
    trim: Material,
    masonry: Material,
    shutters: Option<Material>,
    is_framed: bool,
}

impl<'s> Blueprint<'s> {
    pub(crate) fn compile(
        plan: Written<'s, Plan>,
        like: Option<&Self>,
        context: &mut CompileContext,
    ) -> Result<Self> {
        let ancestors = like.iter().flat_map(|like| like.lineage.0.iter().copied());
        let lineage = Lineage([plan].into_iter().chain(ancestors).collect());
        let (rooms, chimneys) =
            (lineage.list(|plan| &plan.room), lineage.list(|plan| &plan.chimneys));
        let name = plan.part(|plan| &plan.name);
        let Some(file) = rooms.first().map(|room| room.file) else {
            return Err(name.mistake("a plan needs a [[plan.room]], or to be `like` another"));
        };
        name.limit("rooms in a plan", rooms.len(), MAX_ROOMS)?;
        name.limit("chimneys in a plan", chimneys.len(), MAX_CHIMNEYS)?;
        let wings = lineage.list(|plan| &plan.wings);
        name.limit("wings in a plan", wings.len(), MAX_WINGS)?;

        let style = lineage.style(context)?;
        let wings = Wing::all(&wings, &rooms)?;
        let (layout, outer_openings) = inside::lay_out(&rooms, &wings, &style, context)?;
        let blank = context.stock_material("portal");
        let interior = Interior::compile(layout.spaces, blank, file, &mut context.records)?;
        let indoors: Vec<_> = layout
            .items
            .into_iter()
            .filter_map(|item| locate(item, &interior))
            .collect::<Result<_>>()?;

        let is_joined = lint::rooms(file, &interior, &indoors, &mut context.warnings);
        let volume = |cell: &usize| {
            let (min, max) = interior.bounds(*cell);
            (max - min).element_product() as u32
        };
        let areas = rooms.iter().filter(|_| is_joined).map(|room| room.part(|it| &it.area));
        let rooms = areas
            .filter_map(|area| Some((interior.cells_of(area.line()).max_by_key(volume)?, area)))
            .collect();

        let mut mesh = shell::mesh(&wings, &outer_openings, &style);
        for exit in interior.exits() {
            mesh.portal(blank, &exit.outline);
        }
        let things = lineage.list(|plan| &plan.things).into_iter();
        let count = things.clone().map(|thing| thing.get_ref().count()).sum::<usize>();
        name.limit("things in a plan", indoors.len() + count, MAX_THINGS)?;
        let on_the_ground = Frame::at(Vec3::NEG_Z * THRESHOLD);
        let mut outdoors: Vec<_> =
            things.flat_map(|thing| Item::copies(thing, on_the_ground)).collect();
        for chimney in chimneys {
            let top = roof::add_chimney(&mut mesh, chimney, &wings, &style)?;
            let what = What::Fixture(context.stock_model("smoke").setup);
            outdoors.push(Item { what, frame: Frame::at(top) });
        }
        let (shell, shell_leaves) = mesh.store_shell(&mut context.records);
        let footprint = wings.iter().map(|wing| wing.area).fold(wings[0].area, Area::union);
        let insides = wings.iter().map(|wing| wing.hull().grown(-WALL)).collect();
        Ok(Self {
            lineage,
            shell,
            shell_leaves,
            footprint,
            insides,
            interior,
            indoors,
            outdoors,
            rooms,
        })
    }

    /// The plan's things and one building's own: those indoors, and those outside.
    pub(crate) fn furnished_with(
        &self,
        things: impl Iterator<Item = Written<'s, toml::Spanned<Thing>>>,
    ) -> Result<Furnishing<'s>> {
        let (mut indoors, mut outdoors) = (self.indoors.clone(), self.outdoors.clone());
        for thing in things {
            thing.limit(
                "things in a building",
                indoors.len() + outdoors.len() + thing.get_ref().count(),
                MAX_THINGS,
            )?;
            let storey = thing.get_ref().storey.unwrap_or(0);
            for item in Item::copies(thing, Frame::at(Vec3::Z * STOREY * storey as f32)) {
                match self.interior.cell_at(item.frame.origin) {
                    Some(cell) => indoors.push((cell, item)),
                    None if storey != 0 => {
                        return Err(thing.mistake("this is in no room of that storey"));
                    }
                    None => outdoors.push(Item {
                        frame: Frame::at(Vec3::NEG_Z * THRESHOLD).then(item.frame),
                        ..item
                    }),
                }
            }
        }
        Ok((indoors, outdoors))
    }
}

type Furnishing<'s> = (Vec<(usize, Item<'s>)>, Vec<Item<'s>>);

fn locate<'s>(item: Item<'s>, interior: &Interior) -> Option<Result<(usize, Item<'s>)>> {
    match (interior.cell_at(item.frame.origin), item.what) {
        (Some(cell), _) => Some(Ok((cell, item))),
        (None, What::Thing(thing)) => Some(Err(thing.mistake("this stands under the stairs"))),
        // A railing that would stand under the next flight.
        (None, _) => None,
    }
}

fn check_reach<T>(area: Area, written: Written<toml::Spanned<T>>) -> Result<()> {
    if area.min.abs().max(area.max.abs()).max_element() > REACH {
        return Err(
            written.mistake(format!("a building reaches at most {REACH} m from its origin"))
        );
    }
    Ok(())
}

impl<'s> Lineage<'s> {
    fn list<T>(&self, pick: fn(&'s Plan) -> &'s Vec<T>) -> Vec<Written<'s, T>> {
        let nearest = self.0.iter().find(|plan| !pick(plan.item).is_empty());
        nearest.into_iter().flat_map(|plan| plan.each(pick)).collect()
    }

    fn name(&self, pick: fn(&'s Plan) -> &'s Option<Name>) -> Option<Written<'s, Name>> {
        self.0.iter().find_map(|plan| plan.each(pick).next())
    }

    fn style(&self, context: &CompileContext) -> Result<Style> {
        let shutters = self.name(|plan| &plan.shutters);
        Ok(Style {
            walls: context.material(self.name(|plan| &plan.walls), "plaster")?,
            roof: context.material(self.name(|plan| &plan.roof), "tiles")?,
            trim: context.material(self.name(|plan| &plan.trim), "beam")?,
            masonry: context.material(self.name(|plan| &plan.masonry), "stone")?,
            shutters: shutters.map(|name| context.material(Some(name), "beam")).transpose()?,
            is_framed: self.0.iter().find_map(|plan| plan.framed).unwrap_or(false),
        })
    }
}

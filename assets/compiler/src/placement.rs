//! Sets things, buildings and dungeons down in their landblocks.

use std::collections::BTreeMap;

use content::{Plot, PlotKind};
use dat::{Building, BuildingPortal, CellPortal, EnvCell, Frame, LandBlockInfo, Stab};
use glam::{Vec2, Vec3};
use pathfinding::Goal;
use sample::geometry::TOLERANCE;
use toml::Spanned;
use types::{CellId, DataId, Heading, LandblockId, Position, places::LandmarkKind};

use crate::{
    building::{Blueprint, STOREY, THRESHOLD, catalogue::Catalogue},
    context::{CompileContext, Item, What},
    error::Result,
    footprint::Footprint,
    interior::Interior,
    land::{Land, sites},
    lint::Way,
    population::Population,
    source::{
        Area, Kind, Thing, Written,
        schema::{Site, Things},
    },
};

const MAX_BUILDINGS: usize = 2000;
/// Only so many buildings of one plan are walked through.
const MAX_WALKED_COPIES: usize = 3;
const MAX_CELLS: usize = 100_000;
const MAX_CELLS_IN_A_LANDBLOCK: usize = 10_000;

pub(crate) struct Placement<'s> {
    pub population: Population<'s>,
    pub landblocks: BTreeMap<LandblockId, LandBlockInfo>,
    cell_count: usize,
    pub footprints: Vec<Footprint>,
    pub plots: Vec<Plot>,
    pub ways: Vec<Way>,
    copies: BTreeMap<DataId, usize>,
}

impl<'s> Placement<'s> {
    pub(crate) fn new() -> Self {
        Self {
            population: Population::new(),
            landblocks: BTreeMap::new(),
            cell_count: 0,
            footprints: Vec::new(),
            plots: Vec::new(),
            ways: Vec::new(),
            copies: BTreeMap::new(),
        }
    }

    pub(crate) fn site(
        &mut self,
        site: Written<'s, Site>,
        land: &mut Land,
        plans: &mut Catalogue<'s>,
        context: &mut CompileContext,
    ) -> Result<()> {
        let centre = Frame::at(site.at.get_ref().0.extend(0.0));
        let haven = site.safe.zip(land.position(centre.origin, Heading::NORTH));
        self.population
            .havens
            .extend(haven.map(|(radius, centre)| content::Haven { centre, radius: radius.0 }));
        let plot = |origin| Plot {
            name: site.name.get_ref().clone(),
            origin,
            kind: PlotKind::Site { radius: site.radius.0 },
        };
        self.plots.extend(land.position(centre.origin, Heading::NORTH).map(plot));
        if let Some((title, at)) =
            site.each(|it| &it.title).next().zip(land.position(centre.origin, Heading::NORTH))
        {
            self.population.add_landmark(
                &crate::tables::text(title)?,
                LandmarkKind::Site,
                at,
                site.radius.0,
            );
        }
        for thing in site.each(|site| &site.things) {
            for Item { what, frame } in Item::copies(thing, centre) {
                let position = land.position(frame.origin, Heading::of(frame.orientation));
                let position =
                    position.ok_or_else(|| thing.mistake("this is outside its realm"))?;
                if let Kind::Building { plan, things } = &thing.item.get_ref().kind {
                    let blueprint = &plans.find(plan, thing, context)?;
                    check_ground(land, frame, blueprint.footprint, thing)?;
                    self.building(
                        plan,
                        blueprint,
                        position,
                        thing,
                        thing.file.quote(things),
                        context,
                    )?;
                    let (area, eaves) = (blueprint.footprint, 2.0);
                    let middle = frame.apply(area.centre().extend(0.0)).truncate();
                    sites::clear(land, middle, area.size().length() / 2.0 + eaves);
                } else {
                    if let Some(distance) = thing.get_ref().kind.elbow_room() {
                        sites::clear(land, frame.origin.truncate(), distance);
                    }
                    self.outdoors(what, position, context)?;
                }
            }
        }
        Ok(())
    }

    fn outdoors(
        &mut self,
        what: What<'s>,
        position: Position,
        context: &CompileContext,
    ) -> Result<()> {
        if let Some(id) = self.population.add(what, position, context)? {
            self.landblock(position.landblock())
                .objects
                .push(Stab { id, frame: frame_of(position) });
        }
        Ok(())
    }

    fn building(
        &mut self,
        plan: &str,
        blueprint: &Blueprint<'s>,
        position: Position,
        thing: Written<Spanned<Thing>>,
        things: Written<'s, Things>,
        context: &mut CompileContext,
    ) -> Result<()> {
        thing.limit("buildings in a world", self.footprints.len() + 1, MAX_BUILDINGS)?;
        let footprint =
            Footprint { position, area: blueprint.footprint, insides: blueprint.insides.clone() };
        if self.footprints.iter().any(|other| other.overlaps(&footprint)) {
            return Err(thing.mistake("this building overlaps an earlier one"));
        }
        self.footprints.push(footprint);

        let (landblock, interior) = (position.landblock(), &blueprint.interior);
        let frame = frame_of(position).then(Frame::at(Vec3::Z * THRESHOLD));
        let first = self.reserve(landblock, interior, thing)?;
        let (indoors, outdoors) = blueprint.furnished_with(things.each(|it| it))?;
        self.interior(interior, &indoors, first, frame, context)?;
        let kind = PlotKind::Plan {
            cells: [0, interior.cell_count() as u16].map(|it| first.index() + it),
            storey_height: STOREY,
        };
        self.plots.push(Plot {
            name: plan.to_lowercase(),
            origin: position_of(position.cell, frame),
            kind,
        });
        self.note_ways(blueprint, &indoors, first, frame, thing);
        let number = |cell: usize| first.index() + cell as u16;
        let portals = interior.exits().map(|exit| BuildingPortal {
            flags: CellPortal::EXACT_MATCH | CellPortal::FACES_OWNER,
            other_cell_id: number(exit.cell),
            other_portal_id: exit.portal as u16,
            stab_list: interior.visible_from(exit.cell).into_iter().map(number).collect(),
        });
        let (model_id, num_leaves) = (blueprint.shell, blueprint.shell_leaves);
        self.landblock(landblock).buildings.push(Building {
            model_id,
            frame,
            num_leaves,
            portals: portals.collect(),
        });

        for item in &outdoors {
            let position = position_of(position.cell, frame.then(item.frame)).on_land_cell();
            let position = position.ok_or_else(|| thing.mistake("this reaches off the map"))?;
            self.outdoors(item.what, position, context)?;
        }
        Ok(())
    }

    fn note_ways(
        &mut self,
        blueprint: &Blueprint,
        items: &[(usize, Item)],
        first: CellId,
        frame: Frame,
        building: Written<Spanned<Thing>>,
    ) {
        let copies = self.copies.entry(blueprint.shell).or_default();
        *copies += 1;
        let outside = blueprint.interior.doorsteps().filter_map(|it| {
            position_of(first.landblock().cell(1), frame.then(Frame::at(it))).on_land_cell()
        });
        // A place in a building with a door may be one that only `tele` leads to.
        let has_door = blueprint.interior.doorsteps().next().is_some();
        let inside = items.iter().filter(|(_, item)| item.is_rings() || !has_door);
        let from: Vec<_> = outside.chain(arrivals(inside, first, frame)).collect();
        let square_metres = 3000 + 8 * blueprint.footprint.size().element_product() as usize;
        for &(cell, area) in blueprint.rooms.iter().filter(|_| *copies <= MAX_WALKED_COPIES) {
            let cause = format!(
                "nobody can walk into this building's room at {}:{}: something bars the way",
                area.file.path.display(),
                area.line()
            );
            let to = floor_of(&blueprint.interior, cell, first, frame);
            self.ways.push(Way {
                from: from.clone(),
                to,
                square_metres,
                warning: building.warning(cause),
            });
        }
    }

    /// Takes cell numbers for an interior, and returns the first.
    pub(crate) fn reserve<T>(
        &mut self,
        landblock: LandblockId,
        interior: &Interior,
        asked_by: Written<Spanned<T>>,
    ) -> Result<CellId> {
        self.cell_count += interior.cell_count();
        asked_by.limit("cells in a world", self.cell_count, MAX_CELLS)?;
        let taken = &mut self.landblock(landblock).num_cells;
        let first = landblock.cell(CellId::FIRST_INDOOR_INDEX + *taken as u16);
        *taken += interior.cell_count() as u32;
        asked_by.limit("cells in a landblock", *taken as usize, MAX_CELLS_IN_A_LANDBLOCK)?;
        Ok(first)
    }

    pub(crate) fn interior(
        &mut self,
        interior: &Interior,
        items: &[(usize, Item<'s>)],
        first: CellId,
        frame: Frame,
        context: &mut CompileContext,
    ) -> Result<()> {
        let mut cells = interior.set_down(first, frame);
        for &(index, item) in items {
            let (cell, frame) = (&mut cells[index], frame.then(item.frame));
            if let Some(id) =
                self.population.add(item.what, position_of(CellId(cell.id.0), frame), context)?
            {
                cell.flags |= EnvCell::HAS_STATIC_OBJECTS;
                cell.static_objects.push(Stab { id, frame });
            }
        }
        cells.iter().for_each(|cell| context.records.put(cell.id, cell));
        Ok(())
    }

    fn landblock(&mut self, id: LandblockId) -> &mut LandBlockInfo {
        let bare = || LandBlockInfo { id: id.info_record(), ..LandBlockInfo::default() };
        self.landblocks.entry(id).or_insert_with(bare)
    }
}

pub(crate) fn arrivals<'i, 's: 'i>(
    items: impl IntoIterator<Item = &'i (usize, Item<'s>)>,
    first: CellId,
    frame: Frame,
) -> impl Iterator<Item = Position> {
    let arrivals = items.into_iter().filter(|(_, item)| item.is_arrival());
    arrivals.map(move |(cell, item)| {
        position_of(CellId(first.0 + *cell as u32), frame.then(item.frame))
    })
}

/// Anywhere well within a cell.
pub(crate) fn floor_of(interior: &Interior, cell: usize, first: CellId, frame: Frame) -> Goal {
    let (min, max) = interior.bounds(cell);
    let at = position_of(
        CellId(first.0 + cell as u32),
        frame.then(Frame::at(min.midpoint(max).with_z(min.z))),
    );
    let radius = (max - min).truncate().min_element() / 2.0;
    Goal { at, radius, tolerance: radius.max(1.0) }
}

fn check_ground(
    land: &Land,
    frame: Frame,
    footprint: Area,
    thing: Written<Spanned<Thing>>,
) -> Result<()> {
    let height = |point: Vec2| land.ground_height(frame.apply(point.extend(0.0)).truncate());
    let is_level = |corner| (height(corner) - height(Vec2::ZERO)).abs() < 10.0 * TOLERANCE;
    if frame.origin.z != 0.0 {
        Err(thing.mistake("a building stands on the ground, so it cannot have `up`"))
    } else if !footprint.corners().into_iter().all(is_level) {
        Err(thing.mistake(
            "the ground is not level here: keep buildings 34 m within their site's radius, \
             and away from shores",
        ))
    } else {
        Ok(())
    }
}

fn frame_of(position: Position) -> Frame {
    Frame { origin: position.point, orientation: position.rotation }
}

fn position_of(cell: CellId, frame: Frame) -> Position {
    Position { cell, point: frame.origin, rotation: frame.orientation }
}

//! Whether a saved place is still one to stand in, and if not the nearest that is. A world can be
//! edited between two visits. All of this reads the disk, so it runs in jobs.

use std::{collections::BTreeSet, sync::Arc};

use collision::{Body, Obstacles, Shape, Space};
use glam::{Vec2, Vec3};
use records::{Displaced, Displacement, Found, PlaceCheck, Sighting};
use types::{CELL_SIZE, LANDBLOCK_SIZE, LandblockId, ObjectId, Position};
use world::{Assets, Attempt, Cell, Detail, Landblock, LoadError, Resident, WALKABLE_NORMAL_Z};

/// A body that comes to rest within this many metres of its saved place is still in it.
pub(crate) const SAME_PLACE: f32 = 2.0;
/// Long enough to drop that far.
const SETTLING: (usize, f32) = (20, 0.04);
/// In landblocks. Beyond that the start is as good a place as any.
const SEARCH_RADIUS: u8 = 2;
/// Placing a body looks 4 m around a spot, so spots this far apart leave little out.
const SPOT_SPACING: f32 = 6.0;
const MAX_SPOTS_TRIED: usize = 256;

pub struct SavedPlaces {
    pub player: ObjectId,
    pub(crate) serial: u64,
    pub(crate) seen: Sighting,
    pub(crate) lifestone: Option<Position>,
    /// What is not in the data files but may be stood on, such as gates.
    pub(crate) obstacles: Obstacles,
}

impl SavedPlaces {
    pub fn check(&self, assets: &Assets) -> Found {
        let (mut area, obstacles) = (Area::new(assets), &self.obstacles);
        let Attempt { value, failed_reads } = world::attempt(|| {
            let position =
                area.check(self.seen.position, self.seen.fall_from.is_some(), obstacles)?;
            let lifestone =
                self.lifestone.map(|place| area.check(place, false, obstacles)).transpose()?;
            Ok::<_, LoadError>((position, lifestone.unwrap_or(PlaceCheck::Unchanged)))
        });
        // A record that cannot be read now is no reason to move anyone for good.
        let checks = value.inspect_err(|error| tracing::warn!("{error}")).ok();
        let (position, lifestone) = checks
            .filter(|_| failed_reads == 0)
            .unwrap_or((PlaceCheck::Unchanged, PlaceCheck::Unchanged));
        Found::SavedPlaces { serial: self.serial, position, lifestone }
    }
}

/// A client keeps its own feet on ground that only rises or sinks, and steps aside by this much.
const STEP: f32 = 0.5;
/// What lies nearer than this to the ground is left there.
const SLACK: f32 = 0.3;

/// Each with what it may be standing on that is not in the data files.
pub struct Places(pub(crate) Vec<(Displaced, Position, Obstacles)>);

impl Places {
    /// Reads the disk. A record that cannot be read now is no reason to move anything.
    pub fn check(&self, assets: &Assets) -> Vec<Displacement> {
        let mut area = Area::new(assets);
        let check = |&(subject, from, ref obstacles): &(Displaced, Position, Obstacles)| {
            let attempt = world::attempt(|| area.place_for(from, obstacles));
            let to = attempt.value.ok().filter(|_| attempt.failed_reads == 0)?;
            let stays = to.is_some_and(|to| {
                let (offset, is_outdoors) =
                    (from.offset_to(&to), !from.cell.is_indoors() && !to.cell.is_indoors());
                let is_near =
                    offset.length() <= SAME_PLACE && (is_outdoors || to.cell == from.cell);
                match subject {
                    Displaced::Player(_) => {
                        is_near || is_outdoors && offset.truncate().length() <= STEP
                    }
                    Displaced::LifestoneOf(_) => is_near,
                    Displaced::Dropped(_) => {
                        is_near
                            && (!is_outdoors
                                || offset.z.abs() <= SLACK
                                || offset.truncate().length() > SLACK)
                    }
                }
            });
            (!stays).then_some(Displacement { subject, from, to })
        };
        self.0.iter().filter_map(check).collect()
    }
}

/// As much of the world as has had to be loaded.
struct Area<'a> {
    assets: &'a Assets,
    resident: Resident,
}

impl<'a> Area<'a> {
    fn new(assets: &'a Assets) -> Self {
        Self { assets, resident: Resident::default() }
    }

    /// Where a body that is put at a place comes to rest, or else the nearest good place.
    fn place_for(
        &mut self,
        place: Position,
        obstacles: &Obstacles,
    ) -> Result<Option<Position>, LoadError> {
        match self.rest_near(place, false, obstacles)? {
            None => self.nearest_to(place, obstacles),
            rest => Ok(rest),
        }
    }

    fn check(
        &mut self,
        place: Position,
        is_falling: bool,
        obstacles: &Obstacles,
    ) -> Result<PlaceCheck, LoadError> {
        if let Some(rest) = self.rest_near(place, is_falling, obstacles)? {
            let is_lost = !self.resident.has_cell(place.cell)
                || (place.cell.is_indoors() && !self.is_in_its_room(&place));
            let is_renumbered = is_lost && rest.cell != place.cell;
            return Ok(if is_renumbered {
                PlaceCheck::Renumbered(rest)
            } else {
                PlaceCheck::Unchanged
            });
        }
        Ok(self.nearest_to(place, obstacles)?.map_or(PlaceCheck::Gone, PlaceCheck::Moved))
    }

    fn nearest_to(
        &mut self,
        place: Position,
        obstacles: &Obstacles,
    ) -> Result<Option<Position>, LoadError> {
        let mut spots = match self.load(place.landblock())? {
            _ if !place.cell.is_indoors() => self.land_spots(&place)?,
            Some(home) if home.is_dungeon() => room_spots(&home, &place).collect(),
            Some(home) => room_spots(&home, &place).chain(self.land_spots(&place)?).collect(),
            // What surrounds a dungeon on the map has nothing to do with it.
            None => Vec::new(),
        };
        spots.sort_by_cached_key(|spot| remoteness(&place, spot));
        for spot in spots.into_iter().take(MAX_SPOTS_TRIED) {
            self.load_around(&spot)?;
            if let Some(body) = self.settle(spot, obstacles, false) {
                return Ok(Some(body));
            }
        }
        Ok(None)
    }

    /// Where a body put at a saved place ends up, if that is still the same place.
    fn rest_near(
        &mut self,
        place: Position,
        is_falling: bool,
        obstacles: &Obstacles,
    ) -> Result<Option<Position>, LoadError> {
        self.load_around(&place)?;
        let home = self.resident.get(place.landblock());
        let rooms = home.into_iter().flat_map(|home| home.cells());
        let holders = rooms.filter(|room| room.contains(waist(&place))).map(|room| room.id);
        let cells = [place.cell].into_iter().chain(holders);
        let mut tries = cells.flat_map(|cell| {
            [&Obstacles::default(), obstacles]
                .map(|obstacles| self.settle(Position { cell, ..place }, obstacles, is_falling))
        });
        Ok(tries.find_map(|rest| rest.filter(|rest| rest.distance_to(&place) <= SAME_PLACE)))
    }

    fn is_in_its_room(&self, place: &Position) -> bool {
        self.resident.cell(place.cell).is_some_and(|room| room.contains(waist(place)))
    }

    /// Puts a body down as a client does. Unless it is falling, it must find its feet.
    fn settle(&self, spot: Position, obstacles: &Obstacles, is_falling: bool) -> Option<Position> {
        let space = Space { resident: &self.resident, obstacles };
        let mut body = Body::new(Shape::HUMAN, spot);
        body.place(space, spot).ok()?;
        let (ticks, seconds) = SETTLING;
        for _ in 0..ticks {
            if is_falling || body.on_ground() {
                let land = self.resident.get(body.position.landblock())?;
                let is_playable = body.position.cell.is_indoors() || has_outdoors(land);
                return is_playable.then_some(body.position);
            }
            body.step(space, Vec3::ZERO, seconds);
        }
        None
    }

    /// Dry, walkable terrain: straight above or below a place, and on a grid all around it.
    fn land_spots(&self, place: &Position) -> Result<Vec<Position>, LoadError> {
        let Some(place) = place.on_land_cell() else { return Ok(Vec::new()) };
        let steps = (LANDBLOCK_SIZE / SPOT_SPACING) as u8;
        let along = || (0..steps).map(|step| (f32::from(step) + 0.5) * SPOT_SPACING);
        let mut spots = Vec::new();
        for id in place.landblock().around(SEARCH_RADIUS) {
            let land = self.assets.load_landblock(id, Detail::Terrain)?;
            let Some(Landblock { terrain, .. }) = land.as_deref().filter(|it| has_outdoors(it))
            else {
                continue;
            };
            let own = (id == place.landblock()).then_some((place.point.x, place.point.y));
            let grid = along().flat_map(|x| along().map(move |y| (x, y)));
            let firm = own.into_iter().chain(grid).filter(|&(x, y)| {
                terrain.water_depth_at(x, y) == 0.0
                    && terrain.ground_at(x, y).normal.z >= WALKABLE_NORMAL_Z
            });
            spots.extend(firm.filter_map(|(x, y)| {
                Position::outdoors(id, Vec3::new(x, y, terrain.height_at(x, y)), place.heading())
            }));
        }
        Ok(spots)
    }

    /// A building may reach in from the next landblock.
    fn load_around(&mut self, place: &Position) -> Result<(), LoadError> {
        if self.load(place.landblock())?.is_none_or(|home| home.is_dungeon()) {
            return Ok(());
        }
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, y)| {
            let point = place.point + Vec3::new(x, y, 0.0) * CELL_SIZE;
            Position { point, ..*place }.on_land_cell().map(|corner| corner.landblock())
        });
        let near: BTreeSet<_> = corners.into_iter().flatten().collect();
        near.into_iter().try_for_each(|id| self.load(id).map(drop))
    }

    fn load(&mut self, id: LandblockId) -> Result<Option<Arc<Landblock>>, LoadError> {
        if self.resident.get(id).is_none() && !self.resident.is_absent(id) {
            match self.assets.load_landblock(id, Detail::Full)? {
                Some(landblock) => self.resident.insert(landblock),
                None => self.resident.mark_absent(id),
            }
        }
        Ok(self.resident.get(id).cloned())
    }
}

fn has_outdoors(land: &Landblock) -> bool {
    !land.is_dungeon() && !land.terrain.is_open_sea()
}

fn waist(place: &Position) -> Vec3 {
    place.point + Vec3::Z * Shape::HUMAN.radius()
}

/// In centimetres. Outdoors height does not count, since all the ground may have risen or sunk.
fn remoteness(from: &Position, spot: &Position) -> u32 {
    let offset = from.offset_to(spot);
    let metres = if from.cell.is_indoors() { offset.length() } else { offset.truncate().length() };
    (metres * 100.0) as u32
}

/// In each room, the bit of floor nearest to a place, and the middle of the floor.
fn room_spots(home: &Landblock, place: &Position) -> impl Iterator<Item = Position> {
    let in_room = |room: &Cell| {
        let corners = || room.hull().faces().iter().flat_map(|face| face.corners());
        let (low, high) = (corners().reduce(Vec3::min)?, corners().reduce(Vec3::max)?);
        let middle = low.midpoint(high).truncate();
        let span = ((high - low).truncate() / 2.0 - Shape::HUMAN.radius() * 2.0).max(Vec2::ZERO);
        let wanted = room.frame.to_local(place.point).truncate();
        let nearest = middle + (wanted - middle).max(-span).min(span);
        Some([nearest, middle].map(|spot| Position {
            cell: room.id,
            point: room.frame.apply(spot.extend(low.z)),
            ..*place
        }))
    };
    home.cells().filter_map(in_room).flatten()
}

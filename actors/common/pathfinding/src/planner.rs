//! Paths of any length. It reads the landblocks that it needs, so it runs in jobs.

use collision::{Body, Obstacles, Shape, Space};
use glam::Vec3;
use types::{LandblockId, Position};
use world::{Assets, Detail, Resident};

use crate::{
    Goal, NoWay,
    overland::{Overland, SPACING},
    search::{find, straight},
    walking::{Walker, straighten},
};

/// Some 200 m square.
const MAX_NODES: usize = 40_000;
/// One search reaches for a point this many further along the way over the terrain.
const LEG: usize = 5;
/// A longer path is cut short, and planned on from its end.
const MAX_METRES: f32 = 2000.0;
/// The terrain's way may end this far short, since stairs or a bridge may do the rest.
const MAX_SHORTFALL: f32 = 120.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub corners: Vec<Position>,
    pub metres: f32,
    pub is_complete: bool,
}

pub struct Planner<'a> {
    assets: &'a Assets,
    shape: Shape,
    obstacles: &'a Obstacles,
    resident: Resident,
    overland: Overland<'a>,
}

impl<'a> Planner<'a> {
    pub fn new(assets: &'a Assets, shape: Shape, obstacles: &'a Obstacles) -> Self {
        let (resident, overland) = (Resident::default(), Overland::new(assets));
        Self { assets, shape, obstacles, resident, overland }
    }

    pub fn path(&mut self, from: &Position, goal: &Goal) -> Result<Path, NoWay> {
        let goal = Goal { at: self.ground_at(&goal.at)?, ..*goal };
        let is_underground = self.is_in_dungeon(from) || self.is_in_dungeon(&goal.at);
        if is_underground && from.landblock() != goal.at.landblock() {
            return Err(NoWay::Apart);
        }
        let is_near = is_underground || from.distance_to(&goal.at) <= SPACING * LEG as f32;
        let start = Walker::new(self.stand(from).ok_or(NoWay::NoStart)?);
        let (mut path, is_complete) = match is_near.then(|| self.leg(&start, &goal)) {
            Some(Ok(path)) => (path, true),
            Some(Err(why)) if is_underground => return Err(why),
            // What is near may be up a cliff, and the way there long.
            near => self.overland(start, &goal, near.and_then(Result::err))?,
        };
        let corners: Vec<_> = path.drain(1..).map(|walker| *walker.at()).collect();
        let legs = [from].into_iter().chain(&corners).zip(&corners);
        Ok(Path { metres: legs.map(|(a, b)| a.distance_to(b)).sum(), corners, is_complete })
    }

    /// Whether a straight walk gets there, and touches nothing.
    pub fn is_straight(&mut self, from: &Position, goal: &Goal) -> bool {
        let start = self.stand(from).map(Walker::new);
        start.is_some_and(|start| straight(self.space(), &start, goal).is_some())
    }

    /// The spot of floor or land that is meant by a point in the air, or under the terrain.
    pub(crate) fn ground_at(&mut self, at: &Position) -> Result<Position, NoWay> {
        let mut at = self.locate(at)?;
        if !at.cell.is_indoors() {
            self.load_around(&at);
            let land = self.resident.ground_height(&at).ok_or(NoWay::NoSuchPlace)?;
            at = self.locate(&Position { point: at.point.with_z(at.point.z.max(land)), ..at })?;
        }
        let landed = self.stand(&at).map(|body| body.position);
        let below = landed.filter(|it| it.offset_to(&at).truncate().length() < 0.1);
        Ok(Position { point: at.point.with_z(below.unwrap_or(at).point.z), ..at })
    }

    /// The same point, named by the cell that holds the air just above it.
    fn locate(&mut self, at: &Position) -> Result<Position, NoWay> {
        let at =
            if at.cell.is_indoors() { *at } else { at.on_land_cell().ok_or(NoWay::NoSuchPlace)? };
        self.load_around(&at);
        if !self.resident.has_cell(at.cell) {
            return Err(NoWay::NoSuchPlace);
        }
        let located = self.resident.locate(&Position { point: at.point + Vec3::Z * 0.2, ..at });
        located.map(|it| Position { point: it.point.with_z(at.point.z), ..it }).ok_or(NoWay::InRock)
    }

    pub(crate) fn is_in_dungeon(&mut self, at: &Position) -> bool {
        at.cell.is_indoors() && {
            self.load(at.landblock());
            self.resident.get(at.landblock()).is_some_and(|it| it.is_dungeon())
        }
    }

    /// Joins searches along the terrain's way. `near` is why a search straight there failed.
    fn overland(
        &mut self,
        start: Walker,
        goal: &Goal,
        near: Option<NoWay>,
    ) -> Result<(Vec<Walker>, bool), NoWay> {
        let way = self.overland.way(start.at(), &goal.at);
        if way.last().unwrap_or(start.at()).distance_to(&goal.at) > MAX_SHORTFALL {
            return Err(NoWay::CutOff);
        }
        if let Some(why) = near.filter(|_| way.len() <= 2 * LEG) {
            return Err(why);
        }
        let (mut path, mut misses, mut is_complete) = (vec![start.clone()], 0, true);
        let mut here = start;
        for &at in way[..way.len().saturating_sub(LEG / 2)].iter().skip(LEG).step_by(LEG) {
            match self.leg(&here, &Goal { at, radius: SPACING / 2.0, tolerance: 1.5 * SPACING }) {
                Ok(leg) => (_, misses) = (path.extend(leg.into_iter().skip(1)), 0),
                // That point may be within some walls, and the next beyond them.
                Err(_) if misses < 2 => misses += 1,
                Err(_) => return Err(barred(&here, goal)),
            }
            here = path[path.len() - 1].clone();
            is_complete = here.cost < MAX_METRES;
            if !is_complete {
                break;
            }
        }
        if is_complete {
            path.extend(self.leg(&here, goal)?.into_iter().skip(1));
        } else if let Some(body) =
            way.iter().rev().skip(LEG / 2).take(LEG).find_map(|at| self.stand(at))
        {
            // Nobody should walk all that way to find the end of it barred.
            self.leg(&Walker::new(body), goal)?;
        }
        Ok((
            [path[0].clone()].into_iter().chain(straighten(self.space(), &path)).collect(),
            is_complete,
        ))
    }

    fn leg(&mut self, from: &Walker, goal: &Goal) -> Result<Vec<Walker>, NoWay> {
        self.load_around(from.at());
        self.load_around(&goal.at);
        find(self.space(), from.clone(), goal, MAX_NODES)
    }

    /// A body that has been put there, and has fallen to the ground.
    fn stand(&mut self, at: &Position) -> Option<Body> {
        self.load_around(at);
        let mut body = Body::new(self.shape, *at);
        body.is_player = true;
        body.place(self.space(), *at).ok()?;
        for _ in 0..300 {
            if body.on_ground() {
                body.velocity = Vec3::ZERO;
                return Some(body);
            }
            body.step(self.space(), Vec3::ZERO, 1.0 / 30.0);
        }
        None
    }

    fn space(&self) -> Space<'_> {
        Space { resident: &self.resident, obstacles: self.obstacles }
    }

    /// The landblock, and the three that are nearest to the place.
    fn load_around(&mut self, at: &Position) {
        self.load(at.landblock());
        if !self.is_in_dungeon(at) {
            let side = |metres: f32| if metres < types::LANDBLOCK_SIZE / 2.0 { -1 } else { 1 };
            let (east, north) = (side(at.point.x), side(at.point.y));
            let others = [(east, 0), (0, north), (east, north)].into_iter();
            others.filter_map(|(x, y)| at.landblock().offset(x, y)).for_each(|id| self.load(id));
        }
    }

    fn load(&mut self, id: LandblockId) {
        if self.resident.get(id).is_none() && !self.resident.is_absent(id) {
            match self.assets.load_landblock(id, Detail::Full) {
                Ok(Some(landblock)) => self.resident.insert(landblock),
                _ => self.resident.mark_absent(id),
            }
        }
    }
}

fn barred(here: &Walker, goal: &Goal) -> NoWay {
    NoWay::Barred { metres: here.at().distance_to(&goal.at).ceil() as u32 }
}

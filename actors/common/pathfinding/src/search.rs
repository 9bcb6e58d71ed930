//! A* over a one-metre lattice, whose edges are walked by a real body only when their turn comes.
//!
//! A node is wherever the body ended up, having slid along what it met. Doorways are nodes too,
//! since one may be too narrow for the lattice to find.

use collision::{Body, Space};
use foldhash::{HashMap, HashSet};
use glam::{IVec2, Vec2, Vec3};
use types::Position;

use crate::{
    Goal, NoWay,
    frontier::Frontier,
    rooms::Rooms,
    walking::{Contact, Walker, straighten},
};

/// Trusting the estimate this much finds a path far sooner, and straightening mends most of the loss.
const GREED: f32 = 1.6;
/// A doorway or the goal is tried from this far off.
const REACH: f32 = 2.5;
/// Two nodes of a column are the same unless their heights differ by more.
const FLOOR_GAP: f32 = 1.2;
/// Once some node is tolerable, so many more are tried for a better one.
const MAX_NODES_AFTER_TOLERABLE: usize = 200;
const NEIGHBOURS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

/// The corners of a path for a body that stands on the ground. It gives up after `max_nodes`,
/// each of which is about a square metre.
pub fn search(
    space: Space,
    body: &Body,
    goal: &Goal,
    max_nodes: usize,
) -> Result<Vec<Position>, NoWay> {
    let start = Walker::new(body.clone());
    Ok(find(space, start, goal, max_nodes)?.iter().skip(1).map(|it| *it.at()).collect())
}

/// The start, and then each corner.
pub(crate) fn find(
    space: Space,
    start: Walker,
    goal: &Goal,
    max_nodes: usize,
) -> Result<Vec<Walker>, NoWay> {
    if let Some(end) = straight(space, &start, goal) {
        return Ok(vec![start, end]);
    }
    let range = 4.0 * (max_nodes as f32).sqrt();
    let rooms = Rooms::new(space.resident, start.at(), &goal.at, range);
    if !rooms.leads_from(start.at()) {
        return Err(NoWay::Apart);
    }
    let path = Search::new(space, *start.at(), goal, &rooms).run(start.clone(), max_nodes)?;
    Ok([start].into_iter().chain(straighten(space, &path)).collect())
}

/// A walk to the goal that touches nothing, and stays dry.
pub(crate) fn straight(space: Space, start: &Walker, goal: &Goal) -> Option<Walker> {
    let way = start.at().offset_to(&goal.at).truncate();
    let way = way.clamp_length_max((way.length() - 0.8 * goal.radius).max(0.0));
    let (end, _) = start.walk(space, way, Contact::Forbid);
    // Indoors, what is near may be beyond a wall.
    let is_beside = |it: &Walker| {
        let is_outdoors = !it.at().cell.is_indoors() && !goal.at.cell.is_indoors();
        is_outdoors
            || it.walk(space, it.at().offset_to(&goal.at).truncate(), Contact::Forbid).0.at().cell
                == goal.at.cell
    };
    (goal.is_reached(end.at()) && end.cost - start.cost <= 1.1 * way.length() && is_beside(&end))
        .then_some(end)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Aim {
    Goal,
    /// By its place among the exits of the room that it is tried from.
    Exit(usize),
    Column([i32; 2]),
}

struct Search<'a> {
    space: Space<'a>,
    origin: Position,
    goal: &'a Goal,
    rooms: &'a Rooms,
    /// Each with the index of the one before it.
    nodes: Vec<(Walker, usize)>,
    frontier: Frontier<(Aim, usize)>,
    /// The heights at which each column has been reached.
    floors: HashMap<IVec2, Vec<f32>>,
    exits_reached: HashSet<usize>,
}

impl<'a> Search<'a> {
    fn new(space: Space<'a>, origin: Position, goal: &'a Goal, rooms: &'a Rooms) -> Self {
        let (nodes, floors, exits_reached) = Default::default();
        Self { space, origin, goal, rooms, nodes, frontier: Frontier::new(), floors, exits_reached }
    }

    fn run(mut self, start: Walker, max_nodes: usize) -> Result<Vec<Walker>, NoWay> {
        let (mut best, mut limit) = ((self.miss(start.at()), 0), max_nodes);
        self.add(start, 0);
        while let Some((_, (aim, from))) = self.frontier.pop() {
            let Some(walker) = self.try_edge(from, aim) else { continue };
            let at = *walker.at();
            self.add(walker, from);
            if self.miss(&at) < best.0 {
                best = (self.miss(&at), self.nodes.len() - 1);
                if self.goal.is_tolerable(&at) {
                    limit = max_nodes.min(best.1 + MAX_NODES_AFTER_TOLERABLE);
                }
            }
            if best.0 <= self.goal.radius || self.nodes.len() >= limit {
                break;
            }
        }
        if best.0 > self.goal.tolerance {
            let metres = self.nodes.iter().map(|(it, _)| it.at().distance_to(&self.goal.at));
            return Err(NoWay::Barred { metres: metres.fold(f32::MAX, f32::min).ceil() as u32 });
        }
        let back = std::iter::successors(Some(best.1), |&it| (it != 0).then(|| self.nodes[it].1));
        let mut path: Vec<_> = back.map(|index| self.nodes[index].0.clone()).collect();
        path.reverse();
        Ok(path)
    }

    /// How far short of the goal a place is. The other side of a wall is not near.
    fn miss(&self, at: &Position) -> f32 {
        let (gap, point) = (self.goal.gap(at), self.point(at));
        let detour = self.rooms.metres_from(at, point) - at.distance_to(&self.goal.at);
        if detour > 2.0 { gap + detour } else { gap }
    }

    fn point(&self, at: &Position) -> Vec3 {
        at.point_from(self.origin.landblock())
    }

    fn is_known(&self, column: IVec2, height: f32) -> bool {
        self.floors.get(&column).into_iter().flatten().any(|it| (it - height).abs() < FLOOR_GAP)
    }

    fn target(&self, from: &Position, aim: Aim) -> Vec3 {
        match aim {
            Aim::Goal => self.point(&self.goal.at),
            Aim::Exit(index) => self.rooms.exits(from)[index].sill,
            Aim::Column(column) => IVec2::from(column).as_vec2().extend(from.point.z),
        }
    }

    /// Where the body gets to, if that is somewhere new.
    fn try_edge(&mut self, from: usize, aim: Aim) -> Option<Walker> {
        let walker = &self.nodes[from].0;
        let exit = match aim {
            Aim::Column(it) if self.is_known(it.into(), walker.at().point.z) => return None,
            Aim::Exit(index) => Some(self.rooms.exits(walker.at())[index].number),
            _ => None,
        };
        if exit.is_some_and(|exit| self.exits_reached.contains(&exit)) {
            return None;
        }
        let offset = self.target(walker.at(), aim) - self.point(walker.at());
        let (end, has_arrived) = walker.walk(self.space, offset.truncate(), Contact::Slide);
        self.exits_reached.extend(exit.filter(|_| has_arrived));
        let point = self.point(end.at());
        let is_special = has_arrived && exit.is_some() || self.goal.is_reached(end.at());
        let is_new = is_special || !self.is_known(column_of(point), point.z);
        // Whoever follows the path will aim for where the body ended up, and must get there too.
        let is_repeatable = || {
            has_arrived
                || !end.has_slid
                || walker.walk_to(self.space, end.at(), Contact::Slide).is_some()
        };
        (is_new && is_repeatable()).then_some(end)
    }

    fn add(&mut self, walker: Walker, from: usize) {
        let (at, point) = (walker.at(), self.point(walker.at()));
        self.floors.entry(column_of(point)).or_default().push(point.z);
        let columns = NEIGHBOURS.iter().map(|&step| column_of(point) + IVec2::from(step));
        let columns = columns.filter(|&it| !self.is_known(it, point.z));
        let exits = (0..self.rooms.exits(at).len()).map(Aim::Exit);
        let aims = columns.map(|it| Aim::Column(it.into())).chain(exits).chain([Aim::Goal]);
        for aim in aims.collect::<Vec<_>>() {
            let target = self.target(at, aim);
            let metres = Vec2::distance(point.truncate(), target.truncate());
            if metres <= REACH {
                let estimate = walker.cost + metres + GREED * self.rooms.metres_from(at, target);
                self.frontier.push(estimate, (aim, self.nodes.len()));
            }
        }
        self.nodes.push((walker, from));
    }
}

fn column_of(point: Vec3) -> IVec2 {
    point.truncate().round().as_ivec2()
}

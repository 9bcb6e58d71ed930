//! Chooses among portals and gates.
//!
//! A walk is first taken to be a straight line, and is planned only once the best journey has it.

use foldhash::HashMap;
use types::Position;

use crate::{Goal, NoWay, Planner, frontier::Frontier};

/// A portal, or one gate dialled from another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub entrance: Goal,
    pub exit: Position,
    /// What taking it is worth, in metres of walking.
    pub cost: f32,
}

/// From the start or a link's exit, to a link's entrance or the goal. `None` is the start or goal.
type Walk = (Option<usize>, Option<usize>);

/// The link that the best journey begins with. `None` if it is best to walk.
pub fn first_link(
    planner: &mut Planner,
    from: &Position,
    goal: &Goal,
    links: &[Link],
) -> Result<Option<usize>, NoWay> {
    planner.ground_at(&goal.at)?;
    let ends = |(start, end): Walk| {
        (start.map_or(from, |it| &links[it].exit), end.map_or(goal, |it| &links[it].entrance))
    };
    // Many links share their ends, so walks are known by those.
    let key = |walk: Walk| {
        let (start, end) = ends(walk);
        [start, &end.at].map(|it| (it.cell, it.point.round().as_ivec3()))
    };
    let mut planned = HashMap::<_, Result<f32, NoWay>>::default();
    let mut why = None;
    loop {
        let metres = |walk: Walk| match planned.get(&key(walk)) {
            Some(known) => known.ok(),
            None => Some(ends(walk).0.distance_to(&ends(walk).1.at)),
        };
        let Some(journey) = cheapest(links, metres) else {
            return Err(why.unwrap_or(NoWay::Apart));
        };
        // The last walk comes first, so that a goal that nothing reaches is soon found out.
        let Some(&walk) = journey.iter().rfind(|&&walk| !planned.contains_key(&key(walk))) else {
            return Ok(journey[0].1);
        };
        let (start, end) = ends(walk);
        let metres = planner.path(start, end).map(|path| match path.corners.last() {
            Some(last) if !path.is_complete => path.metres + last.distance_to(&end.at),
            _ => path.metres,
        });
        if let (Err(cause), None) = (metres, walk.1) {
            // The reason to give is that of the walk that came nearest.
            why = why.filter(|_| !matches!(cause, NoWay::Barred { .. })).or(Some(cause));
        }
        planned.insert(key(walk), metres);
    }
}

fn cheapest(links: &[Link], metres: impl Fn(Walk) -> Option<f32>) -> Option<Vec<Walk>> {
    let mut frontier = Frontier::<Walk>::new();
    let mut before = HashMap::<Option<usize>, Option<usize>>::default();
    let (mut cost, mut here) = (0.0, None);
    loop {
        let ends = (0..links.len()).map(Some).chain([None]);
        for end in ends.filter(|end| !before.contains_key(end)) {
            if let Some(metres) = metres((here, end)) {
                frontier.push(cost + metres + end.map_or(0.0, |it| links[it].cost), (here, end));
            }
        }
        let start;
        (cost, (start, here)) = std::iter::from_fn(|| frontier.pop())
            .find(|(_, (_, end))| !before.contains_key(end))?;
        before.insert(here, start);
        if here.is_none() {
            let back = |&(start, _): &Walk| start.map(|_| (before[&start], start));
            let mut journey: Vec<_> = std::iter::successors(Some((start, None)), back).collect();
            journey.reverse();
            return Some(journey);
        }
    }
}

//! Roads, which find their own way: around water, along the contours, and down existing streets.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::Vec2;
use sample::art::Ground;

use super::{Land, Spot, Usage, point_of, spot_near};

/// What a metre of road costs, as a multiple of one over level, wild land.
const ON_A_ROAD: f32 = 0.4;
const ACROSS_A_SITE: f32 = 5.0;
const ON_A_GRADIENT_OF_ONE: f32 = 120.0;
const GRADING_PASSES: usize = 3;

/// False if water lies in the way.
pub(crate) fn pave_between(land: &mut Land, from: Vec2, to: Vec2) -> bool {
    let Some(route) = route(land, spot_near(from), spot_near(to)) else { return false };
    for _ in 0..GRADING_PASSES {
        for stretch in route.windows(3) {
            let graded = stretch.iter().map(|&spot| land.vertex(spot).height).sum::<f32>() / 3.0;
            let vertex = land.vertex_mut(stretch[1]);
            if vertex.usage == Usage::Wild && !vertex.is_road {
                vertex.height = graded;
            }
        }
    }
    for spot in route {
        if land.vertex(spot).ground != Ground::Cobbles {
            pave(land, spot);
        }
    }
    true
}

pub(super) fn pave_straight(land: &mut Land, from: Spot, to: Spot) {
    let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
    for step in 0..=steps {
        pave(land, spot_near(point_of(from).lerp(point_of(to), step as f32 / steps as f32)));
    }
}

fn pave(land: &mut Land, spot: Spot) {
    let vertex = land.vertex_mut(spot);
    vertex.is_road = vertex.usage != Usage::Water;
}

/// The cheapest way, by A*.
fn route(land: &Land, from: Spot, to: Spot) -> Option<Vec<Spot>> {
    let least_left = |spot| (point_of(spot).distance(point_of(to)) * ON_A_ROAD) as u32;
    let mut best: Vec<(u32, Option<Spot>)> = vec![(u32::MAX, None); land.vertices.len()];
    best[land.index(from)].0 = 0;
    let mut frontier = BinaryHeap::from([Reverse((0, 0, from))]);
    while let Some(Reverse((_, cost, here))) = frontier.pop() {
        if here == to {
            return Some(
                std::iter::successors(Some(to), |&spot| best[land.index(spot)].1).collect(),
            );
        }
        if cost > best[land.index(here)].0 {
            continue;
        }
        for next in land.neighbourhood(here).filter(|&next| next != here) {
            let cost =
                step_cost(land, here, next).map_or(u32::MAX, |step| cost.saturating_add(step));
            if cost < best[land.index(next)].0 {
                best[land.index(next)] = (cost, Some(here));
                frontier.push(Reverse((cost.saturating_add(least_left(next)), cost, next)));
            }
        }
    }
    None
}

fn step_cost(land: &Land, from: Spot, to: Spot) -> Option<u32> {
    let (length, vertex) = (point_of(from).distance(point_of(to)), land.vertex(to));
    let gradient = (vertex.height - land.vertex(from).height) / length;
    let rate = match vertex.usage {
        Usage::Water => return None,
        _ if vertex.is_road || vertex.ground == Ground::Cobbles => ON_A_ROAD,
        Usage::Site | Usage::Shore => ACROSS_A_SITE,
        Usage::Wild => 1.0 + ON_A_GRADIENT_OF_ONE * gradient * gradient,
    };
    Some((length * rate).ceil() as u32)
}

//! Finds where spaces touch.

use dat::Plane;
use sample::geometry::{Outline, TOLERANCE};

use super::Space;

/// One side of a portal.
pub(super) struct Link {
    /// The space beyond, or none for the outdoors.
    pub to: Option<usize>,
    /// Its front is the space that it belongs to.
    pub outline: Outline,
}

/// Each space's links, or two spaces that overlap.
pub(super) fn link(spaces: &[Space]) -> Result<Vec<Vec<Link>>, [&Space; 2]> {
    let faces: Vec<_> = spaces.iter().map(|space| space.hull.faces()).collect();
    let exits = |(space, faces): (&Space, &Vec<Outline>)| {
        let open = faces.iter().filter(|face| is_exit(space, &face.plane()));
        open.map(|face| Link { to: None, outline: face.reversed() }).collect()
    };
    let mut links: Vec<Vec<Link>> = spaces.iter().zip(&faces).map(exits).collect();
    for (here, there) in near_pairs(spaces) {
        let beyond = &spaces[there].hull;
        if spaces[here].hull.overlaps(beyond) {
            return Err([&spaces[here], &spaces[there]]);
        }
        if let Some(outline) = faces[here].iter().find_map(|face| face.carve(beyond).0) {
            links[here].push(Link { to: Some(there), outline: outline.reversed() });
            links[there].push(Link { to: Some(here), outline });
        }
    }
    Ok(links)
}

pub(super) fn is_exit(space: &Space, outward: &Plane) -> bool {
    space.exit.is_some_and(|direction| direction.abs_diff_eq(outward.normal, TOLERANCE))
}

/// The pairs whose bounding boxes meet, in order, found by a sweep from west to east.
fn near_pairs(spaces: &[Space]) -> Vec<(usize, usize)> {
    let mut boxes: Vec<_> =
        spaces.iter().map(|space| space.hull.grown(TOLERANCE).bounds()).enumerate().collect();
    boxes.sort_by(|(_, (a, _)), (_, (b, _))| a.x.total_cmp(&b.x));
    let mut pairs = Vec::new();
    for (rank, &(here, (min, max))) in boxes.iter().enumerate() {
        let abreast = boxes[rank + 1..].iter().take_while(|(_, (low, _))| low.x <= max.x);
        let meeting = abreast.filter(|(_, (low, high))| min.max(*low).cmple(max.min(*high)).all());
        pairs.extend(meeting.map(|&(there, _)| (here.min(there), here.max(there))));
    }
    pairs.sort_unstable();
    pairs
}

//! The portal walk: which cells the eye sees, and through which parts of the screen.
//!
//! It is the same walk from indoors and from outdoors. An eye outdoors simply has one exit, the
//! whole screen. The walk ends on any portal graph, cyclic or damaged.

use std::collections::{BTreeMap, VecDeque};

use glam::{Vec2, Vec3};
use types::CellId;
use world::{Cell, Opening, Portal, Resident};

use crate::{Camera, outline::Outline};

/// A cell seen in more ways than this is taken as seen through one rectangle around them all.
const MAX_VIEWS: usize = 6;
/// The most times that a walk enters a cell.
const MAX_STEPS: usize = 8192;

/// Cells that are seen without looking across open air.
#[derive(Default)]
pub(crate) struct Interior<'a> {
    /// In the order they were reached, which is roughly nearest first.
    pub(crate) cells: Vec<&'a Cell>,
    /// Where the outdoors shows beyond them.
    pub(crate) exits: Vec<Outline>,
    views: BTreeMap<CellId, Vec<Outline>>,
}

/// Everything that the eye sees.
#[derive(Default)]
pub(crate) struct Sight<'a> {
    /// From the eye's own cell.
    pub(crate) home: Interior<'a>,
    /// The doors and windows of buildings, seen from outside.
    pub(crate) doorways: Vec<Outline>,
    /// Through those doorways.
    pub(crate) rooms: Interior<'a>,
}

impl<'a> Sight<'a> {
    /// Walks from the cell `start`, through `window`, to buildings up to `reach` away.
    pub(crate) fn new(
        resident: &'a Resident,
        camera: &Camera,
        start: CellId,
        window: &Outline,
        reach: f32,
    ) -> Self {
        let mut sight = Self::default();
        if start.is_indoors() {
            sight.home.walk(resident, camera, [(start, window.clone())].into());
        } else {
            sight.home.exits.push(window.clone());
        }
        if sight.is_outdoors_seen() {
            let entries = entries(resident, camera, &sight.home.exits, reach);
            sight.doorways = entries.iter().map(|(_, outline)| outline.clone()).collect();
            sight.rooms.walk(resident, camera, entries);
        }
        sight
    }

    pub(crate) fn is_outdoors_seen(&self) -> bool {
        !self.home.exits.is_empty()
    }

    pub(crate) fn sees(&self, cell: CellId) -> bool {
        if cell.is_indoors() {
            self.home.holds(cell) || self.rooms.holds(cell)
        } else {
            self.is_outdoors_seen()
        }
    }

    /// A rectangle around all that is seen of these cells, if anything is.
    pub(crate) fn window_on(&self, cells: impl Iterator<Item = CellId>) -> Option<[Vec2; 2]> {
        let views = cells.flat_map(|cell| {
            let outdoors = (!cell.is_indoors()).then_some(&self.home.exits);
            [outdoors, self.home.views.get(&cell), self.rooms.views.get(&cell)]
        });
        let [low, high] = Outline::bounds(views.flatten().flatten());
        low.cmplt(high).all().then_some([low, high])
    }

    /// Each cell that is seen, once.
    pub(crate) fn cells(&self) -> impl Iterator<Item = &'a Cell> {
        let others = self.rooms.cells.iter().filter(|cell| !self.home.holds(cell.id));
        self.home.cells.iter().chain(others).copied()
    }
}

impl<'a> Interior<'a> {
    pub(crate) fn holds(&self, cell: CellId) -> bool {
        self.views.contains_key(&cell)
    }

    fn walk(
        &mut self,
        resident: &'a Resident,
        camera: &Camera,
        mut ahead: VecDeque<(CellId, Outline)>,
    ) {
        for _ in 0..MAX_STEPS {
            let Some((id, view)) = ahead.pop_front() else { break };
            let Some(cell) = resident.cell(id) else { continue };
            let Some(view) = self.admit(cell, view) else { continue };
            for portal in &cell.portals {
                match (look_through(resident, camera, cell, portal, &view), portal.to) {
                    (Some(outline), Some(next)) => ahead.push_back((next, outline)),
                    (Some(outline), None) => self.exits.push(outline),
                    (None, _) => {}
                }
            }
        }
    }

    /// Records a view into a cell, and returns what to walk on with unless it shows nothing new.
    fn admit(&mut self, cell: &'a Cell, mut view: Outline) -> Option<Outline> {
        let views = self.views.entry(cell.id).or_insert_with(|| {
            self.cells.push(cell);
            Vec::new()
        });
        if views.iter().any(|known| known.covers(&view)) {
            return None;
        }
        if views.len() >= MAX_VIEWS {
            view = Outline::rectangle(Outline::bounds(views.iter().chain([&view])));
            views.pop();
        }
        views.push(view.clone());
        Some(view)
    }
}

fn outline(camera: &Camera, shift: Vec3, opening: &Opening, towards_eye: Vec3) -> Option<Outline> {
    Outline::of(camera, opening.corners.iter().map(|&corner| corner + shift), towards_eye)
}

fn look_through(
    resident: &Resident,
    camera: &Camera,
    cell: &Cell,
    portal: &Portal,
    view: &Outline,
) -> Option<Outline> {
    let shift = camera.shift(cell.id.landblock());
    let normal = portal.opening.plane.normal;
    let seen = outline(camera, shift, &portal.opening, normal)?.within(view, camera)?;
    let partner = || resident.cell(portal.to?)?.portals.get(usize::from(portal.partner?));
    match (!portal.exact_match).then(partner).flatten() {
        Some(partner) => seen.within(
            &outline(camera, shift, &partner.opening, -partner.opening.plane.normal)?,
            camera,
        ),
        None => Some(seen),
    }
}

/// The doorways within `reach` that face the eye and show in one of `exits`.
fn entries(
    resident: &Resident,
    camera: &Camera,
    exits: &[Outline],
    reach: f32,
) -> VecDeque<(CellId, Outline)> {
    let frustum = camera.frustum(Outline::bounds(exits));
    let mut entries = VecDeque::new();
    for (id, landblock) in resident.ids().zip(resident.iter()) {
        let shift = camera.shift(id);
        if !frustum.may_touch_landblock(shift) {
            continue;
        }
        let in_view = landblock.buildings.iter().filter(|building| {
            let bounds = building.shell.bounds;
            let centre = bounds.origin + shift;
            centre.length() - bounds.radius < reach && frustum.touches(centre, bounds.radius)
        });
        for doorway in in_view.flat_map(|building| &building.doorways) {
            let opening = &doorway.opening;
            let Some(whole) = outline(camera, shift, opening, opening.plane.normal) else {
                continue;
            };
            let parts = exits.iter().filter_map(|exit| whole.clone().within(exit, camera));
            entries.extend(parts.map(|part| (doorway.cell, part)));
        }
    }
    entries
}

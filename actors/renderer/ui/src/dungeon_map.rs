//! A dungeon's map, floor by floor, of the cells that have been seen.

use std::collections::{BTreeMap, BTreeSet};

use api::navigation::{Command, Destination};
use egui::{Align2, Color32, Mesh, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};
use glam::Vec3;
use types::{CellId, Heading, LandblockId, Position};
use world::{Cell, Landblock, WALKABLE_NORMAL_Z};

use crate::{
    pass::Pass,
    theme::{AMBER, BLUE, GOLD, LINE, NIGHT, TEXT, VIOLET},
    widgets::{arrowhead, dialog, list_height, note, outlined},
};

/// Level ground that is this many metres above a floor begins the next.
const STOREY: f32 = 2.5;
const MAX_POINTS_A_METRE: f32 = 12.0;
const FLOOR: Color32 = Color32::from_rgb(92, 102, 124);
const SLOPE: Color32 = Color32::from_rgb(128, 112, 84);
const OTHER_FLOOR: Color32 = Color32::from_rgb(22, 29, 44);

#[derive(Default)]
pub(crate) struct DungeonMap {
    seen: BTreeMap<LandblockId, BTreeSet<CellId>>,
    /// The height of the floor that has been chosen. Without it, the player's is shown.
    pub(crate) chosen: Option<f32>,
}

/// A piece of ground that can be walked on.
struct Patch {
    cell: CellId,
    corners: Vec<Vec3>,
    heights: [f32; 2],
}

impl Patch {
    fn is_level(&self) -> bool {
        self.heights[1] - self.heights[0] < 0.3
    }

    fn is_on(&self, floor: f32) -> bool {
        self.heights[0] < floor + STOREY && self.heights[1] > floor - STOREY
    }
}

fn patches(cell: &Cell) -> impl Iterator<Item = Patch> {
    let faces = cell
        .hull()
        .faces()
        .iter()
        .filter(|it| (cell.frame.orientation * it.plane.normal).z >= WALKABLE_NORMAL_Z);
    faces.map(|face| {
        let corners: Vec<_> = face.corners().map(|it| cell.frame.apply(it)).collect();
        let heights = [f32::min, f32::max]
            .map(|pick| corners.iter().map(|it| it.z).reduce(pick).unwrap_or_default());
        Patch { cell: cell.id, corners, heights }
    })
}

/// Their heights, from the top down.
fn floors(patches: &[Patch]) -> Vec<f32> {
    let mut heights: Vec<_> =
        patches.iter().filter(|it| it.is_level()).map(|it| it.heights[0]).collect();
    heights.sort_by(|a, b| b.total_cmp(a));
    heights.dedup_by(|lower, kept| *kept - *lower < STOREY);
    heights
}

pub(crate) fn dungeon<'a>(pass: &Pass<'a>, player: &Position) -> Option<&'a Landblock> {
    pass.known
        .resident
        .in_full(player.landblock())
        .filter(|it| player.cell.is_indoors() && it.is_dungeon())
}

impl DungeonMap {
    pub(crate) fn note_seen(&mut self, pass: &Pass, player: &Position) {
        let Some(here) = dungeon(pass, player).and_then(|it| it.cell(player.cell)) else { return };
        let in_sight = here.visible.iter().copied().filter(|&cell| (pass.sees)(cell));
        let beside = here.portals.iter().filter_map(|it| it.to);
        self.seen
            .entry(player.landblock())
            .or_default()
            .extend(in_sight.chain(beside).chain([here.id]));
    }

    /// Returns whether it was closed.
    pub(crate) fn show(&mut self, pass: &mut Pass, player: &Position, dungeon: &Landblock) -> bool {
        let seen = self.seen.entry(dungeon.id).or_default();
        let patches: Vec<_> =
            seen.iter().filter_map(|&id| dungeon.cell(id)).flat_map(patches).collect();
        let unseen = seen.iter().filter_map(|&id| dungeon.cell(id)).flat_map(|it| &it.portals);
        let unexplored: Vec<_> = unseen
            .filter(|it| it.to.is_some_and(|to| !seen.contains(&to)))
            .map(|it| &it.opening.corners)
            .collect();
        let (floors, wanted) = (floors(&patches), self.chosen.unwrap_or(player.point.z));
        let floor = floors
            .iter()
            .copied()
            .min_by(|a, b| (a - wanted).abs().total_cmp(&(b - wanted).abs()))
            .unwrap_or(wanted);
        dialog(pass.egui, "Dungeon map", 760.0, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (number, &height) in (1..).zip(&floors) {
                    if ui.selectable_label(height == floor, format!("Floor {number}")).clicked() {
                        self.chosen = Some(height);
                    }
                }
            });
            let sheet = FloorPlan::new(ui, &patches, floor);
            sheet.paint_ground(&patches);
            for corners in unexplored
                .iter()
                .filter(|it| it.iter().any(|corner| (corner.z - floor).abs() < STOREY))
            {
                sheet.painter.add(Shape::closed_line(
                    corners.iter().map(|&it| sheet.on_screen(it)).collect(),
                    Stroke::new(3.0, BLUE),
                ));
            }
            sheet.paint_marks(pass, player, &patches);
            if let Some(at) = sheet.clicked(&patches) {
                pass.send(Command::Goto(Destination::Exactly(at)));
            }
            ui.label(note("Click to go there. Brown is a slope, orange a door, and blue leads where you have not been."));
        })
    }
}

/// One floor laid on the screen, with all that has been seen in view.
struct FloorPlan {
    canvas: egui::Response,
    painter: egui::Painter,
    floor: f32,
    centre: Vec2,
    points_a_metre: f32,
}

impl FloorPlan {
    fn new(ui: &mut Ui, patches: &[Patch], floor: f32) -> Self {
        let (canvas, painter) = ui.allocate_painter(
            vec2(ui.available_width(), list_height(ui, 500.0, 170.0)),
            Sense::click(),
        );
        painter.rect(canvas.rect, 4, NIGHT, Stroke::new(1.0, LINE), StrokeKind::Inside);
        let corners = patches.iter().flat_map(|it| &it.corners).map(|it| Pos2::new(it.x, -it.y));
        let bounds = Rect::from_points(&corners.collect::<Vec<_>>()).expand(3.0);
        let points_a_metre =
            (canvas.rect.size() / bounds.size()).min_elem().min(MAX_POINTS_A_METRE);
        Self { canvas, painter, floor, centre: bounds.center().to_vec2(), points_a_metre }
    }

    fn on_screen(&self, point: Vec3) -> Pos2 {
        self.canvas.rect.center() + (vec2(point.x, -point.y) - self.centre) * self.points_a_metre
    }

    /// As one mesh, since separate polygons would show their seams.
    fn paint_ground(&self, patches: &[Patch]) {
        let (here, elsewhere): (Vec<_>, Vec<_>) =
            patches.iter().partition(|it| it.is_on(self.floor));
        let here = here.into_iter().map(|it| (it, if it.is_level() { FLOOR } else { SLOPE }));
        let mut mesh = Mesh::default();
        for (patch, colour) in elsewhere.into_iter().map(|it| (it, OTHER_FLOOR)).chain(here) {
            let first = mesh.vertices.len() as u32;
            patch.corners.iter().for_each(|&it| mesh.colored_vertex(self.on_screen(it), colour));
            (first + 2..mesh.vertices.len() as u32)
                .for_each(|last| mesh.add_triangle(first, last - 1, last));
        }
        self.painter.add(mesh);
    }

    fn paint_marks(&self, pass: &Pass, player: &Position, patches: &[Patch]) {
        use api::objects::Kind;
        let is_shown = |at: &Position| {
            (at.point.z - self.floor).abs() < STOREY && patches.iter().any(|it| it.cell == at.cell)
        };
        for (object, at) in pass
            .state
            .objects
            .values()
            .filter_map(|it| Some((it, self.on_screen(it.position.filter(is_shown)?.point))))
        {
            match object.kind {
                Kind::Door => {
                    _ = self.painter.rect_filled(
                        Rect::from_center_size(at, Vec2::splat(7.0)),
                        1,
                        AMBER,
                    )
                }
                Kind::Portal | Kind::Lifestone | Kind::Container => {
                    self.painter.circle_filled(
                        at,
                        4.5,
                        if object.kind == Kind::Container { GOLD } else { VIOLET },
                    );
                    outlined(
                        &self.painter,
                        at - vec2(0.0, 7.0),
                        Align2::CENTER_BOTTOM,
                        &object.name,
                        12.0,
                        TEXT,
                    );
                }
                _ => {}
            }
        }
        if patches.iter().any(|it| it.cell == player.cell && it.is_on(self.floor)) {
            arrowhead(&self.painter, self.on_screen(player.point), 9.0, player.heading().degrees());
        }
    }

    fn clicked(&self, patches: &[Patch]) -> Option<Position> {
        let pointer = self.canvas.interact_pointer_pos().filter(|_| self.canvas.clicked())?;
        let metres = (pointer - self.canvas.rect.center()) / self.points_a_metre + self.centre;
        let point = glam::vec2(metres.x, -metres.y);
        let holds = |it: &&Patch| {
            let mut edges = it.corners.iter().zip(it.corners.iter().cycle().skip(1));
            it.is_on(self.floor)
                && edges.all(|(&a, &b)| (b - a).truncate().perp_dot(point - a.truncate()) >= 0.0)
        };
        let Patch { cell, corners, .. } = patches.iter().find(holds)?;
        let normal = corners
            .windows(2)
            .map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]))
            .sum::<Vec3>();
        let height = corners[0].z - normal.truncate().dot(point - corners[0].truncate()) / normal.z;
        Some(Position::new(*cell, point.extend(height), Heading::NORTH))
    }
}

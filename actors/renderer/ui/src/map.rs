//! The world map: the wheel zooms it, dragging moves it, and a click goes there.

use std::sync::Arc;

use api::{
    navigation::{Command, Destination},
    quests::Quest,
};
use egui::{
    Align2, Color32, ColorImage, Id, Painter, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, vec2,
};
use types::{
    Heading, LANDBLOCK_SIZE, LandblockId, Position, gate::GateListing, places::LandmarkKind,
};
use world::Atlas;

use crate::{
    files::{self, Load},
    order::Order,
};
use crate::{
    pass::Pass,
    theme::{AMBER, BLUE, GOLD, LINE, NIGHT, TEXT, VIOLET},
    widgets::{arrowhead, dialog, list_height, note, outlined, place_name},
};

const FIRST_POINTS_A_METRE: f32 = 0.12;
const CLOSEST_POINTS_A_METRE: f32 = 1.5;

#[derive(Default)]
pub(crate) struct Map {
    atlas: Option<Atlas>,
    picture: Arc<ColorImage>,
    /// The landblock that a chart was last asked for, and whether it has come.
    asked: Option<(LandblockId, bool)>,
    /// Where the player has moved the map to. It opens on them.
    view: Option<View>,
}

/// Map points are metres east and south of the atlas's north-west corner.
#[derive(Clone, Copy)]
struct View {
    centre: Vec2,
    points_a_metre: f32,
}

impl View {
    fn around(player: &Position, atlas: &Atlas) -> Self {
        Self { centre: map_point(player, atlas), points_a_metre: FIRST_POINTS_A_METRE }
    }
}

impl Map {
    pub(crate) fn recentre(&mut self) {
        self.view = None;
    }

    pub(crate) fn take(&mut self, atlas: Option<Atlas>) {
        let picture =
            atlas.as_ref().map(|it| ColorImage::from_rgba_premultiplied(it.size, &it.rgba));
        *self = Self {
            atlas,
            picture: picture.unwrap_or_default().into(),
            asked: self.asked.map(|(home, _)| (home, true)),
            view: None,
        };
    }

    /// Returns whether it was closed.
    pub(crate) fn show(
        &mut self,
        pass: &mut Pass,
        listing: &GateListing,
        tracked: Option<&Quest>,
    ) -> bool {
        let Some(player) = pass.known.player() else { return true };
        let home = player.landblock();
        let covered = self.atlas.as_ref().is_some_and(|atlas| covers(atlas, home));
        if !covered && self.asked.is_none_or(|(asked, answered)| answered && asked != home) {
            *self = Self { asked: Some((home, false)), ..Self::default() };
            pass.orders.push(Order::Load(Load::Chart(home)));
        }
        dialog(pass.egui, "World map", 760.0, |ui| {
            let size = vec2(ui.available_width(), list_height(ui, 540.0, 130.0));
            let (canvas, painter) = ui.allocate_painter(size, Sense::click_and_drag());
            painter.rect(canvas.rect, 4, NIGHT, Stroke::new(1.0, LINE), egui::StrokeKind::Inside);
            let mut place = player;
            if let Some(atlas) = &self.atlas {
                let projection = Projection {
                    atlas,
                    rect: canvas.rect,
                    picture: &self.picture,
                    view: steer(
                        self.view.get_or_insert_with(|| View::around(&player, atlas)),
                        atlas,
                        ui,
                        &canvas,
                    ),
                };
                projection.paint(&painter, &player, listing);
                let marks = projection.paint_marks(&painter, pass, tracked);
                projection.paint_journey(&painter, pass, &player);
                if let Some(pointer) = canvas.interact_pointer_pos().filter(|_| canvas.clicked()) {
                    let marked = marks
                        .into_iter()
                        .find(|it| projection.mark(it).distance(pointer) < 7.0)
                        .map(Destination::Beside);
                    let destination = marked
                        .or(projection.position_at(pointer).on_land_cell().map(Destination::Near));
                    destination.into_iter().for_each(|it| pass.send(Command::Goto(it)));
                }
                place =
                    canvas.hover_pos().map_or(player, |pointer| projection.position_at(pointer));
            } else {
                let waiting = self.asked.is_some_and(|(_, answered)| !answered);
                let text =
                    if waiting { "Drawing the map…" } else { "There is no map of this place." };
                outlined(&painter, canvas.rect.center(), Align2::CENTER_CENTER, text, 15.0, TEXT);
            }

            ui.horizontal(|ui| {
                ui.label(place_name(&place));
                ui.label(note("Click to go there; the wheel zooms. Orange: gates. Violet: portals. Blue: lifestones. Gold: quests."));
            });
        })
    }
}

fn covers(atlas: &Atlas, id: LandblockId) -> bool {
    let (low, high) = (atlas.south_west, atlas.north_east);
    (low.x..=high.x).contains(&id.x) && (low.y..=high.y).contains(&id.y)
}

fn extent(atlas: &Atlas) -> Vec2 {
    let span = atlas.south_west.offset_to(atlas.north_east) + LANDBLOCK_SIZE;
    vec2(span.x, span.y)
}

fn map_point(position: &Position, atlas: &Atlas) -> Vec2 {
    let point = position.point_from(atlas.south_west);
    vec2(point.x, extent(atlas).y - point.y)
}

/// Applies the wheel and the drag. Zooming keeps what is under the pointer there.
fn steer(view: &mut View, atlas: &Atlas, ui: &Ui, canvas: &Response) -> View {
    let to_fit = (canvas.rect.size() / extent(atlas)).min_elem();
    let rolled = if canvas.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
    let scale =
        (view.points_a_metre * (rolled / 150.0).exp()).min(CLOSEST_POINTS_A_METRE).max(to_fit);
    let pivot = canvas.hover_pos().map_or(Vec2::ZERO, |pointer| pointer - canvas.rect.center());
    let centre = view.centre + pivot / view.points_a_metre - (pivot + canvas.drag_delta()) / scale;
    let margin = (canvas.rect.size() / scale).min(extent(atlas)) / 2.0;
    *view = View { centre: centre.max(margin).min(extent(atlas) - margin), points_a_metre: scale };
    *view
}

/// An atlas laid on the screen.
struct Projection<'a> {
    atlas: &'a Atlas,
    picture: &'a Arc<ColorImage>,
    rect: Rect,
    view: View,
}

impl Projection<'_> {
    fn on_screen(&self, metres: Vec2) -> Pos2 {
        self.rect.center() + (metres - self.view.centre) * self.view.points_a_metre
    }

    fn mark(&self, position: &Position) -> Pos2 {
        self.on_screen(map_point(position, self.atlas))
    }

    fn position_at(&self, pointer: Pos2) -> Position {
        let metres = self.view.centre + (pointer - self.rect.center()) / self.view.points_a_metre;
        let point = glam::vec3(metres.x, extent(self.atlas).y - metres.y, 0.0);
        Position::new(self.atlas.south_west.cell(1), point, Heading::NORTH)
    }

    fn paint(&self, painter: &Painter, player: &Position, listing: &GateListing) {
        // A pixel shows the vertex at its south-west corner, so its middle belongs there.
        let half_pixel = extent(self.atlas).x / self.atlas.size[0] as f32 / 2.0;
        let corners = [Vec2::ZERO, extent(self.atlas)]
            .map(|at| self.on_screen(at + vec2(-half_pixel, half_pixel)));
        let all = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
        // The corner is usually sea, which may as well go on.
        let corner = &self.atlas.rgba;
        painter.rect_filled(
            self.rect,
            0,
            Color32::from_rgba_premultiplied(corner[0], corner[1], corner[2], corner[3]),
        );
        painter.image(
            files::texture(painter.ctx(), Id::unique("atlas"), self.picture),
            Rect::from_points(&corners),
            all,
            Color32::WHITE,
        );

        let roof = Vec2::splat((9.0 * self.view.points_a_metre).max(2.0));
        for building in &self.atlas.buildings {
            painter.rect_filled(
                Rect::from_center_size(self.mark(building), roof),
                0,
                Color32::from_rgb(112, 52, 40),
            );
        }
        for gate in
            listing.gates.iter().filter(|gate| covers(self.atlas, gate.site.origin.landblock()))
        {
            let at = self.mark(&gate.site.origin);
            painter.circle(
                at,
                4.5,
                if gate.is_open() { BLUE } else { NIGHT },
                Stroke::new(2.0, AMBER),
            );
            outlined(
                painter,
                at - vec2(0.0, 9.0),
                Align2::CENTER_BOTTOM,
                &crate::widgets::plain(&gate.label()),
                13.0,
                AMBER,
            );
        }
        arrowhead(painter, self.mark(player), 9.0, player.heading().degrees());
        outlined(
            painter,
            self.rect.right_top() + vec2(-20.0, 20.0),
            Align2::CENTER_CENTER,
            "N",
            15.0,
            TEXT,
        );
        arrowhead(painter, self.rect.right_top() + vec2(-20.0, 38.0), 7.0, 0.0);
    }

    /// Quests' goals and the landmarks that have been found, with names where those have room. Returns where they are.
    fn paint_marks(
        &self,
        painter: &Painter,
        pass: &Pass,
        tracked: Option<&Quest>,
    ) -> Vec<Position> {
        let goals = pass
            .state
            .character
            .quests
            .iter()
            .filter_map(|it| Some((it.mark?.into(), &it.name, None, Some(it) == tracked)));
        let mut landmarks: Vec<_> = pass
            .state
            .places
            .landmarks
            .iter()
            .filter(|it| !matches!(it.kind, LandmarkKind::Gate | LandmarkKind::Dungeon))
            .collect();
        landmarks.sort_by_key(|it| it.kind != LandmarkKind::Site);
        let landmarks = landmarks.into_iter().map(|it| (it.at, &it.name, Some(it.kind), true));
        let (mut named, mut places) = (Vec::<Pos2>::new(), Vec::new());
        for (place, name, kind, has_name) in
            landmarks.chain(goals).filter(|it| covers(self.atlas, it.0.landblock()))
        {
            let at = self.mark(&place);
            let colour = match kind {
                Some(LandmarkKind::Portal) => VIOLET,
                Some(LandmarkKind::Lifestone) => BLUE,
                Some(_) => TEXT,
                None => GOLD,
            };
            match kind {
                Some(_) => _ = painter.circle(at, 3.0, colour, Stroke::new(1.0, NIGHT)),
                None => crate::journal::diamond(painter, at, if has_name { 9.0 } else { 6.0 }),
            }
            if has_name
                && named
                    .iter()
                    .all(|other| (other.x - at.x).abs() > 80.0 || (other.y - at.y).abs() > 16.0)
            {
                outlined(painter, at + vec2(0.0, 8.0), Align2::CENTER_TOP, name, 12.5, colour);
                named.push(at);
            }
            places.insert(0, place);
        }
        places
    }

    /// The path that is being walked.
    fn paint_journey(&self, painter: &Painter, pass: &Pass, player: &Position) {
        let here = self.mark(player);
        let path: Vec<_> = pass.known.journey.path.iter().map(|it| self.mark(it)).collect();
        // The corners that have been passed are those before the leg that the player is nearest to.
        let detour =
            |leg: &[Pos2]| leg[0].distance(here) + here.distance(leg[1]) - leg[0].distance(leg[1]);
        let leg = path.windows(2).position(|leg| detour(leg) < 1.0).map_or(0, |leg| leg + 1);
        let ahead: Vec<_> = [here].into_iter().chain(path[leg..].iter().copied()).collect();
        painter.extend(egui::Shape::dashed_line(&ahead, Stroke::new(2.0, GOLD), 6.0, 4.0));
    }
}

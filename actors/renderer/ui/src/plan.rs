//! A labelled plan of a realm or a site, for a world's builder.

use egui::{
    Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2,
};
use glam::Vec3;
use types::{Heading, LANDBLOCK_SIZE, Position};
use world::Atlas;

use crate::{
    raster,
    theme::{AMBER, BLUE, DIM, GOLD, GREEN, NIGHT, RED, TEXT, VIOLET},
};

/// The longer side of the land, in pixels.
const SIDE: f32 = 1400.0;
const MARGIN: f32 = 56.0;
const MIN_WIDTH: f32 = 900.0;
const ROOF: Color32 = Color32::from_rgb(120, 66, 52);

pub struct Plan {
    pub title: String,
    /// What coordinates are measured from.
    pub origin: Position,
    /// Its south-west and north-east corners.
    pub area: [glam::Vec2; 2],
    pub atlas: Atlas,
    pub outlines: Vec<[Position; 4]>,
    pub marks: Vec<Mark>,
}

pub struct Mark {
    pub symbol: Symbol,
    pub label: String,
    pub at: Position,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    /// With its radius.
    Site(f32),
    Building,
    Gate,
    Portal,
    Lifestone,
    Person,
    Chest,
    Place,
    Monster,
}

const LEGEND: [(Symbol, &str, Color32); 7] = [
    (Symbol::Gate, "gate", BLUE),
    (Symbol::Portal, "portal", VIOLET),
    (Symbol::Lifestone, "lifestone", GREEN),
    (Symbol::Person, "person", GOLD),
    (Symbol::Chest, "chest", AMBER),
    (Symbol::Place, "place", TEXT),
    (Symbol::Monster, "monster", RED),
];

impl Plan {
    /// Its size, and its pixels from the top row down.
    pub fn draw(&self) -> ([usize; 2], Vec<u8>) {
        let size = vec2(MIN_WIDTH.max(self.frame().max.x + MARGIN), self.frame().max.y + MARGIN);
        let (size, mut land) = ([size.x, size.y].map(|it| it as usize), None);
        let pixels = raster::draw(size, |painter| {
            let picture = || ColorImage::from_rgba_premultiplied(self.atlas.size, &self.atlas.rgba);
            let land = land.get_or_insert_with(|| {
                painter.ctx().load_texture("land", picture(), Default::default())
            });
            painter.rect_filled(Rect::EVERYTHING.intersect(painter.clip_rect()), 0.0, NIGHT);
            self.draw_land(&painter.with_clip_rect(self.frame()), land.id());
            self.draw_grid(painter);
            self.draw_marks(&painter.with_clip_rect(self.frame()));
            self.draw_heading(painter);
        });
        (size, pixels)
    }

    fn pixels_a_metre(&self) -> f32 {
        SIDE / (self.area[1] - self.area[0]).max_element()
    }

    fn frame(&self) -> Rect {
        let size = (self.area[1] - self.area[0]) * self.pixels_a_metre();
        Rect::from_min_size(Pos2::ZERO + Vec2::splat(MARGIN), vec2(size.x, size.y))
    }

    fn pixel(&self, point: glam::Vec2) -> Pos2 {
        let offset = (point - self.area[0]) * self.pixels_a_metre();
        self.frame().left_bottom() + vec2(offset.x, -offset.y)
    }

    fn pixel_of(&self, at: &Position) -> Pos2 {
        self.pixel(self.origin.offset_to(at).truncate())
    }

    fn draw_land(&self, painter: &Painter, land: egui::TextureId) {
        // Each of the atlas's pixels is a vertex, so it is centred on that.
        let (Atlas { south_west, north_east, size, .. }, all) =
            (&self.atlas, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)));
        let half =
            0.5 * LANDBLOCK_SIZE * f32::from(north_east.x - south_west.x + 1) / size[0] as f32;
        let corners = [(south_west, -half), (north_east, LANDBLOCK_SIZE - half)];
        let corners = corners.map(|(id, metres)| {
            self.pixel_of(&Position::new(id.cell(1), Vec3::splat(metres), Heading::NORTH))
        });
        painter.image(land, Rect::from_points(&corners), all, Color32::WHITE);
        for outline in &self.outlines {
            let corners = outline.iter().rev().map(|it| self.pixel_of(it)).collect();
            painter.add(Shape::convex_polygon(corners, ROOF, Stroke::new(1.0, NIGHT)));
        }
    }

    fn draw_grid(&self, painter: &Painter) {
        let mut steps = (0..7).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10_f32.powi(power)));
        let step = steps.find(|step| step * self.pixels_a_metre() >= 70.0).unwrap_or(f32::MAX);
        let ([low, high], stroke) = (self.area, Stroke::new(1.0, Color32::from_black_alpha(50)));
        for axis in 0..2 {
            for line in (low[axis] / step).ceil() as i32..=(high[axis] / step).floor() as i32 {
                let ends = [low, high].map(|mut end| {
                    end[axis] = line as f32 * step;
                    self.pixel(end)
                });
                painter.line_segment(ends, stroke);
                let (nudge, anchor) =
                    [(vec2(0.0, 6.0), Align2::CENTER_TOP), (vec2(-6.0, 0.0), Align2::RIGHT_CENTER)]
                        [axis];
                painter.text(
                    ends[0] + nudge,
                    anchor,
                    line as f32 * step,
                    FontId::proportional(14.0),
                    DIM,
                );
            }
        }
    }

    fn draw_marks(&self, painter: &Painter) {
        let shown = || {
            self.marks
                .iter()
                .map(|it| (it, self.pixel_of(&it.at)))
                .filter(|(_, at)| self.frame().contains(*at))
        };
        for (mark, at) in shown().rev() {
            match mark.symbol {
                Symbol::Site(radius) => {
                    _ = painter.circle_stroke(at, radius * self.pixels_a_metre(), (1.5, TEXT))
                }
                Symbol::Building => {}
                symbol => _ = painter.circle(at, 4.5, colour_of(symbol), (1.0, NIGHT)),
            }
        }
        let mut labelled: Vec<(Rect, &str)> = Vec::new();
        for (mark, at) in shown() {
            let (size, gap) = match mark.symbol {
                Symbol::Site(radius) => (18.0, radius * self.pixels_a_metre() + 2.0),
                Symbol::Building => (13.0, -8.0),
                _ => (13.0, 7.0),
            };
            let text = painter.layout_no_wrap(
                mark.label.clone(),
                FontId::proportional(size),
                colour_of(mark.symbol),
            );
            let sides = [
                (Align2::CENTER_BOTTOM, -Vec2::Y),
                (Align2::CENTER_TOP, Vec2::Y),
                (Align2::LEFT_CENTER, Vec2::X),
                (Align2::RIGHT_CENTER, -Vec2::X),
            ];
            let mut places = sides.into_iter().map(|(anchor, way)| {
                anchor.anchor_size(at + way * gap, text.size() + vec2(6.0, 0.0))
            });
            let is_repeat = labelled
                .iter()
                .any(|(it, label)| *label == mark.label && it.distance_to_pos(at) < 60.0);
            let is_free = |place: &Rect| {
                self.frame().contains_rect(*place)
                    && labelled.iter().all(|(it, _)| !it.intersects(*place))
            };
            if let Some(place) = places.find(is_free).filter(|_| !is_repeat) {
                painter.rect_filled(place, 3.0, Color32::from_black_alpha(170));
                painter.galley(place.min + vec2(3.0, 0.0), text, TEXT);
                labelled.push((place, &mark.label));
            }
        }
    }

    fn draw_heading(&self, painter: &Painter) {
        painter.text(
            pos2(MARGIN, MARGIN / 2.0),
            Align2::LEFT_CENTER,
            &self.title,
            FontId::proportional(22.0),
            GOLD,
        );
        let mut at = pos2(painter.clip_rect().right() - MARGIN, MARGIN / 2.0);
        for (_, name, colour) in
            LEGEND.iter().rev().filter(|it| self.marks.iter().any(|mark| mark.symbol == it.0))
        {
            at.x = painter
                .text(at, Align2::RIGHT_CENTER, name, FontId::proportional(14.0), DIM)
                .left()
                - 9.0;
            painter.circle_filled(at, 4.5, *colour);
            at.x -= 16.0;
        }
    }
}

fn colour_of(symbol: Symbol) -> Color32 {
    LEGEND.iter().find(|it| it.0 == symbol).map_or(TEXT, |it| it.2)
}

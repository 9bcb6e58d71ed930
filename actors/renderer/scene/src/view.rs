//! One eye's view of the world, and the order that it is drawn in.
//!
//! The stencil counts the portals that each pixel is seen through:
//!
//! | Count | The pixel shows |
//! |---|---|
//! | 0 | the eye's own rooms |
//! | 1 | the outdoors, through an exit |
//! | 2 | another building's rooms, through its doorway |
//! | 3 | those rooms, and the outdoors again beyond them |
//!
//! Afterwards the depth buffer holds whatever is really seen at each pixel, so furniture, live
//! objects and blended surfaces are drawn once, with no mask.

use std::collections::BTreeSet;

use glam::{Affine3A, Vec3, Vec4};
use types::CellId;
use world::{
    Cell, Landblock,
    snapshot::{RenderSnapshot, Sky, SkyObject},
};

use crate::{
    Camera, blob_shadow,
    frame::FrameContext,
    gather::{Gatherer, posed},
    grass::{self, Patch},
    instance::Look,
    lamps,
    lights::Lights,
    outline::Outline,
    pipelines::{Lighting, Mask, Style},
    plan::Painter,
    queue::{Layer, Queue},
    ripples,
    shadow::{self, Cascade},
    sunbeams,
    uniforms::{self, Uniforms},
    walk::Sight,
    weather,
};

const OUTDOORS: u32 = 1;
const ROOMS: u32 = 2;
/// The far side of a gate counts its portals from here.
pub(crate) const BEYOND_A_GATE: u32 = 4;

/// For frames that come before the first sky.
static DAYLIGHT: Sky = Sky {
    sun: Vec3::new(0.3, -0.3, 0.5),
    sun_colour: Vec3::ONE,
    ambient_colour: Vec3::ONE,
    ambient_level: 0.45,
    fog_colour: Vec3::new(0.68, 0.78, 0.9),
    fog: None,
    sky_fog: 0.0,
    objects: Vec::new(),
    scripts: Vec::new(),
    rain: 0.0,
    raindrops: 0.0,
    snow: 0.0,
    flash: 0.0,
};

pub(crate) struct View<'a> {
    pub(crate) context: FrameContext<'a>,
    pub(crate) camera: Camera,
    pub(crate) sight: Sight<'a>,
    /// The stencil's count on the pixels that this view starts from.
    pub(crate) level: u32,
    sky: &'a Sky,
    uniforms: Box<Uniforms>,
    queue: Queue<'a>,
    ground: Vec<(&'a Landblock, Look)>,
    grass: Vec<(Patch<'a>, Look)>,
    cascades: Vec<Cascade>,
    casters: Option<Queue<'a>>,
}

impl<'a> View<'a> {
    /// What is seen from the cell `start`, through `window`.
    pub(crate) fn new(
        context: FrameContext<'a>,
        camera: Camera,
        start: CellId,
        window: &Outline,
        level: u32,
    ) -> Self {
        let FrameContext { frame, snapshot, quality } = context;
        let sky = frame.skies.map_or(&DAYLIGHT, |skies| skies.over(start.landblock()));
        let horizon = frame.horizon.min(quality.horizon).max(types::LANDBLOCK_SIZE);
        let (_, reach) = uniforms::fog(sky, horizon);
        let sight = Sight::new(frame.resident, &camera, start, window, reach);
        let flash = if frame.graphics.reduce_motion { 0.0 } else { sky.flash };
        let mut uniforms = Uniforms::new(&camera, sky, flash, horizon, frame.seconds());

        let mut lamps = Vec::new();
        if !frame.graphics.classic {
            uniforms.grade();
            lamps = lamps::nearest(context, &camera, sky);
        }
        let daylight = (!frame.graphics.classic).then_some(uniforms.mesh_ambient);
        let lights = Lights::new(frame.resident, snapshot, &camera, lamps, daylight);
        let frustum = camera.frustum(Outline::bounds([window]));
        let mut gatherer = Gatherer::new(frame.resident, lights, &camera, quality, frustum, reach);
        gather_indoors(&mut gatherer, &sight, context);
        gather_live(&mut gatherer, &sight, snapshot);
        let (mut ground, mut grass, mut cascades) = (Vec::new(), Vec::new(), Vec::new());
        if sight.is_outdoors_seen() {
            let exits = Outline::bounds(&sight.home.exits);
            gatherer.look_through(exits);
            ground = gatherer.outdoors();
            let patches = quality.grass.iter().flat_map(|(reach, _)| {
                grass::in_view(frame.resident, &camera, &camera.frustum(exits), *reach)
            });
            let with_look = |patch: Patch<'a>| {
                let look = gatherer.look_outdoors(patch.centre, grass::RADIUS);
                (patch, look)
            };
            grass = patches.map(with_look).collect();
            cascades =
                quality.shadows.map(|it| Cascade::all(&camera, sky.sun, it)).unwrap_or_default();
        }
        let casters = cascades.first().map(|widest| gather_casters(context, &camera, widest));
        uniforms.cast_shadows(&cascades);
        uniforms.shine(gatherer.lights.chosen());
        Self {
            context,
            camera,
            sight,
            level,
            sky,
            uniforms,
            queue: gatherer.queue,
            ground,
            grass,
            cascades,
            casters,
        }
    }

    /// The colour where nothing is drawn outdoors.
    pub(crate) fn haze(&self) -> Vec3 {
        self.uniforms.fog_color
    }

    /// Marks and paints the pixels where the outdoors shows.
    pub(crate) fn open_exits(&self, painter: &mut Painter) {
        painter.mask(Mask::Open, self.level, &self.sight.home.exits, self.haze().extend(1.0));
    }

    pub(crate) fn begin(&self, painter: &mut Painter) {
        painter.begin_view(self.uniforms.clone());
        if let Some(casters) = &self.casters {
            let groups = [casters.groups(Layer::Outdoors), casters.groups(Layer::Live)].concat();
            painter.casters(&groups, self.cascades.iter().map(|it| it.to_map).collect());
        }
    }

    pub(crate) fn paint_solids(&self, painter: &mut Painter) {
        let (outdoors, rooms) = (self.level + OUTDOORS, self.level + ROOMS);
        painter.groups_without_fail(self.level, &self.queue.groups(Layer::Home));
        if self.sight.is_outdoors_seen() {
            painter.groups(outdoors, &self.queue.groups(Layer::Outdoors));
            painter.land(outdoors, &self.camera, &self.ground, self.context.frame.graphics.classic);
            if let Some(lushness) = self.context.quality.grass {
                painter.grass(outdoors, &self.camera, &self.grass, lushness);
            }
            self.paint_sky(painter, Lighting::Sky);
        }
        // The ground runs on under a building, and would hide the stairs to its cellar. Where the
        // far side of the building lets the outdoors through again, its depth is kept.
        painter.mask(Mask::Enter, outdoors, &self.sight.doorways, Vec4::ZERO);
        painter.mask(Mask::Leave, rooms, &self.sight.rooms.exits, Vec4::ZERO);
        painter.mask(Mask::Punch, rooms, &self.sight.doorways, Vec4::ZERO);
        painter.groups(rooms, &self.queue.groups(Layer::Rooms));
        painter.groups(rooms, &self.queue.groups(Layer::RoomsAgain));
        painter.groups(self.level, &self.queue.groups(Layer::Furniture));
        painter.groups_without_fail(self.level, &self.queue.groups(Layer::Live));
        painter.sketch(
            Style::Triangles,
            self.level,
            blob_shadow::spots(self.context, &self.sight, &self.camera),
        );
        if self.sight.is_outdoors_seen() && !self.context.frame.graphics.classic {
            painter.sketch(
                Style::Triangles,
                self.level,
                ripples::rings(self.context, &self.camera, self.uniforms.mesh_ambient),
            );
        }
    }

    pub(crate) fn paint_blended(&self, painter: &mut Painter) {
        if self.sight.is_outdoors_seen() {
            self.paint_sky(painter, Lighting::Weather);
        }
        painter.groups(self.level, &self.queue.groups(Layer::Blended));
        if !self.context.frame.graphics.classic {
            painter.sketch(
                Style::Triangles,
                self.level,
                sunbeams::shafts(&self.sight, &self.camera, self.sky),
            );
        }
        if self.sight.is_outdoors_seen() {
            let drops =
                weather::drops(self.context, &self.camera, self.sky, self.uniforms.mesh_ambient);
            painter.sketch(Style::Triangles, self.level, drops);
        }
    }

    /// The sky comes after the land, so that only the pixels left over pay for it.
    fn paint_sky(&self, painter: &mut Painter, lighting: Lighting) {
        let is_due =
            |object: &&SkyObject| object.after_landscape == (lighting == Lighting::Weather);
        for object in self.sky.objects.iter().filter(is_due).filter(|object| object.opacity > 0.0) {
            let scrolled =
                |velocity: f32| (f64::from(velocity) * self.context.frame.seconds()).fract();
            let look = Look {
                opacity: object.opacity,
                luminosity: object.luminosity,
                diffuse: object.diffuse,
                scroll: object.texture_velocity.map(|velocity| scrolled(velocity) as f32),
                ..Look::OUTDOORS
            };
            let rise = object.fixed_height.map_or(0.0, |height| height - self.camera.eye().point.z);
            let whole = Affine3A::from_rotation_translation(object.rotation, Vec3::Z * rise);
            for part in &object.model.parts {
                let Some(level) = part.form.level_at(0.0) else { continue };
                let transform = whole * posed(part, &part.rest);
                painter.sky_object(
                    self.level + OUTDOORS,
                    lighting,
                    &level.visual,
                    transform,
                    &look,
                );
            }
        }
    }
}

fn gather_indoors<'a>(gatherer: &mut Gatherer<'a>, sight: &Sight<'a>, context: FrameContext<'a>) {
    for cell in &sight.home.cells {
        gatherer.cell(Layer::Home, cell);
    }
    for cell in &sight.rooms.cells {
        let layer = if sight.home.holds(cell.id) { Layer::RoomsAgain } else { Layer::Rooms };
        gatherer.cell(layer, cell);
    }
    // Furniture may reach in from a room that is itself out of sight.
    let resident = context.frame.resident;
    let neighbours = |cell: &'a Cell| cell.portals.iter().filter_map(|portal| portal.to);
    let is_furnished = |cell: &&Cell| {
        sight.window_on([cell.id].into_iter()).is_some_and(|it| gatherer.looks_into(it))
    };
    let near: BTreeSet<_> = sight
        .cells()
        .filter(is_furnished)
        .flat_map(|cell| neighbours(cell).chain([cell.id]))
        .collect();
    for cell in near.into_iter().filter_map(|id| resident.cell(id)) {
        let seen_next_door: Vec<_> = neighbours(cell)
            .filter(|&id| sight.sees(id))
            .filter_map(|id| resident.cell(id))
            .collect();
        for prop in &cell.statics {
            let reached =
                seen_next_door.iter().filter(|next| next.touches(&prop.bounds)).map(|next| next.id);
            if let Some(window) = sight.window_on(reached.chain([cell.id]))
                && gatherer.looks_into(window)
            {
                gatherer.furniture(cell.id, prop);
            }
        }
    }
}

fn gather_live<'a>(gatherer: &mut Gatherer<'a>, sight: &Sight, snapshot: &'a RenderSnapshot) {
    for figure in &snapshot.figures {
        let cells = figure.cells.iter().copied().chain([figure.position.cell]);
        if let Some(window) = sight.window_on(cells)
            && gatherer.looks_into(window)
        {
            gatherer.figure(figure);
        }
    }
    for cloud in &snapshot.particles {
        if let Some(window) = sight.window_on([cloud.cell].into_iter()) {
            gatherer.look_through(window);
            gatherer.particles(cloud);
        }
    }
}

fn gather_casters<'a>(context: FrameContext<'a>, camera: &Camera, shadows: &Cascade) -> Queue<'a> {
    let FrameContext { frame, snapshot, quality } = context;
    let frustum = shadows.frustum();
    let lights = Lights::new(frame.resident, snapshot, camera, Vec::new(), None);
    let mut gatherer =
        Gatherer::new(frame.resident, lights, camera, quality, frustum, shadow::DEPTH);
    gatherer.outdoors();
    for figure in snapshot.figures.iter().filter(|figure| !figure.position.cell.is_indoors()) {
        gatherer.figure(figure);
    }
    gatherer.queue
}

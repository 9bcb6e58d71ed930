//! Draws frames, and keeps what they have in common on the graphics device.

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use glam::Vec3;

use types::CellId;

use crate::{
    Camera, Canvas, Frame, Gpu, GpuError, Target,
    bindings::{Layouts, Samplers},
    frame::FrameContext,
    gate,
    outline::Outline,
    overlay,
    passes::Passes,
    pipelines::Mask,
    plan::{Painter, Plan},
    quality::{PresetLimit, Quality},
    store::Store,
    tunnel,
    view::View,
};

/// How long a frame may spend copying new things to the device. Its last copy may run over.
const UPLOAD_BUDGET: Duration = Duration::from_micros(1200);
/// Where frames are slow they may spend this share of their time instead, or the world would
/// take minutes to fill in.
const UPLOAD_SHARE: f32 = 0.025;
const SLOWEST_FRAME: Duration = Duration::from_secs(1);

/// The time and resources that a frame used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub draw_calls: usize,
    /// What those calls draw: each a run of one mesh's triangles, in all its copies.
    pub batches: usize,
    /// Pipelines that a frame might yet have to wait for.
    pub uncompiled: usize,
    pub triangles: usize,
    /// Indoor cells that the portal walk reached.
    pub cells: usize,
    /// Meshes, images, materials and landblocks that the device holds.
    pub copies: usize,
    /// The time taken to cull, upload and encode, with no rasterising.
    pub prepare: Duration,
    /// The part of that which went on uploads.
    pub upload: Duration,
}

/// GPU resources that are rebuilt when the preset or the target's format changes.
struct Resources {
    quality: Quality,
    store: Store,
    passes: Passes,
}

/// Cells that were visible in the previous frame.
#[derive(Default)]
struct VisibleCells {
    outdoors: bool,
    cells: BTreeSet<CellId>,
}

pub struct Scene {
    gpu: Gpu,
    limit: PresetLimit,
    resources: Option<Resources>,
    seen: VisibleCells,
    last_drawn: Option<Instant>,
}

impl Scene {
    pub fn new(gpu: &Gpu) -> Self {
        let limit = PresetLimit::default();
        Self {
            gpu: gpu.clone(),
            limit,
            resources: None,
            seen: VisibleCells::default(),
            last_drawn: None,
        }
    }

    /// From now on it draws at no higher a preset than this, whatever a frame asks for.
    pub fn set_limit(&mut self, limit: PresetLimit) {
        self.limit = limit;
    }

    /// Draws and submits a frame. What cannot be uploaded in good time appears in a later one.
    pub fn draw(&mut self, frame: &Frame, target: &Target) -> Stats {
        let interval = self.last_drawn.replace(Instant::now()).map(|then| then.elapsed());
        let share = interval.unwrap_or_default().min(SLOWEST_FRAME).mul_f32(UPLOAD_SHARE);
        let stats = self.draw_within(frame, target, Some(share.max(UPLOAD_BUDGET)));
        self.resources.iter_mut().for_each(|resources| resources.passes.pipelines.compile_ahead());
        stats
    }

    /// Draws and submits a frame with nothing left out, however long that takes.
    pub fn draw_fully(&mut self, frame: &Frame, target: &Target) -> Stats {
        self.draw_within(frame, target, None)
    }

    /// A canvas with the whole frame on it. It has the window's format, or all would be compiled afresh.
    pub fn capture(&mut self, frame: &Frame, size: [u32; 2]) -> Result<Canvas, GpuError> {
        let format = self.resources.as_ref().map(|it| it.passes.target_format);
        let canvas = Canvas::like(&self.gpu, size, format)?;
        self.draw_fully(frame, &canvas.target());
        Ok(canvas)
    }

    /// Whether an indoor cell, or for a land cell the outdoors, was visible in the last frame.
    pub fn sees(&self, cell: CellId) -> bool {
        if cell.is_indoors() { self.seen.cells.contains(&cell) } else { self.seen.outdoors }
    }

    fn draw_within(&mut self, frame: &Frame, target: &Target, budget: Option<Duration>) -> Stats {
        let started = Instant::now();
        let quality = Quality::of(frame.graphics, self.gpu.is_software(), self.limit);
        self.resources.take_if(|resources| {
            resources.quality != quality || resources.passes.target_format != target.format
        });
        let Resources { store, passes, .. } =
            self.resources.get_or_insert_with(|| Resources::new(&self.gpu, quality, target.format));
        store.begin_frame(frame.resident, budget.unwrap_or(Duration::MAX));

        let camera = Camera::new(frame, target.width, target.height);
        let mut painter = Painter::new(store);
        self.seen = (camera.zip(frame.snapshot))
            .map(|(camera, snapshot)| {
                paint_world(&mut painter, FrameContext { frame, snapshot, quality }, camera)
            })
            .unwrap_or_default();
        if let Some(tunnel) = &frame.transition.tunnel {
            // The world was planned all the same, so that it is ready when the tunnel ends.
            std::mem::take(&mut painter.plan)
                .every_draw()
                .for_each(|it| _ = passes.pipelines.get(it.style));
            self.seen = VisibleCells::default();
            tunnel::paint(&mut painter, frame, tunnel, target);
        }
        let warp = if frame.graphics.reduce_motion { frame.transition.warp } else { 0.0 };
        let plan = with_fade(painter, frame.transition.black.max(warp));
        if let Some(camera) = camera.filter(|_| budget.is_some()) {
            store.upload_nearby(frame.resident, camera.eye().landblock());
        }

        let (commands, draw_calls) = passes.encode(&plan, target);
        let prepare = started.elapsed();
        self.gpu.queue.submit([commands]);
        let triangles = plan.every_draw().map(|draw| draw.range.len() / 3 * draw.instances.len());
        Stats {
            draw_calls,
            batches: plan.every_draw().count(),
            uncompiled: passes.pipelines.uncompiled(),
            triangles: triangles.sum(),
            cells: self.seen.cells.len(),
            copies: store.copies(),
            prepare,
            upload: store.time_spent(),
        }
    }
}

impl Resources {
    fn new(gpu: &Gpu, quality: Quality, format: wgpu::TextureFormat) -> Self {
        let (layouts, samplers) = (Layouts::new(gpu), Samplers::new(gpu, &quality));
        let passes = Passes::new(gpu, &layouts, &samplers, &quality, format);
        Self { quality, store: Store::new(gpu, &layouts, &samplers), passes }
    }
}

fn paint_world(painter: &mut Painter, context: FrameContext, camera: Camera) -> VisibleCells {
    let screen = Outline::whole_screen();
    let view = View::new(context, camera, camera.eye().cell, &screen, 0);
    view.begin(painter);
    painter.plan.zoom = camera.viewpoint().zoom;
    // An exit that fills the screen is quicker to clear to than to draw.
    if view.sight.home.exits.iter().any(|exit| exit.covers(&screen)) {
        (painter.plan.background, painter.plan.first_level) = (view.haze(), 1);
    } else {
        view.open_exits(painter);
    }
    view.paint_solids(painter);
    gate::paint(painter, &view);
    view.paint_blended(painter);
    overlay::paint(painter, &view);
    let cells = view.sight.cells().map(|cell| cell.id).collect();
    VisibleCells { outdoors: view.sight.is_outdoors_seen(), cells }
}

fn with_fade(mut painter: Painter, black: f32) -> Plan {
    if black > 0.0 && !painter.plan.views.is_empty() {
        painter.view = 0;
        painter.mask(Mask::Tint, 0, &[Outline::whole_screen()], Vec3::ZERO.extend(black.min(1.0)));
    }
    painter.plan
}

//! The ways of drawing. For a window, all are compiled in the background before play begins.
//!
//! Depth is reversed: one is the near plane and zero is infinitely far. The stencil counts the
//! portals that a pixel is seen through, and geometry is drawn where that count is high enough.

use std::{
    sync::{Arc, OnceLock, Weak},
    thread::{self, JoinHandle},
};

use foldhash::HashMap;
use wgpu::{BlendFactor, CompareFunction, StencilOperation};
use world::Blend;

use crate::{Gpu, bindings::Layouts, grass, instance::Instance, land, sketch};

pub(crate) const SHADOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// How a mesh takes light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Lighting {
    /// At its vertices, from the sky alone.
    Object,
    /// At its vertices, from point lights too.
    Lamplit,
    /// At every pixel, since a wall may be one large polygon.
    Room,
    /// As a room, but in the sun's shadows too: a building's outside near a lamp.
    Wall,
    /// At its vertices, and it lies behind everything.
    Sky,
    /// As the sky, but in front of everything outdoors.
    Weather,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Surface {
    Plain,
    Textured,
    CutOut,
}

/// What a silhouette does to the pixels that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mask {
    /// Raises the count by one, whatever is in front, and paints.
    Open,
    /// Raises the count by one where the silhouette is not hidden.
    Enter,
    /// Raises the count by one, whatever is in front.
    Leave,
    /// Sets the count where the silhouette is not hidden.
    Set,
    /// Forgets the depth.
    Punch,
    /// Forgets the depth, and paints.
    Wipe,
    /// Takes the silhouette's depth, and starts the count again.
    Seal,
    /// Blends paint over everything.
    Tint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Style {
    Mesh {
        lighting: Lighting,
        blend: Blend,
        surface: Surface,
    },
    /// A mesh that only hides what is behind it.
    Depth,
    Grass {
        lamplit: bool,
    },
    Caster {
        cut_out: bool,
    },
    Land {
        overlay: bool,
        kerbed: bool,
        lamplit: bool,
        wet: bool,
    },
    Mask(Mask),
    Triangles,
    /// Opaque triangles of plain colours.
    Solid,
    Lines {
        through_walls: bool,
    },
    Water,
    Froth,
}

impl Style {
    /// Those that nearly every scene needs come first.
    fn all() -> Vec<Self> {
        use Mask::*;
        let mut all = vec![Self::Triangles, Self::Water, Self::Froth, Self::Depth, Self::Solid];
        all.extend([Open, Enter, Leave, Set, Punch, Wipe, Seal, Tint].map(Self::Mask));
        for switch in [false, true] {
            all.extend([
                Self::Caster { cut_out: switch },
                Self::Lines { through_walls: switch },
                Self::Grass { lamplit: switch },
            ]);
            for (overlay, kerbed) in [(false, false), (true, false), (true, true)] {
                all.extend([false, true].map(|wet| Self::Land {
                    overlay,
                    kerbed,
                    lamplit: switch,
                    wet,
                }));
            }
        }
        for blend in [Blend::Opaque, Blend::Alpha, Blend::Additive, Blend::InverseAlpha] {
            for lighting in [
                Lighting::Object,
                Lighting::Lamplit,
                Lighting::Room,
                Lighting::Wall,
                Lighting::Sky,
                Lighting::Weather,
            ] {
                all.extend(
                    [Surface::Plain, Surface::Textured, Surface::CutOut]
                        .map(|surface| Self::Mesh { lighting, blend, surface }),
                );
            }
        }
        all
    }

    pub(crate) fn reads_image(self) -> bool {
        !matches!(self, Self::Depth | Self::Caster { cut_out: false })
    }
}

/// What all the pipelines of a frame have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Output {
    pub(crate) color: wgpu::TextureFormat,
    pub(crate) depth: wgpu::TextureFormat,
    pub(crate) samples: u32,
    pub(crate) shadows: bool,
    pub(crate) is_graded: bool,
}

#[derive(Clone, Copy)]
enum Shader {
    Mesh,
    Land,
    Sketch,
    Grass,
}

/// The parts of a pipeline that differ from style to style.
struct PipelineState {
    shader: Shader,
    vertex: &'static str,
    fragment: &'static str,
    switches: Vec<(&'static str, bool)>,
    topology: wgpu::PrimitiveTopology,
    paints: wgpu::ColorWrites,
    blend: Blend,
    depth_test: CompareFunction,
    writes_depth: bool,
    /// Compares the draw's level with the pixel's count, in that order.
    stencil_test: CompareFunction,
    stencil_change: StencilOperation,
}

impl PipelineState {
    const SOLID: Self = Self {
        shader: Shader::Mesh,
        vertex: "vertex",
        fragment: "fragment",
        switches: Vec::new(),
        topology: wgpu::PrimitiveTopology::TriangleList,
        paints: wgpu::ColorWrites::ALL,
        blend: Blend::Opaque,
        depth_test: CompareFunction::GreaterEqual,
        writes_depth: true,
        stencil_test: CompareFunction::LessEqual,
        stencil_change: StencilOperation::Keep,
    };

    fn sketch() -> Self {
        Self {
            shader: Shader::Sketch,
            vertex: "in_world",
            fragment: "painted",
            blend: Blend::Alpha,
            writes_depth: false,
            ..Self::SOLID
        }
    }

    fn of(style: Style) -> Self {
        match style {
            Style::Mesh { lighting, blend, surface } => Self::mesh(lighting, blend, surface),
            Style::Depth => Self { paints: wgpu::ColorWrites::empty(), ..Self::SOLID },
            // It leaves the ground's distance in the alpha channel, so that blades darken nothing.
            Style::Grass { lamplit } => Self {
                shader: Shader::Grass,
                switches: vec![("LAMPLIT", lamplit)],
                paints: wgpu::ColorWrites::COLOR,
                ..Self::SOLID
            },
            Style::Froth => Self { fragment: "froth", ..Self::sketch() },
            Style::Caster { .. } => {
                Self { vertex: "caster", fragment: "cut_out_caster", ..Self::SOLID }
            }
            Style::Land { overlay, kerbed, lamplit, wet } => Self {
                shader: Shader::Land,
                switches: vec![
                    ("OVERLAY", overlay),
                    ("KERBED", kerbed),
                    ("LAMPLIT", lamplit),
                    ("WET", wet),
                ],
                blend: if overlay { Blend::Alpha } else { Blend::Opaque },
                writes_depth: !overlay,
                ..Self::SOLID
            },
            Style::Mask(mask) => Self::mask(mask),
            Style::Triangles => Self::sketch(),
            Style::Solid => Self { blend: Blend::Opaque, writes_depth: true, ..Self::sketch() },
            Style::Water => Self { fragment: "water", ..Self::sketch() },
            Style::Lines { through_walls } => Self {
                topology: wgpu::PrimitiveTopology::LineList,
                depth_test: depth_test(through_walls),
                ..Self::sketch()
            },
        }
    }

    fn mesh(lighting: Lighting, blend: Blend, surface: Surface) -> Self {
        let (textured, cut_out) = (surface != Surface::Plain, surface == Surface::CutOut);
        let sky = matches!(lighting, Lighting::Sky | Lighting::Weather);
        Self {
            switches: vec![
                ("TEXTURED", textured),
                ("CUT_OUT", cut_out),
                ("OPAQUE", blend == Blend::Opaque),
                ("ADDITIVE", blend == Blend::Additive),
                ("ROOM", lighting == Lighting::Room),
                ("WALL", lighting == Lighting::Wall),
                ("SKY", sky),
                ("LAMPLIT", lighting == Lighting::Lamplit),
            ],
            blend,
            depth_test: depth_test(lighting == Lighting::Weather),
            writes_depth: !sky && (cut_out || blend == Blend::Opaque),
            stencil_test: if sky { CompareFunction::Equal } else { CompareFunction::LessEqual },
            ..Self::SOLID
        }
    }

    fn mask(mask: Mask) -> Self {
        use {
            CompareFunction::{Always, Equal, LessEqual},
            StencilOperation::{IncrementClamp, Keep, Replace, Zero},
        };
        let (stencil_test, stencil_change) = match mask {
            Mask::Open | Mask::Enter | Mask::Leave => (Equal, IncrementClamp),
            Mask::Set => (Always, Replace),
            Mask::Punch | Mask::Wipe => (Equal, Keep),
            Mask::Seal => (LessEqual, Zero),
            Mask::Tint => (Always, Keep),
        };
        let has_depth = matches!(mask, Mask::Enter | Mask::Set | Mask::Seal);
        Self {
            vertex: "on_screen",
            fragment: if has_depth { "at_its_depth" } else { "far_away" },
            paints: match mask {
                Mask::Open | Mask::Wipe | Mask::Tint => wgpu::ColorWrites::ALL,
                _ => wgpu::ColorWrites::empty(),
            },
            blend: if mask == Mask::Tint { Blend::Alpha } else { Blend::Opaque },
            depth_test: depth_test(!matches!(mask, Mask::Enter | Mask::Set)),
            writes_depth: matches!(mask, Mask::Punch | Mask::Wipe | Mask::Seal),
            stencil_test,
            stencil_change,
            ..Self::sketch()
        }
    }

    fn depth_stencil(&self, format: wgpu::TextureFormat) -> wgpu::DepthStencilState {
        let face = wgpu::StencilFaceState {
            compare: self.stencil_test,
            pass_op: self.stencil_change,
            ..wgpu::StencilFaceState::IGNORE
        };
        let stencil =
            wgpu::StencilState { front: face, back: face, read_mask: 0xFF, write_mask: 0xFF };
        wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(self.writes_depth),
            depth_compare: Some(self.depth_test),
            stencil: if format.has_stencil_aspect() { stencil } else { Default::default() },
            bias: Default::default(),
        }
    }

    /// Blending leaves the target's alpha alone, so the picture stays opaque.
    fn color_target(&self, format: wgpu::TextureFormat) -> wgpu::ColorTargetState {
        let factors = match self.blend {
            Blend::Opaque => None,
            Blend::Alpha => Some((BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha)),
            Blend::InverseAlpha => Some((BlendFactor::OneMinusSrcAlpha, BlendFactor::SrcAlpha)),
            Blend::Additive => Some((BlendFactor::SrcAlpha, BlendFactor::One)),
        };
        let sum = |src_factor, dst_factor| wgpu::BlendComponent {
            src_factor,
            dst_factor,
            operation: wgpu::BlendOperation::Add,
        };
        let blend = factors.map(|(source, beneath)| wgpu::BlendState {
            color: sum(source, beneath),
            alpha: sum(BlendFactor::Zero, BlendFactor::One),
        });
        wgpu::ColorTargetState { format, blend, write_mask: self.paints }
    }
}

fn depth_test(always_passes: bool) -> CompareFunction {
    if always_passes { CompareFunction::Always } else { CompareFunction::GreaterEqual }
}

const MESH_VERTEX: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<world::Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2],
};

pub(crate) struct Pipelines {
    compiler: Option<Arc<Compiler>>,
    ahead: Option<JoinHandle<()>>,
}

struct Compiler {
    gpu: Gpu,
    layouts: Layouts,
    /// In the order of [`Shader`].
    modules: [wgpu::ShaderModule; 4],
    compiled: HashMap<Style, OnceLock<wgpu::RenderPipeline>>,
    output: Output,
}

impl Pipelines {
    pub(crate) fn new(gpu: &Gpu, layouts: &Layouts, output: Output) -> Self {
        Self { compiler: Some(Compiler::new(gpu, layouts, output).into()), ahead: None }
    }

    fn compiler(&self) -> &Arc<Compiler> {
        self.compiler.as_ref().expect("it is taken only on drop")
    }

    pub(crate) fn output(&self) -> Output {
        self.compiler().output
    }

    /// It is compiled now if it has not been.
    pub(crate) fn get(&self, style: Style) -> &wgpu::RenderPipeline {
        self.compiler().get(style)
    }

    pub(crate) fn uncompiled(&self) -> usize {
        self.compiler().compiled.values().filter(|it| it.get().is_none()).count()
    }

    /// Starts to compile them all, unless that has been started.
    pub(crate) fn compile_ahead(&mut self) {
        let compiler: Weak<_> = Arc::downgrade(self.compiler());
        self.ahead.get_or_insert_with(|| {
            thread::spawn(move || {
                for (style, compiler) in
                    Style::all().into_iter().map_while(|style| Some((style, compiler.upgrade()?)))
                {
                    compiler.gpu.attempt(|| _ = compiler.get(style)).ok();
                }
            })
        });
    }
}

/// The program must not end while a thread is inside the driver.
impl Drop for Pipelines {
    fn drop(&mut self) {
        self.compiler = None;
        self.ahead.take().map(JoinHandle::join);
    }
}

impl Compiler {
    fn new(gpu: &Gpu, layouts: &Layouts, output: Output) -> Self {
        let sources = [
            include_str!("shaders/mesh.wgsl"),
            concat!(include_str!("shaders/liquid.wgsl"), include_str!("shaders/land.wgsl")),
            include_str!("shaders/sketch.wgsl"),
            include_str!("shaders/grass.wgsl"),
        ];
        let modules = sources.map(|source| {
            let source =
                [include_str!("shaders/view.wgsl"), include_str!("shaders/lights.wgsl"), source]
                    .concat();
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            })
        });
        let compiled = Style::all().into_iter().map(|style| (style, OnceLock::new())).collect();
        Self { gpu: gpu.clone(), layouts: layouts.clone(), modules, compiled, output }
    }

    fn get(&self, style: Style) -> &wgpu::RenderPipeline {
        self.compiled[&style].get_or_init(|| self.compile(style))
    }

    fn compile(&self, style: Style) -> wgpu::RenderPipeline {
        let state = PipelineState::of(style);
        let casts = matches!(style, Style::Caster { .. });
        let (buffers, material) = match state.shader {
            Shader::Mesh => {
                (vec![Some(MESH_VERTEX), Some(Instance::LAYOUT)], Some(&self.layouts.material))
            }
            Shader::Land => {
                (vec![Some(land::Corner::LAYOUT), Some(Instance::LAYOUT)], Some(&self.layouts.land))
            }
            Shader::Grass => (
                vec![Some(grass::Corner::LAYOUT), Some(Instance::LAYOUT)],
                Some(&self.layouts.material),
            ),
            Shader::Sketch => (vec![Some(sketch::Corner::LAYOUT)], None),
        };
        let layout = self.gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.layouts.view), material],
            ..Default::default()
        });
        let switches = state
            .switches
            .iter()
            .copied()
            .chain([("SHADOWS", self.output.shadows), ("GRADED", self.output.is_graded)]);
        let constants: Vec<_> = switches.map(|(name, on)| (name, f64::from(on))).collect();
        let options =
            || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let module = &self.modules[state.shader as usize];
        let color = [Some(state.color_target(self.output.color))];
        let fragment = wgpu::FragmentState {
            module,
            entry_point: Some(state.fragment),
            compilation_options: options(),
            targets: if casts { &[] } else { &color },
        };
        let two_sided = casts || matches!(state.shader, Shader::Sketch | Shader::Grass);
        let (depth, count) =
            if casts { (SHADOW_FORMAT, 1) } else { (self.output.depth, self.output.samples) };
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&format!("{style:?}")),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(state.vertex),
                compilation_options: options(),
                buffers: &buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: state.topology,
                cull_mode: (!two_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(state.depth_stencil(depth)),
            multisample: wgpu::MultisampleState { count, ..Default::default() },
            fragment: (style != Style::Caster { cut_out: false }).then_some(fragment),
            multiview_mask: None,
            cache: None,
        })
    }
}

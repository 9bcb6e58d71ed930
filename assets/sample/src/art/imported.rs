//! Stores art that a world brings with it, in the forms that the stock has.

use content::Look;
use dat::{
    AnimRef, Frame, HookAction, PhysicsScript, PhysicsScriptTable, RenderSurface, ScriptStep,
    SoundEntry, SoundNode, Surface, SurfaceTexture,
};
use glam::{Quat, Vec3};
use types::DataId;

use super::{
    Art, Dyed,
    builder::AssetBuilder,
    icon,
    items::{Shape, setup_of_parts},
    model::Model,
    monsters::MonsterClips,
    paint::{argb, ramp},
    rig::{FRAME_RATE, attack_at, sample},
    sound,
};
use crate::{
    geometry::{self, Hull},
    mesh::{Corner, Material, Mesh, Sides},
    records::Records,
};

/// With three vertices each, so many fit one record.
const TRIANGLES_IN_A_PART: usize = 10_000;
const BLOOD: u32 = 0xA01818;
const USUAL_VOICE: f32 = 200.0;

types::keywords! {
    /// What a clip is played for.
    pub enum Doing { Idle, Walk, Run, Attack, Cast, Die }

    /// What bodies collide with, where a model stands as scenery.
    pub enum Solid { Mesh, Box, None }
}

#[derive(Clone, Copy)]
pub struct Triangle {
    pub corners: [Corner; 3],
    pub material: Material,
    pub sides: Sides,
    /// At its middle, for an icon.
    pub colour: Vec3,
}

/// Where every part is, 30 times a second.
pub struct Clip(pub Vec<Vec<Frame>>);

impl Clip {
    pub const FRAME_RATE: f32 = FRAME_RATE;
}

/// Rigid parts, in metres, upright and facing +Y.
pub struct RigidModel {
    /// Each with where it is at rest.
    pub parts: Vec<(Vec<Triangle>, Frame)>,
    pub clips: Vec<(Doing, Clip)>,
    pub solid: Solid,
    pub speed: f32,
    /// Waves, for when it attacks and when it dies.
    pub cries: [Option<DataId>; 2],
}

/// One model, for each use that a source can put it to.
#[derive(Clone)]
pub struct Imported {
    pub scenery: Look,
    pub creature: Look,
    pub item: Dyed,
}

/// How a picture's alpha is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alpha {
    Opaque,
    CutOut,
    Blended,
}

/// Stores pixels of red, green, blue and alpha.
pub fn texture(
    records: &mut Records,
    [width, height]: [u32; 2],
    rgba: &[u8],
    alpha: Alpha,
) -> DataId {
    let pixels = rgba.as_chunks().0.iter();
    let (format, data) = match alpha {
        Alpha::Opaque => {
            (RenderSurface::R8G8B8, pixels.flat_map(|&[r, g, b, _]| [b, g, r]).collect())
        }
        _ => (RenderSurface::A8R8G8B8, pixels.flat_map(|&[r, g, b, a]| [b, g, r, a]).collect()),
    };
    let image =
        records.add(|id| RenderSurface { id, width, height, format, data, ..Default::default() });
    records.add(|id| SurfaceTexture { id, textures: vec![image], ..Default::default() })
}

pub fn textured(
    records: &mut Records,
    texture_id: DataId,
    alpha: Alpha,
    luminosity: f32,
) -> DataId {
    let surface_type = match alpha {
        Alpha::Opaque => Surface::IMAGE,
        Alpha::CutOut => Surface::CUT_OUT,
        Alpha::Blended => Surface::IMAGE | Surface::ALPHA,
    };
    records.add(|_| Surface {
        surface_type,
        texture_id,
        luminosity,
        diffuse: 1.0,
        ..Surface::default()
    })
}

pub fn coloured(records: &mut Records, colour: Vec3, opacity: f32, luminosity: f32) -> DataId {
    let (color, translucency) = (argb(colour), 1.0 - opacity);
    records.add(|_| Surface {
        surface_type: Surface::SOLID_COLOR,
        color,
        translucency,
        luminosity,
        diffuse: 1.0,
        ..Surface::default()
    })
}

/// Unseen scenery that plays a wave again and again, so many seconds apart.
pub fn sound_source(records: &mut Records, wave_id: DataId, seconds: f32) -> DataId {
    let step = |start_time, action: HookAction| ScriptStep { start_time, hook: action.into() };
    let again = |script_id| step(seconds.into(), HookAction::CallPES { script_id, pause: 0.0 });
    let mut model = Model::default();
    model.setup.default_script = records.add(|id| PhysicsScript {
        id,
        script_data: vec![step(0.0, HookAction::Sound { wave_id }), again(id)],
    });
    let (builder, unseen) = (&mut AssetBuilder::new(records), Mesh::default());
    model.part(unseen.store(builder.records), &unseen, Frame::IDENTITY).store(builder)
}

impl RigidModel {
    pub fn store(&self, art: &Art, records: &mut Records) -> Imported {
        let builder = &mut AssetBuilder::new(records);
        let meshes = self.meshes(|triangle| triangle.material);
        let stored: Vec<_> = meshes
            .iter()
            .map(|(part, mesh)| (mesh.store(builder.records), mesh, self.parts[*part].1))
            .collect();
        let posed = Posed {
            figure: self,
            parts: meshes.iter().map(|it| it.0).collect(),
            bounds: self.bounds(),
        };
        let model = stored
            .iter()
            .fold(Model::default(), |model, &(id, mesh, frame)| model.part(id, mesh, frame));
        let item = setup_of_parts(builder, &stored, posed.bounds, self.shape());
        Imported {
            scenery: Look::of(posed.scenery(builder, model.clone(), &stored)),
            creature: Look::of(posed.creature(builder, model, art)),
            item: Dyed {
                look: Look::of(item),
                garment: None,
                icon: Some(self.icon(builder.records)),
            },
        }
    }

    /// Each with the part that it belongs to.
    fn meshes(&self, mut material: impl FnMut(&Triangle) -> Material) -> Vec<(usize, Mesh)> {
        let chunks = self.parts.iter().enumerate().flat_map(|(part, it)| {
            it.0.chunks(TRIANGLES_IN_A_PART).map(move |chunk| (part, chunk))
        });
        let mesh = |(part, chunk): (usize, &[Triangle])| {
            let mut mesh = Mesh::default();
            chunk.iter().for_each(|it| _ = mesh.mapped(material(it), &it.corners, it.sides));
            (part, mesh)
        };
        chunks.map(mesh).collect()
    }

    fn bounds(&self) -> (Vec3, Vec3) {
        let corners = self.parts.iter().flat_map(|(triangles, rest)| {
            triangles.iter().flat_map(|it| it.corners).map(|it| rest.apply(it.position))
        });
        geometry::bounds(corners)
    }

    /// What is tall and thin, with its origin within it, is taken to be held there as a weapon is.
    fn shape(&self) -> Shape {
        let (min, max) = self.bounds();
        let is_long = (max - min).z > 2.0 * (max - min).truncate().min_element() && min.z < -0.01;
        if is_long { Shape::Long { lean: 1.15 } } else { Shape::Standing }
    }

    /// An icon takes one colour for each surface, so it is drawn from a copy in flat colours.
    fn icon(&self, records: &mut Records) -> DataId {
        let mut scratch = Records::default();
        let builder = &mut AssetBuilder::new(&mut scratch);
        let meshes = self.meshes(|it| builder.flat(argb(it.colour).0 & 0xF0F0F0 | 0x08_0808));
        let parts: Vec<_> = meshes
            .iter()
            .map(|(part, mesh)| (mesh.store(builder.records), mesh, self.parts[*part].1))
            .collect();
        let look = Look::of(setup_of_parts(builder, &parts, self.bounds(), self.shape()));
        icon::store(records, icon::Sketch::of(&scratch, &look).paint(&scratch, &look))
    }
}

/// A figure, as the stored parts of a Setup.
struct Posed<'a> {
    figure: &'a RigidModel,
    /// The figure's part that each stored one moves with.
    parts: Vec<usize>,
    bounds: (Vec3, Vec3),
}

impl Posed<'_> {
    fn clip(&self, doing: Doing) -> Option<&Clip> {
        self.figure.clips.iter().find(|it| it.0 == doing).map(|it| &it.1)
    }

    /// At a phase from 0 to 1 of a clip, or with none at rest.
    fn frames(&self, clip: Option<&Clip>, phase: f32) -> Vec<Frame> {
        let pose = clip.map(|Clip(poses)| {
            &poses[((phase * poses.len() as f32).round() as usize).min(poses.len() - 1)]
        });
        self.parts
            .iter()
            .map(|&part| pose.map_or(self.figure.parts[part].1, |pose| pose[part]))
            .collect()
    }

    /// Plays a clip. Where the file has none, the whole body moves by `stand_in` for so many seconds.
    fn animate(
        &self,
        builder: &mut AssetBuilder<'_>,
        clip: Option<&Clip>,
        hooks: &[(f32, HookAction)],
        (seconds, stand_in): (f32, &dyn Fn(f32) -> Frame),
    ) -> AnimRef {
        let seconds = clip.map_or(seconds, |it| it.0.len() as f32 / FRAME_RATE);
        sample(builder, seconds, hooks, &|phase| match clip {
            Some(_) => self.frames(clip, phase),
            None => self
                .frames(self.clip(Doing::Idle), 0.0)
                .into_iter()
                .map(|it| stand_in(phase).then(it))
                .collect(),
        })
    }

    fn scenery(
        &self,
        builder: &mut AssetBuilder<'_>,
        mut model: Model,
        stored: &[(DataId, &Mesh, Frame)],
    ) -> DataId {
        let barriers: Vec<_> = match self.figure.solid {
            Solid::Mesh => {
                stored.iter().map(|&(_, mesh, frame)| (mesh.barrier_copy(), frame)).collect()
            }
            Solid::Box => vec![(
                Mesh::default()
                    .solid(Hull::cuboid(self.bounds.0, self.bounds.1.max(self.bounds.0 + 0.05)))
                    .clone(),
                Frame::IDENTITY,
            )],
            Solid::None => Vec::new(),
        };
        for (mesh, frame) in &barriers {
            model = model.part(mesh.store(builder.records), mesh, *frame);
        }
        if let Some(idle) = self.clip(Doing::Idle) {
            let frames = |phase| {
                self.frames(Some(idle), phase)
                    .into_iter()
                    .chain(barriers.iter().map(|it| it.1))
                    .collect()
            };
            model.setup.default_animation =
                sample(builder, idle.0.len() as f32 / FRAME_RATE, &[], &frames).anim_id;
        }
        model.store(builder)
    }

    fn creature(&self, builder: &mut AssetBuilder<'_>, model: Model, art: &Art) -> DataId {
        let (height, width) =
            (self.bounds.1.z.max(0.2), (self.bounds.1 - self.bounds.0).truncate().min_element());
        let radius = (width / 2.0).clamp(height / 5.0, height / 2.0);
        let upper = Some(height - radius).filter(|&it| it > 1.5 * radius);
        let mut model = model.walking(radius, &Vec::from_iter([radius].into_iter().chain(upper)));

        let script_table = art.reactions.scripts(builder, height, BLOOD);
        model.setup.default_script_table =
            builder.records.add(|id| PhysicsScriptTable { id, script_table });
        model.setup.default_sound_table = self.voice(builder, &art.reactions.sounds);
        model.setup.default_motion_table = self.motions(builder, height, radius);
        model.store(builder)
    }

    fn voice(&self, builder: &mut AssetBuilder<'_>, blows: &[SoundNode]) -> DataId {
        let own = [sound::SWING, sound::DEATH].into_iter().zip(self.figure.cries).filter_map(
            |(key, wave_id)| {
                let entry =
                    SoundEntry { wave_id: wave_id?, priority: 1.0, probability: 1.0, volume: 1.0 };
                Some(SoundNode { key, entries: vec![entry], children: Vec::new() })
            },
        );
        let mut nodes: Vec<_> = own.collect();
        let mut stock = sound::cries(builder, blows, USUAL_VOICE);
        stock.retain(|it| nodes.iter().all(|own| own.key != it.key));
        nodes.extend(stock);
        sound::table(builder, nodes)
    }

    fn motions(&self, builder: &mut AssetBuilder<'_>, height: f32, radius: f32) -> DataId {
        use std::f32::consts::{FRAC_PI_2, TAU};
        let tilted = |origin, orientation| Frame { origin, orientation };
        let waddle = |phase: f32| {
            tilted(
                Vec3::Z * 0.05 * height * (TAU * phase).sin().abs(),
                Quat::from_rotation_y(0.1 * (TAU * phase).sin()),
            )
        };
        let lunge = |phase| {
            let [wound, struck] = attack_at(phase);
            tilted(Vec3::Y * 0.4 * struck, Quat::from_rotation_x(0.25 * wound - 0.4 * struck))
        };
        let topple = |phase| {
            let fallen = ramp(0.0, 0.8, phase);
            tilted(Vec3::Z * radius * fallen, Quat::from_rotation_x(FRAC_PI_2 * fallen))
        };
        let either = |first, second| self.clip(first).or(self.clip(second));
        let cry = [(0.25, HookAction::SoundTable { sound_type: sound::SWING })];
        // A clip that is too short would have the creature strike many times a second.
        let unhurried = |anim: AnimRef, clip: Option<&Clip>| AnimRef {
            framerate: clip.map_or(FRAME_RATE, |it| FRAME_RATE.min(it.0.len() as f32 / 0.8)),
            ..anim
        };

        let idle = self.animate(builder, self.clip(Doing::Idle), &[], (0.1, &|_| Frame::IDENTITY));
        let walk = self.animate(builder, either(Doing::Walk, Doing::Run), &[], (0.9, &waddle));
        let run = self.animate(builder, either(Doing::Run, Doing::Walk), &[], (0.5, &waddle));
        let [shot, blow] = [either(Doing::Cast, Doing::Attack), self.clip(Doing::Attack)]
            .map(|clip| unhurried(self.animate(builder, clip, &cry, (1.0, &lunge)), clip));
        let fall = self.animate(builder, self.clip(Doing::Die), &[], (0.9, &topple));
        let last = builder
            .records
            .find::<dat::Animation>(fall.anim_id)
            .map_or(0, |it| it.num_frames.cast_signed() - 1);
        let dead = AnimRef { low_frame: last, high_frame: last, ..fall };
        MonsterClips {
            asleep: idle,
            awake: idle,
            walk,
            run,
            fall,
            dead,
            attacks: [shot, blow, blow],
            speed: self.figure.speed,
        }
        .store(builder)
    }
}

//! Monsters. Each is some parts on joints, and one function that poses them for whatever it does.

mod beasts;
mod bipeds;
mod spirits;

use dat::{AnimRef, HookAction, PhysicsScriptTable};
use types::DataId;

use super::{
    Named,
    builder::AssetBuilder,
    model::Model,
    paint::ramp,
    reactions::Reactions,
    rig::{Joint, Motions, Pose, animate, attack_at, command::*},
    sound,
};
use crate::mesh::Mesh;

struct Monster {
    parts: Vec<(Joint, Mesh)>,
    radius: f32,
    height: f32,
    /// Metres a second at a run, and the seconds of one stride.
    speed: f32,
    stride_seconds: f32,
    attack_seconds: f32,
    blood: u32,
    /// In hertz.
    voice: f32,
    /// Particles that it always gives off.
    aura: Option<DataId>,
    /// Given the pose with no joint turned.
    pose: fn(Pose, Doing) -> Pose,
}

/// What is not being done is zero, so that a pose is a sum.
#[derive(Clone, Copy, Default)]
struct Doing {
    /// These two are angles that go once round in a breath, and in a stride.
    breath: f32,
    stride: f32,
    /// The rest are from 0 to 1.
    running: f32,
    wound: f32,
    struck: f32,
    /// Whether the attack is a low one, and whether it is a shot or a spell.
    low: f32,
    ranged: f32,
    fallen: f32,
}

impl Doing {
    /// From -1 to 1, for a limb that is so many radians ahead in the stride.
    fn swing(self, ahead: f32) -> f32 {
        self.running * (self.stride + ahead).sin()
    }
}

pub(super) fn all(builder: &mut AssetBuilder<'_>, reactions: &Reactions) -> Named<DataId> {
    let monsters = [
        ("rat", beasts::rat(builder)),
        ("wolf", beasts::wolf(builder)),
        ("spider", beasts::spider(builder)),
        ("slime", spirits::slime(builder)),
        ("wisp", spirits::wisp(builder)),
        ("skeleton", bipeds::skeleton(builder)),
        ("golem", bipeds::golem(builder)),
        ("imp", bipeds::imp(builder)),
    ];
    monsters.map(|(name, monster)| (name, monster.store(builder, reactions))).into()
}

impl Monster {
    fn store(&self, builder: &mut AssetBuilder<'_>, reactions: &Reactions) -> DataId {
        let joints: Vec<_> = self.parts.iter().map(|part| part.0).collect();
        let upper = Some(self.height - self.radius).filter(|&it| it > 1.5 * self.radius);
        let heights: Vec<_> = [self.radius].into_iter().chain(upper).collect();
        let mut model = Model::default().walking(self.radius, &heights);
        let standing = (self.pose)(Pose::rest(&joints), Doing::default()).frames(&joints);
        for ((_, mesh), frame) in self.parts.iter().zip(standing) {
            model = model.part(mesh.store(builder.records), mesh, frame);
        }
        model = self
            .aura
            .into_iter()
            .fold(model, |model, aura| model.emitting(aura, [0.0, 0.0, self.height / 2.0]));
        let script_table = reactions.scripts(builder, self.height, self.blood);
        model.setup.default_script_table =
            builder.records.add(|id| PhysicsScriptTable { id, script_table });
        model.setup.default_sound_table = sound::voice(builder, &reactions.sounds, self.voice);
        model.setup.default_motion_table = self.motions(builder, &joints);
        model.store(builder)
    }

    fn motions(&self, builder: &mut AssetBuilder<'_>, joints: &[Joint]) -> DataId {
        use std::f32::consts::TAU;
        let mut clip = |seconds, hooks: &[_], doing: &dyn Fn(f32) -> Doing| {
            animate(builder, joints, seconds, hooks, &|phase| {
                (self.pose)(Pose::rest(joints), doing(phase))
            })
        };
        let still = Doing::default();
        let [asleep, awake] = [3.0, 1.2]
            .map(|seconds| clip(seconds, &[], &|phase| Doing { breath: TAU * phase, ..still }));
        let run = clip(self.stride_seconds, &[], &|phase| Doing {
            stride: TAU * phase,
            breath: TAU * phase,
            running: 1.0,
            ..still
        });
        let walk = AnimRef { framerate: run.framerate / 2.0, ..run };
        let fall = clip(0.9, &[], &|phase| Doing { fallen: ramp(0.0, 0.8, phase), ..still });
        let dead = clip(0.1, &[], &|_| Doing { fallen: 1.0, ..still });
        let cry = [(0.25, HookAction::SoundTable { sound_type: sound::SWING })];
        let [shot, middle, low] = [(1.0, 0.0), (0.0, 0.0), (0.0, 1.0)].map(|(ranged, low)| {
            clip(self.attack_seconds * (1.0 + 0.4 * ranged), &cry, &|phase| {
                let [wound, struck] = attack_at(phase);
                Doing { wound, struck, ranged, low, ..still }
            })
        });
        MonsterClips {
            asleep,
            awake,
            walk,
            run,
            fall,
            dead,
            attacks: [shot, middle, low],
            speed: self.speed,
        }
        .store(builder)
    }
}

/// The clips that a host expects of a monster.
pub(super) struct MonsterClips {
    pub asleep: AnimRef,
    pub awake: AnimRef,
    pub walk: AnimRef,
    pub run: AnimRef,
    pub fall: AnimRef,
    pub dead: AnimRef,
    /// A shot or a spell, a blow, and a low blow.
    pub attacks: [AnimRef; 3],
    /// At a run.
    pub speed: f32,
}

impl MonsterClips {
    pub(super) fn store(self, builder: &mut AssetBuilder<'_>) -> DataId {
        let Self { asleep, awake, walk, run, fall, dead, attacks, speed } = self;
        let motions = Motions::resting_in(READY, asleep)
            .gait(WALK, walk, speed / 2.5)
            .gait(RUN, run, speed)
            .turning(walk, 3.0)
            .link(READY, DEAD, fall)
            .cycle(DEAD, dead)
            .stance(UNARMED, awake)
            .turning(walk, 3.0)
            .link(READY, DEAD, fall)
            .link(READY, CAST_AT, attacks[0])
            .cycle(CAST_AT, awake);
        let attacks = PUNCHES.into_iter().zip(attacks);
        attacks
            .fold(motions, |motions, (command, anim)| motions.link(READY, command, anim))
            .store(builder)
    }
}

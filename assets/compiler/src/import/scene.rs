//! A glTF file's nodes, and where they are at rest and in its clips.

use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::json::{
    self, Index,
    animation::{Interpolation, Property},
    validation::Checked::Valid,
};
use sample::art::imported::Clip;

use super::{
    Flaw,
    document::{Accessor, Document},
};

const MAX_NODES: usize = 2000;
const MAX_CLIP_SECONDS: f32 = 30.0;

pub(super) struct Scene<'a> {
    document: &'a Document,
    /// Those that are shown, each after its parent and with it.
    pub nodes: Vec<(usize, Option<usize>)>,
}

/// A node's scale, rotation and translation.
type Local = (Vec3, Quat, Vec3);

impl<'a> Scene<'a> {
    /// Nodes for which `is_left_out` are skipped, with all that hangs from them.
    pub(super) fn new(
        document: &'a Document,
        is_left_out: impl Fn(&str) -> bool,
    ) -> Result<Self, Flaw> {
        let root = &document.root;
        if root.nodes.len() > MAX_NODES {
            return Err(format!("the limit is {MAX_NODES} nodes, and it has {}", root.nodes.len()));
        }
        let scene =
            document.get(root.scene.unwrap_or(Index::new(0))).map_err(|_| "it has no scene")?;
        let mut waiting: Vec<_> = scene.nodes.iter().rev().map(|&node| (node, None)).collect();
        let (mut nodes, mut is_seen) = (Vec::new(), vec![false; root.nodes.len()]);
        while let Some((index, parent)) = waiting.pop() {
            let node = document.get(index)?;
            if std::mem::replace(&mut is_seen[index.value()], true) {
                return Err("a node of it has two parents, or is its own".to_owned());
            }
            if !node.name.as_deref().is_some_and(&is_left_out) {
                nodes.push((index.value(), parent));
                waiting.extend(
                    node.children.iter().flatten().rev().map(|&child| (child, Some(index.value()))),
                );
            }
        }
        Ok(Self { document, nodes })
    }

    /// For each node of the file, from its own space to the scene's.
    pub(super) fn at_rest(&self) -> Vec<Mat4> {
        self.placed(&self.rest())
    }

    /// The same, for each frame of a clip.
    pub(super) fn play<T>(
        &self,
        clip: &json::Animation,
        keep: impl Fn(&[Mat4]) -> T,
    ) -> Result<Vec<T>, Flaw> {
        if clip.channels.len() > 4 * MAX_NODES {
            return Err("a clip of it has more channels than its nodes can use".to_owned());
        }
        let channels: Vec<_> = clip
            .channels
            .iter()
            .map(|it| Channel::new(self.document, clip, it))
            .collect::<Result<_, _>>()?;
        let seconds = channels.iter().try_fold(0.0, |most: f32, it| {
            it.time(it.times.count.saturating_sub(1)).map(|end| most.max(end))
        })?;
        if seconds > MAX_CLIP_SECONDS {
            return Err(format!(
                "the limit is {MAX_CLIP_SECONDS} s for a clip, and one lasts {seconds:.0} s"
            ));
        }
        let count = (seconds * Clip::FRAME_RATE).round().max(1.0) as usize;
        let frame = |index: usize| {
            let mut locals = self.rest();
            channels
                .iter()
                .try_for_each(|it| it.apply(index as f32 / Clip::FRAME_RATE, &mut locals))?;
            Ok(keep(&self.placed(&locals)))
        };
        (0..count).map(frame).collect()
    }

    fn rest(&self) -> Vec<Local> {
        let local = |node: &json::Node| match node.matrix {
            Some(matrix) => Mat4::from_cols_array(&matrix).to_scale_rotation_translation(),
            None => (
                node.scale.map_or(Vec3::ONE, Vec3::from),
                rotation(node.rotation.map_or(Vec4::W, |it| it.0.into())),
                node.translation.unwrap_or_default().into(),
            ),
        };
        self.document.root.nodes.iter().map(local).collect()
    }

    fn placed(&self, locals: &[Local]) -> Vec<Mat4> {
        let mut placed = vec![Mat4::IDENTITY; locals.len()];
        for &(node, parent) in &self.nodes {
            let (scale, rotation, translation) = locals[node];
            placed[node] = parent.map_or(Mat4::IDENTITY, |it| placed[it])
                * Mat4::from_scale_rotation_translation(scale, rotation, translation);
        }
        placed
    }
}

fn rotation(stored: Vec4) -> Quat {
    Quat::from_vec4(stored.normalize_or(Vec4::W))
}

struct Channel<'a> {
    node: usize,
    property: Option<Property>,
    interpolation: Interpolation,
    times: Accessor<'a>,
    values: Accessor<'a>,
}

impl<'a> Channel<'a> {
    fn new(
        document: &'a Document,
        clip: &json::Animation,
        channel: &json::animation::Channel,
    ) -> Result<Self, Flaw> {
        let sampler =
            clip.samplers.get(channel.sampler.value()).ok_or("a clip of it lacks a sampler")?;
        Ok(Self {
            node: channel.target.node.value(),
            property: if let Valid(property) = channel.target.path { Some(property) } else { None },
            interpolation: if let Valid(it) = sampler.interpolation {
                it
            } else {
                Interpolation::Linear
            },
            times: document.accessor(sampler.input)?,
            values: document.accessor(sampler.output)?,
        })
    }

    fn time(&self, key: usize) -> Result<f32, Flaw> {
        self.times.numbers(key).map(|[time]| time)
    }

    /// Parts are rigid, so a clip's scaling is left out. A spline is followed from key to key.
    fn apply(&self, time: f32, locals: &mut [Local]) -> Result<(), Flaw> {
        let (mut before, mut after) = (0, self.times.count.saturating_sub(1));
        while after - before > 1 {
            let middle = before.midpoint(after);
            if self.time(middle)? <= time { before = middle } else { after = middle }
        }
        let (start, end) = (self.time(before)?, self.time(after)?);
        let share =
            if end > start { ((time - start) / (end - start)).clamp(0.0, 1.0) } else { 0.0 };
        let share = if self.interpolation == Interpolation::Step { share.floor() } else { share };
        let value = |key| {
            self.values.vector(if self.interpolation == Interpolation::CubicSpline {
                3 * key + 1
            } else {
                key
            })
        };
        match (self.property, locals.get_mut(self.node)) {
            (Some(Property::Rotation), Some(local)) => {
                local.1 = rotation(value(before)?).slerp(rotation(value(after)?), share)
            }
            (Some(Property::Translation), Some(local)) => {
                local.2 = value(before)?.lerp(value(after)?, share).truncate()
            }
            _ => {}
        }
        Ok(())
    }
}

//! Turns a glTF scene into rigid parts and clips.
//!
//! Each triangle goes with one node: its own or, in a skin, the bone that has most say over it.

use std::collections::BTreeMap;

use dat::Frame;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::json::{
    self,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};
use sample::{
    art::imported::{Clip, Doing, RigidModel, Solid, Triangle},
    geometry,
    mesh::Corner,
};
use types::Heading;

use super::{
    Flaw,
    document::{Accessor, Document},
    pictures::Textures,
    scene::Scene,
    surfaces::Surfaces,
    with_file,
};
use crate::{
    context::CompileContext,
    error::Result,
    source::{Name, Written, art::Model},
};

const MAX_TRIANGLES: usize = 60_000;
const MAX_PARTS: usize = 200;
/// From its origin, in metres.
const MAX_REACH: f32 = 96.0;
const USUAL_SPEED: f32 = 4.0;

/// What a clip that the source does not name is looked for by, best first.
const USUAL_NAMES: [(Doing, &[&str]); 6] = [
    (Doing::Idle, &["idle", "stand"]),
    (Doing::Walk, &["walk"]),
    (Doing::Run, &["run", "sprint"]),
    (Doing::Attack, &["attack", "melee", "punch", "bite"]),
    (Doing::Cast, &["cast", "shoot", "spell"]),
    (Doing::Die, &["die", "death"]),
];

/// glTF has Y up and faces +Z.
const UPRIGHT: Mat4 = Mat4::from_cols(Vec4::NEG_X, Vec4::Z, Vec4::Y, Vec4::W);

pub(super) fn read(
    model: Written<Model>,
    textures: &mut Textures,
    context: &mut CompileContext,
) -> Result<RigidModel> {
    let file = model.part(|it| &it.file);
    let document = with_file(file, |path, bytes| Document::open(path, &bytes, &file.file.folder))?;
    let node_names = || document.root.nodes.iter().filter_map(|it| it.name.as_deref());
    if let Some(name) =
        model.each(|it| &it.without).find(|name| !node_names().any(|it| is_named(it, name)))
    {
        return Err(name.unknown("node", name.get_ref(), node_names()));
    }
    let cry = |name: &Option<Name>| {
        name.as_ref()
            .map(|it| context.own.sounds.named(model.file.quote(it)).map(|it| it.wave))
            .transpose()
    };
    let cries = [cry(&model.sounds.attack)?, cry(&model.sounds.die)?];
    let clips = clips(model, &document)?;
    let mut surfaces = Surfaces::new(&document, textures, &mut context.records);
    let figure = assemble(model.item, &document, &clips, &mut surfaces);
    let figure = figure.map_err(|flaw| file.mistake(format!("{}: {flaw}", file.get_ref())))?;
    Ok(RigidModel { cries, ..figure })
}

fn is_named(known: &str, name: &Name) -> bool {
    known.eq_ignore_ascii_case(name.get_ref())
}

fn clips<'d>(
    model: Written<Model>,
    document: &'d Document,
) -> Result<Vec<(Doing, &'d json::Animation)>> {
    let named =
        || document.root.animations.iter().map(|it| (it.name.as_deref().unwrap_or_default(), it));
    let mut clips = Vec::new();
    for (doing, words) in USUAL_NAMES {
        let found =
            match model.motions.get(&doing).map(|it| model.file.quote(it)) {
                Some(name) => {
                    let found = named().find(|it| is_named(it.0, &name));
                    Some(found.ok_or_else(|| {
                        name.unknown("clip", name.get_ref(), named().map(|it| it.0))
                    })?)
                }
                None => words.iter().find_map(|word| {
                    let has_word = |name: &str| {
                        name.to_lowercase()
                            .split(|it: char| !it.is_alphabetic())
                            .any(|it| it.starts_with(word))
                    };
                    named().filter(|it| has_word(it.0)).min_by_key(|it| it.0.len())
                }),
            };
        clips.extend(found.map(|(_, clip)| (doing, clip)));
    }
    Ok(clips)
}

fn assemble(
    model: &Model,
    document: &Document,
    clips: &[(Doing, &json::Animation)],
    surfaces: &mut Surfaces,
) -> Result<RigidModel, Flaw> {
    let scene = Scene::new(document, |node| model.without.iter().any(|name| is_named(node, name)))?;
    let rest = scene.at_rest();
    let mut by_node = triangles(document, &scene, &rest, surfaces)?;
    let (min, max) = geometry::bounds(
        by_node.values().flatten().flat_map(|it| it.corners).map(|it| it.position),
    );
    let scale =
        model.scale.map_or(1.0, |it| it.0) * model.height.map_or(1.0, |it| it.0 / (max.y - min.y));
    let (size, reach) =
        (scale * (max - min).max_element(), scale * min.abs().max(max.abs()).max_element());
    if !(size >= 0.01 && reach <= MAX_REACH) {
        return Err(format!(
            "it is {size:.3} m across, and reaches {reach:.0} m from its origin; the limits are 0.01 and {MAX_REACH} m, so give it a `scale` or a `height`"
        ));
    }
    let to_game = Mat4::from_quat(Heading::from_degrees(model.facing.0).rotation())
        * UPRIGHT
        * Mat4::from_scale(Vec3::splat(scale));

    if clips.is_empty() {
        by_node = [(None, by_node.into_values().flatten().collect())].into();
    } else if by_node.len() > MAX_PARTS {
        return Err(format!("the limit is {MAX_PARTS} moving parts, and it has {}", by_node.len()));
    }
    // A part is stored where it is at rest, so its frame is how far its node has moved from there.
    let from_rest: Vec<_> = by_node
        .keys()
        .map(|node| node.map(|node| (node, (to_game * rest[node]).inverse())))
        .collect();
    let frames = |placed: &[Mat4]| -> Vec<Frame> {
        let moved = from_rest
            .iter()
            .map(|it| it.map_or(Mat4::IDENTITY, |(node, back)| to_game * placed[node] * back));
        moved.map(rigid).collect()
    };
    let clips = clips
        .iter()
        .map(|&(doing, clip)| Ok((doing, Clip(scene.play(clip, frames)?))))
        .collect::<Result<_, Flaw>>()?;

    let upright = |mut triangle: Triangle| {
        for corner in &mut triangle.corners {
            (corner.position, corner.normal) = (
                to_game.transform_point3(corner.position),
                to_game.transform_vector3(corner.normal).normalize_or(Vec3::Z),
            );
        }
        let [a, b, c] = triangle.corners.map(|it| it.position);
        ((b - a).cross(c - a).length() > 1e-9).then_some(triangle)
    };
    let parts: Vec<(Vec<_>, _)> = by_node
        .into_values()
        .map(|it| (it.into_iter().filter_map(upright).collect(), Frame::IDENTITY))
        .collect();
    if parts.iter().all(|it| it.0.is_empty()) {
        return Err("its triangles have no area".to_owned());
    }
    Ok(RigidModel {
        parts,
        clips,
        solid: model.solid.unwrap_or(Solid::Mesh),
        speed: model.speed.map_or(USUAL_SPEED, |it| it.0),
        cries: [None; 2],
    })
}

fn rigid(moved: Mat4) -> Frame {
    let (_, orientation, origin) = moved.to_scale_rotation_translation();
    let is_usable = orientation.is_finite() && origin.length() <= 2.0 * MAX_REACH;
    if is_usable { Frame { origin, orientation: orientation.normalize() } } else { Frame::IDENTITY }
}

/// In the scene's space and at rest, by the node that they move with.
fn triangles(
    document: &Document,
    scene: &Scene,
    rest: &[Mat4],
    surfaces: &mut Surfaces,
) -> Result<BTreeMap<Option<usize>, Vec<Triangle>>, Flaw> {
    let (mut shapes, mut count) = (Vec::new(), 0);
    for &(node, _) in &scene.nodes {
        let mesh = document.root.nodes[node].mesh.map(|it| document.get(it)).transpose()?;
        for primitive in mesh.iter().flat_map(|it| &it.primitives) {
            let Some(shape) = Shape::new(document, primitive)? else { continue };
            count += shape.triangle_count().max(1);
            if count > MAX_TRIANGLES {
                return Err(format!("it has more than the limit of {MAX_TRIANGLES} triangles"));
            }
            shapes.push((node, primitive, shape));
        }
    }
    let mut by_node = BTreeMap::<_, Vec<_>>::new();
    for (node, primitive, shape) in shapes {
        let finish = surfaces.finish(primitive.material)?;
        let attribute = |semantic| attribute(document, primitive, semantic);
        let (normals, uvs, colours) = (
            attribute(Semantic::Normals)?,
            attribute(Semantic::TexCoords(finish.uv_set))?,
            attribute(Semantic::Colors(0))?,
        );
        let skin = Skin::new(document, node, primitive)?;
        for index in 0..shape.triangle_count() {
            let (mut pulls, mut colour, mut is_mirrored) = (BTreeMap::new(), Vec4::ZERO, false);
            let mut corners =
                [Corner { position: Vec3::ZERO, normal: Vec3::ZERO, uv: Vec2::ZERO }; 3];
            for (corner, vertex) in corners.iter_mut().zip(shape.vertices(index)?) {
                let placed = skin
                    .as_ref()
                    .map_or(Ok(rest[node]), |skin| skin.place(vertex, rest, &mut pulls))?;
                let read =
                    |list: Option<Accessor>, usual| list.map_or(Ok(usual), |it| it.vector(vertex));
                corner.position =
                    placed.transform_point3(shape.positions.vector(vertex)?.truncate());
                corner.normal = (Mat3::from_mat4(placed).inverse().transpose()
                    * read(normals, Vec4::ZERO)?.truncate())
                .normalize_or_zero();
                corner.uv = finish
                    .uv_transform
                    .transform_point2(read(uvs, Vec4::ZERO)?.truncate().truncate());
                (colour, is_mirrored) =
                    (colour + read(colours, Vec4::ONE)? / 3.0, placed.determinant() < 0.0);
            }
            if is_mirrored {
                corners.swap(1, 2);
            }
            let [a, b, c] = corners;
            if !corners.iter().all(|it| it.position.is_finite() && it.uv.is_finite()) {
                return Err("it holds something that is not a number".to_owned());
            }
            let flat = (b.position - a.position).cross(c.position - a.position);
            corners
                .iter_mut()
                .filter(|it| it.normal == Vec3::ZERO)
                .for_each(|it| it.normal = flat.normalize_or_zero());
            let (material, colour) = surfaces.at(&finish, (a.uv + b.uv + c.uv) / 3.0, colour);
            let bone = pulls
                .into_iter()
                .max_by(|a: &(_, f32), b| a.1.total_cmp(&b.1))
                .map_or(node, |it| it.0);
            by_node.entry(Some(bone)).or_default().push(Triangle {
                corners,
                material,
                sides: finish.sides,
                colour,
            });
        }
    }
    if by_node.is_empty() { Err("it has no triangles".to_owned()) } else { Ok(by_node) }
}

fn attribute<'d>(
    document: &'d Document,
    primitive: &Primitive,
    semantic: Semantic,
) -> Result<Option<Accessor<'d>>, Flaw> {
    primitive.attributes.get(&Valid(semantic)).map(|&it| document.accessor(it)).transpose()
}

/// A primitive that is made of triangles.
struct Shape<'d> {
    mode: Mode,
    positions: Accessor<'d>,
    indices: Option<Accessor<'d>>,
}

impl<'d> Shape<'d> {
    fn new(document: &'d Document, primitive: &Primitive) -> Result<Option<Self>, Flaw> {
        let Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) =
            primitive.mode
        else {
            return Ok(None);
        };
        let indices = primitive.indices.map(|it| document.accessor(it)).transpose()?;
        Ok(attribute(document, primitive, Semantic::Positions)?.map(|positions| Self {
            mode,
            positions,
            indices,
        }))
    }

    fn triangle_count(&self) -> usize {
        let count = self.indices.unwrap_or(self.positions).count;
        if self.mode == Mode::Triangles { count / 3 } else { count.saturating_sub(2) }
    }

    fn vertices(&self, triangle: usize) -> Result<[usize; 3], Flaw> {
        let [a, b, c] = match self.mode {
            Mode::TriangleStrip => {
                [triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2]
            }
            Mode::TriangleFan => [0, triangle + 1, triangle + 2],
            _ => [0, 1, 2].map(|corner| 3 * triangle + corner),
        };
        let vertex = |place| {
            self.indices.map_or(Ok(place), |it| it.numbers(place).map(|[vertex]| vertex as usize))
        };
        Ok([vertex(a)?, vertex(b)?, vertex(c)?])
    }
}

struct Skin<'d> {
    bones: &'d [json::Index<json::Node>],
    unbinding: Option<Accessor<'d>>,
    joints: Accessor<'d>,
    weights: Accessor<'d>,
}

impl<'d> Skin<'d> {
    fn new(
        document: &'d Document,
        node: usize,
        primitive: &Primitive,
    ) -> Result<Option<Self>, Flaw> {
        let Some(skin) = document.root.nodes[node].skin.map(|it| document.get(it)).transpose()?
        else {
            return Ok(None);
        };
        let unbinding = skin.inverse_bind_matrices.map(|it| document.accessor(it)).transpose()?;
        let lists = attribute(document, primitive, Semantic::Joints(0))?.zip(attribute(
            document,
            primitive,
            Semantic::Weights(0),
        )?);
        Ok(lists.map(|(joints, weights)| Self { bones: &skin.joints, unbinding, joints, weights }))
    }

    /// What takes a vertex to where it is at rest. Each bone's weight is added to `pulls`.
    fn place(
        &self,
        vertex: usize,
        rest: &[Mat4],
        pulls: &mut BTreeMap<usize, f32>,
    ) -> Result<Mat4, Flaw> {
        let (joints, weights) =
            (self.joints.numbers::<4>(vertex)?, self.weights.numbers::<4>(vertex)?);
        let (mut placed, total) = (Mat4::ZERO, weights.iter().sum::<f32>());
        for (joint, weight) in
            joints.into_iter().map(|it| it as usize).zip(weights).filter(|it| it.1 > 0.0)
        {
            let bone = self
                .bones
                .get(joint)
                .map(json::Index::value)
                .filter(|&it| it < rest.len())
                .ok_or("a skin of it lacks a bone")?;
            let unbinding = self.unbinding.map_or(Ok(Mat4::IDENTITY), |it| {
                it.numbers(joint).map(|it| Mat4::from_cols_array(&it))
            })?;
            placed += rest[bone] * unbinding * (weight / total);
            *pulls.entry(bone).or_default() += weight;
        }
        Ok(placed)
    }
}

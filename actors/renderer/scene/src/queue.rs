//! Sorts what is in view into groups that can each be drawn with one instanced call a material.

use std::{cmp::Reverse, sync::Arc};

use foldhash::HashMap;
use glam::{Affine3A, Mat3, Vec3};
use world::{Batch, Blend, Facing, Form, Material, Visual};

use crate::instance::{Instance, Look};

/// Blended things are drawn far to near in bands, this many for each doubling of distance. Within
/// a band copies of one mesh are drawn together, so calls do not grow with their number.
const BANDS_AN_OCTAVE: f32 = 6.0;

/// When something is drawn, and so through which portals it may show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layer {
    Home,
    Outdoors,
    Rooms,
    /// A room of the home layer that also shows across open air. Nothing of it is blended twice.
    RoomsAgain,
    /// These two are drawn last and through no mask, so that something in a doorway is whole.
    Furniture,
    Live,
    Blended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Object,
    /// An object whose every surface is blended, since it is fading.
    Fading,
    Shell,
    Room,
}

pub(crate) struct Group<'a> {
    pub(crate) visual: &'a Visual,
    pub(crate) role: Role,
    pub(crate) instances: Vec<Instance>,
    layer: Layer,
    band: i16,
}

impl<'a> Group<'a> {
    /// The batches that are drawn in this group's layer.
    pub(crate) fn batches(&self) -> impl Iterator<Item = (&'a Batch, &'a Arc<Material>)> {
        batches(self.visual, self.role, self.is_blended())
    }

    pub(crate) fn is_blended(&self) -> bool {
        self.layer == Layer::Blended
    }
}

impl Role {
    pub(crate) fn blend(self, material: &Material) -> Blend {
        match (self, material.blend) {
            (Self::Fading, Blend::Opaque) => Blend::Alpha,
            (_, blend) => blend,
        }
    }
}

fn batches(
    visual: &Visual,
    role: Role,
    blended: bool,
) -> impl Iterator<Item = (&Batch, &Arc<Material>)> {
    visual.batches().filter(move |(_, material)| {
        let is_opening = matches!(role, Role::Shell | Role::Room) && material.image.is_none();
        !is_opening && (role.blend(material) != Blend::Opaque) == blended
    })
}

#[derive(Default)]
pub(crate) struct Queue<'a> {
    groups: Vec<Group<'a>>,
    /// Where each visual's solid group is, and whether it has blended surfaces too.
    solids: HashMap<(*const Visual, Role, Layer), (Option<usize>, bool)>,
    blended: HashMap<(*const Visual, Role, i16), usize>,
}

impl<'a> Queue<'a> {
    /// Queues the level of `form` that suits `distance`, turned to the eye if it is a billboard.
    pub(crate) fn add_form(
        &mut self,
        layer: Layer,
        role: Role,
        form: &'a Form,
        distance: f32,
        transform: Affine3A,
        look: &Look,
    ) {
        if let Some(level) = form.level_at(distance) {
            self.add(layer, role, &level.visual, turned_to_eye(transform, level.facing), look);
        }
    }

    pub(crate) fn add(
        &mut self,
        layer: Layer,
        role: Role,
        visual: &'a Visual,
        transform: Affine3A,
        look: &Look,
    ) {
        let role = if look.opacity < 1.0 { Role::Fading } else { role };
        let instance = Instance::new(transform, look);
        let Self { groups, solids, .. } = self;
        let (solid, has_blended) = *solids.entry((visual, role, layer)).or_insert_with(|| {
            let solid = batches(visual, role, false).next().map(|_| {
                groups.push(Group {
                    visual,
                    role,
                    instances: Vec::with_capacity(8),
                    layer,
                    band: 0,
                });
                groups.len() - 1
            });
            (solid, layer != Layer::RoomsAgain && batches(visual, role, true).next().is_some())
        });
        if let Some(solid) = solid {
            groups[solid].instances.push(instance);
        }
        if has_blended {
            let distance = transform.transform_point3(visual.mesh.bounds.origin).length();
            let band = (distance.max(0.5).log2() * BANDS_AN_OCTAVE) as i16;
            let place = self.blended.entry((visual, role, band)).or_insert_with(|| {
                groups.push(Group {
                    visual,
                    role,
                    instances: Vec::new(),
                    layer: Layer::Blended,
                    band,
                });
                groups.len() - 1
            });
            groups[*place].instances.push(instance);
        }
    }

    /// A layer's groups in the order that they were begun; the blended ones far to near.
    pub(crate) fn groups(&self, layer: Layer) -> Vec<&Group<'a>> {
        let mut groups: Vec<_> = self.groups.iter().filter(|group| group.layer == layer).collect();
        groups.sort_by_key(|group| Reverse(group.band));
        groups
    }
}

/// Turns a billboard, keeping its place and size, so that it looks back along the line of sight.
fn turned_to_eye(transform: Affine3A, facing: Facing) -> Affine3A {
    if facing == Facing::AsModelled {
        return transform;
    }
    let away = Vec3::from(transform.translation).normalize_or(Vec3::Y);
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = transform.matrix3.into();
    let scale = Vec3::new(x.length(), y.length(), z.length());
    let about = |axis: Vec3| {
        let axis = axis.normalize_or(Vec3::Z);
        (axis, away.reject_from_normalized(axis).normalize_or(axis.any_orthonormal_vector()))
    };
    let axes = match facing {
        Facing::AboutX => {
            let (x, y) = about(x);
            Mat3::from_cols(x, y, x.cross(y))
        }
        Facing::AboutY => {
            let (y, z) = about(y);
            Mat3::from_cols(y.cross(z), y, z)
        }
        Facing::AboutZ => {
            let (z, y) = about(z);
            Mat3::from_cols(y.cross(z), y, z)
        }
        Facing::Viewer | Facing::AsModelled => {
            let right = away.cross(Vec3::Z).normalize_or(Vec3::X);
            Mat3::from_cols(right, away, right.cross(away))
        }
    };
    Affine3A::from_mat3_translation(axes * Mat3::from_diagonal(scale), transform.translation.into())
}

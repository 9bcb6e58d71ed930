//! A frame as a list of draw calls, with the instances and corners that they draw.

use std::{hash::BuildHasher, ops::Range, sync::Arc};

use foldhash::HashMap;
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use world::{Batch, Blend, Landblock, Material, Visual};

use crate::{
    Camera,
    grass::Patch,
    instance::{Instance, Look},
    land::{self, Cut, LandCopy},
    outline::Outline,
    pipelines::{Lighting, Mask, Style, Surface},
    queue::{Group, Role},
    sketch::{self, Corner},
    store::{Paint, Store},
    uniforms::Uniforms,
};

/// So many of the nearest landblocks have their ground drawn whatever the budget for uploads.
const UNDERFOOT: usize = 4;

pub(crate) struct Draw {
    pub(crate) style: Style,
    /// Indexes [`Plan::views`].
    pub(crate) view: usize,
    /// What the stencil's count is compared with.
    pub(crate) level: u32,
    /// A page of indexed triangles and their material. Without them, `range` is of the plan's
    /// corners.
    pub(crate) mesh: Option<(wgpu::Buffer, wgpu::BindGroup)>,
    pub(crate) range: Range<u32>,
    pub(crate) instances: Range<u32>,
}

impl Draw {
    /// Whether one call can draw both.
    pub(crate) fn shares_state_with(&self, other: &Self) -> bool {
        self.mesh.is_some()
            && (self.style, self.view, self.level) == (other.style, other.view, other.level)
            && self.mesh == other.mesh
    }
}

/// One view of the world: the player's, or the one through a gate.
pub(crate) struct View {
    pub(crate) uniforms: Box<Uniforms>,
    /// What is drawn into each cascade of its shadow map.
    pub(crate) casters: Vec<Draw>,
    pub(crate) cascades: Vec<Mat4>,
}

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) background: Vec3,
    pub(crate) zoom: f32,
    /// The stencil's count before anything is drawn.
    pub(crate) first_level: u32,
    pub(crate) views: Vec<View>,
    pub(crate) draws: Vec<Draw>,
    pub(crate) instances: Vec<Instance>,
    pub(crate) corners: Vec<Corner>,
}

impl Plan {
    pub(crate) fn every_draw(&self) -> impl Iterator<Item = &Draw> {
        self.views.iter().flat_map(|view| &view.casters).chain(&self.draws)
    }
}

/// Adds to a plan. What has no copy on the device yet is left for a later frame.
pub(crate) struct Painter<'a> {
    pub(crate) plan: Plan,
    /// The view that is being drawn.
    pub(crate) view: usize,
    store: &'a mut Store,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(store: &'a mut Store) -> Self {
        Self { plan: Plan::default(), view: 0, store }
    }

    pub(crate) fn begin_view(&mut self, uniforms: Box<Uniforms>) {
        self.view = self.plan.views.len();
        self.plan.views.push(View { uniforms, casters: Vec::new(), cascades: Vec::new() });
    }

    pub(crate) fn groups(&mut self, level: u32, groups: &[&Group]) {
        let first = self.plan.draws.len();
        // Only the nearest surface of a fading body is blended, or its face would show through its head.
        for group in groups.iter().filter(|group| group.role == Role::Fading) {
            let solid =
                group.batches().filter(|(_, it)| it.blend == Blend::Opaque && it.cutout.is_none());
            self.batches(level, group.visual, solid, &group.instances, |_, _| Style::Depth);
        }
        for group in groups {
            let lighting = match group.role {
                Role::Room => Lighting::Room,
                _ if !group.instances.iter().any(Instance::is_lamplit) => Lighting::Object,
                Role::Shell => Lighting::Wall,
                _ => Lighting::Lamplit,
            };
            let style = |material: &Material, surface| Style::Mesh {
                lighting,
                blend: group.role.blend(material),
                surface,
            };
            self.batches(level, group.visual, group.batches(), &group.instances, style);
        }
        if !groups.iter().any(|group| group.is_blended()) {
            sort_by_state(&mut self.plan.draws[first..]);
        }
    }

    /// Overruns the budget for uploads if it must: a missing wall or limb is worse than a hitch.
    pub(crate) fn groups_without_fail(&mut self, level: u32, groups: &[&Group]) {
        self.store.set_urgent(true);
        self.groups(level, groups);
        self.store.set_urgent(false);
    }

    pub(crate) fn casters(&mut self, groups: &[&Group], cascades: Vec<Mat4>) {
        let first = self.plan.draws.len();
        for group in groups {
            let style =
                |_: &Material, surface| Style::Caster { cut_out: surface == Surface::CutOut };
            self.batches(0, group.visual, group.batches(), &group.instances, style);
        }
        sort_by_state(&mut self.plan.draws[first..]);
        self.plan.views[self.view].casters = self.plan.draws.split_off(first);
        self.plan.views[self.view].cascades = cascades;
    }

    pub(crate) fn sky_object(
        &mut self,
        level: u32,
        lighting: Lighting,
        visual: &Visual,
        transform: Affine3A,
        look: &Look,
    ) {
        let role = if look.opacity < 1.0 { Role::Fading } else { Role::Object };
        let style = |material: &Material, surface| Style::Mesh {
            lighting,
            blend: role.blend(material),
            surface,
        };
        self.batches(level, visual, visual.batches(), &[Instance::new(transform, look)], style);
    }

    fn batches<'v>(
        &mut self,
        level: u32,
        visual: &Visual,
        batches: impl Iterator<Item = (&'v Batch, &'v Arc<Material>)>,
        instances: &[Instance],
        style: impl Fn(&Material, Surface) -> Style,
    ) {
        let Some(geometry) = self.store.mesh(&visual.mesh) else { return };
        // A clamped image would scroll away, and leave its last row smeared across the surface.
        let scrolls = instances.iter().any(Instance::scrolls);
        for (batch, material) in batches.filter(|(batch, _)| !batch.indices.is_empty()) {
            let (surface, image, plain) = match self.store.paint(material, batch.repeats || scrolls)
            {
                Some(Paint::Image(image)) if material.cutout.is_some() => {
                    (Surface::CutOut, Some(image), None)
                }
                Some(Paint::Image(image)) => (Surface::Textured, Some(image), None),
                Some(Paint::Plain(color)) => (Surface::Plain, None, color),
                None => continue,
            };
            let style = style(material, surface);
            let image =
                image.filter(|_| style.reads_image()).unwrap_or_else(|| self.store.blank.clone());
            self.plan.draws.push(Draw {
                style,
                view: self.view,
                level,
                mesh: Some((geometry.page.clone(), image)),
                range: geometry.indices(&batch.indices),
                instances: append(
                    &mut self.plan.instances,
                    instances.iter().map(Instance::made_of(material, plain)),
                ),
            });
        }
    }

    pub(crate) fn grass(
        &mut self,
        level: u32,
        camera: &Camera,
        patches: &[(Patch, Look)],
        (reach, density): (f32, f32),
    ) {
        let blank = self.store.blank.clone();
        for (patch, look) in patches {
            let Some((geometry, corners @ 1..)) = self.store.grass(patch, density) else {
                continue;
            };
            let at = Affine3A::from_translation(camera.shift(patch.landblock.id));
            let instance = Instance::new(at, &Look { scroll: Vec2::X * reach, ..*look });
            let triangles = (patch.share * (corners / 3) as f32).ceil() as u32;
            self.plan.draws.push(Draw {
                style: Style::Grass { lamplit: instance.is_lamplit() },
                view: self.view,
                level,
                mesh: Some((geometry.page.clone(), blank.clone())),
                range: geometry.indices(&(0..3 * triangles)),
                instances: append(&mut self.plan.instances, [instance]),
            });
        }
    }

    /// `landblocks` come nearest first.
    pub(crate) fn land(
        &mut self,
        level: u32,
        camera: &Camera,
        landblocks: &[(&Landblock, Look)],
        is_classic: bool,
    ) {
        // In drawing order.
        let (mut bases, mut overlays) = (Vec::new(), Vec::new());
        for (nearer_ones, (landblock, look)) in landblocks.iter().enumerate() {
            self.store.set_urgent(nearer_ones < UNDERFOOT);
            let Some(tiles) = self.store.tiles(&landblock.terrain.textures) else { continue };
            let shift = camera.shift(landblock.id);
            let instance = Instance::new(Affine3A::from_translation(shift), look);
            let instances = append(&mut self.plan.instances, [instance]);
            let draw = |copy: &LandCopy, overlay, range: Range<u32>| Draw {
                style: Style::Land {
                    overlay,
                    kerbed: overlay && copy.has_kerb && !is_classic,
                    lamplit: instance.is_lamplit(),
                    wet: copy.has_liquid && !is_classic,
                },
                view: self.view,
                level,
                mesh: Some((copy.geometry.page.clone(), tiles.clone())),
                range: copy.geometry.indices(&range),
                instances: instances.clone(),
            };

            let cut = Cut { has_kerbs: !is_classic, is_lamplit: instance.is_lamplit() };
            let mut add = |copy: &LandCopy, cut_up: &[usize]| {
                let replaced = if cut.is_lamplit { cut_up } else { &[] };
                bases.extend(copy.bases.without(replaced).map(|it| draw(copy, false, it)));
                overlays.extend(copy.overlays.without(cut_up).map(|it| draw(copy, true, it)));
            };

            self.store.set_urgent(false);
            let mut cut_up = Vec::new();
            for square in land::squares_near(&landblock.terrain, -shift, cut) {
                let Some(copy) = self.store.pieces(landblock, square, cut) else {
                    continue;
                };
                cut_up.push(square);
                add(copy, &[]);
            }
            self.store.set_urgent(nearer_ones < UNDERFOOT);
            let Some(copy) = self.store.land(landblock) else { continue };
            add(copy, &cut_up);
        }
        self.store.set_urgent(false);
        for mut draws in [bases, overlays] {
            draws.sort_by_key(|draw| draw.style);
            self.plan.draws.append(&mut draws);
        }
    }

    pub(crate) fn mask(&mut self, mask: Mask, level: u32, outlines: &[Outline], paint: Vec4) {
        let corners = outlines.iter().flat_map(|outline| sketch::filled(outline.corners(), paint));
        self.sketch(Style::Mask(mask), level, corners);
    }

    pub(crate) fn sketch(
        &mut self,
        style: Style,
        level: u32,
        corners: impl IntoIterator<Item = Corner>,
    ) {
        let range = append(&mut self.plan.corners, corners);
        if !range.is_empty() {
            let view = self.view;
            self.plan.draws.push(Draw { style, view, level, mesh: None, range, instances: 0..1 });
        }
    }
}

/// Saves changes of pipeline and material. Ties keep their order, so a picture always repeats.
fn sort_by_state(draws: &mut [Draw]) {
    let mut first_uses = HashMap::default();
    let hasher = foldhash::quality::FixedState::default();
    draws.sort_by_cached_key(|draw| {
        // A collision would cost a change of state, and nothing else.
        let (identity, rank) = (hasher.hash_one(&draw.mesh), first_uses.len());
        (draw.style, *first_uses.entry(identity).or_insert(rank))
    });
}

fn append<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<u32> {
    let start = list.len() as u32;
    list.extend(items);
    start..list.len() as u32
}

//! Whole objects: a Setup's parts, or a lone GfxObj as a model of one part.

use std::sync::Arc;

use dat::{Frame, Placement, Setup, Sphere};
use glam::Vec3;
use types::DataId;

use crate::{
    Appearance, Form, Solid,
    cache::Cache,
    form::Forms,
    geometry::{enclosing, is_sane, placed, usable_frame},
    records::{Damage, Records},
};

const SETUP_KIND: u8 = 0x02;

/// A point light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub position: Vec3,
    pub color: Vec3,
    pub intensity: f32,
    pub falloff: f32,
}

#[derive(Clone, Debug)]
pub struct Part {
    /// Where the part lies, relative to the whole object, when nothing animates it.
    pub rest: Frame,
    /// Applies to the mesh, not to `rest`.
    pub scale: Vec3,
    pub form: Arc<Form>,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub id: DataId,
    /// `None` for a lone GfxObj.
    pub setup: Option<Arc<Setup>>,
    pub parts: Vec<Part>,
    /// Holds the parts at rest.
    pub bounds: Sphere,
    pub lights: Vec<Light>,
}

impl Model {
    pub(crate) fn new(id: DataId, setup: Option<Arc<Setup>>, parts: Vec<Part>) -> Self {
        let bounds = enclosing(parts.iter().map(|part| {
            let Sphere { origin, radius } = part.form.bounds;
            let radius = radius * part.scale.abs().max_element();
            Sphere { origin: part.rest.apply(origin * part.scale), radius }
        }));
        let lights = (setup.iter().flat_map(|setup| &setup.lights))
            .map(|light| Light {
                position: light.frame.origin,
                color: light.color.rgb(),
                intensity: light.intensity,
                falloff: light.falloff,
            })
            .filter(|light| {
                is_sane(light.position) && (light.intensity * light.falloff).is_finite()
            })
            .collect();
        Self { id, setup, parts, bounds, lights }
    }

    /// From the origin to the top, unscaled.
    pub fn height(&self) -> f32 {
        let stated = self.setup.as_ref().map(|setup| setup.height);
        let stated = stated.filter(|height| height.is_finite() && *height > 0.0);
        stated.unwrap_or(self.bounds.origin.z + self.bounds.radius)
    }

    pub fn has_hull(&self) -> bool {
        self.parts.iter().any(|part| part.form.hull().is_some())
    }

    /// What bodies collide with: the parts' hulls, or else the cylinders, or else the spheres.
    pub fn solids(&self, frame: &Frame, scale: f32) -> Vec<Solid> {
        let mut solids: Vec<_> = match &self.setup {
            Some(setup) if !self.has_hull() && !setup.cyl_spheres.is_empty() => {
                let upright = |cylinder: &dat::CylSphere| Solid::Cylinder {
                    base: frame.apply(cylinder.origin * scale),
                    radius: cylinder.radius * scale,
                    height: cylinder.height * scale,
                };
                setup.cyl_spheres.iter().map(upright).collect()
            }
            Some(setup) if !self.has_hull() => {
                setup.spheres.iter().map(|ball| Solid::Ball(placed(ball, frame, scale))).collect()
            }
            _ => self.parts.iter().filter_map(|part| part.solid(frame, scale)).collect(),
        };
        solids.retain(Solid::is_usable);
        solids
    }
}

impl Part {
    pub(crate) fn frame_in(&self, object: &Frame, scale: f32) -> Frame {
        Frame {
            origin: object.apply(self.rest.origin * scale),
            orientation: object.orientation * self.rest.orientation,
        }
    }

    pub fn solid(&self, object: &Frame, scale: f32) -> Option<Solid> {
        let hull = self.form.hull()?.clone();
        Some(Solid::Hull { hull, frame: self.frame_in(object, scale), scale: scale * self.scale.z })
    }
}

/// A model that stands still in a landblock.
#[derive(Clone, Debug)]
pub struct Prop {
    pub model: Arc<Model>,
    pub frame: Frame,
    pub scale: f32,
    /// In landblock space, like `frame`.
    pub bounds: Sphere,
}

impl Prop {
    pub fn new(model: Arc<Model>, frame: Frame, scale: f32) -> Self {
        Self { bounds: placed(&model.bounds, &frame, scale), model, frame, scale }
    }

    /// The model's lights, in landblock space.
    pub fn lights(&self) -> impl Iterator<Item = Light> {
        let position = |light: &Light| self.frame.apply(light.position * self.scale);
        self.model.lights.iter().map(move |light| Light { position: position(light), ..*light })
    }
}

pub(crate) struct Models {
    records: Arc<Records>,
    forms: Arc<Forms>,
    cache: Cache<(DataId, Appearance), Model>,
}

impl Models {
    pub(crate) fn new(records: Arc<Records>, forms: Arc<Forms>) -> Self {
        Self { records, forms, cache: Cache::default() }
    }

    pub(crate) fn get(&self, id: DataId) -> Option<Arc<Model>> {
        self.cache.get_or_load((id, Appearance::default()), || {
            if id.top_byte() == SETUP_KIND {
                let setup = self.records.shared::<Setup>(id)?;
                let parts = self.parts(id, &setup);
                Some(Model::new(id, Some(setup), parts))
            } else {
                let part =
                    Part { rest: Frame::IDENTITY, scale: Vec3::ONE, form: self.forms.get(id)? };
                Some(Model::new(id, None, vec![part]))
            }
        })
    }

    pub(crate) fn dressed(&self, id: DataId, appearance: &Appearance) -> Option<Arc<Model>> {
        if *appearance == Appearance::default() {
            return self.get(id);
        }
        self.cache.get_or_load((id, appearance.clone()), || {
            let plain = self.get(id)?;
            let mut parts = plain.parts.clone();
            appearance.dress(parts.iter_mut().map(|part| &mut part.form), &self.forms);
            Some(Model::new(id, plain.setup.clone(), parts))
        })
    }

    /// A missing or damaged part is left empty, since animations and appearances go by index.
    fn parts(&self, id: DataId, setup: &Setup) -> Vec<Part> {
        let placement = |key| setup.placement_frames.iter().find(|placement| placement.key == key);
        let at_rest = placement(Placement::RESTING).or_else(|| placement(Placement::DEFAULT));
        let part = |(index, &form): (usize, &DataId)| {
            let rest = at_rest.and_then(|placement| placement.frames.get(index));
            let scale = setup.default_scale.get(index).copied().unwrap_or(Vec3::ONE);
            let rest = rest.map_or(Some(Frame::IDENTITY), usable_frame).filter(|_| is_sane(scale));
            let empty = || Arc::new(Form::empty(form));
            match self.records.or_warn(id, rest.ok_or(Damage::BadNumber)) {
                Some(rest) => {
                    Part { rest, scale, form: self.forms.get(form).unwrap_or_else(empty) }
                }
                None => Part { rest: Frame::IDENTITY, scale: Vec3::ONE, form: empty() },
            }
        };
        setup.parts.iter().enumerate().map(part).collect()
    }

    /// A model at a frame that the record `holder` gives.
    pub(crate) fn prop(&self, holder: DataId, model: DataId, frame: &Frame) -> Option<Prop> {
        let frame = self.records.or_warn(holder, usable_frame(frame).ok_or(Damage::BadNumber))?;
        Some(Prop::new(self.get(model)?, frame, 1.0))
    }
}

//! Draws a stored model at the size of an icon.
//!
//! Shape and light are worked out first and colours last, so that one sketch serves every dye.

use content::Look;
use dat::{
    Argb, GfxObj, Palette, Placement, Polygon, RenderSurface, Setup, Surface, SurfaceTexture,
    item_icons,
};
use glam::{Quat, Vec2, Vec3, vec2, vec3};
use types::DataId;

use crate::{art::dye::COLOURS_IN_A_RUN, geometry, records::Records};

/// The placement in which a model sits for its icon. One that lacks it is drawn at rest.
pub(in crate::art) const POSE: u32 = 102;

const SIDE: usize = item_icons::SIDE as usize;
/// Samples across one pixel.
const FINENESS: usize = 3;
const SAMPLES: usize = SIDE * FINENESS;
/// A pixel is drawn if so many of its samples are: few, so that a bowstring shows.
const MIN_COVERED: usize = 3;
/// Clients give opaque white the colour of the item's effect.
const OUTLINE: [u8; 4] = [255; 4];

/// A polygon as the viewer sees it: X is right, Y down and Z towards the viewer.
struct Facet {
    corners: Vec<Vec3>,
    normal: Vec3,
    surface: DataId,
}

pub(in crate::art) struct Sketch {
    surfaces: Vec<DataId>,
    /// For each pixel, how much light each of `surfaces` gives it. Empty where nothing is drawn.
    pixels: Vec<Vec<(usize, f32)>>,
}

impl Sketch {
    pub(in crate::art) fn of(records: &Records, look: &Look) -> Self {
        Self::within(facets(records, look), 16.0, 28.0)
    }

    pub(super) fn in_corner(records: &Records, look: &Look) -> Self {
        Self::within(facets(records, look), 24.0, 13.0)
    }

    /// Fits the facets into a square so many pixels across, whose middle is on the diagonal.
    fn within(mut facets: Vec<Facet>, middle: f32, size: f32) -> Self {
        let (min, max) = geometry::bounds(facets.iter().flat_map(|it| it.corners.iter().copied()));
        let scale = size / (max - min).truncate().max_element();
        for corner in facets.iter_mut().flat_map(|facet| &mut facet.corners) {
            *corner = ((*corner - min.midpoint(max)) * scale + middle) * FINENESS as f32;
        }
        let mut nearest = vec![(f32::MIN, None); SAMPLES * SAMPLES];
        let mut surfaces = Vec::new();
        for facet in &facets {
            let surface =
                surfaces.iter().position(|&it| it == facet.surface).unwrap_or_else(|| {
                    surfaces.push(facet.surface);
                    surfaces.len() - 1
                });
            facet.fill(&mut nearest, (surface, facet.light()));
        }
        let pixel = |index: usize| {
            let corner = (index / SIDE * SAMPLES + index % SIDE) * FINENESS;
            let rows = (0..FINENESS).map(|row| &nearest[corner + row * SAMPLES..][..FINENESS]);
            let covered: Vec<_> = rows.flatten().filter_map(|sample| sample.1).collect();
            if covered.len() < MIN_COVERED { Vec::new() } else { averaged(&covered) }
        };
        Self { surfaces, pixels: (0..SIDE * SIDE).map(pixel).collect() }
    }

    /// Red, green, blue and alpha for each pixel, in a look's colours.
    pub(in crate::art) fn paint(&self, records: &Records, look: &Look) -> Vec<[u8; 4]> {
        let colour = |&surface: &DataId| mean_colour(records, surface, look).unwrap_or(Vec3::ONE);
        let colours: Vec<_> = self.surfaces.iter().map(colour).collect();
        let is_drawn = |index: usize| self.pixels.get(index).is_some_and(|it| !it.is_empty());
        let pixel = |index: usize| {
            if is_drawn(index) {
                let lit = self.pixels[index].iter().map(|&(it, light)| colours[it] * light);
                let Vec3 { x, y, z } = (lit.sum::<Vec3>() * 255.0).min(Vec3::splat(254.0));
                return [x as u8, y as u8, z as u8, 255];
            }
            // Nothing is drawn in the outermost pixels, so a step past a row's end finds nothing.
            let touches = |step| is_drawn(index + step) || is_drawn(index.wrapping_sub(step));
            if touches(1) || touches(SIDE) { OUTLINE } else { [0; 4] }
        };
        (0..SIDE * SIDE).map(pixel).collect()
    }
}

/// Each surface among a pixel's samples once, with its share of the light.
fn averaged(samples: &[(usize, f32)]) -> Vec<(usize, f32)> {
    let mut shares: Vec<(usize, f32)> = Vec::new();
    for &(surface, light) in samples {
        let share = light / samples.len() as f32;
        match shares.iter_mut().find(|(known, _)| *known == surface) {
            Some((_, sum)) => *sum += share,
            None => shares.push((surface, share)),
        }
    }
    shares
}

impl Facet {
    /// Lit from the upper left.
    fn light(&self) -> f32 {
        0.55 + 0.65 * self.normal.dot(vec3(-0.48, -0.6, 0.64)).max(0.0)
    }

    /// Marks the samples at which this is the nearest facet so far.
    fn fill<T: Copy>(&self, nearest: &mut [(f32, Option<T>)], mark: T) {
        let (min, max) = geometry::bounds(self.corners.iter().copied());
        let between =
            |from: f32, to: f32| (from + 0.5) as usize..((to + 0.5) as usize).min(SAMPLES);
        let (anchor, slope) = (self.corners[0], -self.normal.truncate() / self.normal.z);
        for row in between(min.y, max.y) {
            let y = row as f32 + 0.5;
            let (mut left, mut right) = (f32::MAX, f32::MIN);
            for (a, b) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
                if (a.y <= y) != (b.y <= y) {
                    let x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
                    (left, right) = (left.min(x), right.max(x));
                }
            }
            for column in between(left, right) {
                let offset: Vec2 = vec2(column as f32 + 0.5 - anchor.x, y - anchor.y);
                let (depth, sample) =
                    (anchor.z + slope.dot(offset), &mut nearest[row * SAMPLES + column]);
                if depth > sample.0 {
                    *sample = (depth, Some(mark));
                }
            }
        }
    }
}

/// The polygons that face a viewer who is in front of the model, a little above and to one side.
fn facets(records: &Records, look: &Look) -> Vec<Facet> {
    let turn = Quat::from_rotation_x(-0.4) * Quat::from_rotation_z(-0.35);
    let view = |point: Vec3| {
        let turned = turn * point;
        vec3(-turned.x, -turned.z, turned.y)
    };
    let setup: Setup = records.find(look.setup).unwrap_or_default();
    let placement = |key| setup.placement_frames.iter().find(|placement| placement.key == key);
    let pose = placement(POSE).or_else(|| placement(Placement::DEFAULT));
    let mut facets = Vec::new();
    for (index, (&own, frame)) in
        setup.parts.iter().zip(pose.iter().flat_map(|it| &it.frames)).enumerate()
    {
        let swap = look.parts.iter().rfind(|swap| usize::from(swap.part) == index);
        let mesh: GfxObj = records.find(swap.map_or(own, |swap| swap.model)).unwrap_or_default();
        let vertex = |&id: &u16| &mesh.vertex_array.vertices[usize::from(id)];
        for Polygon { vertex_ids, pos_surface, sides_type, .. } in &mesh.polygons {
            let corners: Vec<_> =
                vertex_ids.iter().map(|id| view(frame.apply(vertex(id).origin))).collect();
            // The view is a mirror image, with Y down, so a front runs clockwise in it.
            let normal = -geometry::Outline(corners.clone()).normal();
            let normal = if *sides_type == Polygon::BOTH_SIDES {
                normal * normal.z.signum()
            } else {
                normal
            };
            if normal.z > 0.01 {
                facets.push(Facet {
                    corners,
                    normal,
                    surface: mesh.surfaces[*pos_surface as usize],
                });
            }
        }
    }
    facets
}

fn mean_colour(records: &Records, surface: DataId, look: &Look) -> Option<Vec3> {
    let surface: Surface = records.find(surface)?;
    let Some(texture) = surface.texture_id.some() else { return Some(surface.color.rgb()) };
    let image: RenderSurface =
        records.find(*records.find::<SurfaceTexture>(texture)?.textures.first()?)?;
    let palette = dyed(records, image.default_palette_id, look).unwrap_or_default();
    let pixels = image.decode(&palette, false).ok()?.rgba;
    let pixels = pixels.as_chunks::<4>().0;
    let some = pixels.iter().step_by(pixels.len() / 60 + 1);
    let count = some.len() as f32;
    Some(some.map(|&[r, g, b, _]| vec3(r.into(), g.into(), b.into())).sum::<Vec3>() / count / 255.0)
}

fn dyed(records: &Records, palette: DataId, look: &Look) -> Option<Vec<Argb>> {
    let mut colours = records.find::<Palette>(palette)?.colors;
    for range in &look.palettes {
        let [start, length] =
            [range.offset, range.length].map(|runs| usize::from(runs) * COLOURS_IN_A_RUN);
        let dye = records.find::<Palette>(range.palette)?.colors;
        colours.get_mut(start..start + length)?.copy_from_slice(dye.get(start..start + length)?);
    }
    Some(colours)
}

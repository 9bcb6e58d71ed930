//! The shape of the land, and where water lies on it.

use glam::Vec2;
use image::{ImageBuffer, ImageReader, Limits, Luma, imageops};
use sample::art::{Cover, Ground};
use types::CELL_SIZE;

use super::{Land, NO_VERTEX, Spot, Usage, point_of, smoothstep};
use crate::{
    error::{Result, Warnings},
    source::{
        Written,
        schema::{HeightMap, Lake},
    },
};

const DEFAULT_COAST: f32 = 200.0;
/// The land falls towards this height at a realm's edge. What lies below 0 is sea.
const SEA_BED: f32 = -8.0;
const MAX_HEIGHT_MAP: u32 = 4097;
const MAX_HEIGHT_MAP_BYTES: u64 = 160 << 20;

/// What each field of noise is for.
const COASTLINE: u32 = 0;
const CRAGS: u32 = 1;
const BANKS: u32 = 2;
const FIRST_LAYER: u32 = 3;

pub(super) fn shape_relief(land: &mut Land, warnings: &mut Warnings) -> Result<()> {
    let realm = land.realm.item;
    reshape(land, |_, _| realm.height.0);
    if let Some(map) = land.realm.each(|realm| &realm.height_map).next() {
        let (image, size) = (read_height_map(map)?, point_of(land.last));
        reshape(land, |point, height| {
            let share = point / size;
            let shade = imageops::interpolate_bilinear(
                &image,
                share.x * (image.width() - 1) as f32,
                (1.0 - share.y) * (image.height() - 1) as f32,
            );
            height + map.height.0 * shade.map_or(0.0, |Luma([grey])| f32::from(grey) / 65535.0)
        });
    }
    for (purpose, layer) in (FIRST_LAYER..).zip(&realm.noise) {
        let noise = land.noise(purpose, layer.size.0);
        reshape(land, |point, height| height + layer.height.0 * (0.5 + 0.5 * noise(point)));
    }
    for written in land.realm.each(|realm| &realm.hills) {
        let hill = written.item.get_ref();
        if land.spots_within(hill.at.0, hill.radius.0).next().is_none() {
            warnings.insert(written.warning(format!("this hill is left out: {NO_VERTEX}")));
        }
        let crags = land.noise(CRAGS, hill.radius.0 / 1.5);
        for spot in land.spots_within(hill.at.0, hill.radius.0) {
            let dome = smoothstep(1.0 - point_of(spot).distance(hill.at.0) / hill.radius.0);
            let gullies = hill.rugged.0 * crags(point_of(spot)).abs();
            land.vertex_mut(spot).height += hill.height.0 * dome * (1.0 - gullies);
        }
    }
    sink_coast(land);
    Ok(())
}

fn reshape(land: &mut Land, new_height: impl Fn(Vec2, f32) -> f32) {
    for (spot, vertex) in land.spots().zip(&mut land.vertices) {
        vertex.height = new_height(point_of(spot), vertex.height);
    }
}

fn sink_coast(land: &mut Land) {
    let width = land.realm.coast.map_or(DEFAULT_COAST, |width| width.0);
    let half = point_of(land.last) / 2.0 - 2.0 * CELL_SIZE;
    let rounding = (2.0 * width).min(half.min_element());
    let bays = land.noise(COASTLINE, 1.6 * width);
    reshape(land, |point, height| {
        let past_core = (point - half - 2.0 * CELL_SIZE).abs() - (half - rounding);
        let inland =
            rounding - past_core.max(Vec2::ZERO).length() - past_core.max_element().min(0.0);
        if inland > 2.0 * width {
            return height;
        }
        let share = inland / width - (0.45 + 0.7 * bays(point)).clamp(0.0, 1.0);
        SEA_BED + (height - SEA_BED) * smoothstep(share)
    });
}

pub(super) fn fill_waters(land: &mut Land, warnings: &mut Warnings) {
    let sea = land.realm.sea.unwrap_or(Ground::DeepSea);
    let sunken: Vec<_> = land.spots().filter(|&spot| land.vertex(spot).height < 0.0).collect();
    flood(land, &sunken, 0.0, sea);
    if sea == Ground::DeepSea {
        for spot in sunken {
            if land.neighbourhood(spot).any(|near| land.vertex(near).usage == Usage::Shore) {
                land.vertex_mut(spot).ground = Ground::ShallowSea;
            }
        }
    }
    for lake in land.realm.each(|realm| &realm.lakes) {
        if !dig(land, lake.get_ref()) {
            let cause =
                "this lake is left out: it covers no vertex of dry land, and they are 24 m apart";
            warnings.insert(lake.warning(cause));
        }
    }
}

/// Returns whether there was any land to dig.
fn dig(land: &mut Land, lake: &Lake) -> bool {
    let (centre, radius) = (lake.at.0, lake.radius.0);
    let banks = land.noise(BANKS, 1.5 * radius);
    let is_wet = |&spot: &Spot| {
        let point = point_of(spot);
        point.distance(centre) < radius * (0.8 + 0.5 * banks(point))
            && land.vertex(spot).usage == Usage::Wild
    };
    let bed: Vec<_> = land.spots_within(centre, radius).filter(is_wet).collect();
    if let Some(level) = bed.iter().map(|&spot| land.vertex(spot).height).reduce(f32::min) {
        land.blend_towards(level, centre, 0.7 * radius, radius + 2.0 * CELL_SIZE);
        flood(land, &bed, level, lake.water.unwrap_or(Ground::Water));
    }
    !bed.is_empty()
}

/// Water is only a texture, which fades out across a square. The shore is brought to the same
/// level so that the water does not seem to run uphill.
fn flood(land: &mut Land, bed: &[Spot], level: f32, water: Ground) {
    let shore = land.realm.shore.unwrap_or(Ground::Sand);
    let settle = |land: &mut Land, spot, usage, ground| {
        let vertex = land.vertex_mut(spot);
        if vertex.usage == Usage::Wild {
            (vertex.height, vertex.usage) = (level, usage);
            (vertex.ground, vertex.cover) = (ground, Cover::Bare);
        }
    };
    bed.iter().for_each(|&spot| settle(land, spot, Usage::Water, water));
    for &spot in bed {
        land.neighbourhood(spot).for_each(|near| settle(land, near, Usage::Shore, shore));
    }
}

fn read_height_map(map: Written<HeightMap>) -> Result<ImageBuffer<Luma<u16>, Vec<u16>>> {
    let name = map.part(|map| &map.file);
    let (path, bytes) = map.file.read_beside(name.item, MAX_HEIGHT_MAP_BYTES)?;
    let read = || {
        let mut limits = Limits::default();
        limits.max_image_width = Some(MAX_HEIGHT_MAP);
        limits.max_image_height = Some(MAX_HEIGHT_MAP);
        let mut reader = ImageReader::new(std::io::Cursor::new(&bytes)).with_guessed_format()?;
        reader.limits(limits);
        reader.decode()
    };
    read().map(|image| image.into_luma16()).map_err(|cause| {
        let expected = format!("a PNG of at most {MAX_HEIGHT_MAP} pixels each way");
        name.mistake(format!("{}: {cause} (a height map is {expected})", path.display()))
    })
}

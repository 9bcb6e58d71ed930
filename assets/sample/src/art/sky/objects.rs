//! What hangs in the sky: a dome, stars, the sun, moons and clouds.
//!
//! Behind them all is the fog's colour. The dome and the clouds fade out towards the horizon, so
//! that the sky meets the distant land with no seam.

use std::f32::consts::TAU;

use dat::{SkyObject, Surface};
use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3};
use types::DataId;

use super::Follows;
use crate::{
    art::{
        builder::{AssetBuilder, Blend},
        effects::{self, from_middle, halo},
        paint::{billows, ramp, rgb},
    },
    mesh::{Corner, Material, Mesh, Sides, mesh},
    random::chance,
};

const DISTANCE: f32 = 1000.0;
const SECTORS: u32 = 16;

/// The day fractions at which the sun is on the horizon.
const SUNRISE: f32 = 0.238;
const SUNSET: f32 = 0.766;
/// Where the sun and the greater moon rise. Clients turn them about the north-south axis.
const RISING: Vec3 = vec3(0.906, -0.423, 0.0);

type Layer = (SkyObject, Follows);

/// Degrees above the eastern horizon.
fn sun_angle(time: f32) -> f32 {
    180.0 * (time - SUNRISE) / (SUNSET - SUNRISE)
}

/// The moon is overhead at midnight, which is time 0 coming and time 1 going.
fn moon_angle(from_midnight: f32) -> f32 {
    90.0 + 360.0 * from_midnight
}

/// Towards the sun by day and the moon by night.
pub(super) fn brightest(time: f32) -> Vec3 {
    let is_day = (SUNRISE - 0.03..SUNSET + 0.03).contains(&time);
    let angle = if is_day { sun_angle(time) } else { moon_angle(time - time.round()) };
    Quat::from_rotation_y(-angle.to_radians()) * RISING
}

pub(super) struct Heavens {
    dome: DataId,
    stars: DataId,
    sun: DataId,
    moons: DataId,
    fair_clouds: DataId,
    fireflies: DataId,
    /// From pale to dark.
    blankets: [DataId; 3],
}

impl Heavens {
    pub(super) fn new(builder: &mut AssetBuilder<'_>) -> Self {
        let mut moons = mesh();
        hang(&mut moons, moon(builder, 0xEEF0E4), RISING, 0.075);
        hang(&mut moons, moon(builder, 0xF0B49C), vec3(0.8, -0.1, -0.25), 0.04);
        let blanket = |[dark, light]: [u32; 2]| {
            clouds(builder, &|uv| {
                rgb(dark).lerp(rgb(light), ramp(0.25, 0.75, billows(uv, 4, 3))).extend(1.0)
            })
        };
        Self {
            blankets: [[0xC0C8D4, 0xFAFCFF], [0xA0AAB8, 0xDCE4EE], [0x747C94, 0xC4CCE0]]
                .map(blanket),
            dome: dome(builder, 0x3C7CDC),
            stars: stars(builder),
            sun: sun(builder),
            fireflies: swarm(builder, 0xD8FF70),
            moons: moons.store(builder.records),
            fair_clouds: clouds(builder, &|uv| puffs(uv, 0xFFFFFF, 0xD4DCEC)),
        }
    }

    pub(super) fn clear(&self) -> Vec<Layer> {
        let (dawn, dusk) = (SUNRISE - 0.012, SUNSET + 0.012);
        vec![
            (fixed(self.dome), Follows::Zenith),
            (fixed(self.stars), Follows::Stars),
            (arc(self.moons, [0.0, 0.24], [moon_angle(0.0), moon_angle(0.24)]), Follows::Stars),
            (arc(self.moons, [0.76, 1.0], [moon_angle(-0.24), moon_angle(0.0)]), Follows::Stars),
            (arc(self.sun, [dawn, dusk], [sun_angle(dawn), sun_angle(dusk)]), Follows::Nothing),
            drifting(self.fair_clouds, 0.002),
            (
                SkyObject { begin_time: 0.78, end_time: 0.2, ..scripted(self.fireflies) },
                Follows::Nothing,
            ),
        ]
    }

    pub(super) fn overcast(&self, shade: usize) -> Vec<Layer> {
        vec![drifting(self.blankets[shade], 0.004 * (1 + shade) as f32)]
    }

    pub(super) fn nether(&self, builder: &mut AssetBuilder<'_>) -> Vec<Layer> {
        let fumes = clouds(builder, &|uv| puffs(uv, 0xD85424, 0x4A140E));
        vec![
            (fixed(dome(builder, 0x260808)), Follows::Nothing),
            drifting(fumes, 0.008),
            (scripted(swarm(builder, 0xFF8030)), Follows::Nothing),
        ]
    }

    pub(super) fn end(&self, builder: &mut AssetBuilder<'_>) -> Vec<Layer> {
        self.starry(builder, 0x06040F, 0xB48CF0, 0.3)
    }

    pub(super) fn twilight(&self, builder: &mut AssetBuilder<'_>) -> Vec<Layer> {
        let mut layers = self.starry(builder, 0x28246C, 0xFFD4EC, 0.16);
        layers.push(drifting(clouds(builder, &|uv| puffs(uv, 0xFFB4DC, 0x8C7CC8)), 0.001));
        layers.push((scripted(swarm(builder, 0x90F0FF)), Follows::Nothing));
        layers
    }

    /// An endless night with one great moon.
    fn starry(
        &self,
        builder: &mut AssetBuilder<'_>,
        zenith: u32,
        tint: u32,
        size: f32,
    ) -> Vec<Layer> {
        let mut planet = mesh();
        hang(&mut planet, moon(builder, tint), vec3(-0.45, 0.85, 0.27), size);
        let ids = [dome(builder, zenith), self.stars, planet.store(builder.records)];
        ids.map(|id| (fixed(id), Follows::Nothing)).to_vec()
    }
}

fn fixed(default_gfx_object_id: DataId) -> SkyObject {
    let properties = SkyObject::HIDDEN_BY_FOG_OVERRIDE;
    SkyObject { default_gfx_object_id, properties, ..SkyObject::default() }
}

fn scripted(default_pes_object_id: DataId) -> SkyObject {
    SkyObject { default_pes_object_id, ..fixed(DataId::NONE) }
}

fn swarm(builder: &mut AssetBuilder<'_>, colour: u32) -> DataId {
    let emit = effects::emit(effects::fireflies(builder, colour), [0.0, 0.0, 0.6]);
    effects::script(builder, &[emit])
}

fn arc(
    id: DataId,
    [begin_time, end_time]: [f32; 2],
    [begin_angle, end_angle]: [f32; 2],
) -> SkyObject {
    SkyObject { begin_time, end_time, begin_angle, end_angle, ..fixed(id) }
}

fn drifting(id: DataId, speed: f32) -> Layer {
    (
        SkyObject { tex_velocity_x: speed, tex_velocity_y: 0.4 * speed, ..fixed(id) },
        Follows::Nothing,
    )
}

/// A picture in this direction, so many radians from its middle to its edge.
fn hang(sky: &mut Mesh, material: Material, direction: Vec3, size: f32) {
    let direction = direction.normalize();
    let right = direction.cross(Vec3::Z).normalize_or(Vec3::X) * size * DISTANCE;
    sky.card(material, direction * DISTANCE, right, right.cross(direction));
}

/// The band between two elevations, in degrees, facing inwards.
fn band(
    sky: &mut Mesh,
    material: Material,
    [low, high]: [f32; 2],
    place: &dyn Fn(Vec3) -> (Vec3, Vec2),
) {
    let corner = |(sector, elevation): (u32, f32)| {
        let (rise, run) = elevation.to_radians().sin_cos();
        let around = Vec2::from_angle(TAU * (sector % SECTORS) as f32 / SECTORS as f32);
        let (position, uv) = place(if high == elevation && high >= 90.0 {
            Vec3::Z
        } else {
            (around * run).extend(rise)
        });
        // Facing up, so that clouds take the sun's light and colour.
        Corner { position, normal: Vec3::Z, uv }
    };
    for sector in 0..SECTORS {
        let quad = [(sector + 1, low), (sector, low), (sector, high), (sector + 1, high)];
        sky.mapped(material, &quad.map(corner), Sides::Front);
    }
}

fn dome(builder: &mut AssetBuilder<'_>, zenith: u32) -> DataId {
    let gradient = |uv: Vec2| rgb(zenith).extend(1.0 - ((uv.y - 0.01).max(0.0) * -4.2).exp());
    let (material, mut dome) = (builder.luminous(Blend::Over, 128, &gradient), mesh());
    for elevations in [0.0, 10.0, 25.0, 50.0, 90.0].windows(2) {
        let place = |towards: Vec3| (towards * DISTANCE, vec2(0.5, towards.z));
        band(&mut dome, material, [elevations[0], elevations[1]], &place);
    }
    dome.store(builder.records)
}

/// A level sheet of cloud, in bands that grow clearer towards the horizon.
fn clouds(builder: &mut AssetBuilder<'_>, paint: &dyn Fn(Vec2) -> Vec4) -> DataId {
    const BANDS: u8 = 16;
    const HEIGHT: f32 = 100.0;
    const REPEAT: f32 = 560.0;
    let (texture_id, mut sheet) = (builder.clear_picture(256, paint), mesh());
    let edge = |index: u8| if index == BANDS { 90.0 } else { 1.5 + 0.65 * f32::from(index) };
    for index in 0..BANDS {
        let translucency = 1.0 - f32::from(index + 1) / f32::from(BANDS);
        let surface = builder.records.add(|_| Surface {
            surface_type: Surface::IMAGE | Surface::ALPHA | Surface::TRANSLUCENT,
            texture_id,
            translucency,
            diffuse: 1.0,
            ..Surface::default()
        });
        band(
            &mut sheet,
            Material { surface, tile: 1.0 },
            [edge(index), edge(index + 1)],
            &|towards| {
                // The sheet sags at its rim, so that distant clouds keep some height.
                let position = towards * HEIGHT / (towards.z + 0.12);
                (position, position.truncate() / REPEAT + 2.0)
            },
        );
    }
    sheet.store(builder.records)
}

fn puffs(uv: Vec2, rim: u32, heart: u32) -> Vec4 {
    let depth = billows(uv, 6, 11);
    rgb(rim).lerp(rgb(heart), ramp(0.6, 0.76, depth)).extend(0.95 * ramp(0.55, 0.63, depth))
}

fn sun(builder: &mut AssetBuilder<'_>) -> DataId {
    let disc = builder.luminous(Blend::Add, 128, &|uv| {
        let radius = from_middle(uv);
        let (core, glare) = (ramp(0.135, 0.115, radius), (1.0 - radius).max(0.0).powi(3));
        rgb(0xFFC878).lerp(rgb(0xFFF8E0), core).extend(core.max(0.8 * glare))
    });
    let mut sun = mesh();
    hang(&mut sun, disc, RISING, 0.3);
    sun.store(builder.records)
}

fn moon(builder: &mut AssetBuilder<'_>, tint: u32) -> Material {
    builder.luminous(Blend::Over, 128, &|uv| {
        let radius = from_middle(uv);
        let seas = 0.76 + 0.24 * ramp(0.42, 0.56, billows(uv, 7, tint));
        let shadow = 0.45 + 0.55 * ramp(0.85, 0.5, from_middle(uv + vec2(0.11, 0.06)));
        let (disc, glow) = (ramp(0.61, 0.59, radius), 0.22 * ramp(1.0, 0.4, radius));
        (rgb(tint) * (1.0 - disc + disc * seas * shadow)).extend(disc.max(glow))
    })
}

fn stars(builder: &mut AssetBuilder<'_>) -> DataId {
    let tints = [0xFFFFFF, 0xB8CCFF, 0xFFE0B8].map(|tint| halo(builder, tint));
    let mut stars = mesh();
    for (star, &tint) in (0..420).zip(tints.iter().cycle()) {
        let rise = 0.06 + 0.93 * chance(star, 0, 1);
        let around = Vec2::from_angle(TAU * chance(star, 1, 1)) * (1.0 - rise * rise).sqrt();
        hang(&mut stars, tint, around.extend(rise), 0.003 + 0.005 * chance(star, 2, 1).powi(4));
    }
    stars.store(builder.records)
}

//! `waygate world map`: a labelled plan of a realm or a site.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Result};
use content::{Content, Plot, PlotKind, Role};
use dat::{GfxObj, LandBlockInfo};
use glam::{Vec2, Vec3};
use types::{Heading, LandblockId, Position};
use ui::plan::{Mark, Plan, Symbol};
use world::Assets;

/// How much is shown beyond a site's level ground, in metres.
const SURROUNDINGS: f32 = 25.0;

pub(super) fn draw(world: &Path, name: Option<&str>, out: &Path) -> Result<()> {
    let (assets, content) = (Assets::open(world)?, Content::load(world)?);
    let drawable = || content.plots.iter().filter_map(|plot| Some((plot, area_of(plot)?)));
    let holds_start = |plot: &Plot, [low, high]: [Vec2; 2]| {
        let start = content.start.map(|it| plot.origin.offset_to(&it).truncate());
        matches!(plot.kind, PlotKind::Realm { .. })
            && start.is_some_and(|it| it.cmpge(low).all() && it.cmple(high).all())
    };
    let found = match name {
        Some(name) => drawable().find(|(plot, _)| plot.name.to_lowercase() == name.to_lowercase()),
        None => drawable().find(|&(plot, area)| holds_start(plot, area)).or(drawable().next_back()),
    };
    let choices = || drawable().map(|(plot, _)| plot.name.as_str()).collect::<Vec<_>>().join(", ");
    let (plot, area) = found.with_context(|| match name {
        Some(name) if !content.plots.is_empty() => format!("there is no realm or site named {name:?}; the choices are: {}", choices()),
        _ => "these files have no realms; a map is of a world that this release has built from a source".to_owned(),
    })?;

    let atlas = world::chart(&assets, plot.origin.landblock()).context("there is no land there")?;
    let is_site = matches!(plot.kind, PlotKind::Site { .. });
    let plan = Plan {
        title: format!("{}: {}", content.name, plot.name),
        origin: plot.origin,
        area,
        outlines: outlines(&assets, atlas.buildings.iter().map(Position::landblock).collect()),
        marks: marks(&content, is_site),
        atlas,
    };
    let ([width, height], rgba) = plan.draw();
    let (colour, format) = (image::ColorType::Rgba8, image::ImageFormat::Png);
    image::save_buffer_with_format(out, &rgba, width as u32, height as u32, colour, format)
        .with_context(|| out.display().to_string())
}

fn area_of(plot: &Plot) -> Option<[Vec2; 2]> {
    match plot.kind {
        PlotKind::Realm { size } => Some([Vec2::ZERO, size.into()]),
        PlotKind::Site { radius } => {
            Some([-1.0, 1.0].map(|side| Vec2::splat(side * (radius + SURROUNDINGS))))
        }
        PlotKind::Plan { .. } | PlotKind::Dungeon { .. } => None,
    }
}

/// In order of importance, since a label that has no room is left out.
fn marks(content: &Content, is_site: bool) -> Vec<Mark> {
    let mark = |symbol, label: &str, at| Mark { symbol, label: label.to_owned(), at };
    let plots = content.plots.iter().filter_map(|plot| match plot.kind {
        PlotKind::Site { radius } => Some(mark(Symbol::Site(radius), &plot.name, plot.origin)),
        PlotKind::Plan { .. } if is_site => Some(mark(Symbol::Building, &plot.name, plot.origin)),
        _ => None,
    });
    let gates = content.gates.iter().map(|it| mark(Symbol::Gate, &it.name, it.position));
    let objects = content.objects.iter().filter_map(|it| match it.role {
        Role::Portal { .. } => Some(mark(Symbol::Portal, &it.name, it.position)),
        Role::Lifestone => Some(mark(Symbol::Lifestone, &it.name, it.position)),
        Role::Townsperson { .. } if is_site => Some(mark(Symbol::Person, &it.name, it.position)),
        _ => None,
    });
    let chests = content
        .chests
        .iter()
        .filter(|_| is_site)
        .map(|it| mark(Symbol::Chest, &it.name, it.position));
    let places =
        content.places.iter().filter(|_| is_site).map(|(name, &at)| mark(Symbol::Place, name, at));
    let monsters = content
        .spawns
        .iter()
        .map(|it| mark(Symbol::Monster, &content.monsters[&it.monster].name, it.position));
    plots.chain(gates).chain(objects).chain(chests).chain(places).chain(monsters).collect()
}

/// The box round each building's shell.
fn outlines(assets: &Assets, landblocks: BTreeSet<LandblockId>) -> Vec<[Position; 4]> {
    let of_landblock = |id: LandblockId| {
        let buildings = assets
            .record::<LandBlockInfo>(id.info_record())
            .map(|it| it.buildings.clone())
            .unwrap_or_default();
        buildings.into_iter().filter_map(move |building| {
            let shell = assets.record::<GfxObj>(building.model_id)?;
            let points = || shell.vertex_array.vertices.iter().map(|it| it.origin);
            let (low, high) = (points().reduce(Vec3::min)?, points().reduce(Vec3::max)?);
            let corners = [low, low.with_x(high.x), high, low.with_y(high.y)];
            Some(corners.map(|corner| {
                Position::new(id.cell(1), building.frame.apply(corner), Heading::NORTH)
            }))
        })
    };
    landblocks.into_iter().flat_map(of_landblock).collect()
}

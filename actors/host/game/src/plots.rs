//! Says where a builder stands, in the terms of the world's source.

use content::{Content, Plot, PlotKind};
use glam::Vec3;
use types::{Heading, Position};

/// A site's things may stand this far beyond its level ground.
const OUTSKIRTS: f32 = 60.0;

/// A line to paste into a thing: from the innermost plan, dungeon, site or realm that holds the position.
pub(crate) fn describe(content: &Content, at: &Position) -> Option<String> {
    let holders = content.plots.iter().filter_map(|plot| Some((holds(plot, at)?, plot)));
    let (_, plot) = holders.clone().min_by(|a, b| a.0.total_cmp(&b.0))?;
    let (mut point, name) = (within(plot, at), &plot.name);
    let comment = match plot.kind {
        PlotKind::Plan { storey_height, .. } => {
            format!("plan {name:?}, storey {}", (point.z / storey_height + 0.1).floor() + 0.0)
        }
        PlotKind::Dungeon { tile, level_height } => {
            let [column, row] = [point.x / tile, -point.y / tile].map(f32::round);
            point -= Vec3::new(column, -row, 0.0) * tile;
            let level = (-point.z / level_height - 0.1).ceil();
            format!(
                "dungeon {name:?}, map {}, row {}, column {}",
                level + 1.0,
                row + 1.0,
                column + 1.0
            )
        }
        PlotKind::Site { .. } => {
            let realm =
                holders.map(|(_, it)| it).find(|it| matches!(it.kind, PlotKind::Realm { .. }));
            let wider =
                realm.map(|it| format!("; {} in realm {:?}", pair(within(it, at)), it.name));
            format!("site {name:?}{}", wider.unwrap_or_default())
        }
        PlotKind::Realm { .. } => format!("realm {name:?}"),
    };
    let facing =
        Heading::of(plot.origin.rotation.inverse() * at.rotation).degrees().round() as i32 % 360;
    Some(format!("at = {}, facing = {facing}  # {comment}", pair(point)))
}

/// Less is a better fit.
fn holds(plot: &Plot, at: &Position) -> Option<f32> {
    let (point, is_beside) =
        (within(plot, at).truncate(), at.landblock() == plot.origin.landblock());
    match plot.kind {
        PlotKind::Plan { cells: [first, end], .. } => {
            (is_beside && (first..end).contains(&at.cell.index())).then_some(0.0)
        }
        PlotKind::Dungeon { .. } => is_beside.then_some(0.0),
        PlotKind::Site { radius } => {
            Some(1.0 + point.length()).filter(|&it| it <= radius + OUTSKIRTS)
        }
        PlotKind::Realm { size } => {
            (point.min_element() >= 0.0 && point.cmple(size.into()).all()).then_some(f32::MAX)
        }
    }
}

fn within(plot: &Plot, at: &Position) -> Vec3 {
    plot.origin.rotation.inverse() * plot.origin.offset_to(at)
}

fn pair(point: Vec3) -> String {
    let [east, north] = [point.x, point.y].map(|metres| (metres * 10.0).round() / 10.0 + 0.0);
    format!("[{east}, {north}]")
}

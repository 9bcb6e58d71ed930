//! Draws egui's shapes with no graphics device, for a command that must work on a server.

use std::collections::HashMap;

use egui::{
    Color32, ColorImage, ImageData, Painter, Pos2, RawInput, Rect,
    epaint::{Primitive, Vertex},
    vec2,
};
use glam::Vec4;

/// Gives the pixels, from the top row down.
pub(crate) fn draw(size: [usize; 2], mut paint: impl FnMut(&Painter)) -> Vec<u8> {
    let (egui, screen) = (
        crate::theme::context(),
        Rect::from_min_size(Pos2::ZERO, vec2(size[0] as f32, size[1] as f32)),
    );
    let input =
        RawInput { screen_rect: Some(screen), max_texture_side: Some(4096), ..RawInput::default() };
    let mut output =
        egui.run_ui(input, |ui| paint(&ui.ctx().debug_painter().with_clip_rect(screen)));
    let mut textures = HashMap::<_, ColorImage>::new();
    for (id, deltas) in output.textures_delta.set.drain() {
        for delta in deltas {
            let ImageData::Color(patch) = delta.image;
            let Some((whole, [left, top])) = textures.get_mut(&id).zip(delta.pos) else {
                textures.insert(id, ColorImage::clone(&patch));
                continue;
            };
            for (index, &colour) in patch.pixels().iter().enumerate() {
                whole[(left + index % patch.width(), top + index / patch.width())] = colour;
            }
        }
    }
    output.textures_delta.free.clear();

    let mut canvas = ColorImage::filled(size, Color32::BLACK);
    for shape in egui.tessellate(output.shapes, 1.0) {
        let Primitive::Mesh(mesh) = shape.primitive else { continue };
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| mesh.vertices[index as usize]);
            fill(
                &mut canvas,
                shape.clip_rect.intersect(screen),
                corners,
                &textures[&mesh.texture_id],
            );
        }
    }
    canvas.pixels().iter().flat_map(|it| it.to_opaque().to_array()).collect()
}

fn fill(canvas: &mut ColorImage, clip: Rect, corners: [Vertex; 3], texture: &ColorImage) {
    let [a, b, c] = corners.map(|it| it.pos);
    let area = |from: Pos2, to: Pos2, point: Pos2| {
        (to - from).x * (point - from).y - (to - from).y * (point - from).x
    };
    let bounds = Rect::from_points(&[a, b, c]).intersect(clip);
    let along = |from: f32, to: f32| from.floor() as usize..to.ceil() as usize;
    for (x, y) in along(bounds.top(), bounds.bottom())
        .flat_map(|y| along(bounds.left(), bounds.right()).map(move |x| (x, y)))
    {
        // A little off the centre, so that no pixel lies on the edge that two triangles share.
        let point = Pos2::new(x as f32 + 0.503, y as f32 + 0.507);
        let weights =
            [area(b, c, point), area(c, a, point), area(a, b, point)].map(|it| it / area(a, b, c));
        if weights.iter().all(|it| (0.0..=1.0).contains(it)) {
            let weighted = corners.iter().zip(weights);
            let uv = weighted
                .clone()
                .fold(Pos2::ZERO, |sum, (corner, weight)| sum + corner.uv.to_vec2() * weight);
            let colour =
                weighted.map(|(corner, weight)| channels(corner.color) * weight).sum::<Vec4>()
                    * sample(texture, uv);
            let [r, g, b, a] = ((colour + channels(canvas[(x, y)]) * (1.0 - colour.w)) * 255.0)
                .round()
                .to_array()
                .map(|it| it as u8);
            canvas[(x, y)] = Color32::from_rgba_premultiplied(r, g, b, a);
        }
    }
}

fn sample(texture: &ColorImage, uv: Pos2) -> Vec4 {
    let [x, y] = [(uv.x, texture.width()), (uv.y, texture.height())]
        .map(|(share, side)| (share * side as f32 - 0.5).max(0.0));
    let texel = |across: usize, down: usize| {
        channels(
            texture[(
                (x as usize + across).min(texture.width() - 1),
                (y as usize + down).min(texture.height() - 1),
            )],
        )
    };
    texel(0, 0)
        .lerp(texel(1, 0), x.fract())
        .lerp(texel(0, 1).lerp(texel(1, 1), x.fract()), y.fract())
}

fn channels(colour: Color32) -> Vec4 {
    Vec4::from(colour.to_array().map(f32::from)) / 255.0
}

//! Draws one frame offscreen, and writes it as a picture file.

use std::path::{Path, PathBuf};

use egui::{RawInput, Rect, vec2};
use image::{DynamicImage, ImageFormat, RgbaImage};
use scene::{Canvas, Gpu, GpuError};

use crate::painter::Painter;

pub(crate) const WINDOWLESS_SIZE: [u32; 2] = [1280, 720];
/// egui measures a new panel in one pass, and places it in the next.
const PASSES_TO_SETTLE: usize = 3;

pub(crate) fn overlay(
    gpu: &Gpu,
    canvas: &Canvas,
    pixels_per_point: f32,
    mut show: impl FnMut(&egui::Context),
) -> Result<(), GpuError> {
    let target = canvas.target();
    let mut painter = Painter::new(gpu, target.format)?;
    let points = vec2(target.width as f32, target.height as f32) / pixels_per_point;
    let mut input = RawInput {
        screen_rect: Some(Rect::ZERO.with_max_x(points.x).with_max_y(points.y)),
        ..Default::default()
    };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
        Some(pixels_per_point);
    for _ in 0..PASSES_TO_SETTLE {
        painter.pass(input.clone(), &mut show);
    }
    painter.paint(&target)
}

/// Writes a JPEG if the name asks for one, and otherwise a PNG.
pub(crate) fn save(picture: RgbaImage, path: &Path) -> Result<(), String> {
    let format = ImageFormat::from_path(path).ok().filter(|&format| format == ImageFormat::Jpeg);
    let opaque = DynamicImage::from(picture).into_rgb8();
    let saved = opaque.save_with_format(path, format.unwrap_or(ImageFormat::Png));
    saved.map_err(|error| format!("cannot write {}: {error}", path.display()))
}

/// Saves under the first free number in `folder`.
pub(crate) fn save_numbered(picture: RgbaImage, folder: &Path) -> Result<PathBuf, String> {
    let cannot =
        |cause: &dyn std::fmt::Display| format!("cannot write in {}: {cause}", folder.display());
    std::fs::create_dir_all(folder).map_err(|error| cannot(&error))?;
    let mut names = (1..10_000).map(|number| folder.join(format!("waygate-{number:04}.png")));
    // Making the file claims its name, should two be saved at once.
    let path = names.find(|path| std::fs::File::create_new(path).is_ok());
    let path = path.ok_or_else(|| cannot(&"no new file could be made"))?;
    save(picture, &path).map(|()| path)
}

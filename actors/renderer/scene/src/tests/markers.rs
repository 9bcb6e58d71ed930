//! Repaints a world in flat colours that say what each pixel shows.

use std::sync::Arc;

use glam::Vec3;
use image::RgbaImage;
use types::Position;
use world::{Blend, Cell, Image, Landblock, Model, TerrainTextures, Tile, Visual};

use super::test_scene::TestScene;

/// The bits are red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marker {
    Nothing = 0b000,
    Sky = 0b001,
    Ground = 0b010,
    /// Rooms of another building than the one under test.
    Neighbour = 0b011,
    Room = 0b100,
    Cellar = 0b101,
    Shell = 0b110,
    ModelInstance = 0b111,
}

impl Marker {
    pub(super) fn of([r, g, b, _]: [u8; 4]) -> Self {
        use Marker::*;
        let bits = [r, g, b].iter().fold(0, |bits, channel| bits << 1 | usize::from(channel >> 7));
        [Nothing, Sky, Ground, Neighbour, Room, Cellar, Shell, ModelInstance][bits]
    }

    pub(super) fn count(self, picture: &RgbaImage) -> usize {
        picture.pixels().filter(|pixel| Self::of(pixel.0) == self).count()
    }

    fn image(self) -> Arc<Image> {
        let channel = |bit: u8| 0xFF * (self as u8 >> bit & 1);
        Arc::new(Image::new(1, 1, vec![channel(2), channel(1), channel(0), 0xFF]))
    }

    /// Openings stay open, and glass is taken out.
    fn paint(self, visual: &mut Visual) {
        for slot in &mut visual.materials {
            let Some(material) = slot.as_mut().filter(|material| material.blend == Blend::Opaque)
            else {
                *slot = None;
                continue;
            };
            let material = Arc::make_mut(material);
            material.image = material.image.as_ref().map(|_| self.image());
            material.color =
                Vec3::from_array([2, 1, 0].map(|bit| f32::from(self as u8 >> bit & 1)));
            material.luminosity = 1.0;
        }
    }

    pub(super) fn model(self, model: &Model) -> Arc<Model> {
        let mut model = model.clone();
        let levels =
            model.parts.iter_mut().flat_map(|part| &mut Arc::make_mut(&mut part.form).levels);
        for level in levels.filter_map(|(_, level)| level.as_mut()) {
            self.paint(&mut level.visual);
        }
        Arc::new(model)
    }
}

/// Marks ground, shells and rooms, and clears away the scenery and furniture.
pub(super) fn mark(landblock: &mut Landblock, room: impl Fn(&Cell) -> Marker) {
    let TerrainTextures { tiles, masks } = &*landblock.terrain.textures;
    let tiles = vec![
        Tile {
            image: Marker::Ground.image(),
            tiling: 1.0,
            kind: world::GroundKind::Earth,
            terrain_type: 0
        };
        tiles.len()
    ];
    let masks = vec![Marker::Ground.image(); masks.len()];
    landblock.terrain.textures = Arc::new(TerrainTextures { tiles, masks });
    landblock.outdoor.clear();
    for building in &mut landblock.buildings {
        building.shell.model = Marker::Shell.model(&building.shell.model);
    }
    for id in landblock.cells().map(|cell| cell.id).collect::<Vec<_>>() {
        let cell = landblock.cell_mut(id).unwrap();
        room(cell).paint(&mut cell.visual);
        cell.statics.clear();
    }
}

impl TestScene {
    pub(super) fn under_marker_sky(mut self) -> Self {
        self.skies.overworld.fog_colour = Vec3::Z;
        self.skies.overworld.ambient_level = 1.0;
        self
    }

    pub(super) fn marker_at(&mut self, position: Position) -> Marker {
        Marker::of(self.color_at(position))
    }
}

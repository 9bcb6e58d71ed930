//! What the panels need from the data files. A job reads it, so a panel asks and draws without it
//! until it has come.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use egui::{ColorImage, Id, TextureHandle, TextureId, TextureOptions};
use rules::Tables;
use types::{
    LandblockId,
    item::{Icon, ItemType},
};
use world::{Assets, Atlas};

use crate::portrait::{Portrait, Sitter};

/// Beyond this many, the icons are all forgotten and read again as they are shown.
const MAX_ICONS: usize = 4096;

type IconKey = (Icon, ItemType);

#[derive(Debug)]
pub enum Load {
    /// The world map of the land that this landblock is part of.
    Chart(LandblockId),
    Icons(Vec<IconKey>),
    Tables,
    Portrait(Sitter),
}

pub enum Loaded {
    Chart(Option<Atlas>),
    Icons(Vec<(IconKey, Option<Arc<ColorImage>>)>),
    Tables(Arc<Tables>),
    Portrait(Option<Portrait>),
}

impl Load {
    /// Reads the disk.
    pub fn run(self, assets: &Assets) -> Loaded {
        match self {
            Self::Chart(home) => Loaded::Chart(world::chart(assets, home)),
            Self::Icons(keys) => {
                let read = |key: IconKey| {
                    (
                        key,
                        world::icon::in_slot(assets, key.0, key.1)
                            .as_ref()
                            .map(crate::portrait::image),
                    )
                };
                Loaded::Icons(keys.into_iter().map(read).collect())
            }
            Self::Tables => Loaded::Tables(Tables::load(assets.files()).into()),
            Self::Portrait(sitter) => Loaded::Portrait(Portrait::load(assets, sitter)),
        }
    }
}

#[derive(Default)]
pub(crate) struct Files {
    /// `None` for one that is on its way, or that the files lack.
    icons: HashMap<IconKey, Option<Arc<ColorImage>>>,
    wanted_icons: Vec<IconKey>,
    tables: Option<Arc<Tables>>,
    has_asked_for_tables: bool,
    loads: Vec<Load>,
}

impl Files {
    pub(crate) fn icon(&mut self, egui: &egui::Context, key: IconKey) -> Option<TextureId> {
        let image = self.icons.entry(key).or_insert_with(|| {
            self.wanted_icons.push(key);
            None
        });
        Some(texture(egui, Id::unique(("icon", key)), image.as_ref()?))
    }

    pub(crate) fn tables(&mut self) -> Option<Arc<Tables>> {
        if !std::mem::replace(&mut self.has_asked_for_tables, true) {
            self.loads.push(Load::Tables);
        }
        self.tables.clone()
    }

    pub(crate) fn take_loads(&mut self) -> Vec<Load> {
        if !self.wanted_icons.is_empty() {
            self.loads.push(Load::Icons(std::mem::take(&mut self.wanted_icons)));
        }
        std::mem::take(&mut self.loads)
    }

    pub(crate) fn add_icons(&mut self, icons: Vec<(IconKey, Option<Arc<ColorImage>>)>) {
        if self.icons.len() > MAX_ICONS {
            self.icons.clear();
        }
        self.icons.extend(icons);
    }

    pub(crate) fn set_tables(&mut self, tables: Arc<Tables>) {
        self.tables = Some(tables);
    }
}

/// A texture belongs to one egui context, and a screenshot or a new device brings another. So the
/// handle is kept in the context's own memory.
pub(crate) fn texture(egui: &egui::Context, id: Id, image: &Arc<ColorImage>) -> TextureId {
    let kept = egui.data(|data| data.get_temp::<(Weak<ColorImage>, TextureHandle)>(id));
    let known =
        kept.filter(|(of, _)| of.as_ptr() == Arc::as_ptr(image)).map(|(_, handle)| handle.id());
    known.unwrap_or_else(|| {
        let handle = egui.load_texture("picture", Arc::clone(image), TextureOptions::LINEAR);
        let texture = handle.id();
        egui.data_mut(|data| data.insert_temp(id, (Arc::downgrade(image), handle)));
        texture
    })
}

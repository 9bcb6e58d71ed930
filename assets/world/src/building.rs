//! Buildings as the outdoors knows them: a shell, and the openings that lead to its rooms.

use types::{CellId, LandblockId};

use crate::{
    Opening, Prop, Solid,
    cell::{NO_INDEX, is_exact_match},
    model::Models,
};

#[derive(Clone, Debug)]
pub struct Doorway {
    /// The cell behind it.
    pub cell: CellId,
    /// The index of the way back out, among that cell's portals.
    pub portal: Option<u16>,
    /// The outdoors is in front.
    pub opening: Opening,
    pub exact_match: bool,
}

#[derive(Debug)]
pub struct Building {
    pub shell: Prop,
    pub doorways: Vec<Doorway>,
    /// What bodies collide with: the hull of the shell's first part.
    pub solid: Option<Solid>,
    /// The cells that a body can enter from outdoors, whether or not the shell draws a way in.
    pub(crate) entrances: Vec<CellId>,
}

impl Building {
    pub(crate) fn load(models: &Models, id: LandblockId, stored: &dat::Building) -> Option<Self> {
        let shell = models.prop(id.info_record(), stored.model_id, &stored.frame)?;
        let walls = shell.model.parts.first()?;
        let frame = walls.frame_in(&shell.frame, shell.scale);
        let doorway = |(index, portal): (u16, &dat::BuildingPortal)| {
            Some(Doorway {
                cell: id.cell(portal.other_cell_id),
                portal: Some(portal.other_portal_id).filter(|&index| index != NO_INDEX),
                opening: Opening::new(
                    walls.form.geometry.openings.get(&index)?,
                    &frame,
                    portal.flags,
                )?,
                exact_match: is_exact_match(portal.flags),
            })
        };
        let ways_in = stored.portals.iter().filter(|portal| portal.other_portal_id != NO_INDEX);
        Some(Self {
            doorways: (0..NO_INDEX).zip(&stored.portals).filter_map(doorway).collect(),
            solid: walls.solid(&shell.frame, shell.scale).filter(Solid::is_usable),
            entrances: ways_in.map(|portal| id.cell(portal.other_cell_id)).collect(),
            shell,
        })
    }
}

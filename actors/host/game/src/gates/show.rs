//! Turns the difference between two pictures of the network into objects, motions and sounds.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use collision::{Obstacle, Obstacles};
use content::{GateArt, Look};
use glam::{Quat, Vec3};
use records::gates::{Picture, Spot};
use types::{
    LandblockId, ObjectId, Position,
    gate::{Address, Block, BlockKind, GateState, GateView, Site},
};
use wire::MotionCommand;

use super::glyphs::LitGlyphs;
use crate::{
    describe::{self, INTANGIBLE, SOLID},
    ground::Ground,
    objects::announce,
    shard::{Shard, Task},
    usables::{Usable, Usables},
};

/// Where each chevron sits as it locks, in degrees round the ring from the top.
const CHEVRON_ANGLES: [f32; 7] = [40.0, 80.0, 120.0, 240.0, 280.0, 320.0, 0.0];
const BLOCK_REACH: f32 = 7.0;
const DHD_REACH: f32 = 3.0;
/// A client stops a sound whose object has gone, so a breaking block leaves one behind this long.
const ECHO: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct ShownGates {
    gates: BTreeMap<LandblockId, BTreeMap<Address, ShownGate>>,
    blocks: BTreeMap<LandblockId, BTreeMap<Spot, (Block, ObjectId)>>,
    glyphs: LitGlyphs,
    /// What `gates` and `blocks` show.
    picture: Option<Arc<Picture>>,
    /// How many connections hold each.
    tickets: BTreeMap<LandblockId, usize>,
}

struct ShownGate {
    view: GateView,
    frame: ObjectId,
    chevrons: Vec<ObjectId>,
    surface: Option<ObjectId>,
    iris: Option<ObjectId>,
    camouflage: Vec<ObjectId>,
}

impl ShownGates {
    pub(crate) fn has_been_shown(&self) -> bool {
        self.picture.is_some()
    }

    pub(crate) fn has_ticket(&self, landblock: LandblockId) -> bool {
        self.tickets.contains_key(&landblock)
    }

    /// The blocks within about `range` that stand in a body's way.
    pub(crate) fn obstacles_near(&self, centre: &Position, range: f32) -> Obstacles {
        let around = centre.landblock().around(1);
        let frames = self.gates_in(around).flat_map(|gate| {
            // An assembled gate can be walked into over its bottom row.
            let floor = gate.site.origin.point.z;
            gate.site.blocks().filter(move |block| block.at.point.z > floor)
        });
        let blocks = frames.chain(self.blocks_around(centre.landblock())).map(|block| block.at);
        let mut obstacles = Obstacles::default();
        // These ids need only differ from each other and from the objects'.
        for (id, block) in
            (1..).map(ObjectId).zip(blocks.filter(|at| at.distance_to(centre) <= range + 2.0))
        {
            obstacles.set(id, Obstacle::block(block, Vec3::splat(0.5)));
        }
        obstacles
    }

    /// The centre of the base block of the nearest gate.
    pub(crate) fn nearest_base(&self, to: &Position) -> Option<Position> {
        let bases = self.gates_in(to.landblock().around(1)).map(|gate| gate.site.base_centre());
        bases.min_by(|a, b| a.distance_to(to).total_cmp(&b.distance_to(to)))
    }

    /// By its name or its address.
    pub(crate) fn named(&self, typed: &str) -> Option<&GateView> {
        let is_meant = |it: &&GateView| {
            it.label().to_lowercase() == typed.to_lowercase() || typed.parse() == Ok(it.address)
        };
        self.picture.as_ref()?.gates.values().find(is_meant)
    }

    pub(crate) fn gates_in(
        &self,
        landblocks: impl Iterator<Item = LandblockId>,
    ) -> impl Iterator<Item = &GateView> {
        landblocks
            .filter_map(|id| self.gates.get(&id))
            .flat_map(BTreeMap::values)
            .map(|shown| &shown.view)
    }

    pub(crate) fn blocks_around(&self, landblock: LandblockId) -> impl Iterator<Item = Block> {
        let near = landblock.around(1).filter_map(|id| self.blocks.get(&id));
        near.flat_map(BTreeMap::values).map(|&(block, _)| block)
    }

    pub(crate) fn is_any_open_within(&self, range: f32, of: &Position) -> bool {
        let is_near = |gate: &GateView| gate.is_open() && gate.site.origin.distance_to(of) <= range;
        !self.tickets.is_empty() && self.gates_in(of.landblock().around(1)).any(is_near)
    }

    pub(crate) fn frame_at(&self, site: Site) -> Option<ObjectId> {
        let mut near = self.gates.get(&site.origin.landblock())?.values();
        near.find(|gate| gate.view.site == site).map(|gate| gate.frame)
    }

    /// Returns the landblocks in which something has changed.
    pub(crate) fn show(
        &mut self,
        shard: &mut Shard,
        usables: &mut Usables,
        ground: &mut Ground,
        picture: &Arc<Picture>,
    ) -> BTreeSet<LandblockId> {
        let content = Arc::clone(&shard.content);
        let old = self.picture.clone().unwrap_or_default();
        let mut entries = picture.changed.clone();
        if picture.follows.as_ptr() != Arc::as_ptr(&old) {
            entries.cover(&old);
            entries.cover(picture);
        }

        let block = |of: &Picture, spot: Spot| of.loose.get(&spot).map(|&block| (spot, block));
        let blocks = entries.spots.iter().map(|&spot| (block(&old, spot), block(picture, spot)));
        let blocks: Vec<_> = blocks.filter(|(was, is)| was != is).collect();
        let placed = blocks.iter().flat_map(|(was, is)| was.iter().chain(is));
        let mut changed: BTreeSet<_> = placed.map(|(_, block)| block.at.landblock()).collect();
        self.show_blocks(shard, usables, &blocks, &content.gate_art);
        for address in &entries.gates {
            let (was, is) = (old.gates.get(address), picture.gates.get(address));
            if was != is {
                changed.extend(was.iter().chain(&is).map(|view| view.site.origin.landblock()));
                self.show_gate(shard, usables, was, is, &content.gate_art);
            }
            self.glyphs.show(shard, *address, picture, &content.gate_art);
            self.exchange_tickets(
                shard,
                ground,
                old.tickets.get(address),
                picture.tickets.get(address),
            );
        }
        self.picture = Some(Arc::clone(picture));
        changed
    }

    fn exchange_tickets(
        &mut self,
        shard: &mut Shard,
        ground: &mut Ground,
        old: Option<&BTreeSet<LandblockId>>,
        new: Option<&BTreeSet<LandblockId>>,
    ) {
        for &landblock in new.into_iter().flatten() {
            *self.tickets.entry(landblock).or_insert_with(|| {
                ground.want(landblock, shard.now);
                shard.objects.waking.push(landblock);
                0
            }) += 1;
        }
        for landblock in old.into_iter().flatten() {
            match self.tickets.get_mut(landblock) {
                Some(holders @ 2..) => *holders -= 1,
                _ => _ = self.tickets.remove(landblock),
            }
        }
    }

    fn show_blocks(
        &mut self,
        shard: &mut Shard,
        usables: &mut Usables,
        differences: &[Difference<(Spot, Block)>],
        art: &GateArt,
    ) {
        // A frame that assembles or falls apart changes many blocks, and makes its own sound.
        let is_one_block = differences.len() == 1 && self.picture.is_some();
        for &(old, new) in differences {
            if let Some((spot, block)) = old {
                let blocks = self.blocks.entry(block.at.landblock()).or_default();
                blocks
                    .remove(&spot)
                    .into_iter()
                    .for_each(|(_, id)| remove_part(shard, usables, id));
                if is_one_block {
                    echo(shard, block.at, look_of(block.kind, art), art.sounds.break_block);
                }
            }
            if let Some((spot, block)) = new {
                let id = add_block(shard, usables, block, art);
                self.blocks.entry(block.at.landblock()).or_default().insert(spot, (block, id));
                if is_one_block {
                    shard.objects.sound(id, art.sounds.place_block);
                }
            }
        }
    }

    fn show_gate(
        &mut self,
        shard: &mut Shard,
        usables: &mut Usables,
        old: Option<&GateView>,
        new: Option<&GateView>,
        art: &GateArt,
    ) {
        let mut shown = old
            .and_then(|old| self.gates.get_mut(&old.site.origin.landblock())?.remove(&old.address));
        if let Some(gone) = shown.take_if(|shown| {
            new.is_none_or(|new| (new.site, &new.name) != (shown.view.site, &shown.view.name))
        }) {
            take_down(shard, usables, gone, art);
        }
        if let Some(view) = new {
            let mut shown = shown.unwrap_or_else(|| self.put_up(shard, usables, view, art));
            update_gate(shard, &mut shown, view, art);
            self.gates.entry(view.site.origin.landblock()).or_default().insert(view.address, shown);
        }
    }

    /// A bare, idle frame.
    fn put_up(
        &mut self,
        shard: &mut Shard,
        usables: &mut Usables,
        view: &GateView,
        art: &GateArt,
    ) -> ShownGate {
        let frame = shard.objects.new_id();
        let name = view
            .name
            .as_ref()
            .map_or(format!("Gate {}", view.address), |it| format!("{it} (Gate {})", view.address));
        let mut description = describe::thing(frame, &name, &art.frame, SOLID);
        description.weenie.item_type = types::item::ItemType::PORTAL;
        let description =
            describe::holding(describe::usable(description, BLOCK_REACH), MotionCommand::OFF);
        shard.objects.add(description, view.site.origin, &[]);
        let base = view.site.base_centre();
        usables.insert(frame, Usable::GatePart { block: base, reach: BLOCK_REACH });
        if self.picture.is_some() {
            shard.objects.sound(frame, art.sounds.chevron_lock);
        }
        let view = GateView {
            state: GateState::Idle,
            chevrons_locked: 0,
            iris_shut: false,
            camouflage: None,
            ..view.clone()
        };
        ShownGate {
            view,
            frame,
            chevrons: Vec::new(),
            surface: None,
            iris: None,
            camouflage: Vec::new(),
        }
    }
}

fn add_block(shard: &mut Shard, usables: &mut Usables, block: Block, art: &GateArt) -> ObjectId {
    let (name, reach) = match block.kind {
        BlockKind::Base => ("Gate Base", BLOCK_REACH),
        BlockKind::Ring => ("Ring Block", BLOCK_REACH),
        BlockKind::Chevron => ("Chevron Block", BLOCK_REACH),
        BlockKind::Dhd => ("DHD", DHD_REACH),
    };
    let id = shard.objects.new_id();
    let description =
        describe::usable(describe::thing(id, name, look_of(block.kind, art), SOLID), reach);
    shard.objects.add(description, block.underside(), &[]);
    usables.insert(id, Usable::GatePart { block: block.at, reach });
    id
}

fn take_down(shard: &mut Shard, usables: &mut Usables, shown: ShownGate, art: &GateArt) {
    let ShownGate { view, frame, chevrons, surface, iris, camouflage } = shown;
    for id in chevrons.into_iter().chain(surface).chain(iris).chain(camouflage).chain([frame]) {
        remove_part(shard, usables, id);
    }
    let sound = if view.is_open() { art.sounds.close } else { art.sounds.break_block };
    echo(shard, view.site.origin, &art.frame, sound);
}

fn update_gate(shard: &mut Shard, shown: &mut ShownGate, view: &GateView, art: &GateArt) {
    let old = std::mem::replace(&mut shown.view, view.clone());
    let (was_dialling, is_dialling) =
        (old.state == GateState::Dialling, view.state == GateState::Dialling);
    if was_dialling != is_dialling {
        announce::hold(
            &mut shard.objects,
            shown.frame,
            if is_dialling { MotionCommand::ON } else { MotionCommand::OFF },
        );
    }
    let sounds = [
        (is_dialling && !was_dialling, art.sounds.spin),
        (view.chevrons_locked > old.chevrons_locked, art.sounds.chevron_lock),
        (view.is_open() && !old.is_open(), art.sounds.open),
        (old.is_open() && !view.is_open(), art.sounds.close),
        (was_dialling && view.state == GateState::Idle, art.sounds.fail),
        (view.iris_shut != old.iris_shut, art.sounds.iris),
    ];
    for (_, sound) in sounds.into_iter().filter(|&(happened, _)| happened) {
        shard.objects.sound(shown.frame, sound);
    }
    light_chevrons(shard, shown, art);
    cover_opening(shard, shown, art);
    if view.camouflage != old.camouflage {
        camouflage(shard, shown, art);
    }
}

fn light_chevrons(shard: &mut Shard, shown: &mut ShownGate, art: &GateArt) {
    let lit = CHEVRON_ANGLES.len().min(shown.view.chevrons_locked.into());
    for id in shown.chevrons.drain(lit.min(shown.chevrons.len())..) {
        shard.objects.remove(id);
    }
    let centre = shown.view.site.opening_centre();
    for degrees in &CHEVRON_ANGLES[shown.chevrons.len()..lit] {
        // Negative, so that they go clockwise for someone who faces the front.
        let rotation = centre.rotation * Quat::from_rotation_y(-degrees.to_radians());
        let id = shard.objects.new_id();
        let description = describe::trimming(id, "Chevron", &art.lit_chevron, INTANGIBLE);
        shard.objects.add(description, Position { rotation, ..centre }, &[]);
        shown.chevrons.push(id);
    }
}

fn cover_opening(shard: &mut Shard, shown: &mut ShownGate, art: &GateArt) {
    let (centre, is_open, is_shut) =
        (shown.view.site.opening_centre(), shown.view.is_open(), shown.view.iris_shut);
    for id in
        shown.surface.take_if(|_| !is_open).into_iter().chain(shown.iris.take_if(|_| !is_shut))
    {
        shard.objects.remove(id);
    }
    if is_open && shown.surface.is_none() {
        let id = *shown.surface.insert(shard.objects.new_id());
        shard.objects.add_stand_in(
            describe::trimming(id, "Event Horizon", &art.surface, INTANGIBLE),
            centre,
        );
    }
    if is_shut && shown.iris.is_none() {
        let id = *shown.iris.insert(shard.objects.new_id());
        shard.objects.add(describe::trimming(id, "Iris", &art.iris, SOLID), centre, &[]);
    }
}

/// The frame keeps the shape that lets a body walk in, so its disguise is only for the eye.
fn camouflage(shard: &mut Shard, shown: &mut ShownGate, art: &GateArt) {
    for id in shown.camouflage.drain(..) {
        shard.objects.remove(id);
    }
    let Some(material) = shown.view.camouflage.as_ref().and_then(|name| art.materials.get(name))
    else {
        return;
    };
    for right in -3i8..=3 {
        let id = shard.objects.new_id();
        let at = shown.view.site.at(Vec3::new(right.into(), 0.0, -1.0));
        shard.objects.add(describe::trimming(id, "Camouflage", material, INTANGIBLE), at, &[]);
        shown.camouflage.push(id);
    }
}

/// Plays one of a model's sounds where that model no longer is.
fn echo(shard: &mut Shard, at: Position, source: &Look, sound: u32) {
    if sound == 0 {
        return;
    }
    let id = shard.objects.new_id();
    let unseen = INTANGIBLE | wire::PhysicsState::NO_DRAW;
    shard.objects.add(describe::trimming(id, "Echo", source, unseen), at, &[]);
    shard.objects.sound(id, sound);
    shard.after(ECHO, Task::Remove(id));
}

fn remove_part(shard: &mut Shard, usables: &mut Usables, id: ObjectId) {
    usables.remove(id);
    shard.objects.remove(id);
}

/// What something was and what it is. One side is missing if it has come or gone.
type Difference<T> = (Option<T>, Option<T>);

fn look_of(kind: BlockKind, art: &GateArt) -> &Look {
    match kind {
        BlockKind::Base => &art.base,
        BlockKind::Ring => &art.ring,
        BlockKind::Chevron => &art.chevron,
        BlockKind::Dhd => &art.dhd,
    }
}

//! Turns the difference between two pictures of the network into objects, motions and sounds.

use std::{cmp::Ordering, collections::BTreeSet, sync::Arc, time::Duration};

use content::{GateArt, Look};
use glam::{Quat, Vec3};
use server::gates::{Picture, Spot};
use types::{
    LandblockId, ObjectId, Position,
    gate::{Block, BlockKind, GateState, GateView},
};
use wire::MotionCommand;

use crate::game::{
    Game, Task,
    describe::{self, INTANGIBLE, SOLID},
    using::Usable,
};

/// Where each chevron sits as it locks, in degrees round the ring from the top.
const CHEVRON_ANGLES: [f32; 7] = [40.0, 80.0, 120.0, 240.0, 280.0, 320.0, 0.0];
const BLOCK_REACH: f32 = 7.0;
const DHD_REACH: f32 = 3.0;
/// A client stops a sound whose object has gone, so a breaking block leaves one behind this long.
const ECHO: Duration = Duration::from_secs(2);

pub(super) struct ShownGate {
    pub(super) view: GateView,
    pub(super) frame: ObjectId,
    chevrons: Vec<ObjectId>,
    surface: Option<ObjectId>,
    iris: Option<ObjectId>,
    camouflage: Vec<ObjectId>,
}

impl Game {
    pub(crate) fn show_gates(&mut self, picture: &Arc<Picture>) {
        let content = Arc::clone(&self.content);
        let old = self.gates.picture.clone().unwrap_or_default();
        let mut changed = BTreeSet::new();
        if !Arc::ptr_eq(&old.loose, &picture.loose) {
            let differences = differences(&old.loose, &picture.loose, |&(spot, _)| spot);
            let blocks = differences.iter().flat_map(|(old, new)| old.iter().chain(new));
            changed.extend(blocks.map(|(_, block)| block.at.landblock()));
            self.show_blocks(&differences, &content.gate_art);
        }
        for (old, new) in differences(&old.gates, &picture.gates, |view| view.address) {
            changed.extend(old.iter().chain(&new).map(|view| view.site.origin.landblock()));
            self.show_gate(old, new, &content.gate_art);
        }
        self.gates.picture = Some(Arc::clone(picture));
        self.hold_tickets(picture.tickets.iter().map(|&(_, landblock)| landblock).collect());

        let affected = self.gates.told.iter().filter(|(_, told)| !told.area.is_disjoint(&changed));
        let onlookers: Vec<_> = affected.map(|(&player, _)| player).collect();
        onlookers.into_iter().for_each(|player| self.look_around(player));
    }

    fn hold_tickets(&mut self, tickets: BTreeSet<LandblockId>) {
        let old = std::mem::replace(&mut self.gates.tickets, tickets.clone());
        for &landblock in tickets.difference(&old) {
            self.ground.want(landblock, self.now);
            self.wake_creatures(landblock);
        }
    }

    fn show_blocks(&mut self, differences: &[Difference<(Spot, Block)>], art: &GateArt) {
        // A frame that assembles or falls apart changes many blocks, and makes its own sound.
        let is_one_block = differences.len() == 1 && self.gates.picture.is_some();
        for &(old, new) in differences {
            if let Some((spot, block)) = old {
                let blocks = self.gates.blocks.entry(block.at.landblock()).or_default();
                blocks.remove(spot).into_iter().for_each(|(_, id)| self.remove_part(id));
                if is_one_block {
                    self.echo(block.at, look_of(block.kind, art), art.sounds.break_block);
                }
            }
            if let Some(&(spot, block)) = new {
                let id = self.add_block(block, art);
                self.gates
                    .blocks
                    .entry(block.at.landblock())
                    .or_default()
                    .insert(spot, (block, id));
                if is_one_block {
                    self.objects.sound(id, art.sounds.place_block);
                }
            }
        }
    }

    fn add_block(&mut self, block: Block, art: &GateArt) -> ObjectId {
        let (name, reach) = match block.kind {
            BlockKind::Base => ("Gate Base", BLOCK_REACH),
            BlockKind::Ring => ("Ring Block", BLOCK_REACH),
            BlockKind::Chevron => ("Chevron Block", BLOCK_REACH),
            BlockKind::Dhd => ("DHD", DHD_REACH),
        };
        let id = self.objects.new_id();
        let description =
            describe::usable(describe::thing(id, name, look_of(block.kind, art), SOLID), reach);
        self.objects.add(description, underside(block.at), &[]);
        self.usables.insert(id, Usable::GatePart { block: block.at, reach });
        id
    }

    fn show_gate(&mut self, old: Option<&GateView>, new: Option<&GateView>, art: &GateArt) {
        let mut shown = old.and_then(|old| {
            self.gates.gates.get_mut(&old.site.origin.landblock())?.remove(&old.address)
        });
        if let Some(gone) = shown.take_if(|shown| new.is_none_or(|new| new.site != shown.view.site))
        {
            self.take_down(gone, art);
        }
        if let Some(view) = new {
            let mut shown = shown.unwrap_or_else(|| self.put_up(view, art));
            self.update_gate(&mut shown, view, art);
            self.gates
                .gates
                .entry(view.site.origin.landblock())
                .or_default()
                .insert(view.address, shown);
        }
    }

    /// A bare, idle frame.
    fn put_up(&mut self, view: &GateView, art: &GateArt) -> ShownGate {
        let frame = self.objects.new_id();
        let description =
            describe::thing(frame, &format!("Gate {}", view.address), &art.frame, SOLID);
        let description =
            describe::holding(describe::usable(description, BLOCK_REACH), MotionCommand::OFF);
        self.objects.add(description, view.site.origin, &[]);
        let base = view.site.base_centre();
        self.usables.insert(frame, Usable::GatePart { block: base, reach: BLOCK_REACH });
        if self.gates.picture.is_some() {
            self.objects.sound(frame, art.sounds.chevron_lock);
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

    fn take_down(&mut self, shown: ShownGate, art: &GateArt) {
        let ShownGate { view, frame, chevrons, surface, iris, camouflage } = shown;
        for id in chevrons.into_iter().chain(surface).chain(iris).chain(camouflage).chain([frame]) {
            self.remove_part(id);
        }
        let sound = if view.is_open() { art.sounds.close } else { art.sounds.break_block };
        self.echo(view.site.origin, &art.frame, sound);
    }

    fn update_gate(&mut self, shown: &mut ShownGate, view: &GateView, art: &GateArt) {
        let old = std::mem::replace(&mut shown.view, view.clone());
        let (was_dialling, is_dialling) =
            (old.state == GateState::Dialling, view.state == GateState::Dialling);
        if was_dialling != is_dialling {
            self.objects.hold(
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
            self.objects.sound(shown.frame, sound);
        }
        self.light_chevrons(shown, art);
        self.cover_opening(shown, art);
        if view.camouflage != old.camouflage {
            self.camouflage(shown, art);
        }
    }

    fn light_chevrons(&mut self, shown: &mut ShownGate, art: &GateArt) {
        let lit = CHEVRON_ANGLES.len().min(shown.view.chevrons_locked.into());
        for id in shown.chevrons.drain(lit.min(shown.chevrons.len())..) {
            self.objects.remove(id);
        }
        let centre = shown.view.site.opening_centre();
        for degrees in &CHEVRON_ANGLES[shown.chevrons.len()..lit] {
            // Negative, so that they go clockwise for someone who faces the front.
            let rotation = centre.rotation * Quat::from_rotation_y(-degrees.to_radians());
            let id = self.objects.new_id();
            let description = describe::trimming(id, "Chevron", &art.lit_chevron, INTANGIBLE);
            self.objects.add(description, Position { rotation, ..centre }, &[]);
            shown.chevrons.push(id);
        }
    }

    fn cover_opening(&mut self, shown: &mut ShownGate, art: &GateArt) {
        let (centre, is_open, is_shut) =
            (shown.view.site.opening_centre(), shown.view.is_open(), shown.view.iris_shut);
        for id in
            shown.surface.take_if(|_| !is_open).into_iter().chain(shown.iris.take_if(|_| !is_shut))
        {
            self.objects.remove(id);
        }
        if is_open && shown.surface.is_none() {
            let id = *shown.surface.insert(self.objects.new_id());
            self.objects.add_stand_in(
                describe::trimming(id, "Event Horizon", &art.surface, INTANGIBLE),
                centre,
            );
        }
        if is_shut && shown.iris.is_none() {
            let id = *shown.iris.insert(self.objects.new_id());
            self.objects.add(describe::trimming(id, "Iris", &art.iris, SOLID), centre, &[]);
        }
    }

    /// The frame keeps the shape that lets a body walk in, so its disguise is only for the eye.
    fn camouflage(&mut self, shown: &mut ShownGate, art: &GateArt) {
        for id in shown.camouflage.drain(..) {
            self.objects.remove(id);
        }
        let Some(material) =
            shown.view.camouflage.as_ref().and_then(|name| art.materials.get(name))
        else {
            return;
        };
        for right in -3i8..=3 {
            let id = self.objects.new_id();
            let at = shown.view.site.at(Vec3::new(right.into(), 0.0, -1.0));
            self.objects.add(describe::trimming(id, "Camouflage", material, INTANGIBLE), at, &[]);
            shown.camouflage.push(id);
        }
    }

    /// Plays one of a model's sounds where that model no longer is.
    fn echo(&mut self, at: Position, source: &Look, sound: u32) {
        if sound == 0 {
            return;
        }
        let id = self.objects.new_id();
        let unseen = INTANGIBLE | wire::PhysicsState::NO_DRAW;
        self.objects.add(describe::trimming(id, "Echo", source, unseen), at, &[]);
        self.objects.sound(id, sound);
        self.after(ECHO, Task::Decay(id));
    }

    fn remove_part(&mut self, id: ObjectId) {
        self.usables.remove(&id);
        self.objects.remove(id);
    }
}

/// What something was and what it is. One side is missing if it has come or gone.
type Difference<'a, T> = (Option<&'a T>, Option<&'a T>);

/// Compares two lists. They come nearly in order of `key`, so this takes linear time.
fn differences<'a, T: PartialEq, K: Ord>(
    old: &'a [T],
    new: &'a [T],
    key: impl Fn(&T) -> K,
) -> Vec<Difference<'a, T>> {
    let [mut old, mut new] = [old, new].map(|list| {
        let mut list: Vec<_> = list.iter().collect();
        list.sort_by_key(|item| key(item));
        list.into_iter().peekable()
    });
    let pairs = std::iter::from_fn(|| {
        let order = match (old.peek(), new.peek()) {
            (None, None) => return None,
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (Some(was), Some(is)) => key(was).cmp(&key(is)),
        };
        Some((old.next_if(|_| order.is_le()), new.next_if(|_| order.is_ge())))
    });
    pairs.filter(|(was, is)| was != is).collect()
}

fn look_of(kind: BlockKind, art: &GateArt) -> &Look {
    match kind {
        BlockKind::Base => &art.base,
        BlockKind::Ring => &art.ring,
        BlockKind::Chevron => &art.chevron,
        BlockKind::Dhd => &art.dhd,
    }
}

fn underside(centre: Position) -> Position {
    centre.moved_by(Vec3::NEG_Z * 0.5)
}

//! A bot's part in a fight: one swing after another at whichever monster struck last at its crowd.

use std::time::Duration;

use tokio::time::Instant;
use types::{ObjectId, options::Switch};
use wire::{Action, AttackHeight, CombatMode, Event, MovementKind, ServerMessage};

/// Players have lower ids.
const FIRST_MONSTER: u32 = 0x8000_0000;

#[derive(Default)]
pub(super) struct Fighter {
    is_ready: bool,
    target: Option<ObjectId>,
    is_attacking: bool,
    /// The host wants it to walk to its target, which a bot never does.
    is_out_of_reach: bool,
    asked_at: Option<Instant>,
}

impl Fighter {
    pub(super) fn next_actions(&mut self) -> Vec<Action> {
        if !std::mem::replace(&mut self.is_ready, true) {
            return vec![
                Action::SetOption { index: Switch::REPEAT_ATTACKS.index, on: false },
                Action::SetCombatMode(CombatMode::MELEE),
            ];
        }
        if std::mem::take(&mut self.is_out_of_reach) {
            return vec![Action::CancelAttack];
        }
        let Some(target) = self.target.filter(|_| !self.is_attacking) else { return Vec::new() };
        (self.is_attacking, self.asked_at) = (true, Some(Instant::now()));
        vec![Action::MeleeAttack { target, height: AttackHeight::MIDDLE, power: 1.0 }]
    }

    /// Returns how long the host took, if this is its first answer to an attack.
    pub(super) fn on_message(
        &mut self,
        message: &ServerMessage,
        own_id: ObjectId,
    ) -> Option<Duration> {
        match *message {
            ServerMessage::UpdateMotion(ref update) if update.guid.0 >= FIRST_MONSTER => {
                // One that is not running somewhere is striking, and so within reach.
                if let MovementKind::State(_) = update.movement.kind {
                    self.target = Some(update.guid);
                }
            }
            ServerMessage::DeleteObject { guid, .. } => _ = self.target.take_if(|it| *it == guid),
            ServerMessage::UpdateMotion(ref update) if update.guid == own_id => {
                if let MovementKind::MoveToObject { .. } = update.movement.kind {
                    (self.target, self.is_out_of_reach) = (None, true);
                }
                return self.asked_at.take().map(|it| it.elapsed());
            }
            ServerMessage::Event { event: Event::AttackDone(_), .. } => {
                self.is_attacking = false;
                return self.asked_at.take().map(|it| it.elapsed());
            }
            _ => {}
        }
        None
    }
}

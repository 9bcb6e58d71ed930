//! One object's physics scripts. They queue: each starts at the last step of the one before.

use std::{collections::VecDeque, sync::Arc, task::Poll};

use dat::{HookAction, PhysicsScript, PhysicsScriptTable};
use types::DataId;

use crate::cache::AssetCache;

/// Scripts may call each other, or themselves, without end; these limits bound the cost.
const MAX_WAITING: usize = 16;
const MAX_STARTS_AN_ADVANCE: usize = 4;

struct Playing {
    script: Arc<PhysicsScript>,
    clock: f64,
    next_step: usize,
}

#[derive(Default)]
pub struct Scripts {
    table: Option<Arc<PhysicsScriptTable>>,
    playing: Option<Playing>,
    queue: VecDeque<DataId>,
    /// Scripts that join the queue after so many more seconds.
    delayed: Vec<(DataId, f32)>,
}

impl Scripts {
    pub fn new(table: Option<Arc<PhysicsScriptTable>>) -> Self {
        Self { table, ..Self::default() }
    }

    /// The first script of this type that serves this intensity.
    pub fn effect(&self, kind: u32, intensity: f32) -> Option<DataId> {
        let choice = self.table.as_ref()?.script_table.iter().find(|choice| choice.key == kind)?;
        choice.scripts.iter().find(|row| intensity <= row.r#mod).map(|row| row.script_id)
    }

    pub fn play_effect(&mut self, kind: u32, intensity: f32) {
        if let Some(script) = self.effect(kind, intensity) {
            self.play(script);
        }
    }

    pub fn play(&mut self, script: DataId) {
        if script != DataId::NONE && self.queue.len() < MAX_WAITING {
            self.queue.push_back(script);
        }
    }

    pub fn play_after(&mut self, script: DataId, seconds: f32) {
        if self.delayed.len() < MAX_WAITING {
            self.delayed.push((script, seconds));
        }
    }

    /// Adds the steps that fall due to `due`, in order.
    pub fn advance(&mut self, seconds: f32, cache: &mut AssetCache, due: &mut Vec<HookAction>) {
        self.delayed.iter_mut().for_each(|(_, wait)| *wait -= seconds);
        while let Some(ripe) = self.delayed.iter().position(|&(_, wait)| wait <= 0.0) {
            let (script, _) = self.delayed.remove(ripe);
            self.play(script);
        }
        let mut left = f64::from(seconds);
        for _ in 0..MAX_STARTS_AN_ADVANCE {
            if self.playing.is_none() {
                self.playing = self.next(cache);
            }
            let Some(Playing { script, clock, next_step }) = &mut self.playing else { return };
            *clock += left;
            for step in &script.script_data[*next_step..] {
                if step.start_time > *clock {
                    return;
                }
                due.push(step.hook.action);
                *next_step += 1;
                left = left.min(*clock - step.start_time);
            }
            self.playing = None;
        }
    }

    fn next(&mut self, cache: &mut AssetCache) -> Option<Playing> {
        loop {
            let Poll::Ready(script) = cache.script(*self.queue.front()?) else { return None };
            self.queue.pop_front();
            if let Some(script) = script {
                return Some(Playing { script, clock: 0.0, next_step: 0 });
            }
        }
    }
}

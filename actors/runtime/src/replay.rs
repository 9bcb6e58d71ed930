//! Has recorded actors handle again what they handled then.

use std::{collections::BTreeMap, sync::Arc};

use crate::{Control, Entry, Message, Port, Simulation, Step, mailbox::Listed};

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("{0:?} is not one of the recorded actors")]
    UnknownActor(String),
    #[error("the {0} actor was not sent what it was sent when this was recorded")]
    Diverged(String),
}

/// Drives the recorded actors of a simulation. The others stand still until it is finished.
pub struct Replay<'a> {
    simulation: &'a mut Simulation,
    is_exact: bool,
    actors: BTreeMap<&'static str, Arc<dyn Listed>>,
}

impl<'a> Replay<'a> {
    /// Repeats every delivery at its time. It takes the very code and data that were recorded.
    pub fn exact(simulation: &'a mut Simulation) -> Self {
        Self { simulation, is_exact: true, actors: BTreeMap::new() }
    }

    /// Repeats the inputs and the crashes at their times, and leaves the rest to the simulation.
    pub fn loose(simulation: &'a mut Simulation) -> Self {
        Self { simulation, is_exact: false, actors: BTreeMap::new() }
    }

    pub fn follow<M: Message>(&mut self, port: &Port<M>) {
        port.mailbox.set_replaying(self.is_exact);
        self.actors.insert(port.name(), Arc::clone(&port.mailbox) as _);
    }

    /// If the entry is an input, `send` is to put it in the actor's mailbox.
    pub fn play<I>(&mut self, entry: Entry<I>, send: impl FnOnce(I)) -> Result<(), ReplayError> {
        let Entry { at, actor, step } = entry;
        let Some(mailbox) = self.actors.get(actor.as_str()) else {
            return Err(ReplayError::UnknownActor(actor));
        };
        if self.is_exact {
            let repeated = self.simulation.repeat(mailbox.id(), at, &step.map(send));
            return if repeated { Ok(()) } else { Err(ReplayError::Diverged(actor)) };
        }
        self.simulation.run_for(at - self.simulation.now());
        if step.map(send) == Step::Crashed {
            mailbox.order(Control::Crash);
        }
        Ok(())
    }
}

/// The simulation can then go on from where the recording ended.
impl Drop for Replay<'_> {
    fn drop(&mut self) {
        self.simulation.end_replay();
    }
}

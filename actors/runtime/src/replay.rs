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

/// Drives the recorded actors of a simulation.
pub struct Replay {
    is_exact: bool,
    actors: BTreeMap<&'static str, Arc<dyn Listed>>,
}

impl Replay {
    /// Repeats every delivery at its time, while the other actors stand still. It takes the very
    /// code and data that were recorded.
    pub fn exact() -> Self {
        Self { is_exact: true, actors: BTreeMap::new() }
    }

    /// Repeats the inputs and the crashes at their times, and leaves the rest to the simulation.
    pub fn loose() -> Self {
        Self { is_exact: false, actors: BTreeMap::new() }
    }

    pub fn follow<M: Message>(&mut self, port: &Port<M>) {
        port.mailbox.set_replaying(self.is_exact);
        self.actors.insert(port.name(), Arc::clone(&port.mailbox) as _);
    }

    /// If the entry is an input, `send` is to put it in the actor's mailbox.
    pub fn play<I>(
        &self,
        simulation: &mut Simulation,
        entry: Entry<I>,
        send: impl FnOnce(I),
    ) -> Result<(), ReplayError> {
        let Entry { at, actor, step } = entry;
        let Some(mailbox) = self.actors.get(actor.as_str()) else {
            return Err(ReplayError::UnknownActor(actor));
        };
        if self.is_exact {
            let repeated = simulation.repeat(mailbox.id(), at, &step.map(send));
            return if repeated { Ok(()) } else { Err(ReplayError::Diverged(actor)) };
        }
        simulation.run_for(at - simulation.now());
        if step.map(send) == Step::Crashed {
            mailbox.order(Control::Crash);
        }
        Ok(())
    }

    /// The simulation can then go on from where the recording ended.
    pub fn finish(self, simulation: &mut Simulation) {
        simulation.end_replay();
    }
}

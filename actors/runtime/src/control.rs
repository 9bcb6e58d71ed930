//! Which actor is meant, and the orders that it takes besides its messages.

/// Names an actor. Only its port gives one out, so a peer cannot be misspelt, nor be taken for
/// another client's actor of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActorId {
    pub(crate) directory: u32,
    pub(crate) name: &'static str,
}

impl ActorId {
    pub fn name(self) -> &'static str {
        self.name
    }
}

/// An order on the control lane. It overtakes every message, and reaches a paused actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Pause,
    Resume,
    /// Handle what is waiting, run [`crate::Actor::stopping`] and close the port.
    Stop,
    /// Panic, to show what recovery does.
    Crash,
    /// Tells an actor that this peer has been rebuilt.
    Restarted(ActorId),
}

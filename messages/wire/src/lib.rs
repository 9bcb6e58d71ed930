//! The Asheron's Call network protocol as ACE speaks it, for both ends.
//!
//! Nothing here owns a socket or a clock.

pub mod athletics;
mod codec;
mod game;
mod password;

pub use athletics::Athletics;
pub use codec::{DecodeError, Table};
pub use game::*;
pub use password::Password;

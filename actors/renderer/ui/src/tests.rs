//! The interface with no window and no graphics device, played by keys and clicks.

mod desk;
mod handling;
mod items;
mod keys;
mod panels;

use self::desk::{Desk, PLAYER, near};

//! The game's arithmetic, written once for client and host. Its tables come from the data files.

pub mod athletics;
pub mod inventory;

pub use athletics::Athletics;

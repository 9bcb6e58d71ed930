//! The game's arithmetic, written once for client and host. Its tables come from the data files.

pub mod advancement;
pub mod athletics;
pub mod creation;
pub mod enchantments;
pub mod figures;
pub mod healing;
pub mod inventory;
pub mod salvage;
pub mod stats;
pub mod tables;
pub mod vendors;

pub use athletics::Athletics;
pub use enchantments::Enchantments;
pub use figures::Figures;
pub use stats::Stats;
pub use tables::Tables;

/// Changes with the stock tables, which the compiler writes into every world.
pub const FINGERPRINT: &str = env!("FINGERPRINT");

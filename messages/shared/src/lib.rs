//! What is said to the actors that a client and a host both have: one module for each recipient.

pub mod console;
pub mod link;
pub mod settings;

mod latest;
mod peers;
mod saved;
mod setting;

pub use latest::Latest;
pub use saved::Saved;

pub use setting::Setting;

//! What the actors of a host say to each other: one module for each recipient.
//!
//! Actors depend on this crate and never on one another. Each module has a `Message` enum, and
//! the types that only make sense as its contents.

pub mod gates;
pub mod host;
pub mod store;

shared::peers! {
    /// The actors of a host, embedded or alone.
    HostPeers, HostMocks {
        console: shared::console::Message, "console", 128;
        gates: gates::Message, "gates", 256;
        host: host::Message, "host", 2048;
        link: shared::link::Message, "host-link", 2048;
        settings: shared::settings::Message, "settings", shared::settings::CAPACITY;
        store: store::Message, "store", 256;
    }
}

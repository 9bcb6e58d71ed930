//! What the actors of a client say to each other: one module for each recipient.
//!
//! Actors depend on this crate and never on one another. Each module has a `Message` enum, and
//! the types that only make sense as its contents.

pub mod audio;
pub mod environment;
pub mod navigation;
pub mod party;
pub mod physics;
pub mod renderer;
pub mod rewind;
pub mod scripting;
pub mod session;
pub mod streaming;
pub mod teleport;

shared::peers! {
    /// The actors of a client.
    Peers, Mocks {
        audio: audio::Message, "audio", 128;
        console: shared::console::Message, "console", 128;
        environment: environment::Message, "environment", 32;
        link: shared::link::Message, "link", 256;
        navigation: navigation::Message, "navigation", 64;
        physics: physics::Message, "physics", 1024;
        renderer: renderer::Message, "renderer", 64;
        scripting: scripting::Message, "scripting", 256;
        session: session::Message, "session", 1024;
        settings: shared::settings::Message, "settings", shared::settings::CAPACITY;
        streaming: streaming::Message, "streaming", 32;
        teleport: teleport::Message, "teleport", 32;
    }
}

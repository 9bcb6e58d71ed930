//! The ports of a client and of a host, with the capacity of each, and mocks in their place.

use runtime::{Directory, Mock, Port};

macro_rules! peers {
    ($(#[$doc:meta])* $peers:ident, $mocks:ident { $($field:ident: $name:literal, $capacity:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $peers {
            $(pub $field: Port<crate::$field::Message>,)*
        }

        impl $peers {
            /// Makes the mailboxes, or finds those that the directory already has.
            pub fn new(directory: &Directory) -> Self {
                Self { $($field: directory.port($name, $capacity),)* }
            }
        }

        /// A recording mailbox for each peer, for testing an actor alone.
        pub struct $mocks {
            $(pub $field: Mock<crate::$field::Message>,)*
        }

        impl Default for $mocks {
            fn default() -> Self {
                Self { $($field: Mock::new($name),)* }
            }
        }

        impl $mocks {
            pub fn peers(&self) -> $peers {
                $peers { $($field: self.$field.port(),)* }
            }
        }
    };
}

peers! {
    /// The actors of a client.
    Peers, Mocks {
        audio: "audio", 128;
        console: "console", 128;
        environment: "environment", 32;
        link: "link", 256;
        physics: "physics", 1024;
        renderer: "renderer", 64;
        session: "session", 1024;
        settings: "settings", 32;
        streaming: "streaming", 32;
        teleport: "teleport", 32;
    }
}

peers! {
    /// The actors of a host, embedded or alone.
    HostPeers, HostMocks {
        console: "console", 128;
        gates: "gates", 256;
        host: "host", 2048;
        link: "host-link", 2048;
        settings: "settings", 32;
        store: "store", 256;
    }
}

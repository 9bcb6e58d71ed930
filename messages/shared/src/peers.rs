//! Declares one side's ports, and mocks in their place.

/// Each row is a field, its message, the actor's name and its mailbox's capacity.
#[macro_export]
macro_rules! peers {
    ($(#[$doc:meta])* $peers:ident, $mocks:ident { $($field:ident: $message:ty, $name:literal, $capacity:expr;)* }) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $peers {
            $(pub $field: runtime::Port<$message>,)*
        }

        impl $peers {
            /// Makes the mailboxes, or finds those that the directory already has.
            pub fn new(directory: &runtime::Directory) -> Self {
                Self { $($field: directory.port($name, $capacity),)* }
            }
        }

        /// A recording mailbox for each peer, for testing an actor alone.
        pub struct $mocks {
            $(pub $field: runtime::Mock<$message>,)*
        }

        impl Default for $mocks {
            fn default() -> Self {
                Self { $($field: runtime::Mock::new($name),)* }
            }
        }

        impl $mocks {
            pub fn peers(&self) -> $peers {
                $peers { $($field: self.$field.port(),)* }
            }
        }
    };
}

//! Declares a layout once, and derives both its reader and its writer from that.

/// A struct whose fields follow each other on the wire.
macro_rules! layout {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {
            $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        $vis struct $name {
            $($(#[$field_meta])* $field_vis $field: $type),*
        }

        impl $crate::codec::Wire for $name {
            fn read(from: &mut $crate::codec::Reader<'_>) -> $crate::codec::Result<Self> {
                Ok(Self { $($field: from.get()?),* })
            }

            fn write(&self, to: &mut $crate::codec::Writer) {
                $(to.put(&self.$field);)*
            }
        }
    };
}

/// A struct of fields that are each on the wire only if a bit is set, in the order declared.
macro_rules! flagged {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {
            $($(#[$field_meta:meta])* $bit:literal => $field:ident: $type:ty),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq)]
        $vis struct $name {
            $($(#[$field_meta])* $vis $field: Option<$type>),*
        }

        impl $name {
            fn flags(&self) -> u64 {
                0 $(| self.$field.as_ref().map_or(0, |_| $bit))*
            }

            fn read_flagged(
                from: &mut $crate::codec::Reader<'_>,
                flags: u64,
            ) -> $crate::codec::Result<Self> {
                Ok(Self { $($field: from.get_if(flags & $bit != 0)?),* })
            }

            fn write_flagged(&self, to: &mut $crate::codec::Writer) {
                $(to.each(&self.$field);)*
            }
        }
    };
}

/// An enum chosen by a leading u32. A variant followed by `align` ends in padding. A tag that is
/// not listed gives `Unknown`, with the rest of the message.
macro_rules! tagged {
    (
        $(#[$meta:meta])*
        pub enum $name:ident {$(
            $(#[$variant_meta:meta])*
            $tag:literal => $variant:ident
                $(($inner:ident: $inner_type:ty))?
                $({ $($field:ident: $type:ty),* $(,)? })?
                $($align:ident)?
        ),* $(,)?}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $($(#[$variant_meta])* $variant $(($inner_type))? $({ $($field: $type),* })?,)*
            Unknown { tag: u32, body: Vec<u8> },
        }

        impl $name {
            /// The number that selects this kind on the wire.
            pub fn tag(&self) -> u32 {
                match self {
                    $(Self::$variant { .. } => $tag,)*
                    Self::Unknown { tag, .. } => *tag,
                }
            }

            fn variant_name(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => stringify!($variant),)*
                    Self::Unknown { .. } => "Unknown",
                }
            }
        }

        impl $crate::codec::Wire for $name {
            fn read(from: &mut $crate::codec::Reader<'_>) -> $crate::codec::Result<Self> {
                Ok(match from.get()? {
                    $($tag => {
                        $(let $inner = from.get()?;)?
                        $($(let $field = from.get()?;)*)?
                        $(from.$align();)?
                        Self::$variant $(($inner))? $({ $($field),* })?
                    })*
                    tag => Self::Unknown { tag, body: from.take_rest().to_vec() },
                })
            }

            fn write(&self, to: &mut $crate::codec::Writer) {
                to.put(&self.tag());
                match self {
                    $(Self::$variant $(($inner))? $({ $($field),* })? => {
                        $(to.put($inner);)?
                        $($(to.put($field);)*)?
                        $(to.$align();)?
                    })*
                    Self::Unknown { body, .. } => {
                        to.raw(body);
                    }
                }
            }
        }
    };
}

/// A u32 with names for the values we know. Other values pass through untouched.
macro_rules! codes {
    (
        $(#[$meta:meta])*
        pub struct $name:ident { $($(#[$code_meta:meta])* $code:ident = $value:literal),* $(,)? }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            $($(#[$code_meta])* pub const $code: Self = Self($value);)*

            /// The name of its constant, if it has one.
            pub fn name(self) -> Option<&'static str> {
                match self.0 {
                    $($value => Some(stringify!($code)),)*
                    _ => None,
                }
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self.name() {
                    Some(name) => f.write_str(name),
                    None => write!(f, "{:#X}", self.0),
                }
            }
        }

        impl $crate::codec::Wire for $name {
            fn read(from: &mut $crate::codec::Reader<'_>) -> $crate::codec::Result<Self> {
                from.get().map(Self)
            }

            fn write(&self, to: &mut $crate::codec::Writer) {
                to.put(&self.0);
            }
        }
    };
}

pub(crate) use {codes, flagged, layout, tagged};

//! The macro that declares a record.

/// Declares structs whose fields are stored in the order written.
///
/// - `pub name: Type => codec,` is a field. Without `=> codec` it is stored the [`Plain`] way.
/// - `pub name: Type = value,` gives the field a default other than its type's.
/// - `let count: u16 = name.len();` is a count that is stored apart from its list.
/// - A codec may mention the counts and fields before it, which it sees by reference.
/// - `struct Name in Context(x)` is stored by the codec `Context`, which brings `x` in from the
///   enclosing struct.
///
/// [`Plain`]: super::Plain
macro_rules! layout {
    (@codec) => { $crate::codec::Plain };
    (@codec $codec:expr) => { $codec };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
    (@context) => { $crate::codec::Plain };
    (@context $context:ident) => { $context };

    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident $(in $context:ident($given:ident))? {$(
            $(let $count:ident: $width:ty = $counted:ident.len() $(=> $count_codec:expr)?;)*
            $(#[$field_attribute:meta])*
            pub $field:ident: $type:ty $(= $default:expr)? $(=> $codec:expr)?,
        )*}
    )*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        $visibility struct $name {
            $($(#[$field_attribute])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: layout!(@default $($default)?),)* }
            }
        }

        // Every field is put in scope for the codecs after it, though few are mentioned.
        #[allow(unused_variables)]
        impl $crate::codec::Codec<$name> for layout!(@context $($context)?) {
            fn read(&self, input: &mut $crate::codec::Input<'_>) -> Result<$name, $crate::Fault> {
                use $crate::codec::Codec;
                $(let $context($given) = self;)?
                let mut value = $name::default();
                $(
                    $(let $count = &Codec::<$width>::read(&layout!(@codec $($count_codec)?), input)
                        .map_err(|fault| fault.within(stringify!($counted)))?;)*
                    value.$field = Codec::<$type>::read(&layout!(@codec $($codec)?), input)
                        .map_err(|fault| fault.within(stringify!($field)))?;
                    let $field = &value.$field;
                )*
                Ok(value)
            }

            fn write(
                &self,
                value: &$name,
                output: &mut $crate::codec::Output,
            ) -> Result<(), $crate::Fault> {
                use $crate::codec::Codec;
                $(let $context($given) = self;)?
                let $name { $($field),* } = value;
                $(
                    $(let $count: &$width = &$crate::codec::narrow($counted.len())
                        .map_err(|fault| fault.within(stringify!($counted)))?;
                    Codec::<$width>::write(&layout!(@codec $($count_codec)?), $count, output)
                        .map_err(|fault| fault.within(stringify!($counted)))?;)*
                    Codec::<$type>::write(&layout!(@codec $($codec)?), $field, output)
                        .map_err(|fault| fault.within(stringify!($field)))?;
                )*
                Ok(())
            }

            fn json(&self, value: &$name) -> serde_json::Value {
                use $crate::codec::Codec;
                $(let $context($given) = self;)?
                let $name { $($field),* } = value;
                $($(let $count = &($counted.len() as $width);)*)*
                $crate::codec::object(vec![$((
                    stringify!($field),
                    Codec::<$type>::json(&layout!(@codec $($codec)?), $field),
                )),*])
            }
        }
    )*};
}

pub(crate) use layout;

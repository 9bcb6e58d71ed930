//! The plugins that are inside the program.

macro_rules! shipped {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!($name, ".lua")))),*]
    };
}

/// Each one's name and code.
pub const SHIPPED: [(&str, &str); 6] =
    shipped!["adventure", "buffbot", "buffs", "hunt", "packs", "restock"];

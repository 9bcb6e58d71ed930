//! The server's yes-or-no questions.

use crate::codec::codes;

codes! {
    /// One question of each kind can be open at a time.
    pub struct ConfirmKind {
        /// The text is only the asker's name, as it is for a fellowship.
        ALLEGIANCE = 1,
        SKILL_CHANGE = 2,
        ATTRIBUTE_CHANGE = 3,
        FELLOWSHIP = 4,
        CRAFTING = 5,
        AUGMENTATION = 6,
        YES_OR_NO = 7,
    }
}

//! The host's side of the gate network. The gate actor decides everything; the host shows its
//! picture as ordinary objects, passes questions to it, and moves whom it says has crossed.

pub(crate) mod crossing;
mod glyphs;
pub(crate) mod nearby;
pub(crate) mod requests;
pub(crate) mod show;

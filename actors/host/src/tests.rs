//! The host alone, on the fixture world, with bots for clients and mocks for the store and gates.

mod accounts;
mod ace;
mod answers;
mod chat;
mod creatures;
mod gates;
mod items;
mod logins;
mod playing;
mod returning;
mod rig;
mod traffic;

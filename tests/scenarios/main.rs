//! Whole-program scenarios, in one test binary so that they link once.

mod harness;

mod combat;
mod command_line;
mod company;
mod follow;
mod gates;
mod hosting;
mod interiors;
mod items;
mod layout;
mod login;
mod magic;
mod monsters;
mod pictures;
mod playing;
mod process;
mod recovery;
mod released;
mod safety;
mod settings;
mod sky;
mod walking;
mod window;
mod worlds;

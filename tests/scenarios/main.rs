//! Whole-program scenarios, in one test binary so that they link once.

mod harness;

mod adventure;
mod automation;
mod combat;
mod command_line;
mod company;
mod debugging;
mod editing;
mod follow;
mod fuzz;
mod gates;
mod hosting;
mod interiors;
mod items;
mod layout;
mod login;
mod magic;
mod manual;
mod monsters;
mod navigation;
mod party;
mod pictures;
mod playing;
mod plugins;
mod process;
mod recovery;
mod released;
mod safety;
mod settings;
mod sharing;
mod sky;
mod story;
mod walking;
mod window;
mod worlds;

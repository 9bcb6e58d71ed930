//! What the window's loop needs of the process whose main thread it has.

use client::party::Party;
use runtime::Supervised;

use crate::Renderer;

pub trait Clients {
    fn party(&self) -> &Party;

    fn renderers(&mut self) -> &mut [Supervised<Renderer>];

    /// Adds and removes the clients that are due. Returns false once the program is to end.
    fn serve(&mut self) -> bool;

    /// `wake` is called, from any thread, when there is something to poll or to serve.
    fn wake_with(&mut self, wake: Box<dyn Fn() + Send + Sync>);
}

//! From teleport: what stands between the player and the world.

use std::sync::Arc;

use crate::Model;

#[derive(Clone, Debug, Default)]
pub struct ScreenTransition {
    /// The opacity of the black overlay.
    pub black: f32,
    /// From 0 to 1: how far the projection has gone from its usual field of view to a point.
    pub warp: f32,
    /// Drawn instead of the world.
    pub tunnel: Option<Tunnel>,
    pub please_wait: bool,
    /// Whether a flow is running. After a logout, character selection waits for `tunnel` to go.
    pub locked: bool,
}

#[derive(Clone, Debug)]
pub struct Tunnel {
    /// `None` if the files have no tunnel; it is then plain black.
    pub scene: Option<Arc<TunnelScene>>,
    /// Where each part of the scene's model is now.
    pub parts: Vec<dat::Frame>,
    /// Radians about the camera's forward axis.
    pub roll: f32,
}

#[derive(Debug)]
pub struct TunnelScene {
    pub model: Arc<Model>,
    pub animation: Option<Arc<dat::Animation>>,
}

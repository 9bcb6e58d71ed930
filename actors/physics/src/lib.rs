//! The actor that moves and animates bodies, and the camera.

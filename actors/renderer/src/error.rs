//! Why there is no window, or no longer one.

use winit::error::{EventLoopError, OsError};

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "there is no display to open a window on. Start waygate from a desktop, or use `waygate \
         run`, which needs none. On Debian or Ubuntu a window also needs `sudo apt install \
         libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0` ({0})"
    )]
    NoDisplay(String),
    #[error("the connection to the display ended")]
    EventLoop(#[from] EventLoopError),
    #[error("the window could not be opened")]
    Refused(#[from] OsError),
    #[error(
        "no graphics driver can draw in this window. Install your graphics card's Vulkan driver; on \
         Debian or Ubuntu, `sudo apt install libvulkan1 mesa-vulkan-drivers` also works with no \
         card"
    )]
    NoDriver(#[from] wgpu::CreateSurfaceError),
    #[error("the graphics driver cannot show pictures on this display; updating it may help")]
    CannotPresent,
    #[error(transparent)]
    Gpu(#[from] scene::GpuError),
}

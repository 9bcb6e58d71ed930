//! A window's swap chain, kept in step with the window's size.

use std::sync::Arc;

use scene::{Gpu, GpuError, Target};
use wgpu::CurrentSurfaceTexture;
use winit::{event_loop::OwnedDisplayHandle, window::Window};

use crate::WindowError;

pub(crate) struct Surface {
    pub(crate) gpu: Gpu,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    wanted: wgpu::SurfaceConfiguration,
    current: Option<wgpu::SurfaceConfiguration>,
    fit: Fit,
    is_lost: bool,
}

/// Whether the swap chain suited the window at the last frame.
#[derive(Default)]
struct Fit {
    is_suboptimal: bool,
}

impl Fit {
    /// Returns whether to configure the surface again. Some drivers call every frame suboptimal,
    /// and a new swap chain for each would be slower than the mismatch.
    fn on_frame(&mut self, is_suboptimal: bool) -> bool {
        !std::mem::replace(&mut self.is_suboptimal, is_suboptimal) && is_suboptimal
    }
}

impl Surface {
    pub(crate) fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
    ) -> Result<Self, WindowError> {
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display));
        let instance = Gpu::instance(descriptor);
        let surface = instance.create_surface(Arc::clone(&window))?;
        let gpu = Gpu::new(instance, Some(&surface))?;
        tracing::info!("drawing with {}", gpu.describe());

        let mut wanted =
            surface.get_default_config(&gpu.adapter, 1, 1).ok_or(WindowError::CannotPresent)?;
        // The game's colours and egui's are both raw bytes.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        wanted.format = plain.into_iter().find(|f| offered.contains(f)).unwrap_or(wanted.format);
        Ok(Self {
            gpu,
            window,
            surface,
            wanted,
            current: None,
            fit: Fit::default(),
            is_lost: false,
        })
    }

    pub(crate) fn format(&self) -> wgpu::TextureFormat {
        self.wanted.format
    }

    /// Once this fails, only a new `Surface` can draw.
    pub(crate) fn check(&self) -> Result<(), GpuError> {
        self.gpu.check()?;
        if self.is_lost { Err(GpuError::Lost) } else { Ok(()) }
    }

    /// Has `draw` fill the next frame, and shows it. A window with nothing to show is skipped.
    pub(crate) fn present(&mut self, vsync: bool, draw: impl FnOnce(&Target)) {
        // A failure is left for `check` to tell.
        self.gpu.clone().attempt(|| self.fill_and_show(vsync, draw)).ok();
    }

    fn fill_and_show(&mut self, vsync: bool, draw: impl FnOnce(&Target)) {
        let Some(frame) = self.acquire(vsync) else { return };
        let view = frame.texture.create_view(&Default::default());
        let wgpu::SurfaceConfiguration { format, width, height, .. } = self.wanted;
        draw(&Target { view: &view, format, width, height });
        self.window.pre_present_notify();
        self.gpu.queue.present(frame);
    }

    fn acquire(&mut self, vsync: bool) -> Option<wgpu::SurfaceTexture> {
        let size = self.window.inner_size();
        if size.width == 0 || size.height == 0 || self.is_lost {
            return None;
        }
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        (self.wanted.width, self.wanted.height) = (size.width.min(limit), size.height.min(limit));
        self.wanted.present_mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        if self.current.as_ref() != Some(&self.wanted) {
            self.surface.configure(&self.gpu.device, &self.wanted);
            self.current = Some(self.wanted.clone());
        }
        let acquired = self.surface.get_current_texture();
        let is_suboptimal = matches!(acquired, CurrentSurfaceTexture::Suboptimal(_));
        match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                // Not at once: a surface cannot be configured while a frame is held.
                if self.fit.on_frame(is_suboptimal) {
                    self.current = None;
                }
                return Some(frame);
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated => self.current = None,
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => self.is_lost = true,
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surface_is_configured_again_each_time_it_turns_suboptimal() {
        let mut fit = Fit::default();
        let asked = [false, true, true, true, false, true].map(|frame| fit.on_frame(frame));
        assert_eq!(asked, [false, true, false, false, false, true]);
    }
}

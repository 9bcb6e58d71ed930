//! Finds a graphics device, and notices when it is lost.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use crate::driver_output;

/// A graphics device. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    failure: Arc<Failure>,
}

/// One failure may be reported in both ways, in either order.
#[derive(Debug, Default)]
struct Failure {
    is_lost: AtomicBool,
    is_out_of_memory: AtomicBool,
}

impl Failure {
    fn check(&self) -> Result<(), GpuError> {
        if self.is_out_of_memory.load(Ordering::Relaxed) {
            Err(GpuError::OutOfMemory)
        } else if self.is_lost.load(Ordering::Relaxed) {
            Err(GpuError::Lost)
        } else {
            Ok(())
        }
    }

    fn on_error(&self, error: &wgpu::Error) {
        if let wgpu::Error::OutOfMemory { .. } = error {
            self.is_out_of_memory.store(true, Ordering::Relaxed);
        }
        // Whatever is made after a failure is invalid. Any other error is a fault of ours.
        assert!(self.check().is_err(), "the graphics device refused a command: {error}");
    }
}

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics driver was found. Install your graphics card's Vulkan driver; on Debian or \
         Ubuntu, `sudo apt install libvulkan1 mesa-vulkan-drivers` also works with no card ({0})"
    )]
    NoDriver(wgpu::RequestAdapterError),
    #[error("the graphics driver refused to start; updating it may help ({0})")]
    Refused(wgpu::RequestDeviceError),
    #[error(
        "the graphics device ran out of memory; close other programs that use it, or lower \
         `streaming.near_radius` or the window's size"
    )]
    OutOfMemory,
    #[error("the graphics device was lost")]
    Lost,
    #[error("cannot draw a {width} x {height} picture: each side must be 1 to {limit} pixels")]
    Size { width: u32, height: u32, limit: u32 },
    #[error("the picture could not be read back from the graphics device: {0}")]
    ReadBack(String),
}

impl Gpu {
    /// A device for drawing offscreen. It needs no display.
    pub fn headless() -> Result<Self, GpuError> {
        Self::new(Self::instance(wgpu::InstanceDescriptor::new_without_display_handle()), None)
    }

    pub fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        // Our lists of draws come from our own ranges, and checking them would take a compute pass.
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        driver_output::logged(|| wgpu::Instance::new(descriptor.with_env()))
    }

    /// The fastest device that can present to `surface`.
    pub fn new(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Result<Self, GpuError> {
        driver_output::logged(|| Self::open(instance, surface))
    }

    fn open(instance: wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self, GpuError> {
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        }))
        .map_err(GpuError::NoDriver)?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features()
                & (wgpu::Features::DEPTH32FLOAT_STENCIL8 | wgpu::Features::INDIRECT_FIRST_INSTANCE),
            required_limits: adapter.limits(),
            ..Default::default()
        }))
        .map_err(GpuError::Refused)?;
        let failure = Arc::<Failure>::default();
        let (on_loss, on_error) = (Arc::clone(&failure), Arc::clone(&failure));
        device.set_device_lost_callback(move |_, _| on_loss.is_lost.store(true, Ordering::Relaxed));
        device.on_uncaptured_error(Arc::new(move |error| on_error.on_error(&error)));
        Ok(Self { instance, adapter, device, queue, failure })
    }

    /// Whether the processor does the drawing, for want of a graphics card.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Once this fails, nothing more can be drawn: make a new `Gpu` and a new `Scene`.
    pub fn check(&self) -> Result<(), GpuError> {
        self.failure.check()
    }

    /// Makes calls that wgpu or egui answer with a panic if the device fails during them.
    pub fn attempt<T>(&self, work: impl FnOnce() -> T) -> Result<T, GpuError> {
        self.check()?;
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        self.check()?;
        Ok(outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)))
    }

    /// Waits until everything submitted so far has been drawn.
    pub fn finish(&self) -> Result<(), GpuError> {
        let waited = self.attempt(|| self.device.poll(wgpu::PollType::wait_indefinitely()))?;
        waited.map(drop).map_err(|error| GpuError::ReadBack(error.to_string()))
    }

    /// The device's name and backend, for people.
    pub fn describe(&self) -> String {
        let info = self.adapter.get_info();
        let kind = if self.is_software() { ", software" } else { "" };
        format!("{} ({}{kind})", info.name, info.backend)
    }

    /// Whether one call can draw a list of meshes.
    pub(crate) fn draws_lists(&self) -> bool {
        let flags = self.adapter.get_downlevel_capabilities().flags;
        flags.contains(wgpu::DownlevelFlags::INDIRECT_EXECUTION)
            && self.device.features().contains(wgpu::Features::INDIRECT_FIRST_INSTANCE)
    }

    /// A buffer that the queue fills.
    pub(crate) fn buffer(&self, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    /// A plain two-dimensional texture to draw into.
    pub(crate) fn attachment(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        sample_count: u32,
        also: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | also,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    }
}

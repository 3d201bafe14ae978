use std::ffi::{c_int, c_void};
use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;
use std::{io, ptr, thread};

use crate::protocol::server::Bus;

/// Where the ARM sees the lightweight bridge, at whose foot the registers are.
pub const BASE: u64 = 0xFF20_0000;
/// One page is mapped, so no other memory is within reach.
pub const LENGTH: usize = 4096;
const CLOCK_PERIOD: Duration = Duration::from_nanos(20);

// Linux's values. `O_SYNC` makes the mapping uncached.
const O_SYNC: c_int = 0o4_010_000;
const PROT_READ_WRITE: c_int = 3;
const MAP_SHARED: c_int = 1;

unsafe extern "C" {
    // `BASE` overflows the 32-bit offset of glibc's plain `mmap`.
    #[cfg_attr(target_env = "gnu", link_name = "mmap64")]
    fn mmap(
        address: *mut c_void,
        length: usize,
        protection: c_int,
        flags: c_int,
        file: c_int,
        offset: i64,
    ) -> *mut c_void;
}

/// The design's registers, mapped for as long as the program runs.
pub struct Bridge {
    page: *mut u32,
}

impl Bridge {
    /// `memory` is `/dev/mem`, or a file that stands in for it.
    pub fn map(memory: &Path) -> io::Result<Self> {
        let file = File::options().read(true).write(true).custom_flags(O_SYNC).open(memory)?;
        let metadata = file.metadata()?;
        if metadata.is_file() && metadata.len() < BASE + LENGTH as u64 {
            return Err(io::Error::other("the file ends before the bridge's address"));
        }
        // SAFETY: the kernel picks the address, so the mapping overlaps nothing of ours.
        let page = unsafe {
            mmap(
                ptr::null_mut(),
                LENGTH,
                PROT_READ_WRITE,
                MAP_SHARED,
                file.as_raw_fd(),
                BASE as i64,
            )
        };
        if page.addr() == usize::MAX {
            return Err(io::Error::last_os_error());
        }
        Ok(Self { page: page.cast() })
    }

    /// An aligned word within the page, whatever the address that is asked for.
    fn register(&self, address: u32) -> io::Result<*mut u32> {
        if address as usize >= LENGTH / 4 {
            return Err(io::Error::other(format!("{address:#X} is beyond the bridge")));
        }
        Ok(self.page.wrapping_add(address as usize))
    }
}

impl Bus for Bridge {
    const IS_SIMULATED: bool = false;

    fn read(&mut self, address: u32, count: usize) -> io::Result<Vec<u32>> {
        let register = self.register(address)?;
        // SAFETY: it is within the page, which is never unmapped and holds no Rust value.
        Ok((0..count).map(|_| unsafe { register.read_volatile() }).collect())
    }

    fn write(&mut self, address: u32, values: &[u32]) -> io::Result<()> {
        let register = self.register(address)?;
        for &value in values {
            // SAFETY: as for a read.
            unsafe { register.write_volatile(value) };
        }
        Ok(())
    }

    fn wait(&mut self, cycle_count: u32) -> io::Result<()> {
        thread::sleep(CLOCK_PERIOD * cycle_count);
        Ok(())
    }
}

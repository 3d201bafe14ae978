//! The console window that Windows opens for a program that is started from Explorer.
//!
//! Shoal is linked as a console program, because a shell neither waits for a GUI program nor gets
//! its exit status. `packaging/shoal.manifest` stops Windows 11 24H2 and later from opening a console
//! for it. Earlier versions open one, which is closed here.

/// Closes the console if it was opened for this process alone. A shell's console is unaffected.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library has no console API")]
pub fn close_own_console() {
    use std::io::{self, IsTerminal};

    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    };

    let mut process_ids = [0; 2];
    // SAFETY: the pointer and the length are those of `process_ids`.
    let process_count =
        unsafe { GetConsoleProcessList(process_ids.as_mut_ptr(), process_ids.len() as u32) };
    if process_count != 1 || !io::stdout().is_terminal() || !io::stderr().is_terminal() {
        return;
    }
    // SAFETY: no other thread is running yet. The standard handles are cleared, so that output is
    // discarded and cannot reach a file that later gets the same handle value.
    unsafe {
        FreeConsole();
        for handle in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            SetStdHandle(handle, std::ptr::null_mut());
        }
    }
}

#[cfg(not(windows))]
pub fn close_own_console() {}

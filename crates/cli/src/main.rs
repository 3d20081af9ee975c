/// The system's allocator on Linux keeps what one stage has freed, and the next adds to it.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    textkin::main(std::env::args_os())
}

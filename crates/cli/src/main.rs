fn main() -> std::process::ExitCode {
    textkin::main(std::env::args_os())
}

//! The part of the `wasm-bindgen` command that Trunk uses. Built from the workspace, it always
//! matches the lock file, and it compiles in a fraction of the full command's time.

use std::path::PathBuf;

use clap::Parser;
use wasm_bindgen_cli_support::Bindgen;

#[derive(Parser)]
struct Arguments {
    #[arg(long)]
    version: bool,
    #[arg(long, value_parser = ["web"])]
    target: Option<String>,
    #[arg(long, default_value = ".")]
    out_dir: PathBuf,
    #[arg(long, default_value = "module")]
    out_name: String,
    #[arg(long)]
    no_typescript: bool,
    #[arg(required_unless_present = "version")]
    input: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let Some(input) = arguments.input else {
        println!("wasm-bindgen {}", wasm_bindgen_shared::version());
        return Ok(());
    };
    Bindgen::new()
        .input_path(input)
        .web(true)?
        .out_name(&arguments.out_name)
        .typescript(!arguments.no_typescript)
        .remove_producers_section(true)
        .omit_default_module_path(false)
        .generate(arguments.out_dir)
}

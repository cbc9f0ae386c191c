//! The whole `paiju` command, with a Baohuang bot of your own in it.
//!
//! ```sh
//! cargo run --release --example rust_bot -- compare baohuang greedy mine
//! ```

mod thrifty;

fn main() -> std::process::ExitCode {
    paiju::Cli::new().add_bot("mine", thrifty::Thrifty).main()
}

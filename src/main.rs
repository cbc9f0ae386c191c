//! The `paiju` command.

fn main() -> std::process::ExitCode {
    paiju::Cli::new().main()
}

//! The `paiju` command.

fn main() -> std::process::ExitCode {
    paiju::cli::main()
}

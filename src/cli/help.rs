//! The list of commands in `paiju --help`, under headings by what people want to do.

use clap::Command;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Ask about a game and its rules", &["list", "run", "solve"]),
    ("Judge and improve bots", &["compare", "tune", "review", "serve"]),
    ("Look at one game or hand", &["play", "advise", "replay", "deal", "judge"]),
    ("Run large experiments and share the results", &["sweep", "merge", "report"]),
    ("Set up your shell", &["completions"]),
];

/// `command` with a help that lists its subcommands by group. clap itself has only one heading for them.
pub(super) fn grouped(command: Command) -> Command {
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let width = command.get_subcommands().map(|own| own.get_name().len()).max().unwrap_or(0);
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (heading, names) in GROUPS {
        template += &format!("\n{header}{heading}:{header:#}\n");
        for own in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let (name, about) = (own.get_name(), own.get_about().cloned().unwrap_or_default());
            template += &format!("  {literal}{name:width$}{literal:#}  {about}\n");
        }
    }
    template += &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    command.help_template(template)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;
    use itertools::Itertools;

    use super::*;
    use crate::cli::Arguments;

    #[test]
    fn every_command_is_under_one_heading() {
        let listed = GROUPS.iter().flat_map(|(_, names)| names.iter().copied());
        let command = Arguments::command();
        let all = command.get_subcommands().map(Command::get_name);
        assert_eq!(listed.sorted().collect_vec(), all.sorted().collect_vec());
    }
}

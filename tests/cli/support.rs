//! A scratch folder in which to run `paiju`.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// A row of CSV, by column.
pub type Row = HashMap<String, String>;

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `line` is split into words as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_paiju"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).env("LC_ALL", "C");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        let (mut child, input) = (self.command(line).spawn().unwrap(), input.as_ref());
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may rightly stop reading early.
            scope.spawn(move || _ = stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    pub fn run(&self, line: &str) -> Ran {
        self.feed(line, "")
    }

    /// Runs a command that must succeed, and returns its standard output.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "paiju {line}: {}", ran.err);
        ran.out
    }

    /// Runs a command that must be refused with exit status 2 and a message that holds `words`.
    #[track_caller]
    pub fn refused(&self, line: &str, words: &[&str]) {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(2), "paiju {line}: {ran:?}");
        assert!(words.iter().all(|word| ran.err.contains(word)), "paiju {line}: {}", ran.err);
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn csv(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The text of every CSV file of a folder, by name.
    pub fn csv_files(&self, folder: &str) -> BTreeMap<String, String> {
        let names = self.names(folder).into_iter().filter(|name| name.ends_with(".csv"));
        names.map(|name| (name.clone(), self.read(&format!("{folder}/{name}")))).collect()
    }
}

/// The rows that have all of the `column=value` pairs, which are separated by spaces.
pub fn having<'a>(rows: &'a [Row], pairs: &str) -> Vec<&'a Row> {
    let pairs: Vec<_> = pairs.split(' ').map(|pair| pair.split_once('=').unwrap()).collect();
    rows.iter().filter(|row| pairs.iter().all(|&(column, value)| row[column] == value)).collect()
}

#[track_caller]
pub fn only<'a>(rows: &'a [Row], pairs: &str) -> &'a Row {
    let found = having(rows, pairs);
    assert_eq!(found.len(), 1, "rows with {pairs}");
    found[0]
}

/// A column's values, without repeats in a run.
pub fn column<'a>(rows: impl IntoIterator<Item = &'a Row>, name: &str) -> Vec<&'a str> {
    let mut values: Vec<_> = rows.into_iter().map(|row| row[name].as_str()).collect();
    values.dedup();
    values
}

pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// Runs and a comparison, with rows. The test puts `deals` in front.
pub const MIXED_SWEEP: &str = r#"
rows = true

[[run]]
game = "pig-kill"
set = { pigs = [3, 4] }

[[compare]]
game = "baohuang"
bots = ["team", "tidy"]
by = "guard"
where = "turns>150"

[[run]]
game = "pig-kill"
bot = { rebels = "random" }
"#;

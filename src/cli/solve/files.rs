//! Writing and reading the files of a solved tree.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use super::show::CheckedTree;
use super::size;
use crate::error::{Error, Result};
use crate::experiment::single_options;
use crate::game::{Lang, Rules};
use crate::games::bulls_cows::{BullsCows, TreeFile};
use crate::input;
use crate::output::report::REPORT;
use crate::store::destination::{Contents, LockedFolder};

pub(in crate::cli) const TREE: &str = "tree.json";
pub(in crate::cli) const SECRETS: &str = "secrets.csv";

/// The files that `solve` writes.
pub(in crate::cli) fn contents() -> Contents {
    // A tree that was cut short is still told from another program's file by how it starts.
    let are_ours = |folder: &Path, force| {
        let is_cut = |json: &str| json.is_empty() || json.starts_with("{\n  \"format\": ");
        let json = input::read_file(&folder.join(TREE));
        Ok(json.is_ok_and(|json| TreeFile::parse(&json).is_ok() || force && is_cut(&json)))
    };
    Contents { names: [SECRETS, TREE, REPORT].map(String::from).into(), are_ours, continues: false }
}

fn tree_json(tree: &CheckedTree) -> String {
    serde_json::to_string_pretty(&tree.file).expect("a tree is plain data") + "\n"
}

/// Codes get the prefix `c`, so that spreadsheets keep leading zeros. No cell needs quoting.
fn secrets_csv(CheckedTree { file, size, .. }: &CheckedTree) -> String {
    let rows = size.codes().iter().map(|&secret| {
        let (mut next, mut path) = (Some(&file.root), Vec::new());
        while let Some(node) = next {
            let guess = size.parse_code(&node.guess).expect("the tree has been checked");
            let reply = guess.score(secret).to_string();
            path.push(format!("c{guess}={reply}"));
            next = node.replies.get(&reply).filter(|_| guess != secret);
        }
        format!("c{secret},{},{}\n", path.len(), path.join(" "))
    });
    ["secret,guesses,path\n".into()].into_iter().chain(rows).join("")
}

/// Whether a folder's `secrets.csv` is what paiju writes for `tree`.
pub(in crate::cli) fn has_its_secrets(folder: &Path, tree: &CheckedTree) -> bool {
    fs::read_to_string(folder.join(SECRETS)).is_ok_and(|found| found == secrets_csv(tree))
}

/// An earlier file is replaced only if it is what paiju writes for the earlier tree, and `may_replace`
/// accepts that tree. Otherwise it is kept under another name.
pub(super) fn write(
    tree: &CheckedTree,
    folder: &LockedFolder,
    lang: Lang,
    may_replace: impl FnOnce(&CheckedTree) -> bool,
) -> Result<()> {
    let earlier = read(&folder.path.join(TREE)).ok().filter(may_replace);
    let is_our_tree = |file: &Path| {
        earlier
            .as_ref()
            .is_some_and(|tree| fs::read_to_string(file).is_ok_and(|old| old == tree_json(tree)))
    };
    // Only the earlier tree can tell its secrets from a file of the user's, so they go first.
    let secrets = folder.path.join(SECRETS);
    if earlier.as_ref().is_some_and(|tree| has_its_secrets(&folder.path, tree)) {
        fs::remove_file(&secrets).map_err(Error::writing(&secrets))?;
    }
    folder.write(TREE, tree_json(tree).as_bytes(), is_our_tree)?;
    folder.write(SECRETS, secrets_csv(tree).as_bytes(), |_| false)?;
    tree.write_report(folder, lang)
}

/// Reads a tree, and replays it on every secret.
pub(in crate::cli) fn read(path: &Path) -> Result<CheckedTree> {
    read_with(path, &[])
}

/// As [`read`]. The `--set` flags supply keys that the file leaves out, and must agree with the rest.
pub(super) fn read_with(path: &Path, set: &[String]) -> Result<CheckedTree> {
    let (json, game) = (input::read_file(path)?, size(set)?);
    let (file, size) = TreeFile::parse_for(&json, game).map_err(Error::reading(path))?;
    let options = single_options(BullsCows::INFO, set).map_err(Error::bad_input)?;
    if let Some(option) = options.given().find(|option| !size.options().contains(option)) {
        let why = format!("it is a tree for {size}, and not for {option}: leave out --set");
        return Err(Error::reading(path)(why));
    }
    let histogram =
        file.check(size).map_err(|why| Error::failed(format!("{}: {why}", path.display())))?;
    Ok(CheckedTree { file, size, histogram })
}

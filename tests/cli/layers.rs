//! Holds the source to its layers, as `docs/architecture.md` lists them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Each may use only those before it.
const LAYERS: &str = "text error input game games playout bots engine stats experiment runner store output api cli embed";

/// The names that lead from the crate's root to a module or an item.
type ItemPath = Vec<String>;

/// A file's module, and a path into the crate that the file names.
type Use = (ItemPath, ItemPath);

/// Every path in `tokens` that starts with `crate` or `super`, whether it is imported or written
/// out in place. `module` is where the tokens are.
fn paths_in(tokens: TokenStream, module: &[String]) -> Vec<ItemPath> {
    let (tokens, mut paths) = (Vec::from_iter(tokens), Vec::new());
    let word = |at: Option<usize>| at.and_then(|at| tokens.get(at)).map(TokenTree::to_string);
    for (at, token) in tokens.iter().enumerate() {
        let is = |at, text| word(at).as_deref() == Some(text);
        let continues_path = is(at.checked_sub(1), ":") && is(at.checked_sub(2), ":");
        let starts_path = is(Some(at + 1), ":") && !continues_path;
        match token {
            TokenTree::Group(group) => {
                let inner = word(at.checked_sub(1)).filter(|_| is(at.checked_sub(2), "mod"));
                paths.extend(paths_in(group.stream(), &[module, inner.as_slice()].concat()));
            }
            TokenTree::Ident(name) if starts_path && (name == "crate" || name == "super") => {
                follow(module.into(), &tokens[at..], &mut paths);
            }
            _ => {}
        }
    }
    paths
}

/// Extends `path` by the segments at the start of `tokens`, once for each branch of a `{..}` list.
fn follow(mut path: ItemPath, tokens: &[TokenTree], paths: &mut Vec<ItemPath>) {
    match tokens.first() {
        Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Brace => {
            let tokens = Vec::from_iter(list.stream());
            let branches = tokens.split(|token| token.to_string() == ",");
            let branches = branches.filter(|branch| !branch.is_empty());
            return branches.for_each(|branch| follow(path.clone(), branch, paths));
        }
        Some(TokenTree::Ident(name)) if name == "crate" => path.clear(),
        Some(TokenTree::Ident(name)) if name == "super" => _ = path.pop(),
        Some(TokenTree::Ident(name)) => path.push(name.to_string()),
        _ => return paths.push(path),
    }
    match tokens.get(1) {
        Some(colon) if colon.to_string() == ":" => follow(path, &tokens[3..], paths),
        _ => paths.push(path),
    }
}

fn uses_in(module: &[String], source: &str) -> Vec<Use> {
    let paths = paths_in(source.parse().unwrap(), module);
    paths.into_iter().map(|path| (module.into(), path)).collect()
}

/// Each module under `folder`, with its source.
fn modules(folder: &Path, parent: &[String]) -> Vec<(ItemPath, String)> {
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let read = |file: std::path::PathBuf| {
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = (name != "mod").then_some(name);
        let module = [parent, own.as_slice()].concat();
        match file.extension() {
            None => modules(&file, &module),
            Some(rust) if rust == "rs" => vec![(module, fs::read_to_string(&file).unwrap())],
            Some(_) => Vec::new(),
        }
    };
    files.flat_map(read).collect()
}

/// All of `src/` but `lib.rs` and `main.rs`, which stand outside the layers.
pub(crate) fn source() -> Vec<(ItemPath, String)> {
    let mut all = modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    all.retain(|(module, _)| module != &["lib"] && module != &["main"]);
    all
}

/// The uses of a later layer, or of the root, through whose exports any layer could be reached.
fn backward(uses: &[Use]) -> Vec<String> {
    let layer =
        |path: &[String]| LAYERS.split(' ').position(|layer| path.starts_with(&[layer.into()]));
    let is_backward =
        |(from, to): &&Use| layer(to).zip(layer(from)).is_none_or(|(to, from)| to > from);
    let describe = |(from, to): &Use| format!("{} uses {}", from.join("::"), to.join("::"));
    uses.iter().filter(is_backward).map(describe).collect()
}

/// The folders within a layer that use themselves by way of others.
fn circles(uses: &[Use], folders: &BTreeSet<ItemPath>) -> Vec<String> {
    let folder = |path: &[String]| folders.get(path.get(..2)?);
    let edges = uses.iter().filter_map(|(from, to)| folder(from).zip(folder(to)));
    let edges: BTreeSet<_> = edges.filter(|(from, to)| from != to).collect();
    let is_in_circle = |start: &&ItemPath| {
        let mut reached = BTreeSet::new();
        for _ in folders {
            let next = edges.iter().filter(|(from, _)| from == start || reached.contains(from));
            reached = next.map(|&(_, to)| to).collect();
        }
        reached.contains(start)
    };
    folders.iter().filter(is_in_circle).map(|folder| folder.join("::")).collect()
}

fn path(text: &str) -> ItemPath {
    text.split("::").map(String::from).collect()
}

#[test]
fn each_layer_uses_only_earlier_ones() {
    let source = source();
    let uses: Vec<_> = source.iter().flat_map(|(module, text)| uses_in(module, text)).collect();
    assert!(uses.contains(&(path("cli::run"), path("engine::Registry"))));
    assert_eq!(backward(&uses), [""; 0]);
    let nested = source.iter().filter(|(module, _)| module.len() > 2);
    let folders = nested.map(|(module, _)| module[..2].into()).collect();
    assert_eq!(circles(&uses, &folders), [""; 0]);
}

#[test]
fn the_store_knows_nothing_of_csv_or_pages() {
    for (module, text) in source().iter().filter(|(module, _)| module[0] == "store") {
        let text = text.to_lowercase();
        assert!(!text.contains("csv") && !text.contains("html"), "{module:?}");
    }
}

#[test]
fn every_way_to_write_a_backward_use_is_caught() {
    for (source, expected) in [
        ("use crate::output::Files;", "output::Files"),
        ("use crate::{text, cli::{self as c,}};", "cli::self"),
        ("use super::super::output::*;", "output"),
        ("fn f() { let _: u8 = g(crate::api::play::<u8>(1)); }", "api::play"),
        ("mod tests { use super::*; use super::super::super::cli::Cli; }", "cli::Cli"),
        ("macro_rules! m { () => { $crate::cli::f!() } }", "cli::f"),
        ("pub(crate) use crate::Error;", "Error"),
    ] {
        let found = backward(&uses_in(&path("store::reader"), source));
        assert_eq!(found, [format!("store::reader uses {expected}")], "{source}");
    }
    let circle =
        [("x::a::f", "x::b::F"), ("x::b", "x::c::G"), ("x::c::g", "x::a::H"), ("x::d", "x::a")];
    let uses = circle.map(|(from, to)| (path(from), path(to)));
    let folders = ["x::a", "x::b", "x::c", "x::d"].map(path).into();
    assert_eq!(circles(&uses, &folders), ["x::a", "x::b", "x::c"]);
    assert_eq!(circles(&uses[1..], &folders), [""; 0]);
}

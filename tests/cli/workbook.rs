//! When `results.xlsx` is written, replaced and set aside. The Python tests read its cells.

use std::fs;

use crate::support::Scratch;

const RUN: &str = "run pig-kill --rows";

fn workbook(scratch: &Scratch, folder: &str) -> Vec<u8> {
    fs::read(scratch.path(&format!("{folder}/results.xlsx"))).unwrap()
}

/// The names of a zip archive's parts are not compressed, and come twice.
fn sheets(workbook: &[u8]) -> usize {
    memchr::memmem::find_iter(workbook, b"xl/worksheets/sheet").count() / 2
}

/// Runs a command that must succeed, and returns its warnings.
#[track_caller]
fn warnings(scratch: &Scratch, line: &str) -> String {
    let ran = scratch.run(&format!("{line} --quiet"));
    assert_eq!(ran.status, Some(0), "paiju {line}: {}", ran.err);
    ran.err
}

#[test]
fn the_same_experiment_gives_the_same_bytes_however_it_was_played() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} -n 3000 -o whole --xlsx"));
    assert_eq!(sheets(&workbook(&scratch, "whole")), 4);
    for part in 1..=2 {
        scratch.ok(&format!("{RUN} -n 3000 --shard {part}/2 -o part-{part}"));
    }
    scratch.ok("merge part-1 part-2 -o merged --xlsx");
    scratch.write("sweep.toml", "xlsx = true\n[[run]]\ngame = 'pig-kill'\nrows = true");
    scratch.ok("sweep sweep.toml -n 3000 -o swept --threads 1");
    scratch.ok(&format!("{RUN} -n 3000 -o reported"));
    assert!(!scratch.path("reported/results.xlsx").exists());
    assert_eq!(scratch.read("reported/run.json"), scratch.read("whole/run.json"));
    scratch.write("reported/ratings.csv", "a table of the user's own\n1\n");
    scratch.ok("report reported --xlsx");
    for folder in ["merged", "swept", "reported"] {
        assert!(workbook(&scratch, folder) == workbook(&scratch, "whole"), "{folder}");
    }
}

#[test]
fn a_workbook_follows_its_tables_without_being_asked_for_again() {
    let scratch = Scratch::new();
    for (first, second) in [
        ("run pig-kill -n 10", "run pig-kill -n 20"),
        ("run pig-kill -n 10", "compare pig-kill script random -n 10 --force"),
        ("run pig-kill -n 10", "tune pig-kill random --vary salt=1,2 --games 1000 --force"),
        ("review pig-kill --playouts 4", "review pig-kill --playouts 4 --index 1 --force"),
        ("solve --set length=1", "solve --set length=2 --force"),
    ] {
        scratch.ok(&format!("{first} -o out --xlsx"));
        assert!(!warnings(&scratch, &format!("{second} -o out")).contains("xlsx"), "{second}");
        scratch.ok(&format!("{second} -o fresh"));
        scratch.ok("report fresh --xlsx");
        assert!(workbook(&scratch, "out") == workbook(&scratch, "fresh"), "{second}");
        assert_eq!(sheets(&workbook(&scratch, "out")), scratch.csv_files("out").len());
        for folder in ["out", "fresh"] {
            fs::remove_dir_all(scratch.path(folder)).unwrap();
        }
    }
}

#[test]
fn a_refused_command_leaves_the_workbook() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{RUN} -n 10 -o out --xlsx"));
    let before = workbook(&scratch, "out");
    scratch.refused("run 1a2b -n 10 -o out", &["another experiment"]);
    assert!(workbook(&scratch, "out") == before);
}

#[test]
fn a_workbook_that_the_user_made_or_edited_is_kept() {
    let (scratch, line) = (Scratch::new(), format!("{RUN} -n 10 -o out --force"));
    scratch.write("out/results.xlsx", "mine");
    assert!(warnings(&scratch, &line).contains("not brought up to date"));
    assert_eq!(scratch.read("out/results.xlsx"), "mine");
    assert!(warnings(&scratch, &format!("{line} --xlsx")).contains("results.kept.xlsx"));
    assert_eq!(scratch.read("out/results.kept.xlsx"), "mine");

    let mut edited = workbook(&scratch, "out");
    edited[100] ^= 1;
    scratch.write("out/results.xlsx", &edited);
    assert!(warnings(&scratch, "report out --xlsx").contains("results.kept-2.xlsx"));
    assert!(fs::read(scratch.path("out/results.kept-2.xlsx")).unwrap() == edited);
    assert_eq!(warnings(&scratch, "report out --xlsx"), "");
}

#[test]
fn a_table_past_the_limit_is_left_out_with_a_warning() {
    let scratch = Scratch::new();
    let line = "run 1a2b --set length=1 --set symbols=2 --rows -n 1048576 -o out --xlsx";
    let said = warnings(&scratch, line);
    assert!(said.contains("games-1a2b.csv is left out, since a sheet holds only 1,048,575 rows"));
}

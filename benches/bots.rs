//! What it costs to bring your own bot. Each pair of benchmarks does the same work twice.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use divan::Bencher;
use paiju::Experiment;

#[path = "../examples/rust_bot/thrifty.rs"]
mod thrifty;

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 10, args = ["tidy", "thrifty"])]
fn built_in_and_rust(bencher: Bencher, bot: &str) {
    let experiment = Experiment::new("baohuang")
        .add_bot("thrifty", thrifty::Thrifty)
        .bot(bot)
        .deals(50_000)
        .threads(1);
    bencher.bench_local(|| experiment.run().unwrap());
}

/// A Python bot that takes the first legal action.
const FIRST: &str = "import sys; sys.path[0] = 'python'; import paiju; paiju.serve(lambda request: request['legal'][0])";

fn play_pig_kill(command: &str) {
    Experiment::new("pig-kill")
        .program(&format!("eager={command}"))
        .bot("eager")
        .deals(300)
        .threads(1)
        .run()
        .unwrap();
}

#[divan::bench(sample_count = 10)]
fn python_in_a_run() {
    play_pig_kill(&format!("python3 -c \"{FIRST}\""));
}

/// The same messages to the same bot, with no game behind them.
#[divan::bench(sample_count = 10)]
fn python_through_a_bare_pipe(bencher: Bencher) {
    let log = tempfile::NamedTempFile::new().unwrap();
    play_pig_kill(&format!(
        "sh -c 'tee $0 | python3 -c \"$1\"' {} \"{FIRST}\"",
        log.path().display()
    ));
    let messages = std::fs::read_to_string(log.path()).unwrap();
    bencher.bench_local(|| {
        let mut bot = Command::new("python3")
            .args(["-c", FIRST])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut input, mut output) =
            (bot.stdin.take().unwrap(), BufReader::new(bot.stdout.take().unwrap()));
        for message in messages.split_inclusive('\n') {
            input.write_all(message.as_bytes()).unwrap();
            if !message.starts_with(r#"{"type":"end""#) {
                output.skip_until(b'\n').unwrap();
            }
        }
        drop(input);
        bot.wait().unwrap()
    });
}

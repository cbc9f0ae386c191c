//! Runs an experiment through the library: how often the lord side wins at each size of table.

fn main() -> Result<(), paiju::Error> {
    let results = paiju::Experiment::new("pig-kill").deals(20_000).set("pigs=2..10").run()?;
    for configuration in results.configurations() {
        let pigs = configuration.option("pigs").expect("it is an option of Pig Kill");
        let wins = configuration.win("lord-side").expect("it is a place of Pig Kill");
        let (low, high) = wins.interval().expect("deals were played");
        println!("{pigs:>2} pigs: the lord side wins {:.1}% to {:.1}%", 100.0 * low, 100.0 * high);
    }
    Ok(())
}

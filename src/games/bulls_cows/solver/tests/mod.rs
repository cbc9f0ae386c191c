mod exact;
mod scans;
mod strategies;

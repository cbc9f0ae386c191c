//! A guess tree for people: in the terminal, and as a report.

use crate::error::Result;
use crate::game::Lang;
use crate::games::bulls_cows::{Size, Solution, TreeFile};
use crate::output::{TreeWords, report, terminal};
use crate::store::destination::LockedFolder;

/// A stored tree that is known to find every secret.
pub(in crate::cli) struct CheckedTree {
    pub(super) file: TreeFile,
    pub(super) size: Size,
    /// How many secrets are found on guess 1, 2, 3 and so on.
    pub(super) histogram: Vec<u64>,
}

impl CheckedTree {
    pub(super) fn new(solution: &Solution) -> Self {
        Self {
            file: TreeFile::new(solution),
            size: solution.size(),
            histogram: solution.histogram(),
        }
    }

    pub(super) fn words(&self, lang: Lang) -> TreeWords<'_> {
        TreeWords { file: &self.file, size: self.size, histogram: &self.histogram, lang }
    }

    /// For the terminal. `result` is what is known of the tree.
    pub(super) fn text(&self, result: String, lang: Lang) -> String {
        let words = self.words(lang);
        terminal::title_line(&words.title()) + &terminal::text_table(words.figures(result), lang)
    }

    pub fn write_report(&self, folder: &LockedFolder, lang: Lang) -> Result<()> {
        report::tree::write(&self.words(lang), folder)
    }
}

mod audit;

use super::deal::Case;
use super::pile::Piece;
use super::*;
use crate::game::suite;

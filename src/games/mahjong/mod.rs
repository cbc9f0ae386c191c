//! mahjong

//! baohuang

//! pig_kill

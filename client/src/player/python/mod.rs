//! A Python function of `(board, me)`. `launch` starts `host.py`, which loads and calls it.

mod launch;

pub use launch::PythonFunction;

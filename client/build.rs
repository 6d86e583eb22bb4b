//! Gives the main thread on Windows the stack that it has elsewhere. A debug build needs 1.5 MiB,
//! and Microsoft's linker would leave it 1.

use std::env;

const STACK_BYTES: u32 = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}");
    } else if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}");
    }
}

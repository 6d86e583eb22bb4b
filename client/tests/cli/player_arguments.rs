//! What a PLAYER means: names, and levels that belong to one variant.

use std::fs;

#[cfg(unix)]
use crate::programs::program;
use crate::support::Home;

const PLAYS: &str = r#"echo "$move""#;

#[test]
fn a_player_can_be_named() {
    let home = Home::new();
    home.run("match new=first old=first").said(&["X new, O old"]);
    home.run("analyse --ask new=first").said(&["new plays A3"]);
    home.run("tournament new=perfect old=first --format csv").said(&["1,new,", "2,old,"]);
    home.run("check new=perfect --format csv").said(&["\nnew,"]);
    home.run("match =first first").with_status(2).complained("a name must come before");
}

#[test]
#[cfg(unix)]
fn a_file_or_a_command_line_may_hold_an_equals_sign() {
    let home = Home::new();
    let file = program(&home, "depth=first", "", PLAYS);
    home.run(&format!("match {file} 'cmd:DEPTH=1 ./depth=first'"))
        .said(&["X depth=first, O DEPTH=1 ./depth=first"]);
}

#[test]
fn a_level_of_the_other_variant_is_wrong_usage() {
    let home = Home::new();
    for args in [
        "match perfect first",
        "compare first careful",
        "tournament first cunning",
        "--bot perfect",
    ] {
        let run = home.run(&format!("{args} --variant ultimate"));
        run.with_status(2).complained("first, random, easy, medium or hard");
    }
    for args in ["match hard first", "check easy", "analyse --ask medium", "--bot hard"] {
        home.run(args).with_status(2).complained("first, random, careful, perfect or cunning");
    }
}

#[test]
#[cfg(unix)]
fn in_classic_a_file_or_a_folder_may_be_called_like_a_level_of_ultimate() {
    let home = Home::new();
    program(&home, "hard", "", PLAYS);
    program(&home, "easy/ada", "", PLAYS);
    home.run("tournament hard easy --format csv").with_status(0).said(&[",hard,", ",ada,"]);

    fs::remove_dir_all(home.path().join("easy")).unwrap();
    program(&home, "easy", "", "exit 3");
    home.run("match easy first --variant ultimate --move-time 2ms --json").played_out(1);
}

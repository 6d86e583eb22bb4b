//! Each `format-N.db` was written by the server of that format, and every later one must open it
//! whole.

use std::fs;

use serde_json::json;

use crate::support::{Server, Site, holds, token_of, wait_until};
use crate::tournaments::report;

/// Asserts all that `format-1.db` holds.
fn assert_has_all_of_format_1(server: &Server) {
    server.greet(json!({"name": "ZOË"})).refused("name_taken");
    server.greet(json!({})).expect("welcome", json!({"name": "guest-2"}));

    let mut zoe = server.member("Zoë");
    let mut bob = server.member("bob");
    let games = json!([
        {"game": 4, "o": {"name": "guest-1"}, "moves": [], "winner": null, "reason": "aborted"},
        {"game": 2, "o": {"name": "house-first"}, "moves": ["B2", "A3"], "winner": 2, "reason": "resigned"},
        {
            "game": 1, "x": {"name": "Zoë", "kind": "human"}, "o": {"name": "bob", "kind": "bot"},
            "moves": ["A1", "B1", "A2", "B2", "A3"], "winner": 1, "reason": "three_in_a_row",
        },
    ]);
    zoe.send("games", json!({"player": "zoë"})).expect("games", json!({"games": games}));
    let players = json!([
        {"name": "house-first", "rating": 1732, "deviation": 287, "wins": 1},
        {"name": "Zoë", "rating": 1497, "deviation": 256, "wins": 1, "draws": 0, "losses": 1},
        {"name": "bob", "rating": 1338, "deviation": 290, "losses": 1},
    ]);
    zoe.send("leaderboard", json!({})).expect("leaderboard", json!({"players": players}));

    let board = json!([[0, 0, 0], [0, 1, 0], [2, 0, 0]]);
    zoe.send("resume", json!({"game": 3, "me": 1})).expect("start", json!({"board": board}));
    bob.send("resume", json!({"game": 3, "me": 2})).expect("start", json!({"board": board}));
    bob.send("seek", json!({"house": "first"})).expect("start", json!({"game": 5}));
}

#[test]
fn a_database_of_format_1_opens() {
    assert_has_all_of_format_1(&Site::of_format_1("").start(""));
}

#[test]
fn an_operators_views_outlast_the_migration() {
    let tables = ["players", "standings", "games", "reasons", "counters"];
    let views = tables.map(|table| format!("CREATE VIEW my_{table} AS SELECT * FROM {table};"));
    let server = Site::of_format_1(&views.concat()).start("");
    let db = server.site.database();
    for table in tables {
        assert_eq!(db.prepare(&format!("SELECT * FROM my_{table}")).unwrap().exists([]), Ok(true));
    }
}

#[test]
fn a_migration_that_is_killed_is_done_again() {
    // The last step of the migration changes this key. The trigger then pushes all that was
    // written out of SQLite's cache, and never returns.
    let site = Site::of_format_1(
        "INSERT INTO players VALUES (99, 'c\u{ad}y', 'c\u{ad}y', zeroblob(32));
         INSERT INTO standings VALUES (99, 1500, 350, 0.06, 0, 0, 0, 0, NULL);
         CREATE TABLE ballast (bytes);
         CREATE VIEW endless AS
             WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n FROM numbers)
             SELECT n FROM numbers;
         CREATE TRIGGER stall AFTER UPDATE ON players BEGIN
             INSERT INTO ballast VALUES (zeroblob(8000000));
             SELECT count(*) FROM endless;
         END",
    );
    let migrating = site.launch();
    wait_until(|| fs::metadata(site.file("ttt.db-wal")).is_ok_and(|wal| wal.len() > 4_000_000));
    drop(migrating);

    let db = site.database();
    assert_eq!(db.query_one("PRAGMA user_version", [], |row| row.get(0)), Ok(1));
    assert_eq!(db.query_one("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_owned()));
    db.execute_batch("DROP TRIGGER stall").unwrap();
    let server = site.start("");
    assert!(site.log().contains("from format 1"));
    assert_has_all_of_format_1(&server);
    server.greet(json!({"name": "cy"})).refused("name_taken");
}

#[test]
fn a_database_of_format_2_opens() {
    let server = Site::with_database(include_bytes!("format-2.db"), "").start("");
    server.greet(json!({"name": "ada"})).refused("name_taken");
    server.greet(json!({"name": "koala"})).expect("welcome", json!({"name": "koala"}));
    let mut ada =
        server.greet(json!({"player_id": 6, "token": token_of("koala"), "kind": "human"}));
    ada.expect("welcome", json!({"name": "Ada", "seats": [{"game": 3, "me": 1}]}));
    let mut bob = server.person("bob");

    let games = json!([
        {"game": 2, "x": {"name": "cy"}, "o": {"name": "bob"}, "winner": 2, "reason": "resigned"},
        {"game": 1, "x": {"name": "Ada"}, "moves": ["A1", "B1", "A2", "B2", "A3"], "winner": 1},
    ]);
    bob.send("games", json!({"player": "bob"})).expect("games", json!({"games": games}));
    assert_eq!(bob.ranked_names(), ["Ada", "di", "bob", "ed", "cy"]);
    bob.send("watch", json!({"game": 2})).expect("position", json!({"score": [0, 0]}));
    bob.expect("game_over", json!({"score": [0, 1]}));

    let running = json!({"moves": ["B2"], "score": [1, 0], "opponent_ms": 90_000});
    ada.send("resume", json!({"game": 3, "me": 1})).expect("start", running.clone());
    bob.send("resume", json!({"game": 3, "me": 2})).expect("start", running);
    bob.expect("invitation", json!({"time_ms": 90_000}));
    let mut fan = server.guest();
    fan.send("seek", json!({"room": "ours"})).expect("waiting", json!({}));
    fan.expect("occupied", json!({"game": 3}));
    bob.send("resign", json!({"game": 3})).expect("game_over", json!({"score": [2, 0]}));
}

#[test]
fn ultimate_games_of_format_2_open() {
    let just_now = "UPDATE tournaments SET active_at = unixepoch()";
    let server = Site::with_database(include_bytes!("format-2.db"), just_now).start("");
    let mut uma = server.ultimate_member("uma");
    let games = json!([{"game": 6, "moves": ["E5", "D6", "A9"], "winner": 1}]);
    uma.send("games", json!({"variant": "ultimate", "player": "vic"}));
    uma.expect("games", json!({"games": games}));
    let players = json!([{"name": "uma", "rating": 1662}, {"name": "vic", "rating": 1338}]);
    uma.send("leaderboard", json!({"variant": "ultimate"}));
    uma.expect("leaderboard", json!({"players": players}));
    uma.send("resume", json!({"game": 7, "me": 1})).expect("start", json!({"moves": ["F6", "G9"]}));
    assert_eq!(report(&server, "T7QYJK")["variant"], "ultimate");
}

#[test]
fn a_series_of_format_2_goes_on_within_its_hour() {
    let just_now = "UPDATE terms SET ended_at = unixepoch() WHERE game = 2";
    let server = Site::with_database(include_bytes!("format-2.db"), just_now).start("");
    let (mut bob, mut cy) = (server.person("bob"), server.person("cy"));
    cy.send("seek", json!({"room": "theirs"})).expect("waiting", json!({}));
    bob.expect("opponent", json!({"game": 2, "status": "wants_rematch"}));
    bob.send("rematch", json!({"game": 2}));
    bob.expect("start", json!({"game": 8, "me": 1, "score": [1, 0], "time_ms": 60_000}));
}

#[test]
fn a_tournament_of_format_2_goes_on_within_its_week_and_else_ends() {
    let code = "DHH7VT";
    let server_after = |days: u32| {
        let sql = format!("UPDATE tournaments SET active_at = unixepoch() - {days} * 86400");
        Site::with_database(include_bytes!("format-2.db"), &sql).start("")
    };
    let kept = json!({
        "title": "Lab 3", "host": "host", "system": "swiss", "move_ms": 90_000, "rounds": 2,
        "status": "finished",
        "standings": [{"name": "di", "points": 1}, {"name": "fay", "points": 1}, {"name": "ed"}],
        "matches": [{"players": ["di", "ed"], "games": [4, 5]}, {"players": ["fay", null]}],
    });
    let reported = report(&server_after(8), code);
    assert!(holds(&reported, &kept), "{reported}");

    let server = server_after(6);
    let join = json!({"tournament": code});
    server.member("gus").send("join", join.clone()).expect("entry", json!({"status": "left"}));
    let mut di = server.member("di");
    di.send("join", join).expect("entry", json!({"status": "running", "rank": 1}));
    di.expect("start", json!({"game": 5, "board": [[0, 0, 0], [0, 0, 0], [1, 0, 0]]}));
}

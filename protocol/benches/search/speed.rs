//! Playouts in a second of CPU time, and the cost of a move without any.

use std::fs;
use std::hint::black_box;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;
use ttt_protocol::internal::{AnyLevel, search};
use ttt_protocol::ultimate::{Board, Moves};

use crate::games::Player;
use crate::{Result, open_spiel};

const PLAYOUTS: u32 = AnyLevel::Hard.playouts().expect("hard searches");

/// The figures are medians over the positions of this many games.
const GAMES: u64 = 9;

/// Later positions are partly solved, and the search would then count steps that need no playout.
const PLIES: [usize; 2] = [0, 20];

pub fn measure() -> Result<()> {
    println!("| after | playouts a second | a move of `hard` | a move without time |");
    println!("| --- | --- | --- | --- |");
    for ply in PLIES {
        let (mut rates, mut hurried) = (Vec::new(), Vec::new());
        for seed in 0..GAMES {
            let board = opening(ply, seed)?.board();
            rates.push(playouts_a_second(board)?);
            hurried.push(time_of_a_search(board, 0, 50_000)?.as_secs_f64());
        }
        let rate = median(rates);
        let move_ms = 1e3 * f64::from(PLAYOUTS) / rate;
        let hurried_us = 1e6 * median(hurried);
        println!("| {ply} moves | {rate:.0} | {move_ms:.0} ms | {hurried_us:.1} µs |");
    }
    Ok(())
}

/// The two take turns, so that both meet the same load on the machine.
pub fn measure_beside_open_spiel() -> Result<()> {
    println!("| after | ttt's playouts a second | OpenSpiel's | ratio |");
    println!("| --- | --- | --- | --- |");
    for ply in PLIES {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for seed in 0..GAMES {
            let moves = opening(ply, seed)?;
            ours.push(playouts_a_second(moves.board())?);
            theirs.push(open_spiel::playouts_a_second(moves, PLAYOUTS)?);
        }
        let (ours, theirs) = (median(ours), median(theirs));
        println!("| {ply} moves | {ours:.0} | {theirs:.0} | {:.1} |", ours / theirs);
    }
    Ok(())
}

/// The first moves of a game of `medium` against itself.
fn opening(ply: usize, seed: u64) -> Result<Moves> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut moves = Moves::NONE;
    while moves.len() < ply {
        moves = moves.play(Player::choose(&mut AnyLevel::Medium, moves, &mut rng)?)?;
    }
    Ok(moves)
}

fn playouts_a_second(board: Board) -> Result<f64> {
    if board.legal().count() == 1 {
        return Err("a forced move makes no playouts; choose other openings".into());
    }
    Ok(f64::from(PLAYOUTS) / time_of_a_search(board, PLAYOUTS, 10)?.as_secs_f64())
}

/// The mean CPU time of `searches` searches. There must be enough of them to last many of the
/// scheduler's ticks.
fn time_of_a_search(board: Board, playouts: u32, searches: u32) -> Result<Duration> {
    let mut rng = StdRng::seed_from_u64(1);
    let began = cpu_time()?;
    for _ in 0..searches {
        black_box(search(black_box(board), playouts, &mut rng, || true));
    }
    Ok(cpu_time()?.saturating_sub(began) / searches)
}

fn cpu_time() -> Result<Duration> {
    let figures = fs::read_to_string("/proc/thread-self/schedstat")?;
    Ok(Duration::from_nanos(figures.split(' ').next().unwrap_or_default().parse()?))
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

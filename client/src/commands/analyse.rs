//! `analyse`: what each square of one position is worth.

use std::collections::BTreeMap;
use std::io;

use anyhow::bail;
use rand::RngExt;
use serde::Serialize;
use ttt_protocol::internal::{AnySquare, Turn};
use ttt_protocol::strategy::{Worth, worth};
use ttt_protocol::wire::Variant;
use ttt_protocol::{Board, Mark, Moves, Outcome, Square};

use super::flags::{MoveTimeFlag, SeedFlag};
use super::load_flags::LoadFlags;
use super::usage_error::UsageError;
use crate::console::{self, Diagram, print_line};
use crate::escape::{escape, escape_lines};
use crate::player::{PlayerArgument, Question};
use crate::signals::StopSignals;
use crate::wording;

/// Show what each empty square is worth after some moves
#[derive(clap::Args)]
#[command(
    alias = "analyze",
    after_help = "\
Examples:
  ttt-client analyse C3 B1 A2
  ttt-client analyse C3 B1 A2 --ask careful"
)]
pub struct Analyse {
    /// The moves so far, X's first
    #[arg(value_name = "SQUARE")]
    squares: Vec<Square>,
    /// Also ask this player for its move
    #[arg(long, value_name = "PLAYER", value_parser = PlayerArgument::parse_bot)]
    ask: Option<PlayerArgument>,
    #[command(flatten)]
    move_time: MoveTimeFlag,
    #[command(flatten)]
    seed: SeedFlag,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    load: LoadFlags,
}

#[derive(Serialize)]
struct Analysis {
    board: Board,
    turn: Option<Mark>,
    winner: Option<Mark>,
    over: bool,
    squares: BTreeMap<Square, Worth>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<PlayerAnswer>,
}

#[derive(Serialize)]
struct PlayerAnswer {
    player: String,
    square: Option<Square>,
    /// Why there is no square, or why it cannot be played.
    error: Option<String>,
    time_ms: f64,
    output: String,
}

impl Analyse {
    pub async fn run(self) -> anyhow::Result<()> {
        let moves = Moves::replay(self.squares.iter().copied()).map_err(UsageError::new)?;
        let board = moves.board();
        let asked = StopSignals::listen()?.unless_requested(self.ask(board)).await;
        let Some(asked) = asked else { bail!("stopped") };
        let answer = asked?;
        let with_worth = |square| Some((square, worth(board, square)?));
        let analysis = Analysis {
            board,
            turn: board.turn(),
            winner: board.outcome().and_then(Outcome::winner),
            over: board.outcome().is_some(),
            squares: board.empty_squares().filter_map(with_worth).collect(),
            answer,
        };
        if self.json {
            console::print_json(&analysis)?;
        } else {
            analysis.show(moves)?;
        }
        Ok(())
    }

    async fn ask(&self, board: Board) -> anyhow::Result<Option<PlayerAnswer>> {
        let Some(argument) = &self.ask else { return Ok(None) };
        let asked = argument.in_variant(Variant::Classic).map_err(UsageError::new)?;
        let Some(mut turn) = Turn::new(board.into(), None) else { return Ok(None) };
        let options = self.load.options(Variant::Classic, asked.spec.file()).await?;
        let player = asked.load_or_explain(&options, self.seed.rng().random()).await?;
        turn.time = Some(player.info().move_time(self.move_time.chosen));
        let answer = player.ask(Question::outside_a_game(turn)).await;
        let name = player.name().to_owned();
        player.finish().await;
        let error = match &answer.choice {
            Ok(square) => turn.board.play(*square).err().map(|illegal| illegal.to_string()),
            Err(fault) => Some(fault.to_string()),
        };
        Ok(Some(PlayerAnswer {
            player: name,
            square: answer.choice.ok().and_then(AnySquare::classic),
            error,
            time_ms: (answer.took.as_secs_f64() * 1e6).round() / 1e3,
            output: answer.output,
        }))
    }
}

impl Analysis {
    fn show(&self, moves: Moves) -> io::Result<()> {
        print_line(Diagram::after(moves.into()))?;
        if let Some(outcome) = self.board.outcome() {
            return print_line(format_args!("\n{}.", wording::who_won(outcome.into())));
        }
        if let Some(turn) = self.turn {
            print_line(format_args!("\n{turn} to move. With best play from there:"))?;
        }
        for kind in [Worth::Win, Worth::Draw, Worth::Loss] {
            let squares = self.squares.iter().filter(|(_, worth)| **worth == kind);
            let names: Vec<_> = squares.map(|(square, _)| square.to_string()).collect();
            if !names.is_empty() {
                print_line(format_args!("  {kind:4}  {}", names.join(" ")))?;
            }
        }
        if let Some(answer) = &self.answer {
            self.show_answer(answer)?;
        }
        Ok(())
    }

    fn show_answer(&self, answer: &PlayerAnswer) -> io::Result<()> {
        let PlayerAnswer { player, square, error, time_ms, output } = answer;
        let player = escape(player);
        if let Some((square, worth)) = square.and_then(|s| self.squares.get_key_value(&s)) {
            print_line(format_args!("\n{player} plays {square}, a {worth}, after {time_ms} ms."))?;
        } else {
            let error = escape_lines(error.as_deref().unwrap_or_default());
            print_line(format_args!("\n{player} has no legal move after {time_ms} ms: {error}"))?;
        }
        if !output.is_empty() {
            print_line(format_args!("It printed:\n{}", escape_lines(output.trim_end())))?;
        }
        Ok(())
    }
}

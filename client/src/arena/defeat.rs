//! Whether a player can be beaten, going by the answer that it gave to each position.

use std::collections::{HashMap, HashSet, VecDeque};

use ttt_protocol::{Board, Mark, Moves};

use super::answered::AnsweredPosition;

/// What the best opponent can do to a player on one side, from the empty board.
pub enum Safety {
    NeverLoses,
    Loses(Box<Defeat>),
    /// No loss was found, but it was not asked all that it could face.
    Unknown,
}

/// A shortest game that the player loses.
pub struct Defeat {
    pub me: Mark,
    pub moves: Moves,
    /// Its first answer in that game that gives the game away, or that is no valid move.
    pub mistake: AnsweredPosition,
}

pub(super) fn safety(asked: &[AnsweredPosition], me: Mark) -> Safety {
    let answers: HashMap<Board, &AnsweredPosition> =
        asked.iter().map(|position| (position.board, position)).collect();
    let mut is_all_known = true;
    // Shorter games come first.
    let mut games = VecDeque::from([Moves::NONE]);
    let mut seen = HashSet::new();
    while let Some(moves) = games.pop_front() {
        let board = moves.board();
        if !seen.insert(board) {
            continue;
        }
        let squares = match (board.outcome(), answers.get(&board).map(|it| it.legal())) {
            (Some(outcome), _) if outcome.winner() == Some(me.other()) => {
                return defeat(me, moves, &answers);
            }
            (Some(_), _) => Vec::new(),
            (None, _) if board.turn() != Some(me) => board.empty_squares().collect(),
            (None, Some(Some(square))) => vec![square],
            (None, Some(None)) => return defeat(me, moves, &answers),
            (None, None) => {
                is_all_known = false;
                Vec::new()
            }
        };
        games.extend(squares.into_iter().filter_map(|square| moves.play(square).ok()));
    }
    if is_all_known { Safety::NeverLoses } else { Safety::Unknown }
}

fn defeat(me: Mark, moves: Moves, answers: &HashMap<Board, &AnsweredPosition>) -> Safety {
    let board_after = |count| Moves::replay(moves.iter().copied().take(count)).map(Moves::board);
    let boards = (0..=moves.len()).filter_map(|count| board_after(count).ok());
    let mut own_turns = boards.filter_map(|board| answers.get(&board)).filter(|it| it.me == me);
    let mistake = own_turns.find(|it| it.legal().is_none() || it.loses_by_its_move());
    let mistake = (*mistake.expect("the game is a draw until somebody errs")).clone();
    Safety::Loses(Box::new(Defeat { me, moves, mistake }))
}

#[cfg(test)]
mod tests {
    use ttt_protocol::strategy::first;

    use super::*;
    use crate::arena::test_answers::{answers, best};
    use crate::player::Fault;

    fn lost_game(asked: &[AnsweredPosition], me: Mark) -> Option<String> {
        match safety(asked, me) {
            Safety::Loses(defeat) => {
                Some(format!("{}; {}", defeat.moves, defeat.mistake.board.ply()))
            }
            Safety::NeverLoses => None,
            Safety::Unknown => Some("unknown".into()),
        }
    }

    #[test]
    fn a_shortest_lost_game_is_found_with_the_move_that_loses_it() {
        let asked = answers(|board, _| Ok(first(board).unwrap()));
        assert_eq!(lost_game(&asked, Mark::O).unwrap(), "A3 B3 A2 C3 A1; 1");
        assert_eq!(lost_game(&answers(|board, _| Ok(best(board))), Mark::O), None);
    }

    #[test]
    fn a_fault_on_the_way_is_a_loss_and_what_was_not_asked_is_unknown() {
        let crash = || Fault::Crashed(String::new());
        let asked =
            answers(|board, _| if board.ply() == 1 { Err(crash()) } else { Ok(best(board)) });
        assert_eq!(lost_game(&asked, Mark::O).unwrap(), "A3; 1");
        assert_eq!(lost_game(&asked, Mark::X), None);
        assert_eq!(lost_game(&asked[..4519], Mark::X).unwrap(), "unknown");
    }
}

//! Puts one turn to a program.

use ttt_protocol::internal::{AnyMessage, encode};
use ttt_protocol::wire::GameId;

use super::answer_line::read_answer_line;
use crate::player::answer::Answer;
use crate::player::process::{Printed, Process, time_limit};
use crate::player::runner::Question;

/// What the silence of a program may mean.
#[derive(Clone, Copy)]
pub(super) enum Silence {
    /// Its answer may be stuck in a buffer.
    MayBeUnflushed,
    /// It has never answered, although its output is not buffered.
    MayNeverAnswer,
    /// It has answered before.
    IsThinking,
}

pub(super) async fn invite(
    process: &mut Process,
    game: GameId,
    question: Question,
    silence: Silence,
) -> Answer {
    let limit = time_limit(question);
    let mut turn = question.turn;
    turn.time = Some(limit.saturating_sub(question.waited));
    let mut request = Vec::with_capacity(128);
    encode(&AnyMessage::Invitation { game, turn }, &mut request);
    let read = |line: &str| read_answer_line(line, game, turn.board);
    process.timed_exchange(&request, limit, read, |printed| time_out_hint(printed, silence)).await
}

fn time_out_hint(printed: Printed, silence: Silence) -> &'static str {
    match (printed, silence) {
        (Printed::UnfinishedReply, _) => "; an answer must end with a newline",
        (Printed::OtherText, _) => {
            "; an answer is a line of its own, such as C3 or [0,2], with no prompt or other text"
        }
        (Printed::Nothing, Silence::MayBeUnflushed) => {
            "; does it print a line such as C3 or [0,2] to stdout, and flush it?"
        }
        (Printed::Nothing, Silence::MayNeverAnswer) => {
            "; does it loop, or wait for all of its input? It must answer each line, on stdout"
        }
        (Printed::Nothing, Silence::IsThinking) => "",
    }
}

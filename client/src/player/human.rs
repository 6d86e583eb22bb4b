//! The person at this keyboard as a player.

use std::io;
use std::time::Instant;

use ttt_protocol::wire::Invitation;
use ttt_protocol::{Board, Square};

use super::{Answer, Desk, Fault};
use crate::console::prompt::{self, Intent};
use crate::console::{self, Diagram};

pub(super) async fn play(desk: Desk) {
    let mut seen = None;
    desk.serve(async move |invitation| {
        let began = Instant::now();
        let before = seen.replace(invitation).filter(|seen| seen.game == invitation.game);
        let before = before.map_or(Board::EMPTY, |seen| seen.board);
        let choice = choose(before, invitation).await.unwrap_or(Err(Fault::Quit));
        Answer::to(invitation, choice, began.elapsed())
    })
    .await;
}

async fn choose(before: Board, invitation: Invitation) -> io::Result<Result<Square, Fault>> {
    let Invitation { board, me, .. } = invitation;
    console::print_line(format_args!("\n{}", Diagram::since(before, board, me.other())))?;
    loop {
        prompt::ask(&format!("{me} to move:"))?;
        let line = console::read_line().await;
        match prompt::interpret(line.as_deref(), board)? {
            Some(Intent::Play(square)) => return Ok(Ok(square)),
            Some(Intent::Resign) => return Ok(Err(Fault::Resigned)),
            Some(Intent::Quit) => return Ok(Err(Fault::Quit)),
            None => {}
        }
    }
}

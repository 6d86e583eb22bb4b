//! Hands each event to its handler.

use ttt_protocol::internal::MAX_CLIENT_LINE;
use ttt_protocol::wire::{ClientMessage, Code, Problem, ServerMessage};

use super::event::{ConnectionEvent, ConnectionId};
use super::handlers::{
    disconnect, hello, inbox, play, rematch, rename, resume, seek, tournament, watch,
};
use super::records::Lookup;
use super::state::State;
use super::tournament_record::TournamentAction;

/// An error goes back to the sender, and changes nothing else.
pub(super) fn handle_event(
    state: &mut State,
    connection: ConnectionId,
    event: ConnectionEvent,
    store: &impl Lookup,
) -> Result<(), Problem> {
    let is_new = matches!(event, ConnectionEvent::Opened { .. });
    if !is_new && !state.clients.is_open(connection) {
        // It sent this before it learned that it was closed.
        return Ok(());
    }
    let is_welcomed = state.clients.is_welcomed(connection);
    match event {
        ConnectionEvent::Opened { address, ago } => {
            let deadline = state.now.instant + state.times.hello.saturating_sub(ago);
            state.clients.open(connection, address, deadline);
        }
        ConnectionEvent::Message(message) => {
            handle_message(state, connection, is_welcomed, message, store)?;
        }
        ConnectionEvent::Query(query) if is_welcomed => {
            let checked = state.clients.variants(connection).check(query.variant());
            checked.map_err(|problem| problem.answering(query.request_id()))?;
            state.outputs.query(connection, query);
        }
        ConnectionEvent::Query(query) => return Err(hello_first().answering(query.request_id())),
        ConnectionEvent::BadHello(problem) if !is_welcomed => {
            disconnect::close_with(state, connection, problem);
        }
        ConnectionEvent::BadHello(problem) | ConnectionEvent::BadLine(problem) => {
            return Err(problem);
        }
        ConnectionEvent::TooLong => {
            let why = format!("a line may have {MAX_CLIENT_LINE} bytes; send shorter ones");
            disconnect::close_with(state, connection, Problem::new(Code::TooLong, why));
        }
        ConnectionEvent::Closed => disconnect::close(state, connection),
    }
    Ok(())
}

fn handle_message(
    state: &mut State,
    connection: ConnectionId,
    is_welcomed: bool,
    message: ClientMessage,
    store: &impl Lookup,
) -> Result<(), Problem> {
    match message {
        ClientMessage::Ping => {
            state.outputs.send(connection, ServerMessage::Pong);
            Ok(())
        }
        ClientMessage::Hello(greeting) => hello::hello(state, connection, &greeting, store),
        _ if !is_welcomed => Err(hello_first().answering(request_id_of(&message))),
        ClientMessage::Seek(wanted) => {
            let sought = seek::seek(state, connection, &wanted);
            sought.map_err(|problem| problem.answering(wanted.request_id))
        }
        ClientMessage::Rename { name, request_id, .. } => {
            let renamed = rename::rename(state, connection, &name, request_id, store);
            renamed.map_err(|problem| problem.answering(request_id))
        }
        ClientMessage::Inbox { .. } => {
            inbox::send_inbox(state, connection);
            Ok(())
        }
        ClientMessage::Cancel => {
            seek::cancel(state, connection);
            Ok(())
        }
        ClientMessage::Move(played) => play::make_move(state, connection, &played),
        ClientMessage::Resign { game, .. } => play::resign(state, connection, game),
        ClientMessage::Rematch { game, wait, .. } => {
            rematch::rematch(state, connection, game, wait.unwrap_or(false))
        }
        ClientMessage::Resume { game, me, .. } => {
            resume::resume(state, connection, game, me, store)
        }
        ClientMessage::Watch { game, .. } => watch::watch(state, connection, game, store),
        ClientMessage::Host(asked) => tournament::host(state, connection, &asked, store),
        ClientMessage::Join { tournament: code, .. } => {
            tournament::request(state, connection, &code, TournamentAction::Join, store)
        }
        ClientMessage::Begin { tournament: code, .. } => {
            tournament::request(state, connection, &code, TournamentAction::Begin, store)
        }
        ClientMessage::End { tournament: code, .. } => {
            tournament::request(state, connection, &code, TournamentAction::End, store)
        }
        ClientMessage::Follow { tournament: code, .. } => {
            tournament::request(state, connection, &code, TournamentAction::Follow, store)
        }
        ClientMessage::Leave { tournament: code, name, .. } => {
            tournament::request_leave(state, connection, &code, name.as_deref(), store)
        }
        // The enum may grow, so the compiler asks for this arm. Queries are events of their own.
        _ => Err(Problem::new(Code::BadMessage, "this server lacks that message")),
    }
}

fn request_id_of(message: &ClientMessage) -> Option<u64> {
    match message {
        ClientMessage::Seek(seek) => seek.request_id,
        ClientMessage::Rename { request_id, .. } => *request_id,
        _ => None,
    }
}

fn hello_first() -> Problem {
    let why = r#"greet the server first, with {"type":"hello","protocol":1}"#;
    Problem::new(Code::HelloFirst, why)
}

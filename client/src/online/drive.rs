//! Carries messages between a link and a session.

use std::time::{Duration, Instant};

use tokio::time::timeout;

use super::link::{Link, LinkEvent, RECONNECT_PATIENCE};
use super::session::{GameResult, Session, SessionEvent};

/// How long a client that leaves waits for the server to take its resignations.
const LEAVE_PATIENCE: Duration = Duration::from_secs(2);

/// The session's next event. Its commands go out while this is awaited, and a call that is
/// dropped loses nothing. After an error, only [`leave`] is left to do.
pub async fn next_event(link: &mut Link, session: &mut Session) -> anyhow::Result<SessionEvent> {
    loop {
        if let Some(event) = session.next_event() {
            return Ok(event);
        }
        exchange(link, session).await?;
    }
}

/// Resigns every game, so that nobody waits, and returns the last result that came of it.
pub async fn leave(mut link: Link, mut session: Session) -> Option<GameResult> {
    session.leave();
    let wait_for_the_server = async {
        while session.is_connected() && !session.has_left() {
            exchange(&mut link, &mut session).await?;
        }
        anyhow::Ok(())
    };
    // Whatever goes wrong, the server ends the games by itself when their grace is over.
    let _ = timeout(LEAVE_PATIENCE, wait_for_the_server).await;

    let mut last_result = None;
    while let Some(event) = session.next_event() {
        if let SessionEvent::Ended { result, .. } = event {
            last_result = Some(result);
        }
    }
    last_result
}

/// Sends what the session has to say, and tells it the next thing that the link brings.
async fn exchange(link: &mut Link, session: &mut Session) -> anyhow::Result<()> {
    for message in session.take_outgoing() {
        link.send(&message);
    }
    let patience = if session.waits_for_ever() { Duration::MAX } else { RECONNECT_PATIENCE };
    match link.receive(patience).await? {
        LinkEvent::Message(message, as_sent) => {
            session.on_message(message, as_sent, Instant::now())?;
        }
        LinkEvent::Unreadable(warning) => session.on_unreadable(warning),
        LinkEvent::Lost { cause } => session.on_connection_lost(cause),
        LinkEvent::Restored(welcome) => session.on_reconnected(&welcome)?,
    }
    Ok(())
}

//! The user's wish to stop: Ctrl-C, Ctrl-Break, or a console that is being closed.

use std::io;

use tokio::signal::windows::{CtrlBreak, CtrlC, CtrlClose, ctrl_break, ctrl_c, ctrl_close};

pub struct Listener {
    interrupt: CtrlC,
    hard_interrupt: CtrlBreak,
    /// Windows ends the process five seconds after this.
    close: CtrlClose,
}

impl Listener {
    pub fn new() -> io::Result<Self> {
        Ok(Self { interrupt: ctrl_c()?, hard_interrupt: ctrl_break()?, close: ctrl_close()? })
    }

    pub async fn next(&mut self) {
        tokio::select! {
            _ = self.interrupt.recv() => {}
            _ = self.hard_interrupt.recv() => {}
            _ = self.close.recv() => {}
        }
    }
}

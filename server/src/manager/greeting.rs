//! From a new connection to a named client.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::time::Instant;

use sha2::{Digest, Sha256};
use ttt_protocol::internal::{Name, TOKEN_LENGTH};
use ttt_protocol::wire::{Code, Hello, Kind, Problem, Seat, ServerMessage, Welcome};

use super::alarms::Alarm;
use super::event::{bad_name, check_protocol};
use super::table::Player;
use super::{Account, Client, ConnId, Found, Handled, Manager};
use crate::limits;

pub(super) struct Stranger {
    address: IpAddr,
    deadline: Instant,
}

impl Manager {
    pub(super) fn open(&mut self, conn: ConnId, address: IpAddr, at: Instant) {
        let deadline = at + self.times.hello;
        self.strangers.insert(conn, Stranger { address, deadline });
        self.alarms.set(deadline, Alarm::Hello(conn));
    }

    pub(super) fn hello(&mut self, conn: ConnId, hello: &Hello, found: Found) -> Handled {
        let Some(address) = self.forget_stranger(conn) else {
            let why = "hello comes only once; connect again for another name";
            return Err(Problem::new(Code::BadMessage, why));
        };
        let stored = if let Found::Account(account) = found { Some(*account) } else { None };
        match self.identify(hello, address, stored) {
            Ok(player) => self.welcome(conn, player),
            Err(problem) => self.expel(conn, problem),
        }
        Ok(())
    }

    pub(super) fn expel_silent(&mut self, conn: ConnId) {
        let time = humantime::format_duration(self.times.hello);
        let why = format!("no hello came within {time}; send it as soon as you connect");
        self.expel(conn, Problem::new(Code::Limit, why));
    }

    pub(super) fn forget_stranger(&mut self, conn: ConnId) -> Option<IpAddr> {
        let stranger = self.strangers.remove(&conn)?;
        self.alarms.clear(stranger.deadline, Alarm::Hello(conn));
        Some(stranger.address)
    }

    fn identify(
        &mut self,
        hello: &Hello,
        address: IpAddr,
        stored: Option<Account>,
    ) -> Result<Player, Problem> {
        check_shape(hello)?;
        let mut name = match &hello.name {
            Some(text) => Name::choose(text).map_err(bad_name)?,
            None => self.accounts.make_up_name(),
        };
        let shown: Option<[u8; 32]> =
            hello.token.as_ref().map(|token| Sha256::digest(token).into());
        let owner = self.accounts.find(&name.key()).or(stored.as_ref());

        // Hashes are compared, so the time that this takes tells nothing of the token.
        let new_claim = match owner.filter(|owner| owner.token_hash.is_some()) {
            Some(owner) if owner.token_hash == shown => {
                name = owner.name.clone();
                None
            }
            Some(_) => {
                let why = format!("the name {name} is claimed; choose another, or send its token");
                return Err(Problem::new(Code::NameTaken, why));
            }
            None => shown,
        };
        if new_claim.is_some() && !self.claims.allow(address, self.now.instant) {
            let why = format!(
                "one address may claim {} names an hour; wait, or play without a token",
                limits::CLAIMS
            );
            return Err(Problem::new(Code::Limit, why));
        }

        let id = self.accounts.admit(&name, stored);
        if let Some(token_hash) = new_claim {
            self.accounts.claim(id, name.clone(), token_hash);
        }
        Ok(Player { id, name, kind: hello.kind.unwrap_or_default(), claimed: shown.is_some() })
    }

    fn welcome(&mut self, conn: ConnId, player: Player) {
        let listed = if player.claimed { limits::LISTED_SEATS } else { 0 };
        let seats = self.accounts.seats(player.id).take(listed).filter_map(|(game, me)| {
            Some(Seat::new(game, me, self.tables.get(&game)?.seats[me].conn().is_some()))
        });
        self.out.send(
            conn,
            ServerMessage::Welcome(Welcome::new(player.name.text().clone(), seats.collect())),
        );
        let [seats, watches, offers] = [const { BTreeSet::new() }; 3];
        self.clients.insert(conn, Client { player, seats, watches, offers });
    }
}

fn check_shape(hello: &Hello) -> Handled {
    check_protocol(hello.protocol.into())?;
    let why = match (&hello.token, &hello.name) {
        _ if hello.kind == Some(Kind::Unknown) => r#"kind is "bot" or "human"; send one of those"#,
        (Some(_), None) => "a token claims a name; send a name with it",
        (Some(token), _) if !TOKEN_LENGTH.contains(&token.chars().count()) => {
            "a token has 16 to 128 characters; make one that fits"
        }
        _ => return Ok(()),
    };
    Err(Problem::new(Code::BadMessage, why))
}

//! From any released format to the newest.

use rusqlite::{Connection, Result};
use ttt_protocol::internal::Name;

use super::failure::Failure;

/// "ttt" and a zero, in the file's header.
pub(super) const APPLICATION_ID: u32 = 0x7474_7400;

pub(super) const NEWEST_FORMAT: usize = MIGRATIONS.len();

type Migration = fn(&Connection) -> Result<()>;

/// The N-th of these leads to format N. A released one never changes: add the next.
const MIGRATIONS: &[Migration] = &[to_format_1, to_format_2];

pub(super) fn migrate(db: &mut Connection) -> Result<(), Failure> {
    apply(db, MIGRATIONS)
}

/// Applies those that are due, wholly or not at all.
fn apply(db: &mut Connection, migrations: &[Migration]) -> Result<(), Failure> {
    let format: usize = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let due = migrations.get(format..).ok_or(Failure::Newer { format, newest: NEWEST_FORMAT })?;
    if due.is_empty() {
        return Ok(());
    }
    let transaction = db.transaction()?;
    for migration in due {
        migration(&transaction)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", migrations.len())?;
    transaction.commit()?;
    if format > 0 {
        tracing::info!("migrated the database from format {format} to {}", migrations.len());
    }
    Ok(())
}

fn to_format_1(db: &Connection) -> Result<()> {
    db.execute_batch(include_str!("migrations/1.sql"))
}

fn to_format_2(db: &Connection) -> Result<()> {
    db.execute_batch(include_str!("migrations/2.sql"))?;
    take_invisible_characters_out_of_keys(db)
}

/// Afterwards no new name can look like a stored one. A name keeps its key if the new one is not
/// allowed, or is taken.
fn take_invisible_characters_out_of_keys(db: &Connection) -> Result<()> {
    let mut select = db.prepare("SELECT key FROM players WHERE key GLOB '*[^ -~]*' ORDER BY id")?;
    let keys: Vec<String> = select.query_map([], |row| row.get("key"))?.flatten().collect();
    for old in keys {
        if let Ok(name) = Name::parse(&old)
            && name.key() != name.exact_key()
            && name.check_new().is_ok()
        {
            let sql = "UPDATE OR IGNORE players SET key = ? WHERE key = ?";
            db.execute(sql, (name.key().as_str(), &old))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::file;

    #[test]
    fn a_migration_is_applied_once_and_wholly_or_not_at_all() {
        let mut db = file::in_memory().unwrap();
        let guests = |db: &Connection| -> u64 {
            db.query_one("SELECT guests FROM counters", [], |row| row.get(0)).unwrap()
        };
        let count: Migration = |db| db.execute_batch("UPDATE counters SET guests = guests + 1");
        let fail: Migration = |db| db.execute_batch("not SQL");

        apply(&mut db, &[MIGRATIONS, &[count, fail]].concat()).unwrap_err();
        assert_eq!(guests(&db), 0);
        for _ in 0..2 {
            apply(&mut db, &[MIGRATIONS, &[count]].concat()).unwrap();
        }
        assert_eq!(guests(&db), 1);
        assert!(matches!(
            migrate(&mut db),
            Err(Failure::Newer { format: _, newest: NEWEST_FORMAT })
        ));
    }
}

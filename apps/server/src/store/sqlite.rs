//! Both ports on one SQLite file, which one server at a time can have.
//!
//! One thread does all the work. Whatever is waiting when it is free goes into one transaction, so every
//! partition shares each sync.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::thread::JoinHandle;

use farpoint::universe::SystemId;
use rusqlite::{Connection, ErrorCode, params};
use tokio::sync::oneshot;

use super::{History, Key, Ownership, Pending, Reach, Store, StoreError};

const FILE: &str = "farpoint.db";
/// "FRPT".
const APPLICATION: i32 = 0x4652_5054;
/// The step from an empty file to version 1, then from 1 to 2, and so on.
const MIGRATIONS: &[&str] = &["
    CREATE TABLE worlds (name TEXT PRIMARY KEY, charter BLOB NOT NULL) STRICT;
    CREATE TABLE snapshots (
        world TEXT NOT NULL, system TEXT NOT NULL, step INTEGER NOT NULL, image BLOB NOT NULL,
        PRIMARY KEY (world, system, step)
    ) STRICT;
    CREATE TABLE log (
        world TEXT NOT NULL, system TEXT NOT NULL, step INTEGER NOT NULL, record BLOB NOT NULL,
        PRIMARY KEY (world, system, step)
    ) STRICT, WITHOUT ROWID;
"];
/// The most jobs in a transaction.
const GROUP: usize = 4096;

type Outcome<T> = Result<T, StoreError>;
/// Does its work, and gives what tells its caller once the transaction's fate is known.
type Job = Box<dyn FnOnce(Outcome<&Connection>) -> Box<dyn FnOnce(Outcome<()>)> + Send>;

pub(crate) struct Sqlite {
    worker: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
    claimed: Mutex<BTreeSet<Key>>,
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self(match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy) => "another server is using it".into(),
            Some(ErrorCode::DiskFull) => "the disk is full".into(),
            Some(ErrorCode::SystemIoFailure) => "a write failed; the disk may be full".into(),
            _ => error.to_string(),
        })
    }
}

impl Sqlite {
    pub fn open(folder: &Path) -> Outcome<Self> {
        let file = folder.join(FILE);
        let about = |error: StoreError| StoreError(format!("{}: {error}", file.display()));
        std::fs::create_dir_all(folder).map_err(|error| about(StoreError(error.to_string())))?;
        let connection = connect(&file).map_err(about)?;
        let (jobs, queue) = mpsc::channel();
        let thread = std::thread::Builder::new().name("store".into());
        let thread = thread.spawn(move || work(&connection, &queue));
        let thread = thread.map_err(|error| about(StoreError(error.to_string())))?;
        Ok(Self { worker: Some((jobs, thread)), claimed: Mutex::default() })
    }

    fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> Outcome<T> + Send + 'static,
    ) -> Pending<T> {
        let (tell, told) = oneshot::channel();
        let job: Job = Box::new(move |connection| {
            let outcome = connection.and_then(|connection| whole_or_not(connection, job));
            Box::new(move |committed| {
                drop(tell.send(outcome.and_then(|it| committed.map(|()| it))))
            })
        });
        self.worker.as_ref().map(|(jobs, _)| jobs.send(job));
        Box::pin(async { told.await.unwrap_or_else(|_| Err(StoreError("it has closed".into()))) })
    }
}

impl Drop for Sqlite {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}

fn connect(file: &Path) -> Outcome<Connection> {
    let connection = Connection::open(file)?;
    connection.busy_timeout(core::time::Duration::from_millis(500))?;
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    let number = |query: &str| connection.query_row(query, [], |row| row.get::<_, i32>(0));
    let is_new = number("SELECT count(*) FROM sqlite_schema")? == 0;
    if !is_new && number("PRAGMA application_id")? != APPLICATION {
        return Err(StoreError("it is another program's database, so it is left alone".into()));
    }
    let (version, latest) = (number("PRAGMA user_version")?, MIGRATIONS.len());
    let steps = usize::try_from(version).ok().and_then(|version| MIGRATIONS.get(version..));
    let newer = || format!("it is of version {version}, and this program reads up to {latest}");
    let steps = steps.ok_or_else(|| StoreError(newer()))?.concat();
    connection.execute_batch(&format!(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
        BEGIN EXCLUSIVE; {steps}
        PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {latest}; COMMIT"
    ))?;
    Ok(connection)
}

fn work(connection: &Connection, queue: &mpsc::Receiver<Job>) {
    while let Ok(first) = queue.recv() {
        let begun = execute(connection, "BEGIN", []);
        // After some faults SQLite has rolled the transaction back by itself.
        let open = || match connection.is_autocommit() {
            true => begun.clone().and(Err(StoreError("a write beside it failed".into()))),
            false => Ok(connection),
        };
        let jobs = [first].into_iter().chain(queue.try_iter().take(GROUP));
        let endings: Vec<_> = jobs.map(|job| job(open())).collect();
        let committed = open().and_then(|connection| execute(connection, "COMMIT", []));
        if !connection.is_autocommit() {
            _ = execute(connection, "ROLLBACK", []);
        }
        endings.into_iter().for_each(|end| end(committed.clone()));
    }
}

fn whole_or_not<T>(db: &Connection, job: impl FnOnce(&Connection) -> Outcome<T>) -> Outcome<T> {
    execute(db, "SAVEPOINT job", [])?;
    let outcome = job(db).inspect_err(|_| _ = execute(db, "ROLLBACK TO job", []));
    let released = execute(db, "RELEASE job", []);
    outcome.and_then(|value| released.map(|()| value))
}

fn execute(db: &Connection, sql: &str, values: impl rusqlite::Params) -> Outcome<()> {
    Ok(db.prepare_cached(sql)?.execute(values).map(drop)?)
}

fn rows<T>(
    db: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
) -> Outcome<Vec<T>> {
    Ok(db.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
}

fn parts(key: &Key) -> (String, String) {
    (key.world.clone(), key.system.to_string())
}

impl Store for Sqlite {
    fn worlds(&self) -> Pending<Vec<(String, Vec<u8>)>> {
        self.run(|db| rows(db, "SELECT name, charter FROM worlds", [], |row| row.try_into()))
    }

    fn put_world(&self, name: &str, charter: Vec<u8>) -> Pending<()> {
        let name = name.to_owned();
        self.run(move |db| execute(db, "REPLACE INTO worlds VALUES (?, ?)", params![name, charter]))
    }

    fn delete_world(&self, name: &str) -> Pending<()> {
        let name = name.to_owned();
        self.run(move |db| {
            let mut tables =
                ["worlds WHERE name", "snapshots WHERE world", "log WHERE world"].into_iter();
            tables.try_for_each(|table| execute(db, &format!("DELETE FROM {table} = ?"), [&name]))
        })
    }

    fn partitions(&self, world: &str) -> Pending<Vec<SystemId>> {
        let world = world.to_owned();
        self.run(move |db| {
            let sql = "SELECT DISTINCT system FROM snapshots WHERE world = ?";
            let names = rows(db, sql, [world], |row| row.get::<_, String>(0))?;
            let read =
                |name: String| name.parse().or(Err(StoreError(format!("{name:?} is no system"))));
            names.into_iter().map(read).collect()
        })
    }

    fn put_snapshot(&self, key: &Key, step: u64, image: Vec<u8>, keep: usize) -> Pending<()> {
        let ((world, system), step, keep) = (parts(key), step as i64, keep.max(1) as i64);
        self.run(move |db| {
            let sql = "REPLACE INTO snapshots VALUES (?, ?, ?, ?)";
            execute(db, sql, params![world, system, step, image])?;
            let sql = "SELECT step FROM snapshots WHERE world = ? AND system = ? ORDER BY step DESC LIMIT ?";
            let kept = rows(db, sql, params![world, system, keep], |row| row.get::<_, i64>(0))?;
            let older = params![world, system, kept.last()];
            execute(db, "DELETE FROM snapshots WHERE world = ? AND system = ? AND step < ?", older)?;
            execute(db, "DELETE FROM log WHERE world = ? AND system = ? AND step <= ?", older)
        })
    }

    fn append(&self, key: &Key, step: u64, record: Vec<u8>) -> Pending<()> {
        let ((world, system), step) = (parts(key), step as i64);
        self.run(move |db| {
            let sql = "INSERT INTO log SELECT ?1, ?2, ?3, ?4 WHERE ?3 - 1 = coalesce(
                (SELECT max(step) FROM log WHERE world = ?1 AND system = ?2),
                (SELECT max(step) FROM snapshots WHERE world = ?1 AND system = ?2))";
            match db.prepare_cached(sql)?.execute(params![world, system, step, record])? {
                0 => Err(StoreError(format!("step {step} is not the next of {world}/{system}"))),
                _ => Ok(()),
            }
        })
    }

    fn load(&self, key: &Key, reach: Reach) -> Pending<History> {
        let (world, system) = parts(key);
        let order = if let Reach::Latest = reach { "DESC" } else { "ASC" };
        self.run(move |db| {
            let sql = format!(
                "SELECT step, image FROM snapshots WHERE world = ? AND system = ? ORDER BY step {order} LIMIT 1"
            );
            let (step, image): (i64, _) = rows(db, &sql, [&world, &system], |row| row.try_into())?
                .pop()
                .ok_or_else(|| StoreError(format!("{world}/{system} has no snapshot")))?;
            let sql = "SELECT record FROM log WHERE world = ? AND system = ? AND step > ? ORDER BY step";
            let records = rows(db, sql, params![world, system, step], |row| row.get(0))?;
            Ok(History { image, records })
        })
    }
}

/// The lock on the file keeps other servers out, so only this one's claims need counting.
impl Ownership for Sqlite {
    fn claim(&self, key: &Key) -> Pending<bool> {
        Box::pin(core::future::ready(Ok(crate::lock(&self.claimed).insert(key.clone()))))
    }

    fn release(&self, key: &Key) -> Pending<()> {
        crate::lock(&self.claimed).remove(key);
        Box::pin(core::future::ready(Ok(())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_the_next_step_is_appended_and_old_history_goes() {
        let folder = tempfile::tempdir().unwrap();
        let store = Sqlite::open(folder.path()).unwrap();
        let key = Key { world: "w".into(), system: SystemId::SOL };
        assert!(store.append(&key, 1, vec![1]).await.is_err(), "there is no snapshot");
        for step in 0..10 {
            if step % 3 == 0 {
                store.put_snapshot(&key, step.into(), vec![step], 2).await.unwrap();
            }
            // The three share a transaction, in which the refusals spoil nothing.
            let tries = [0, 2, 1]
                .map(|ahead| store.append(&key, (step + ahead).into(), vec![step + ahead]));
            let outcomes = futures_util::future::join_all(tries).await;
            assert_eq!(
                outcomes.iter().map(Result::is_ok).collect::<Vec<_>>(),
                [false, false, true]
            );
        }
        assert!(Sqlite::open(folder.path()).err().unwrap().0.contains("another server"));
        drop(store);

        let store = Sqlite::open(folder.path()).unwrap();
        for (reach, first) in [(Reach::Oldest, 6), (Reach::Latest, 9)] {
            let History { image, records } = store.load(&key, reach).await.unwrap();
            assert_eq!([image, records.concat()].concat(), Vec::from_iter(first..=10));
        }
    }
}

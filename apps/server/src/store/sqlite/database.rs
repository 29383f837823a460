//! The file, and the one thread that works on it.
//!
//! Whatever is waiting when the thread is free goes into one transaction, so every partition shares
//! each sync.

use std::path::Path;
use std::sync::mpsc;
use std::thread::JoinHandle;

use rusqlite::{Connection, ErrorCode};
use tokio::sync::oneshot;

use crate::store::{Outcome, Pending, StoreError};

pub const FILE: &str = "farpoint.db";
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

/// Does its work, and gives what tells its caller once the transaction's fate is known.
type Job = Box<dyn FnOnce(Outcome<&Connection>) -> Box<dyn FnOnce(Outcome<()>)> + Send>;

pub struct Database {
    worker: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy) => "another server is using it".into(),
            Some(ErrorCode::DiskFull) => "the disk is full".into(),
            Some(ErrorCode::SystemIoFailure) => "a write failed; the disk may be full".into(),
            _ => error.to_string(),
        })
    }
}

impl Database {
    pub fn open(folder: &Path) -> Outcome<Self> {
        let file = folder.join(FILE);
        let about = |error: StoreError| StoreError::new(format!("{}: {error}", file.display()));
        std::fs::create_dir_all(folder).map_err(|error| about(StoreError::new(error)))?;
        let connection = connect(&file).map_err(about)?;
        let (jobs, queue) = mpsc::channel();
        let thread = std::thread::Builder::new().name("store".into());
        let thread = thread.spawn(move || work(&connection, &queue));
        let thread = thread.map_err(|error| about(StoreError::new(error)))?;
        Ok(Self { worker: Some((jobs, thread)) })
    }

    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> Outcome<T> + Send + 'static,
    ) -> Pending<'static, T> {
        let (tell, told) = oneshot::channel();
        let job: Job = Box::new(move |connection| {
            let outcome = connection.and_then(|connection| whole_or_not(connection, job));
            Box::new(move |committed| {
                drop(tell.send(outcome.and_then(|it| committed.map(|()| it))))
            })
        });
        self.worker.as_ref().map(|(jobs, _)| jobs.send(job));
        Box::pin(async { told.await.unwrap_or_else(|_| Err(StoreError::new("it has closed"))) })
    }
}

impl Drop for Database {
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
        return Err(StoreError::new("it is another program's database, so it is left alone"));
    }
    let (version, latest) = (number("PRAGMA user_version")?, MIGRATIONS.len());
    let steps = usize::try_from(version).ok().and_then(|version| MIGRATIONS.get(version..));
    let newer = || format!("it is of version {version}, and this program reads up to {latest}");
    let steps = steps.ok_or_else(|| StoreError::new(newer()))?.concat();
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
            true => begun.clone().and(Err(StoreError::new("a write beside it failed"))),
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

pub fn execute(db: &Connection, sql: &str, values: impl rusqlite::Params) -> Outcome<()> {
    Ok(db.prepare_cached(sql)?.execute(values).map(drop)?)
}

pub fn rows<T>(
    db: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
) -> Outcome<Vec<T>> {
    Ok(db.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
}

//! Both ports on one SQLite file. Its lock keeps other servers out, so the leases need only memory.

mod database;
mod leases;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use rusqlite::{Connection, params};

use self::database::{Database, execute, rows};
use self::leases::Leases;
use super::{History, Key, Log, Opened, Outcome, Pending, Reach, Store, StoreError};
use crate::lock;

pub(crate) struct Sqlite {
    database: Arc<Database>,
    worlds: Mutex<BTreeMap<String, Bytes>>,
    /// Held from a charter's comparison until it is written.
    swapping: tokio::sync::Mutex<()>,
    leases: Mutex<Leases>,
    /// For each log: the epoch that it was last opened under, and how often it has been.
    openers: Arc<Mutex<BTreeMap<Key, (u64, u64)>>>,
}

struct Table {
    database: Arc<Database>,
    openers: Arc<Mutex<BTreeMap<Key, (u64, u64)>>>,
    key: Key,
    opener: (u64, u64),
}

impl Sqlite {
    /// As [`Self::new`], but it makes no file.
    pub async fn existing(folder: &Path) -> Outcome<Self> {
        match folder.join(database::FILE).is_file() {
            true => Self::new(folder).await,
            false => {
                Err(StoreError::new(format!("{} has no {}", folder.display(), database::FILE)))
            }
        }
    }

    pub async fn new(folder: &Path) -> Outcome<Self> {
        let database = Arc::new(Database::open(folder)?);
        let charter = |row: &rusqlite::Row<'_>| Ok((row.get(0)?, row.get::<_, Vec<u8>>(1)?.into()));
        let worlds =
            database.run(move |db| rows(db, "SELECT name, charter FROM worlds", [], charter));
        let sql = "SELECT DISTINCT world, system FROM snapshots";
        let names = database.run(move |db| rows(db, sql, [], |row| row.try_into())).await?;
        let key = |(world, system): (String, String)| {
            let unknown = || StoreError::new(format!("{system:?} is no system"));
            Ok(Key { world, system: system.parse().map_err(|_| unknown())? })
        };
        Ok(Self {
            worlds: Mutex::new(worlds.await?.into_iter().collect()),
            swapping: Default::default(),
            leases: Mutex::new(Leases::of(names.into_iter().map(key).collect::<Outcome<_>>()?)),
            openers: Arc::default(),
            database,
        })
    }
}

impl Store for Sqlite {
    fn worlds(&self) -> BTreeMap<String, Bytes> {
        lock(&self.worlds).clone()
    }

    fn swap_world<'a>(
        &'a self,
        name: &'a str,
        before: Option<Bytes>,
        after: Option<Bytes>,
    ) -> Pending<'a, bool> {
        Box::pin(async move {
            let _swapping = self.swapping.lock().await;
            if lock(&self.worlds).get(name) != before.as_ref() {
                return Ok(false);
            }
            let (own, charter) = (name.to_owned(), after.clone());
            let written = self.database.run(move |db| match charter {
                Some(it) => execute(db, "REPLACE INTO worlds VALUES (?, ?)", params![own, &it[..]]),
                None => execute(db, "DELETE FROM worlds WHERE name = ?", [own]),
            });
            written.await?;
            match after {
                Some(charter) => lock(&self.worlds).insert(name.into(), charter),
                None => lock(&self.worlds).remove(name),
            };
            Ok(true)
        })
    }

    fn erase<'a>(&'a self, world: &'a str) -> Pending<'a, ()> {
        lock(&self.leases).forget(world);
        lock(&self.openers).retain(|key, _| key.world != world);
        let world = world.to_owned();
        self.database.run(move |db| {
            execute(db, "DELETE FROM snapshots WHERE world = ?", [&world])?;
            execute(db, "DELETE FROM log WHERE world = ?", [&world])
        })
    }

    fn open<'a>(&'a self, key: &'a Key, epoch: u64) -> Pending<'a, Opened> {
        Box::pin(async move {
            let opener = match lock(&self.openers).entry(key.clone()).or_default() {
                (later, _) if *later > epoch => return Err(StoreError::Fenced),
                last => {
                    *last = (epoch, last.1 + 1);
                    *last
                }
            };
            let (database, openers) = (Arc::clone(&self.database), Arc::clone(&self.openers));
            let table = Table { database, openers, key: key.clone(), opener };
            Ok((Arc::new(table) as Arc<dyn Log>, self.load(key, Reach::Latest).await?))
        })
    }

    fn load<'a>(&'a self, key: &'a Key, reach: Reach) -> Pending<'a, Option<History>> {
        let (world, system) = (key.world.clone(), key.system.to_string());
        let order = if let Reach::Latest = reach { "DESC" } else { "ASC" };
        self.database.run(move |db| {
            let sql = format!(
                "SELECT step, image FROM snapshots WHERE world = ? AND system = ? ORDER BY step {order} LIMIT 1"
            );
            let found: Option<(i64, Vec<u8>)> = rows(db, &sql, [&world, &system], |row| row.try_into())?.pop();
            let Some((step, image)) = found else { return Ok(None) };
            let sql = "SELECT record FROM log WHERE world = ? AND system = ? AND step > ? ORDER BY step";
            let record = |row: &rusqlite::Row<'_>| row.get::<_, Vec<u8>>(0).map(Bytes::from);
            let records = rows(db, sql, params![world, system, step], record)?;
            Ok(Some(History { step: step as u64, image: image.into(), records }))
        })
    }
}

impl Table {
    /// Runs a job, which is given the world and the system, unless the log has been opened since.
    fn write(
        &self,
        job: impl FnOnce(&Connection, &str, &str) -> Outcome<()> + Send + 'static,
    ) -> Pending<'static, ()> {
        let (openers, key, opener) = (Arc::clone(&self.openers), self.key.clone(), self.opener);
        self.database.run(move |db| {
            let is_ours = lock(&openers).get(&key) == Some(&opener);
            if is_ours {
                job(db, &key.world, &key.system.to_string())
            } else {
                Err(StoreError::Fenced)
            }
        })
    }
}

impl Log for Table {
    fn append(&self, step: u64, record: Bytes) -> Pending<'_, ()> {
        self.write(move |db, world, system| {
            let sql = "INSERT INTO log SELECT ?1, ?2, ?3, ?4 WHERE ?3 - 1 = coalesce(
                (SELECT max(step) FROM log WHERE world = ?1 AND system = ?2),
                (SELECT max(step) FROM snapshots WHERE world = ?1 AND system = ?2))";
            match db.prepare_cached(sql)?.execute(params![
                world,
                system,
                step as i64,
                &record[..]
            ])? {
                0 => {
                    Err(StoreError::new(format!("step {step} is not the next of {world}/{system}")))
                }
                _ => Ok(()),
            }
        })
    }

    fn put_snapshot(&self, step: u64, image: Bytes, keep: usize) -> Pending<'_, ()> {
        let (step, keep) = (step as i64, keep.max(1) as i64);
        self.write(move |db, world, system| {
            let sql = "REPLACE INTO snapshots VALUES (?, ?, ?, ?)";
            execute(db, sql, params![world, system, step, &image[..]])?;
            let sql = "SELECT step FROM snapshots WHERE world = ? AND system = ? ORDER BY step DESC LIMIT ?";
            let kept = rows(db, sql, params![world, system, keep], |row| row.get::<_, i64>(0))?;
            let older = params![world, system, kept.last()];
            execute(db, "DELETE FROM snapshots WHERE world = ? AND system = ? AND step < ?", older)?;
            execute(db, "DELETE FROM log WHERE world = ? AND system = ? AND step <= ?", older)
        })
    }
}

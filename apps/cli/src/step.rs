//! `farpoint step`: one planar step, in Ymir's formats.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use farpoint::harness::Error;
use farpoint::swarm;
use farpoint::swarm::planar::json::{Reply, Request};
use farpoint::swarm::planar::{Stepper, World, state};
use farpoint_server::ymir;

use crate::failure::Failure;
use crate::input::{self, in_file};
use crate::output::{self, Output};

const MAX_BYTES: usize = 512 << 20;
const SAMPLE_WORLD: &str = "sample";
const DEFAULT_WORLD: &str = "default";

#[derive(Args)]
#[command(group(ArgGroup::new("source").required(true).args(["request", "load"])))]
pub struct Options {
    /// A JSON request, {deltaTime, world}, or - for standard input
    #[arg(long, value_name = "FILE")]
    request: Option<PathBuf>,
    /// A stored world: a store such as worlds.cc, or one of its records
    #[arg(long, value_name = "PATH")]
    load: Option<PathBuf>,
    /// The step for a loaded world. Without it, the world is printed as it is
    #[arg(long, value_name = "SECONDS", conflicts_with = "request", allow_negative_numbers = true)]
    dt: Option<f32>,
    /// Sweep contacts, as "continuous": true in a request does
    #[arg(long)]
    continuous: bool,
    /// Keep the resulting world in the store at this path
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,
    /// Which world of a store to load, or the name to save it under
    #[arg(long, value_name = "ID")]
    world: Option<String>,
}

pub fn main(options: Options, output: Output) -> Result<(), Failure> {
    let (source, id, mut request) = match (&options.request, &options.load) {
        (Some(path), _) => (path, DEFAULT_WORLD.into(), read_request(path)?),
        (None, Some(path)) => {
            let (id, world) = load(path, options.world.as_deref())?;
            (path, id, Request::new(world, options.dt.unwrap_or_default()))
        }
        (None, None) => return Err(Failure::new("give --request or --load")),
    };
    request.continuous |= options.continuous;

    let mut stepper = Stepper::default();
    let contacts = match options.request.is_some() || options.dt.is_some() {
        true => request.step(&mut stepper).map_err(|error| in_file(source, error))?,
        false => &[],
    };
    if let Some(path) = &options.save {
        save(path, options.world.as_ref().unwrap_or(&id), &request.world)?;
    }
    let reply = Reply::new(&request.world, contacts);
    output::write(
        |out| if output.json { writeln!(out, "{reply:#}") } else { writeln!(out, "{reply}") },
    )
}

fn read_request(path: &Path) -> Result<Request, Failure> {
    let text = input::read_text(path, MAX_BYTES)?;
    Request::parse(&text).map_err(|error| match error {
        swarm::Error::Json { line, column, .. } => {
            let shown = text.split('\n').nth(line - 1).unwrap_or_default();
            // A request is often one very long line, which is no use to show.
            if shown.len() > 4096 {
                return in_file(path, format_args!("line {line}, column {column}: {error}"));
            }
            let column = column.min(shown.len());
            let error = Error::new(error).at(column.saturating_sub(1)..column);
            Failure::in_text(error, &input::name(path), shown, line)
        }
        _ => in_file(path, error),
    })
}

fn records_of(store: &Path) -> PathBuf {
    store.with_added_extension("records")
}

/// The world called `id` in a store or a record, or else its only one.
fn load(path: &Path, id: Option<&str>) -> Result<(String, World), Failure> {
    let mut bytes = input::read_bytes(path, MAX_BYTES)?;
    let mut path = path.to_owned();
    if state::is_manifest(&bytes) {
        path = find_record(&path, id)?;
        bytes = input::read_bytes(&path, MAX_BYTES)?;
    }
    state::read(&bytes).map_err(|error| in_file(&path, error))
}

fn find_record(store: &Path, id: Option<&str>) -> Result<PathBuf, Failure> {
    let folder = records_of(store);
    let named = id.map(|id| folder.join(state::record_name(id)));
    if let Some(record) = named.filter(|record| record.is_file()) {
        return Ok(record);
    }
    let entries = folder.read_dir().map_err(|error| in_file(&folder, error))?;
    let paths = entries.flatten().map(|entry| entry.path());
    let records: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "msgpack")).collect();
    if let ([only], None) = (&records[..], id) {
        return Ok(only.clone());
    }
    let read_id =
        |path: &PathBuf| Some(state::read(&input::read_bytes(path, MAX_BYTES).ok()?).ok()?.0);
    let mut ids: Vec<_> = records.iter().filter_map(read_id).collect();
    ids.sort_unstable();
    let problem = match id {
        Some(id) => format!("has no world {id:?}"),
        None => format!("has {} records", records.len()),
    };
    let error = Error::new(format_args!("{} {problem}", store.display()));
    Err(error.with_help(format_args!("choose with --world among {ids:?}")).into())
}

/// Adds or replaces one world. A manifest that is already there stays, since it may list more.
fn save(store: &Path, id: &str, world: &World) -> Result<(), Failure> {
    let exists = store.exists();
    if exists && !state::is_manifest(&input::read_bytes(store, MAX_BYTES)?) {
        return Err(in_file(store, "this file is not a store, so it is left alone"));
    }
    let folder = records_of(store);
    std::fs::create_dir_all(&folder).map_err(|error| in_file(&folder, error))?;
    output::write_file(
        &folder.join(state::record_name(id)),
        &state::record(id, world, &ymir::now()),
    )?;
    if exists { Ok(()) } else { output::write_file(store, &state::manifest()) }
}

/// Ymir's `step-sample`, or with a store its `save-sample`.
pub fn sample(store: Option<&Path>) -> Result<(), Failure> {
    let (mut request, mut stepper) =
        (Request::parse(ymir::SAMPLE).map_err(Failure::new)?, Stepper::default());
    let contacts = request.step(&mut stepper).map_err(Failure::new)?;
    let Some(store) = store else {
        return output::write(|out| writeln!(out, "{}", Reply::new(&request.world, contacts)));
    };
    save(store, SAMPLE_WORLD, &request.world)?;
    let report = serde_json::json!({
        "ok": true,
        "path": std::path::absolute(store).map_err(|error| in_file(store, error))?.to_string_lossy(),
        "record": format!("ymir:world:{SAMPLE_WORLD}"),
        "schema": "gamecult.ymir.world_state.v0",
        "bodyCount": request.world.bodies().len(),
        "fieldCount": request.world.fields().len(),
    });
    output::write(|out| writeln!(out, "{report:#}"))
}

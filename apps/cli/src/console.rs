//! `farpoint console`.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use clap::Args;
use farpoint::Session;
use farpoint::save::FileStore;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use crate::failure::Failure;
use crate::input;
use crate::output::Output;
use crate::progress::Bar;
use crate::remote::Remote;
use crate::setup::{self, Compute};
use crate::sources::Stock;

const MAX_SCRIPT_BYTES: usize = 64 << 20;
/// More of a line than the harness accepts, so that it is the one to refuse.
const MAX_LINE_BYTES: u64 = 1 << 16;

#[derive(Args)]
pub struct Options {
    /// The world to start in: a TOML file, or a built-in name
    #[arg(default_value = "orbit")]
    scenario: PathBuf,
    /// Start from a save instead
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["scenario", "connect"])]
    resume: Option<PathBuf>,
    /// The folder that `save`, `load` and `record` use
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    saves: PathBuf,
    /// In a script, go on after a line fails; the exit status still says that one did
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    remote: Remote,
    #[command(flatten)]
    stock: Stock,
    #[command(flatten)]
    compute: Compute,
}

/// Set by Ctrl-C, which at the prompt stops a run and keeps the world.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn main(options: Options, output: Output) -> Result<(), Failure> {
    let builder = Session::builder()
        .settings(options.compute.settings())
        .store(FileStore::new(options.saves));
    let mut session = match &options.resume {
        Some(save) => setup::resume(save, &options.stock, builder)?,
        None if options.remote.is_wanted() => {
            options.remote.join(&options.stock, options.compute.settings(), builder)?
        }
        None => setup::open(&options.scenario, &options.stock, builder)?,
    };
    let mut bar = Bar::default();
    session.watch(move |progress| {
        bar.follow(progress);
        !INTERRUPTED.swap(false, Ordering::Relaxed)
    });
    let session = Shared(Arc::new(Mutex::new(session)));
    if options.remote.is_wanted() {
        session.clone().keep_up();
    }
    match io::stdin().is_terminal() {
        true => prompt(session, output)
            .map_err(|error| Failure::new(format!("the terminal failed: {error}"))),
        false => script(&session, output, options.keep_going),
    }
}

#[derive(Clone)]
struct Shared(Arc<Mutex<Session>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Follows a server while nothing is typed, so that it does not drop the console as too slow.
    fn keep_up(self) {
        std::thread::spawn(move || {
            while self.lock().execute("").is_ok() {
                std::thread::sleep(Duration::from_millis(250));
            }
        });
    }
}

fn is_farewell(line: &str) -> bool {
    ["quit", "exit"].iter().any(|word| line.trim().eq_ignore_ascii_case(word))
}

fn execute(
    session: &mut Session,
    line: &str,
    name: &str,
    number: usize,
    output: Output,
) -> Result<(), Failure> {
    let reply = session.execute(line);
    session.take_news().iter().for_each(|news| eprintln!("{news}"));
    let reply = reply.map_err(|error| Failure::in_text(error, name, line, number))?;
    if reply.is_empty() { Ok(()) } else { output.print(&reply) }
}

/// Answers each line as it comes, so that another program can hold a conversation through pipes.
fn script(session: &Shared, output: Output, keep_going: bool) -> Result<(), Failure> {
    let mut failed = 0;
    for (index, line) in script_lines()?.enumerate() {
        let line = line?;
        if is_farewell(&line) {
            break;
        }
        match execute(&mut session.lock(), line.trim_end(), "<stdin>", index + 1, output) {
            Err(failure @ Failure::Error(..)) if keep_going => {
                failure.report();
                failed += 1;
                if let (Failure::Error(error, _), true) = (failure, output.json) {
                    output.print_either(&"", &serde_json::json!({ "error": error.message() }))?;
                }
            }
            outcome => outcome?,
        }
    }
    if failed > 0 { Err(Failure::new(format!("{failed} of the lines failed"))) } else { Ok(()) }
}

fn script_lines() -> Result<Box<dyn Iterator<Item = Result<String, Failure>>>, Failure> {
    let failed = |error: io::Error| Failure::new(format!("cannot read the script: {error}"));
    let is_utf16 = matches!(
        io::stdin().lock().fill_buf().map_err(failed)?,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..]
    );
    if is_utf16 {
        let text = input::read_text("-".as_ref(), MAX_SCRIPT_BYTES)?;
        return Ok(Box::new(
            text.lines().map(|line| Ok(line.into())).collect::<Vec<_>>().into_iter(),
        ));
    }
    let lines = std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        match io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
            Ok(0) => None,
            Ok(_) => Some(Ok(input::decode(bytes))),
            Err(error) => Some(Err(failed(error))),
        }
    });
    Ok(Box::new(lines))
}

fn prompt(session: Shared, output: Output) -> Result<(), ReadlineError> {
    _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
    let mut editor =
        Editor::<Completion, DefaultHistory>::with_config(config.max_history_size(1000)?.build())?;
    editor.set_helper(Some(Completion(session.clone())));
    // With no home, or one that cannot be written, history lasts as long as the console does.
    let history = std::env::home_dir().map(|home| home.join(".farpoint_history"));
    _ = history.as_ref().map(|path| editor.load_history(path));

    eprintln!(
        "Farpoint {}. Try `help` or `entities`. Tab completes, and `quit` leaves.",
        env!("CARGO_PKG_VERSION")
    );
    for number in 1.. {
        let line = match editor.readline("farpoint> ") {
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            line => line?,
        };
        if is_farewell(&line) {
            break;
        }
        _ = history.as_ref().map(|path| editor.append_history(path));
        INTERRUPTED.store(false, Ordering::Relaxed);
        // Several lines come at once when they are pasted.
        let mut pasted = line.split(['\n', '\r']);
        if let Err(failure) = pasted
            .try_for_each(|line| execute(&mut session.lock(), line, "console", number, output))
        {
            failure.report();
        }
    }
    Ok(())
}

struct Completion(Shared);

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0.lock().complete(&line[..cursor]))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}

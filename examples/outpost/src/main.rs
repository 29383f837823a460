//! Outpost, in a window: alone, or with a friend through a server.

mod hud;

use std::error::Error;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use farpoint::save::FileStore;
use farpoint::{Ruleset, Session};
use farpoint_render::viewer::Viewer;
use farpoint_render::window::Window;
use farpoint_server::Server;
use outpost::{Mission, SHIPS, VERBS};

/// Launch from the Moon, beat the raider, and land again. R does what comes next, and F1 lists the keys.
#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    online: Option<Online>,
    /// The folder of saves, recordings and a host's world
    #[arg(long, global = true, default_value = "outpost-data")]
    data: PathBuf,
    /// A verb to carry out first, such as "load quick". It can be repeated
    #[arg(long = "do", global = true, value_name = "VERB")]
    verbs: Vec<String>,
    /// The share of the window's width and height at which the world is drawn
    #[arg(long, global = true, default_value_t = 1.0)]
    resolution: f32,
}

#[derive(Subcommand)]
enum Online {
    /// Serve a game for two, and print how each joins it
    Host {
        /// Where to listen. Any address but loopback needs an operator's token
        #[arg(default_value = "127.0.0.1:8877")]
        address: SocketAddr,
        /// The operator's token
        #[arg(long, env = "FARPOINT_TOKEN")]
        token: Option<String>,
    },
    /// Join one
    Join { address: String, token: String },
}

fn main() -> ExitCode {
    let Err(error) = run(&Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let builder = outpost::builder().store(FileStore::new(&options.data));
    match &options.online {
        None => play(outpost::new_game(builder, 1)?, options),
        Some(Online::Join { address, token }) => {
            let joining = farpoint_server::connect(address)?.rules(Ruleset::of::<Mission>());
            play(builder.join(joining.token(token).join()?), options)
        }
        Some(Online::Host { address, token }) => {
            let world = outpost::new_game(builder, 2)?.world().clone();
            let mut server =
                Server::builder(&options.data).address(*address).rules(Mission::default());
            server = VERBS.into_iter().fold(server, |server, verb| server.verb(verb));
            server = token.iter().fold(server, |server, token| server.token(token));
            Ok(server.world("default", world).run(|server| {
                // A ship that was lost in an earlier sitting has no seat.
                for ship in SHIPS {
                    match server.invite("default", ship, [ship]) {
                        Ok(token) => println!("{ship}: outpost join {} {token}", server.address()),
                        Err(error) => println!("{ship}: {error}"),
                    }
                }
                Ok(())
            })?)
        }
    }
}

fn play(session: Session, options: &Options) -> Result<(), Box<dyn Error>> {
    let mut viewer = Viewer::new(session);
    viewer.extend(hud::Hud::default());
    viewer.set_resolution(options.resolution);
    options.verbs.iter().try_for_each(|line| viewer.execute(line).map(drop))?;
    Ok(Window::new("Outpost").run(viewer)?)
}
